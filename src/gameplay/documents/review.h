// Lets one set of checks serve both a reader, which stops at the first fault, and a validator,
// which lists them all.
#ifndef JOY_GAMEPLAY_DOCUMENTS_REVIEW_H
#define JOY_GAMEPLAY_DOCUMENTS_REVIEW_H

#include "joysim/base.h"

typedef enum JoyReviewPlace {
    JOY_AT_ROOT,
    JOY_IN_LEVEL_ENTITY,
    JOY_IN_OBJECT_ENTITY
} JoyReviewPlace;

typedef struct JoyReview {
    JoyError *error;
    void (*report)(struct JoyReview *review); // takes `error`; NULL stops at the first fault
    // What is being checked, to go in front of a fault's path.
    JoyReviewPlace place;
    uint32_t index;
    const char *id; // NULL until it has passed
    uint32_t fault_count;
} JoyReview;

// Takes the result of a check, which has set `error` if it failed. True if the review goes on.
bool joy_review_goes_on(JoyReview *review, bool passed);

#endif
