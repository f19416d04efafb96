// The strict pass that comes before cJSON, which accepts much that is not JSON, cannot say what is
// wrong with the rest, and reads numbers by the C locale.
#ifndef JOY_CORE_JSON_SCAN_H
#define JOY_CORE_JSON_SCAN_H

#include "core/memory.h"

typedef struct JoyJsonNumber {
    double value;
    uint32_t start; // of its token in the text
    uint32_t length;
} JoyJsonNumber;

typedef struct JoyJsonScan {
    JOY_ARRAY(char) outline; // the text without white space, and with 0 for each number
    JOY_ARRAY(JoyJsonNumber) numbers;
} JoyJsonScan;

// Fills a zeroed `scan`, which must be freed whatever the result.
JoyStatus joy_json_scan(const char *text, size_t size, JoyJsonScan *scan, JoyError *error);

void joy_json_scan_free(JoyJsonScan *scan);

#endif
