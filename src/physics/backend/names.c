#include "physics/backend/names.h"

#include <math.h>

#include "core/hash.h"
#include "core/number_text.h"
#include "core/sort.h"
#include "physics/queries/search.h"
#include "physics/raycast.h"

// These layouts are the save format: see docs/save-format.md before changing one.

const JoyLayout JOY_SHAPE_NAME_LAYOUT =
    LAYOUT(ShapeName, FIELD(ShapeName, generation, FIELD_U32, "generation"),
           FIELD(ShapeName, id, FIELD_U32, "shapeId"));

const JoyLayout JOY_SEQUENCE_LAYOUT = LAYOUT(double, {"sequence", 0, sizeof(double), FIELD_F64});

ShapeId joy_shape_id(const char *text) {
    ShapeId id = {0};
    for (size_t i = 0; text && i <= JOY_MAX_SHAPE_ID_BYTES && text[i] != '\0'; i++) {
        id.text[i] = text[i];
    }
    return id;
}

uint64_t joy_shape_id_key(const ShapeId *id) { return joy_hash_bytes(id, sizeof *id) | 1U; }

bool joy_check_shape_id(JoyError *error, const char *path, const ShapeId *id) {
    ShapeId clean = joy_shape_id(id->text);
    if (id->text[0] == '\0') {
        joy_fail(error, JOY_INVALID_ARGUMENT, path, "must not be empty");
        return false;
    }
    if (id->text[JOY_MAX_SHAPE_ID_BYTES] != '\0' || memcmp(id, &clean, sizeof clean) != 0) {
        joy_fail(error, JOY_LIMIT_EXCEEDED, path, "must be at most %d bytes long",
                 JOY_MAX_SHAPE_ID_BYTES);
        return false;
    }
    return true;
}

bool joy_check_sequence(JoyError *error, double sequence) {
    bool is_valid = sequence >= 0.0 && sequence < 0x1p53 && sequence == floor(sequence);
    if (!is_valid) {
        joy_fail(error, JOY_INVALID_ARGUMENT, "sequence",
                 "must be a whole number from 0 to 2^53 - 1, got %s",
                 joy_double_text(sequence).text);
    }
    return is_valid;
}

static const ShapeId *id_in(const JoyWorld *world, uint32_t slot) {
    return &world->backend.names.items[slot].id;
}

uint32_t joy_find_shape(const JoyWorld *world, const ShapeId *id) {
    uint32_t slot = map_find(&world->backend.slots_by_id, joy_shape_id_key(id));
    return is_resident_shape(world, slot) ? slot : NO_INDEX;
}

void joy_enter_shape_name(void *owner, uint32_t slot) {
    JoyWorld *world = owner;
    if (id_in(world, slot)->text[0] != '\0') {
        joy_map_add(&world->backend.slots_by_id, joy_shape_id_key(id_in(world, slot)), slot);
    }
}

void joy_leave_shape_name(void *owner, uint32_t slot) {
    JoyWorld *world = owner;
    if (id_in(world, slot)->text[0] != '\0') {
        joy_map_remove(&world->backend.slots_by_id, joy_shape_id_key(id_in(world, slot)));
    }
}

static ShapeName *edit_name(JoyWorld *world, uint32_t slot) {
    return joy_paged_edit(&world->backend.names.untyped, slot, sizeof(ShapeName));
}

void joy_unname_shape(JoyWorld *world, uint32_t slot) {
    joy_leave_shape_name(world, slot);
    *edit_name(world, slot) = (ShapeName){0};
}

// A body that the user removed has left its name behind, perhaps in this slot or with this id.
void joy_name_shape(JoyWorld *world, uint32_t slot, const ShapeId *id) {
    while (world->backend.names.count <= slot) {
        *edit_name(world, world->backend.names.count++) = (ShapeName){0};
    }
    uint32_t stale = map_find(&world->backend.slots_by_id, joy_shape_id_key(id));
    if (stale != NO_INDEX) {
        joy_unname_shape(world, stale);
    }
    joy_leave_shape_name(world, slot);
    *edit_name(world, slot) = (ShapeName){world->bodies.items[slot].generation, *id};
    joy_enter_shape_name(world, slot);
}

