#ifndef JOY_GAMEPLAY_DOCUMENTS_OBJECT_H
#define JOY_GAMEPLAY_DOCUMENTS_OBJECT_H

#include "gameplay/documents/level.h"
#include "joysim/object.h"

struct JoyObject {
    JoyLevel file; // with one entity
};

// As joy_level_review, for the file of an object.
bool joy_object_review(JoyLevel *file, JoyReview *review);

// `resolved` is a view of both inputs and of the pool. An error's path starts inside the instance.
bool joy_object_resolve(const JoyObject *object, const JoyEntityDefinition *instance,
                        JoyJsonPool *pool, JoyEntityDefinition *resolved, JoyError *error);

#endif
