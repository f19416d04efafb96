#include "destruction/plan.h"

#include <string.h>

#include "core/archive.h"
#include "core/hash.h"
#include "core/json/spelling.h"
#include "destruction/checks.h"

// The stored form is this, then seven doubles for each chunk, then each one's id and material.
typedef struct PlanHeading {
    uint32_t count, has_support;
    JoyChunkSupportOptions support;
} PlanHeading;

enum { STORED_CHUNK_BYTES = sizeof(ChunkBox) + sizeof(double) };

static void write_plan(const JoyAsset *asset, JoyBuffer *buffer) {
    const ChunkPlan *plan = (const ChunkPlan *)asset;
    PlanHeading heading = {plan->count, plan->has_support, plan->support};
    joy_buffer_append(buffer, &heading, sizeof heading);
    for (uint32_t chunk = 0; chunk < plan->count; chunk++) {
        joy_buffer_append(buffer, &plan->boxes[chunk], sizeof(ChunkBox));
        joy_buffer_append(buffer, &plan->traits[chunk].hit_points, sizeof(double));
    }
    joy_buffer_append(buffer, plan->text.bytes.items, plan->text.bytes.count);
}

static void destroy_plan(JoyAsset *asset) {
    ChunkPlan *plan = (ChunkPlan *)asset;
    joy_free(plan->boxes);
    joy_free(plan->traits);
    joy_free(plan->links.items);
    joy_buffer_free(&plan->text);
    joy_name_index_free(&plan->ids);
    joy_free_chunk_tree(&plan->tree);
    joy_free(plan);
}

static bool check_definition(ChunkPlan *plan, const JoyChunkDefinition *given, uint32_t chunk,
                             JoyError *error) {
    if (!joy_check_label(error, "id", given->id) ||
        !joy_check_label(error, "material", given->material) ||
        !joy_check_doubles(error, "center", given->center, 3, ANY_SIGN) ||
        !joy_check_doubles(error, "size", given->size, 3, POSITIVE) ||
        !joy_check_doubles(error, "hitPoints", &given->hit_points, 1, POSITIVE)) {
        return false;
    }
    uint32_t first = joy_name_index_add(&plan->ids, given->id);
    if (first != chunk) {
        joy_fail(error, JOY_INVALID_ARGUMENT, "id", "must be unique, but chunks[%u] is also %s",
                 first, joy_json_quote(given->id).text);
    }
    return first == chunk;
}

static uint32_t keep_text(ChunkPlan *plan, const char *text) {
    uint32_t at = plan->text.bytes.count;
    joy_buffer_append(&plan->text, text, strlen(text) + 1);
    return at;
}

static JoyStatus copy_definitions(ChunkPlan *plan, const JoyChunkDefinition *chunks,
                                  JoyError *error) {
    for (uint32_t chunk = 0; chunk < plan->count; chunk++) {
        const JoyChunkDefinition *given = &chunks[chunk];
        if (!check_definition(plan, given, chunk, error)) {
            joy_error_inside(error, "chunks[%u]", chunk);
            return error->status;
        }
        memcpy(plan->boxes[chunk].center, given->center, sizeof given->center);
        memcpy(plan->boxes[chunk].size, given->size, sizeof given->size);
        plan->traits[chunk] = (ChunkTraits){given->hit_points, keep_text(plan, given->id)};
        plan->traits[chunk].material = keep_text(plan, given->material);
        if (plan->text.bytes.count > JOY_MAX_CHUNK_TEXT_BYTES) {
            return joy_fail(error, JOY_LIMIT_EXCEEDED, "chunks",
                            "must have at most 256 MiB of ids and materials");
        }
    }
    if (plan->text.failed) {
        return joy_fail_out_of_memory(error);
    }
    // The index has borrowed the caller's strings so far.
    for (uint32_t i = 0; i < plan->ids.slots.count; i++) {
        JoyNameSlot *slot = &plan->ids.slots.items[i];
        slot->name = slot->name ? plan_text(plan, plan->traits[slot->number].id) : NULL;
    }
    return JOY_OK;
}

static bool check_support(const JoyChunkSupportOptions *support, JoyError *error) {
    return joy_check_doubles(error, "support.groundHeight", &support->ground_height, 1, ANY_SIGN) &&
           joy_check_doubles(error, "support.maximumCantileverDistance",
                             &support->maximum_cantilever_distance, 1, NOT_NEGATIVE) &&
           joy_check_doubles(error, "support.contactTolerance", &support->contact_tolerance, 1,
                             NOT_NEGATIVE);
}

