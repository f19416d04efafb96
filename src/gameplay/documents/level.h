#ifndef JOY_GAMEPLAY_DOCUMENTS_LEVEL_H
#define JOY_GAMEPLAY_DOCUMENTS_LEVEL_H

#include "gameplay/documents/entity.h"
#include "joysim/level.h"

struct JoyLevel {
    JoyJsonPool pool; // everything else points into it
    cJSON *root;
    const char *name;
    JOY_ARRAY(JoyEntityDefinition) entities;
};

// The first half of parsing: a level that has only its `root`. NULL on a failure.
JoyLevel *joy_level_open(const char *text, size_t size, JoyError *error);

// The second half. Where the review goes on past faults, an entity that has one is listed with an
// `id` of NULL.
bool joy_level_review(JoyLevel *level, JoyReview *review);

// The checks of the root that levels and objects share. `kind` is "a level" or "an object".
bool joy_level_review_root(JoyLevel *level, const char *kind, JoyReview *review);

// What comes before and after the entities of a level with this valid root.
void joy_level_write_start(JoyJsonWriter *writer, const cJSON *root);
void joy_level_write_end(JoyJsonWriter *writer, const cJSON *root);

JoyStatus joy_level_write(const JoyLevel *level, bool one_line, JoyBytes *text, JoyError *error);

#endif
