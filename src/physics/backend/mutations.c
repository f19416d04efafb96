// The command that applies a batch. Its items are the removals, and then the additions.
#include <stdio.h>

#include "core/json/spelling.h"
#include "core/number_text.h"
#include "physics/backend/names.h"
#include "physics/body_options.h"
#include "physics/body_store.h"
#include "physics/command.h"

enum { MOST_CELLS_PER_ITEM = 64 };

static const JoyLayout MUTATION_LAYOUT = LAYOUT(
    Mutation, FIELD(Mutation, is_addition, FIELD_U32, "isAddition"),
    FIELD(Mutation, center, FIELD_F32, "center"),
    FIELD(Mutation, half_extents, FIELD_F32, "halfExtents"), FIELD(Mutation, id, FIELD_U32, "id"));

static JoyBodyOptions box_of(const Mutation *addition) {
    JoyBodyOptions options = joy_body_defaults();
    options.position = addition->center;
    options.half_extents = addition->half_extents;
    return options;
}

static JoyStatus fail_empty_removal(JoyError *error, uint32_t index) {
    JoyShortText path;
    snprintf(path.text, sizeof path.text, "removedShapeIds[%u]", index);
    return joy_fail(error, JOY_INVALID_ARGUMENT, path.text, "must not be empty");
}

static bool check_order(JoyWorld *world, double sequence) {
    const double *last = world->backend.sequence.items;
    if (!joy_check_sequence(&world->error, sequence)) {
        return false;
    }
    if (world->backend.sequence.count > 0 && sequence < *last) {
        joy_fail(&world->error, JOY_INVALID_ARGUMENT, "sequence",
                 "must be at least %s, as that of the last batch was, got %s",
                 joy_double_text(*last).text, joy_double_text(sequence).text);
        return false;
    }
    return true;
}

static void note_in_batch(JoyMap *in_batch, const Mutation *mutation) {
    uint64_t key = joy_shape_id_key(&mutation->id);
    if (map_contains(in_batch, key)) {
        joy_map_remove(in_batch, key);
    }
    joy_map_add(in_batch, key, mutation->is_addition);
}

static bool check_addition(JoyWorld *world, const Mutation *addition) {
    JoyError *error = &world->error;
    if (!joy_check_count(error, "isAddition", addition->is_addition, 1, 1) ||
        !joy_check_shape_id(error, "id", &addition->id)) {
        return false;
    }
    uint32_t earlier = map_find(&world->backend.in_batch, joy_shape_id_key(&addition->id));
    if (earlier == NO_INDEX ? joy_find_shape(world, &addition->id) != NO_INDEX : earlier) {
        joy_fail(error, JOY_INVALID_ARGUMENT, "id", "must be unique, but %s is %s",
                 joy_json_quote(addition->id.text).text,
                 earlier == NO_INDEX ? "still resident" : "added twice");
        return false;
    }
    JoyBodyOptions options = box_of(addition);
    return joy_check_vector(error, "center", addition->center, MAX_COORDINATE) &&
           joy_check_body_options(error, &options);
}

static JoyStatus make_room(JoyWorld *world, uint32_t additions) {
    Backend *backend = &world->backend;
    if (joy_prepare_fixed_bodies(world, additions) != JOY_OK) {
        return world->error.status;
    }
    uint32_t names = additions > 0 ? world->bodies.count + additions : 0;
    return joy_paged_reserve(&backend->names.untyped, names, sizeof(ShapeName)) &&
                   joy_map_reserve(&backend->slots_by_id, backend->slots_by_id.count + additions) &&
                   ARRAY_RESERVE(backend->sequence, 1)
               ? JOY_OK
               : joy_fail_out_of_memory(&world->error);
}

