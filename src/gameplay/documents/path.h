#ifndef JOY_GAMEPLAY_DOCUMENTS_PATH_H
#define JOY_GAMEPLAY_DOCUMENTS_PATH_H

#include "core/json/json.h"
#include "joysim/document.h"

typedef struct JoyPathEdit {
    const JoyPathStep *steps;
    uint32_t count;
    cJSON *value;  // in the pool; NULL deletes, and needs at least one step
    bool is_draft; // see draft.h
} JoyPathEdit;

// Changes a tree in the pool, which borrows the steps' keys afterwards.
bool joy_edit_at_path(JoyJsonPool *pool, cJSON *root, const JoyPathEdit *edit, JoyError *error);

#endif
