#ifndef JOY_GAMEPLAY_DOCUMENTS_LEVEL_H
#define JOY_GAMEPLAY_DOCUMENTS_LEVEL_H

#include "gameplay/documents/entity.h"
#include "joysim/level.h"

struct JoyLevel {
    cJSON *root; // everything else points into it
    const char *name;
    JOY_ARRAY(JoyEntityDefinition) entities;
};

#endif
