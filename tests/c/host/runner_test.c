#include "gameplay/levels.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/memory.h"
#include "host/runner.h"

static const char YARD[] =
    "{'id': 'floor', 'type': 'prop', 'components': {'physics': {'shape': 'plane'}}},"
    "{'id': 'car', 'transform': {'position': [0, 0.6, 0]}, 'components': {"
    "'physics': {'shape': 'box', 'mass': 200, 'halfExtents': [0.8, 0.2, 1.2]}, 'vehicle': "
    "{'wheels': ["
    "{'position': [-0.8, 0, 1], 'steering': true}, {'position': [0.8, 0, 1], 'steering': true},"
    "{'position': [-0.8, 0, -1], 'driven': true, 'brake': true},"
    "{'position': [0.8, 0, -1], 'driven': true, 'brake': true}]}}},"
    "{'id': 'lamp'}";

static JoyFile file_of(const char *name, const char *text) {
    return (JoyFile){name, (const uint8_t *)text, strlen(text)};
}

// The report, or the error's message.
static TestJson printed(JoyStatus status, JoyBytes *report, const JoyError *error) {
    TestJson output;
    if (status == JOY_OK) {
        snprintf(output.text, sizeof output.text, "%.*s", (int)report->size, report->data);
    } else {
        CHECK(!report->data);
        snprintf(output.text, sizeof output.text, "%s", error->message);
    }
    joy_bytes_free(report);
    return output;
}

static TestJson run(const char *entities, const char *inputs, uint32_t steps, bool json) {
    TestJson level = test_level(entities);
    TestJson list = test_json("%s", inputs ? inputs : "");
    JoyRunRequest request = {.level = file_of("yard.joylevel", level.text),
                             .inputs = file_of(inputs ? "keys.json" : NULL, list.text),
                             .steps = steps,
                             .json = json};
    JoyBytes report;
    JoyBytes recording;
    JoyError error;
    JoyStatus status = joy_run_level(&request, &report, &recording, &error);
    CHECK(!recording.data);
    return printed(status, &report, &error);
}

// Frees the runtime.
static TestJson final_hash(JoyRuntime *runtime) {
    uint64_t hash = 0;
    CHECK(joy_world_hash(joy_runtime_physics(runtime), NULL, &hash) == JOY_OK);
    joy_runtime_destroy(runtime);
    return test_json("%016" PRIx64, hash);
}

TEST(run_prints_a_table_or_one_line_of_json) {
    static const char PROPS[] =
        "{'id': 'café table', 'transform': {'position': [1.5, -0.0001220703125, -250]}},"
        "{'id': 'a\\nb', 'transform': {'rotation': [0, 0.25, 0]}}";
    JoyRuntime *runtime = test_runtime(test_level(PROPS).text);
    CHECK(joy_runtime_tick(runtime, 3) == JOY_OK);
    TestJson hash = final_hash(runtime);
    CHECK_TEXT(
        run(PROPS, NULL, 3, false).text,
        test_json("entity      position x         y         z  rotation x         y         z\n"
                  "café table       1.500     0.000  -250.000       0.000     0.000     0.000\n"
                  "'a\\nb'           0.000     0.000     0.000       0.000     0.250     0.000\n"
                  "\nsteps 3\nhash %s\n",
                  hash.text)
            .text);
    CHECK_TEXT(run(PROPS, NULL, 3, true).text,
               test_json("{'steps':3,'hash':'%s','entities':[{'id':'café table','position':[1.5,"
                         "-0.0001220703125,-250],'rotation':[0,0,0]},{'id':'a\\nb','position':"
                         "[0,0,0],'rotation':[0,0.25,0]}]}\n",
                         hash.text)
                   .text);
}

static void hold(JoyRuntime *runtime, JoyVehicleInput input, uint32_t steps) {
    CHECK(joy_world_set_vehicle_input(joy_runtime_physics(runtime),
                                      joy_runtime_body(runtime, "car"), input) == JOY_OK);
    CHECK(joy_runtime_tick(runtime, steps) == JOY_OK);
}

TEST(inputs_apply_before_their_step_in_order_of_tick_and_then_of_the_file) {
    JoyRuntime *runtime = test_runtime(test_level(YARD).text);
    hold(runtime, (JoyVehicleInput){.throttle = 1}, 10);
    hold(runtime, (JoyVehicleInput){.throttle = 0.5f, .steer = -1}, 15);
    hold(runtime, (JoyVehicleInput){0}, 14);
    hold(runtime, (JoyVehicleInput){.brake = 0.25f}, 1);
    TestJson report =
        run(YARD,
            "[{'tick': 39, 'entity': 'car', 'intent': {'brake': 0.25, 'throttle': false}},"
            "{'tick': 10, 'entity': 'car', 'intent': {'brake': 1}},"
            "{'tick': 40, 'entity': 'car', 'intent': {'throttle': 1}},"
            "{'tick': 10, 'entity': 'car', 'intent': {'steer': 1}},"
            "{'tick': 4294967301, 'entity': 'car', 'intent': {'brake': 1}},"
            "{'tick': 25.0, 'entity': 'car', 'intent': {'horn': true}, 'note': 'coast'},"
            "{'tick': 10, 'entity': 'car', 'intent': {'throttle': 0.5, 'steer': -1e300}},"
            "{'tick': 0, 'entity': 'car', 'intent': {'throttle': true}}]",
            40, false);
    CHECK(strstr(report.text, final_hash(runtime).text));
}