static bool is_valid_name(const JoyWorld *world, uint32_t slot) {
    const ShapeName *name = &world->backend.names.items[slot];
    JoyError cause;
    return memcmp(name, &(ShapeName){0}, sizeof *name) == 0 ||
           (joy_check_shape_id(&cause, "id", &name->id) &&
            has_been_made(world, (SlotReference){slot, name->generation}) &&
            !map_contains(&world->backend.slots_by_id, joy_shape_id_key(&name->id)));
}

JoyStatus joy_load_shape_names(JoyWorld *world, JoyError *error) {
    Backend *backend = &world->backend;
    JoyError cause;
    if (backend->sequence.count > 1 ||
        (backend->sequence.count == 1 && !joy_check_sequence(&cause, backend->sequence.items[0]))) {
        return joy_fail_damaged(error, "the last batch's sequence is not valid");
    }
    if (!joy_map_reserve(&backend->slots_by_id, backend->names.count)) {
        return joy_fail_out_of_memory(error);
    }
    for (uint32_t slot = 0; slot < backend->names.count; slot++) {
        if (!is_valid_name(world, slot)) {
            return joy_fail_damaged(error, "the shape id of body %u is not valid", slot);
        }
        joy_enter_shape_name(world, slot);
    }
    return JOY_OK;
}

typedef struct Listing {
    double serial;
    const char *id;
} Listing;

static bool is_older(const void *a, const void *b) {
    return ((const Listing *)a)->serial < ((const Listing *)b)->serial;
}

JoyStatus joy_world_resident_shape_ids(JoyWorld *world, const char *const **ids, uint32_t *count) {
    uint64_t most = world->backend.slots_by_id.count;
    if (!ARRAY_RESERVE(world->answer, (most + 1) * (sizeof(Listing) + sizeof(char *)))) {
        return joy_fail_out_of_memory(&world->error);
    }
    Listing *listings = (Listing *)(void *)world->answer.items;
    const char **texts = (const char **)(void *)(listings + most);
    *count = 0;
    for (uint32_t slot = 0; slot < world->backend.names.count; slot++) {
        if (is_resident_shape(world, slot)) {
            listings[(*count)++] =
                (Listing){world->bodies.items[slot].serial, id_in(world, slot)->text};
        }
    }
    joy_sort(listings, *count, sizeof *listings, is_older);
    for (uint32_t i = 0; i < *count; i++) {
        texts[i] = listings[i].id;
    }
    *ids = texts;
    return JOY_OK;
}

JoyBody joy_world_body_of_shape(const JoyWorld *world, const char *id) {
    ShapeId padded = joy_shape_id(id);
    uint32_t slot = joy_find_shape(world, &padded);
    return slot == NO_INDEX ? (JoyBody){0} : handle_of(world, slot);
}

const char *joy_world_shape_of_body(const JoyWorld *world, JoyBody body) {
    const Body *found = body_of(world, body);
    return found && is_resident_shape(world, slot_of(world, found))
               ? id_in(world, slot_of(world, found))->text
               : NULL;
}

bool joy_world_query(JoyWorld *world, JoyVec3 origin, JoyVec3 direction, float maximum_distance,
                     JoyShapeHit *hit) {
    Ray ray;
    double length;
    JoyVec3 start = vec3_abs(origin);
    if (!(maximum_distance > 0.0f && start.x + start.y + start.z < MAX_RAY_LENGTH) ||
        !ray_along((JoyRay){VEC3_ZERO, direction}, &ray, &length)) {
        return false;
    }
    ray.origin = origin;
    ray.limit = float_min(maximum_distance, MAX_RAY_LENGTH);
    RayHit found;
    const Body *body = joy_cast_into_world(world, &ray, (RayFilter){.only_named = true}, &found);
    if (body) {
        *hit = (JoyShapeHit){id_in(world, slot_of(world, body))->text, found.distance,
                             vec3_add_scaled(origin, ray.direction, found.distance)};
    }
    return body;
}
