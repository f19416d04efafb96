// The entity types that a runtime accepts.
#ifndef JOY_GAMEPLAY_RUNTIME_ENTITY_TYPES_H
#define JOY_GAMEPLAY_RUNTIME_ENTITY_TYPES_H

#include "core/json/name_index.h"
#include "joysim/runtime.h"

// Fills a zeroed index with the built-in types and the options' own, whose names it borrows. Free
// it whatever the result.
bool joy_register_entity_types(const JoyRuntimeOptions *options, JoyNameIndex *types,
                               JoyError *error);

#endif
