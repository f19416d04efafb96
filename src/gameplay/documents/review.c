#include "gameplay/documents/review.h"

#include "core/json/fields.h"

bool joy_review_goes_on(JoyReview *review, bool passed) {
    if (passed || review->error->status == JOY_OUT_OF_MEMORY) {
        return passed;
    }
    review->fault_count++;
    if (review->place == JOY_IN_LEVEL_ENTITY) {
        joy_error_inside_element(review->error, "entities", review->index, review->id);
    } else if (review->place == JOY_IN_OBJECT_ENTITY) {
        joy_error_inside(review->error, "entity");
    }
    if (review->report) {
        review->report(review);
    }
    return review->report != NULL;
}
