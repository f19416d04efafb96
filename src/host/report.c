#include "host/report.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "core/json/spelling.h"
#include "core/json/unicode.h"
#include "core/json/writer.h"
#include "core/number_text.h"

// Room for -9999.999 and a space. A longer number pushes the rest of its row along.
enum { NUMBER_WIDTH = 10 };

typedef struct Row {
    const char *id;
    JoyVec3 position;
    JoyVec3 rotation;
} Row;

typedef struct Listing {
    JoyEntityWorld *world;
    JoyEntity *entities;
    uint32_t count;
} Listing;

static Row row_of(const Listing *listing, uint32_t index) {
    JoyTransform transform;
    joy_entity_transform(listing->world, listing->entities[index], &transform);
    return (Row){joy_entity_text(listing->world, listing->entities[index], JOY_ENTITY_ID),
                 transform.position, transform.rotation};
}

static JoyShortText hash_text(uint64_t hash) {
    JoyShortText digits;
    snprintf(digits.text, sizeof digits.text, "%016" PRIx64, hash);
    return digits;
}

// The id as it is, or in quotes if it had to be escaped or cut short.
static JoyShortText label_of(const char *id) {
    JoyShortText label = joy_json_quote(id);
    size_t length = strlen(id);
    if (strlen(label.text) == length + 2 && memcmp(label.text + 1, id, length) == 0) {
        memcpy(label.text, id, length + 1);
    }
    return label;
}

static int width_of(const char *text) { return (int)joy_count_characters(text, strlen(text)); }

static void print_vector(JoyBuffer *text, JoyVec3 vector) {
    double axes[] = {vector.x, vector.y, vector.z};
    joy_buffer_print(text, "  ");
    for (int i = 0; i < 3; i++) {
        double shown = fabs(axes[i]) < 0.0005 ? 0.0 : axes[i]; // never -0.000
        joy_buffer_print(text, " %*.3f", NUMBER_WIDTH - 1, shown);
    }
}

static void print_table(JoyBuffer *text, const Listing *listing) {
    uint32_t count = listing->count;
    int width = width_of("entity");
    for (uint32_t i = 0; i < count; i++) {
        int needed = width_of(label_of(row_of(listing, i).id).text);
        width = needed > width ? needed : width;
    }
    joy_buffer_print(text, "%-*s%*s%*s%*s%*s%*s%*s\n", width, "entity", NUMBER_WIDTH + 2,
                     "position x", NUMBER_WIDTH, "y", NUMBER_WIDTH, "z", NUMBER_WIDTH + 2,
                     "rotation x", NUMBER_WIDTH, "y", NUMBER_WIDTH, "z");
    for (uint32_t i = 0; i < count; i++) {
        Row row = row_of(listing, i);
        JoyShortText label = label_of(row.id);
        joy_buffer_print(text, "%s%*s", label.text, width - width_of(label.text), "");
        print_vector(text, row.position);
        print_vector(text, row.rotation);
        joy_buffer_print(text, "\n");
    }
    joy_buffer_print(text, "\n");
}

static JoyStatus finish_text(JoyBuffer *text, double steps, uint64_t hash, JoyBytes *report,
                             JoyError *error) {
    joy_buffer_print(text, "steps %s\nhash %s\n", joy_double_text(steps).text,
                     hash_text(hash).text);
    return joy_buffer_finish(text, report, error);
}

static JoyJsonWriter start_json(double steps, uint64_t hash) {
    JoyJsonWriter writer = {.one_line = true};
    joy_json_open(&writer, NULL, '{');
    joy_json_write_token(&writer, "steps", joy_double_text(steps).text);
    joy_json_write_string(&writer, "hash", hash_text(hash).text);
    return writer;
}

// As doubles, so that they read back as the very numbers that the JavaScript API gives.
static void write_vector(JoyJsonWriter *writer, const char *key, JoyVec3 vector) {
    joy_json_open(writer, key, '[');
    joy_json_write_token(writer, NULL, joy_double_text(vector.x).text);
    joy_json_write_token(writer, NULL, joy_double_text(vector.y).text);
    joy_json_write_token(writer, NULL, joy_double_text(vector.z).text);
    joy_json_close(writer, ']');
}

static void write_entities(JoyJsonWriter *writer, const Listing *listing) {
    joy_json_open(writer, "entities", '[');
    for (uint32_t i = 0; i < listing->count; i++) {
        Row row = row_of(listing, i);
        joy_json_open(writer, NULL, '{');
        joy_json_write_string(writer, "id", row.id);
        write_vector(writer, "position", row.position);
        write_vector(writer, "rotation", row.rotation);
        joy_json_close(writer, '}');
    }
    joy_json_close(writer, ']');
}

JoyStatus joy_report_run(JoyRuntime *runtime, uint32_t steps, uint64_t hash, bool json,
                         JoyBytes *report, JoyError *error) {
    JoyEntityWorld *world = joy_runtime_entities(runtime);
    Listing listing = {world,
                       joy_allocate_zeroed(joy_entity_world_count(world) + 1, sizeof(JoyEntity))};
    if (!listing.entities) {
        return joy_fail_out_of_memory(error);
    }
    listing.count = joy_entity_world_query(world, NULL, 0, listing.entities);
    JoyStatus status;
    if (json) {
        JoyJsonWriter writer = start_json(steps, hash);
        write_entities(&writer, &listing);
        joy_json_close(&writer, '}');
        status = joy_json_finish(&writer, report, error);
    } else {
        JoyBuffer text = {0};
        print_table(&text, &listing);
        status = finish_text(&text, steps, hash, report, error);
    }
    joy_free(listing.entities);
    return status;
}

JoyStatus joy_report_replay(const JoyReplayReport *replay, uint64_t hash, bool json,
                            JoyBytes *report, JoyError *error) {
    if (json) {
        JoyJsonWriter writer = start_json(replay->steps, hash);
        if (!replay->verified) {
            joy_json_write_token(&writer, "verified", "false");
            joy_json_write_token(&writer, "recordedSimulationVersion",
                                 joy_double_text(replay->simulation_version).text);
        }
        joy_json_close(&writer, '}');
        return joy_json_finish(&writer, report, error);
    }
    JoyBuffer text = {0};
    if (!replay->verified) {
        joy_buffer_print(&text, "not verified: recorded by simulation version %u, and this is %d\n",
                         replay->simulation_version, JOY_SIMULATION_VERSION);
    }
    return finish_text(&text, replay->steps, hash, report, error);
}