static JoyStatus prepare(JoyWorld *world, const Command *command) {
    const Mutation *items = command->items;
    JoyMap *in_batch = &world->backend.in_batch;
    if (!check_order(world, *(const double *)command->values)) {
        return world->error.status;
    }
    uint32_t removals = 0;
    for (; removals < command->item_count && !items[removals].is_addition; removals++) {
        if (items[removals].id.text[0] == '\0') {
            return fail_empty_removal(&world->error, removals);
        }
    }
    if (removals == command->item_count) {
        return make_room(world, 0);
    }
    // Clearing visits every cell, so a small batch must not inherit the table of a large one.
    if (in_batch->keys.count / MOST_CELLS_PER_ITEM > command->item_count) {
        joy_map_free(in_batch);
    }
    joy_map_clear(in_batch);
    if (!joy_map_reserve(in_batch, command->item_count)) {
        return joy_fail_out_of_memory(&world->error);
    }
    for (uint32_t i = 0; i < command->item_count; i++) {
        if (i >= removals && !check_addition(world, &items[i])) {
            joy_error_inside(&world->error, "addedShapes[%u]", i - removals);
            return world->error.status;
        }
        note_in_batch(in_batch, &items[i]);
    }
    return make_room(world, command->item_count - removals);
}

static void remove_shape(JoyWorld *world, const ShapeId *id) {
    uint32_t slot = joy_find_shape(world, id);
    if (slot != NO_INDEX) {
        joy_remove_if_live(world, (SlotReference){slot, world->bodies.items[slot].generation});
        joy_unname_shape(world, slot);
    }
}

static void apply(JoyWorld *world, Command *command) {
    const Mutation *items = command->items;
    for (uint32_t i = 0; i < command->item_count; i++) {
        if (items[i].is_addition) {
            JoyBodyOptions options = box_of(&items[i]);
            joy_name_shape(world, joy_add_body(world, &options), &items[i].id);
        } else {
            remove_shape(world, &items[i].id);
        }
    }
    world->backend.sequence.count = 0;
    ARRAY_PUSH(world->backend.sequence) = *(const double *)command->values + 0.0; // never -0
}

const CommandType JOY_APPLY_MUTATIONS = {"MUTB",
                                         "applyMutations",
                                         .layout = &JOY_SEQUENCE_LAYOUT,
                                         .item_layout = &MUTATION_LAYOUT,
                                         .prepare = prepare,
                                         .apply = apply};

static bool check_list(JoyError *error, const char *path, const void *items, uint32_t count) {
    if (count > JOY_MAX_MUTATIONS) {
        joy_fail(error, JOY_LIMIT_EXCEEDED, path, "must have a length of at most %d, got %u",
                 JOY_MAX_MUTATIONS, count);
        return false;
    }
    if (count > 0 && !items) {
        joy_fail(error, JOY_INVALID_ARGUMENT, path, "must not be NULL");
        return false;
    }
    return true;
}

static bool check_lists(JoyError *error, const JoyMutationBatch *batch) {
    return check_list(error, "removedShapeIds", batch->removed_shape_ids, batch->removed_count) &&
           check_list(error, "addedShapes", batch->added_shapes, batch->added_count);
}

JoyStatus joy_check_removal_batch(const JoyMutationBatch *batch, JoyError *error) {
    if (!check_lists(error, batch) || !joy_check_sequence(error, batch->sequence)) {
        return error->status;
    }
    for (uint32_t i = 0; i < batch->removed_count; i++) {
        if (!batch->removed_shape_ids[i] || batch->removed_shape_ids[i][0] == '\0') {
            return fail_empty_removal(error, i);
        }
    }
    return JOY_OK;
}

JoyStatus joy_world_apply_mutations(JoyWorld *world, const JoyMutationBatch *batch) {
    if (!check_lists(&world->error, batch)) {
        return world->error.status;
    }
    uint32_t count = batch->removed_count + batch->added_count;
    Mutation *items = joy_allocate_zeroed(count + 1, sizeof *items);
    if (!items) {
        return joy_fail_out_of_memory(&world->error);
    }
    for (uint32_t i = 0; i < batch->removed_count; i++) {
        items[i].id = joy_shape_id(batch->removed_shape_ids[i]);
    }
    for (uint32_t i = 0; i < batch->added_count; i++) {
        const JoyAddedShape *added = &batch->added_shapes[i];
        items[batch->removed_count + i] =
            (Mutation){true, added->center, added->half_extents, joy_shape_id(added->id)};
    }
    JoyStatus status = joy_submit(world, &(Command){.type = &JOY_APPLY_MUTATIONS,
                                                    .values = &batch->sequence,
                                                    .items = items,
                                                    .item_count = count});
    joy_free(items);
    return status;
}
