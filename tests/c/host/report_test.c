#include "test.h"

#include <stdio.h>

#include "host/report.h"

static void check_report(bool json, const char *expected) {
    JoyReplayReport replay = {.steps = 5, .simulation_version = 900, .verified = false};
    JoyBytes report;
    JoyError error;
    CHECK(joy_report_replay(&replay, 0xabc, json, &report, &error) == JOY_OK);
    CHECK(report.size == strlen(expected) && memcmp(report.data, expected, report.size) == 0);
    joy_bytes_free(&report);
}

TEST(a_replay_from_another_simulation_version_says_that_it_is_not_verified) {
    char text[128];
    snprintf(text, sizeof text,
             "not verified: recorded by simulation version 900, and this is %d\n"
             "steps 5\nhash 0000000000000abc\n",
             JOY_SIMULATION_VERSION);
    check_report(false, text);
    check_report(true, "{\"steps\":5,\"hash\":\"0000000000000abc\",\"verified\":false,"
                       "\"recordedSimulationVersion\":900}\n");
}
