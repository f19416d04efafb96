#include "core/json/json.h"

#include "core/error.h"
#include "core/memory.h"

// Set before any thread starts: cJSON_InitHooks passes through malloc on its way to our functions.
__attribute__((constructor)) static void give_cjson_our_memory(void) {
    cJSON_InitHooks(&(cJSON_Hooks){joy_allocate, joy_free});
}

JoyStatus joy_json_parse(const char *text, size_t size, cJSON **root, JoyError *error) {
    JoyJsonPool pool = {0};
    const cJSON *pooled = joy_json_read(&pool, text, size, error);
    cJSON *tree = cJSON_Duplicate(pooled, true);
    joy_pool_free(&pool);
    if (!tree) {
        return pooled ? joy_fail_out_of_memory(error) : error->status;
    }
    *root = tree;
    return JOY_OK;
}
