#ifndef JOY_CORE_JSON_NUMBER_H
#define JOY_CORE_JSON_NUMBER_H

#include "core/json/json.h"

// For a number with a whole value, which was read from this token: sets `valuestring` if the double
// alone would be written as another kind of number, or with other digits. False if memory ran out.
bool joy_json_spell_whole_number(JoyJsonPool *pool, cJSON *number, const char *token,
                                 size_t length);

#endif