TEST(bad_inputs_are_named_by_file_index_and_field) {
    static const char *const FAULTS[][2] = {
        {"7", "[1] must be an object with tick, entity and intent, got 7"},
        {"{}", "[1].tick is missing; it must be a whole number, 0 or more"},
        {"{'tick': -1}", "[1].tick must be a whole number, 0 or more, got -1"},
        {"{'tick': 1.5}", "[1].tick must be a whole number, 0 or more, got 1.5"},
        {"{'tick': '1'}", "[1].tick must be a whole number, 0 or more, got '1'"},
        {"{'tick': 1, 'entity': 1}", "[1].entity must be the id of an entity in the level, got 1"},
        {"{'tick': 1, 'entity': 'Car'}",
         "[1].entity must be the id of an entity in the level, got 'Car'"},
        {"{'tick': 1, 'entity': 'lamp'}",
         "[1].entity must be an entity with a vehicle or character component, got 'lamp'"},
        {"{'tick': 1, 'entity': 'floor'}",
         "[1].entity must be an entity with a vehicle or character component, got 'floor'"},
        {"{'tick': 1, 'entity': 'car'}", "[1].intent is missing; it must be an object"},
        {"{'tick': 1, 'entity': 'car', 'intent': {'steer': '1'}}",
         "[1].intent.steer must be a number, true or false, got '1'"},
    };
    for (size_t i = 0; i < sizeof FAULTS / sizeof *FAULTS; i++) {
        TestJson list = test_json("[{'tick': 0, 'entity': 'car', 'intent': {}}, %s]", FAULTS[i][0]);
        CHECK_TEXT(run(YARD, list.text, 0, false).text,
                   test_json("keys.json: %s", FAULTS[i][1]).text);
    }
    CHECK_TEXT(run(YARD, "{}", 0, false).text,
               "keys.json: inputs must be an array of {tick, entity, intent}, got an object");
    CHECK_TEXT(run(YARD, "", 0, false).text, "keys.json: line 1, column 1: the document is empty");
}

TEST(a_bad_level_is_named_before_its_inputs) {
    CHECK_TEXT(run("{'id': 'a', 'tags': 1}", "{}", 0, false).text,
               "yard.joylevel: entities[0] \"a\": tags must be an array of strings, got 1");
}

static JoyStatus record(JoyBytes *report, JoyBytes *recording, JoyError *error) {
    TestJson level = test_level(YARD);
    TestJson inputs = test_json("[{'tick': 2, 'entity': 'car', 'intent': {'throttle': 1}}]");
    JoyRunRequest request = {.level = file_of("yard.joylevel", level.text),
                             .inputs = file_of("keys.json", inputs.text),
                             .steps = 20,
                             .record = true};
    return joy_run_level(&request, report, recording, error);
}

static TestJson replay(JoyBytes recording, bool json) {
    JoyBytes report;
    JoyError error;
    JoyFile file = {"lap.joyrec", recording.data, recording.size};
    return printed(joy_run_replay(&file, json, &report, &error), &report, &error);
}

TEST(a_replay_prints_the_steps_and_hash_of_its_run) {
    JoyBytes report;
    JoyBytes recording;
    JoyError error;
    TestJson ran = printed(record(&report, &recording, &error), &report, &error);
    const char *ending = strstr(ran.text, "steps 20\nhash ");
    CHECK(ending);
    CHECK_TEXT(replay(recording, false).text, ending);
    CHECK_TEXT(replay(recording, true).text,
               test_json("{'steps':20,'hash':'%.16s'}\n", ending + strlen("steps 20\nhash ")).text);
    recording.size--;
    CHECK(strncmp(replay(recording, false).text, "lap.joyrec: ", 12) == 0);
    joy_bytes_free(&recording);
}

TEST(run_and_replay_survive_every_failed_allocation) {
    size_t heap = joy_heap_bytes();
    JoyBytes report;
    JoyBytes recording;
    JoyError error;
    JoyStatus status = JOY_OUT_OF_MEMORY;
    for (int32_t successes = 0; status == JOY_OUT_OF_MEMORY; successes++) {
        CHECK(joy_heap_bytes() == heap);
        joy_fail_allocations_after(successes);
        status = record(&report, &recording, &error);
    }
    CHECK(status == JOY_OK);
    joy_bytes_free(&report);

    heap = joy_heap_bytes();
    JoyFile file = {"lap.joyrec", recording.data, recording.size};
    status = JOY_OUT_OF_MEMORY;
    for (int32_t successes = 0; status == JOY_OUT_OF_MEMORY; successes++) {
        CHECK(joy_heap_bytes() == heap);
        joy_fail_allocations_after(successes);
        status = joy_run_replay(&file, true, &report, &error);
    }
    CHECK(status == JOY_OK);
    joy_bytes_free(&report);
    joy_bytes_free(&recording);
}

TEST(inputs_walk_a_character_until_its_next_entry) {
    TestJson report = run("{'id': 'floor', 'components': {'physics': {'shape': 'plane'}}}, {'id': "
                          "'walker', 'transform': {'position': [0, 0.9, 0]}, 'components': "
                          "{'character': {}}}",
                          "[{'tick': 0, 'entity': 'walker', 'intent': {'moveX': 3}}, "
                          "{'tick': 30, 'entity': 'walker', 'intent': {}}]",
                          60, false);
    CHECK_NEAR(strtod(strstr(report.text, "walker") + strlen("walker"), NULL), 1.5, 1e-3);
}