static bool hash_plan(ChunkPlan *plan) {
    JoyBuffer stored = {0};
    write_plan(&plan->asset, &stored);
    bool is_written = !stored.failed;
    plan->asset.content_hash =
        is_written ? joy_hash_bytes(stored.bytes.items, stored.bytes.count) | 1U : 0;
    joy_buffer_free(&stored);
    return is_written;
}

static JoyStatus fill_plan(ChunkPlan *plan, const JoyChunkDefinition *chunks, JoyError *error) {
    plan->boxes = joy_allocate(sizeof *plan->boxes * (plan->count + 1));
    plan->traits = joy_allocate(sizeof *plan->traits * (plan->count + 1));
    if (!plan->boxes || !plan->traits || !joy_name_index_reset(&plan->ids, plan->count)) {
        return joy_fail_out_of_memory(error);
    }
    if (copy_definitions(plan, chunks, error) != JOY_OK || !check_support(&plan->support, error)) {
        return error->status;
    }
    if (!hash_plan(plan) || !joy_build_chunk_tree(&plan->tree, plan->boxes, plan->count)) {
        return joy_fail_out_of_memory(error);
    }
    return plan->has_support ? joy_link_chunks(plan, error) : JOY_OK;
}

JoyStatus joy_make_chunk_plan(const JoyChunkDefinition *chunks, uint32_t count,
                              const JoyChunkSupportOptions *support, JoyAsset **plan,
                              JoyError *error) {
    if (count > JOY_MAX_CHUNKS) {
        return joy_fail(error, JOY_LIMIT_EXCEEDED, "chunks",
                        "must have a length of at most %d, got %u", JOY_MAX_CHUNKS, count);
    }
    if (!chunks && count > 0) {
        return joy_fail(error, JOY_INVALID_ARGUMENT, "chunks", "must not be NULL");
    }
    ChunkPlan *made = joy_allocate_zeroed(1, sizeof *made);
    if (!made) {
        return joy_fail_out_of_memory(error);
    }
    *made = (ChunkPlan){{1, .write = write_plan, .destroy = destroy_plan},
                        count,
                        .has_support = support,
                        .support = support ? *support : (JoyChunkSupportOptions){0}};
    JoyStatus status = fill_plan(made, chunks, error);
    if (status == JOY_OK) {
        *plan = &made->asset;
    } else {
        destroy_plan(&made->asset);
    }
    return status;
}

// NULL if the text ends first.
static const char *take_text(const uint8_t **next, const uint8_t *end) {
    const uint8_t *text = *next;
    const uint8_t *zero = memchr(text, 0, (size_t)(end - text));
    *next = zero ? zero + 1 : end;
    return zero ? (const char *)text : NULL;
}

JoyStatus joy_read_chunk_plan(const uint8_t *data, size_t size, JoyAsset **asset, JoyError *error) {
    PlanHeading heading = {.has_support = UINT32_MAX};
    if (size >= sizeof heading) {
        memcpy(&heading, data, sizeof heading);
    }
    if (heading.has_support > 1 || heading.count > (size - sizeof heading) / STORED_CHUNK_BYTES) {
        return joy_fail_damaged(error, "a structure's definitions are cut short");
    }
    JoyChunkDefinition *chunks = joy_allocate_zeroed(heading.count + 1, sizeof *chunks);
    if (!chunks) {
        return joy_fail_out_of_memory(error);
    }
    const uint8_t *numbers = data + sizeof heading;
    const uint8_t *text = numbers + (size_t)heading.count * STORED_CHUNK_BYTES;
    for (uint32_t i = 0; i < heading.count; i++, numbers += STORED_CHUNK_BYTES) {
        memcpy((uint8_t *)&chunks[i] + offsetof(JoyChunkDefinition, center), numbers,
               STORED_CHUNK_BYTES);
        chunks[i].id = take_text(&text, data + size);
        chunks[i].material = take_text(&text, data + size);
    }
    JoyStatus status =
        text != data + size
            ? joy_fail(error, JOY_INVALID_ARGUMENT, "chunks", "are followed by other bytes")
            : joy_make_chunk_plan(chunks, heading.count,
                                  heading.has_support ? &heading.support : NULL, asset, error);
    joy_free(chunks);
    return status == JOY_OK || status == JOY_OUT_OF_MEMORY
               ? status
               : joy_fail_damaged(error, "in a structure, %s", error->message);
}
