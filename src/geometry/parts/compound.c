// Building and storing a compound.
#include "geometry/parts/compound.h"

#include "core/map.h"
#include "geometry/convex.h"
#include "geometry/shape_options.h"

enum { MAX_PARTS = JOY_MAX_PARTS };

// The parts follow. Then comes each hull, in order of first use, as a u32 length and its bytes.
typedef struct StoredCompound {
    uint32_t type;
    uint32_t part_count;
} StoredCompound;

typedef struct StoredPart {
    uint32_t type;
    uint32_t hull; // its number; 0 for other shapes
    JoyVec3 half_extents;
    float radius;
    JoyVec3 scale;
    JoyPose pose;
    uint32_t owned;
    float friction, restitution;
    uint32_t category, mask;
    uint32_t is_sensor;
} StoredPart;

_Static_assert(sizeof(StoredPart) == 88, "saves hold this layout");

JoyPartOptions joy_part_defaults(void) {
    return (JoyPartOptions){.shape = JOY_SHAPE_BOX,
                            .half_extents = {0.5f, 0.5f, 0.5f},
                            .radius = 0.5f,
                            .half_height = 0.5f,
                            .scale = {1.0f, 1.0f, 1.0f},
                            .quaternion = QUAT_IDENTITY};
}

static void destroy(JoyAsset *asset) {
    Compound *compound = (Compound *)asset;
    for (uint32_t i = 0; i < compound->count; i++) {
        joy_shape_release((JoyShape *)compound->parts[i].shape.asset);
    }
    joy_free(compound->parts);
    joy_assembly_destroy(asset);
}

static bool check_kind(JoyError *error, const JoyPartOptions *part) {
    static const char *const NAMES[] = {"compound", "mesh", "heightfield", "distance field"};
    const char *given = part->shape == JOY_SHAPE_PLANE ? "plane" : NULL;
    if (part->shape == JOY_SHAPE_SHARED && part->shared && part->shared->type != SHAPE_HULL) {
        given = NAMES[part->shared->type - SHAPE_COMPOUND];
    }
    if (given) {
        joy_fail(error, JOY_INVALID_ARGUMENT, "shape",
                 "must be a box, sphere, capsule, cylinder or hull, got a %s", given);
    }
    return !given;
}

static bool check_part(JoyError *error, const JoyPartOptions *part) {
    return check_kind(error, part) && joy_check_shape_options(error, SHAPE_OPTIONS_OF(part)) &&
           joy_check_vector(error, "position", part->position, MAX_SIZE) &&
           joy_check_placement_turn(error, part->rotation, part->quaternion) &&
           (!part->has_friction ||
            joy_check_range(error, "friction", part->friction, 0.0f, MAX_FACTOR)) &&
           (!part->has_restitution ||
            joy_check_range(error, "restitution", part->restitution, 0.0f, 1.0f));
}

static CompoundPart part_of(const JoyPartOptions *options) {
    return (CompoundPart){
        .shape = joy_shape_of_options(SHAPE_OPTIONS_OF(options)),
        .pose = {options->position, joy_placement_turn(options->rotation, options->quaternion)},
        .surface = {options->has_friction ? options->friction : 0.0f,
                    options->has_restitution ? options->restitution : 0.0f,
                    options->has_category ? options->category : 0,
                    options->has_mask ? options->mask : 0, options->sensor},
        .owned = (options->has_friction ? OWN_FRICTION : 0U) |
                 (options->has_restitution ? OWN_RESTITUTION : 0U) |
                 (options->has_category ? OWN_CATEGORY : 0U) | (options->has_mask ? OWN_MASK : 0U)};
}

static void add_part(Compound *compound, const JoyPartOptions *options) {
    CompoundPart part = part_of(options);
    joy_shape_retain((JoyShape *)part.shape.asset);
    compound->owned_by_all = part.owned & (compound->count ? compound->owned_by_all : UINT32_MAX);
    compound->summary.category |= part.surface.category;
    compound->summary.mask |= part.surface.mask;
    compound->summary.has_sensor |= options->sensor;
    compound->summary.has_solid |= !options->sensor;
    compound->parts[compound->count++] = part;
}

static bool build_tree(Compound *compound) {
    Tree tree = {0};
    bool has_room = joy_tree_reserve(&tree, compound->count, compound->count);
    for (uint32_t i = 0; has_room && i < compound->count; i++) {
        const CompoundPart *part = &compound->parts[i];
        joy_tree_place(&tree, i, joy_convex_bounds(&part->shape, part->pose));
    }
    return joy_assembly_take_tree(&compound->assembly, &tree, has_room);
}

static void write_hull(const JoyAsset *hull, JoyBuffer *buffer) {
    uint32_t start = buffer->bytes.count;
    joy_buffer_append(buffer, &start, sizeof start);
    hull->write(hull, buffer);
    if (!buffer->failed) {
        uint32_t length = buffer->bytes.count - start - (uint32_t)sizeof length;
        memcpy(buffer->bytes.items + start, &length, sizeof length);
    }
}

// A hull's number. One with new content is also written to `hulls`.
static uint32_t number_hull(const JoyAsset *hull, JoyMap *numbers, JoyBuffer *hulls) {
    uint32_t number = map_find(numbers, hull->content_hash);
    if (number != NO_INDEX) {
        return number;
    }
    number = numbers->count;
    if (joy_map_reserve(numbers, number + 1)) {
        joy_map_add(numbers, hull->content_hash, number);
        write_hull(hull, hulls);
    } else {
        hulls->failed = true;
    }
    return number;
}

static bool store(Compound *compound) {
    JoyBuffer buffer = {0};
    JoyBuffer hulls = {0};
    JoyMap numbers = {.has_values = true};
    StoredCompound header = {SHAPE_COMPOUND, compound->count};
    joy_buffer_append(&buffer, &header, sizeof header);
    for (uint32_t i = 0; i < compound->count; i++) {
        const CompoundPart *part = &compound->parts[i];
        const Shape *shape = &part->shape;
        StoredPart stored = {
            .type = shape->type,
            .hull = shape->asset ? number_hull(&shape->asset->asset, &numbers, &hulls) : 0,
            .half_extents = shape->half_extents,
            .radius = shape->radius,
            .scale = shape->scale,
            .pose = part->pose,
            .owned = part->owned,
            .friction = part->surface.friction,
            .restitution = part->surface.restitution,
            .category = part->surface.category,
            .mask = part->surface.mask,
            .is_sensor = part->surface.is_sensor};
        joy_buffer_append(&buffer, &stored, sizeof stored);
    }
    joy_buffer_append(&buffer, hulls.bytes.items, hulls.bytes.count);
    bool is_stored =
        !buffer.failed && !hulls.failed &&
        joy_assembly_store(&compound->assembly, buffer.bytes.items, buffer.bytes.count);
    joy_buffer_free(&buffer);
    joy_buffer_free(&hulls);
    joy_map_free(&numbers);
    return is_stored;
}

static bool build(Compound *compound, const JoyPartOptions *parts, uint32_t count) {
    compound->parts = joy_allocate(count * sizeof *compound->parts);
    if (!compound->parts) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        add_part(compound, &parts[i]);
    }
    if (!build_tree(compound)) {
        return false;
    }
    joy_weigh_compound(compound);
    return store(compound);
}

static bool check_part_count(JoyError *error, uint32_t count) {
    if (count == 0) {
        joy_fail(error, JOY_INVALID_ARGUMENT, "parts", "must give at least 1 part, got 0");
    }
    return count > 0 && joy_check_limit(error, "parts", count, MAX_PARTS, "parts");
}

JoyStatus joy_shape_create_compound(const JoyPartOptions *parts, uint32_t count, JoyShape **shape,
                                    JoyError *error) {
    count = parts ? count : 0;
    if (!check_part_count(error, count)) {
        return error->status;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!check_part(error, &parts[i])) {
            joy_error_inside(error, "parts[%u]", i);
            return error->status;
        }
    }
    Compound *compound = joy_assembly_create(sizeof *compound, SHAPE_COMPOUND, destroy);
    bool is_built = compound && build(compound, parts, count);
    return joy_assembly_finish((Assembly *)compound,
                               is_built ? JOY_OK : joy_fail_out_of_memory(error), shape);
}

// Reading turns the bytes back into options, so that they meet the same checks.
typedef struct Reading {
    const uint8_t *next_hull, *end;
    JoyShape **hulls;
    uint32_t hull_count;
} Reading;

static JoyStatus read_next_hull(Reading *reading, JoyError *error) {
    uint32_t head[2]; // the length, and the type that the hull's bytes start with
    size_t left = (size_t)(reading->end - reading->next_hull);
    if (left < sizeof head) {
        return joy_fail_stored_length(error);
    }
    memcpy(head, reading->next_hull, sizeof head);
    if (head[0] < sizeof head[1] || head[0] > left - sizeof head[0] || head[1] != SHAPE_HULL) {
        return joy_fail(error, JOY_INVALID_ARGUMENT, "", "hull %u is not one", reading->hull_count);
    }
    const uint8_t *data = reading->next_hull + sizeof head[0];
    reading->next_hull = data + head[0];
    JoyStatus status = joy_hull_read(data, head[0], &reading->hulls[reading->hull_count], error);
    reading->hull_count += status == JOY_OK;
    return status;
}

static JoyStatus read_part(const uint8_t *data, Reading *reading, JoyPartOptions *options,
                           JoyError *error) {
    StoredPart part;
    memcpy(&part, data, sizeof part);
    bool is_hull = part.type == SHAPE_HULL;
    if (is_hull && part.hull == reading->hull_count && read_next_hull(reading, error) != JOY_OK) {
        return error->status;
    }
    *options = (JoyPartOptions){
        .shape = (JoyShapeType)part.type,
        .half_extents = part.half_extents,
        .radius = part.type == JOY_SHAPE_CYLINDER ? part.half_extents.x : part.radius,
        .half_height = part.half_extents.y,
        .shared = is_hull && part.hull < reading->hull_count ? reading->hulls[part.hull] : NULL,
        .scale = part.scale,
        .position = part.pose.position,
        .quaternion = part.pose.quaternion,
        .has_friction = part.owned & OWN_FRICTION,
        .has_restitution = part.owned & OWN_RESTITUTION,
        .has_category = part.owned & OWN_CATEGORY,
        .has_mask = part.owned & OWN_MASK,
        .friction = part.friction,
        .restitution = part.restitution,
        .category = part.category,
        .mask = part.mask,
        .sensor = part.is_sensor};
    return JOY_OK;
}

// Hands the compound over if writing it gives the bytes that it was read from.
static JoyStatus confirm(JoyShape *made, const uint8_t *data, size_t size, JoyShape **shape,
                         JoyError *error) {
    const Assembly *assembly = (const Assembly *)made;
    if (assembly->stored_size != size || memcmp(assembly->stored, data, size) != 0) {
        joy_shape_release(made);
        return joy_fail(error, JOY_INVALID_ARGUMENT, "", "parts hold bytes that mean nothing");
    }
    *shape = made;
    return JOY_OK;
}

JoyStatus joy_compound_read(const uint8_t *data, size_t size, JoyShape **shape, JoyError *error) {
    StoredCompound header = {0};
    memcpy(&header, data, size < sizeof header ? size : sizeof header);
    uint32_t count = header.part_count;
    if (size < sizeof header + (uint64_t)count * sizeof(StoredPart)) {
        return joy_fail_stored_length(error);
    }
    if (!check_part_count(error, count)) {
        return error->status;
    }
    const uint8_t *stored_parts = data + sizeof header;
    JoyPartOptions *parts = joy_allocate(count * sizeof *parts);
    Reading reading = {stored_parts + count * sizeof(StoredPart), data + size,
                       joy_allocate(count * sizeof(JoyShape *)), 0};
    bool is_sound = parts && reading.hulls;
    if (!is_sound) {
        joy_fail_out_of_memory(error);
    }
    for (uint32_t i = 0; is_sound && i < count; i++) {
        is_sound =
            read_part(stored_parts + i * sizeof(StoredPart), &reading, &parts[i], error) == JOY_OK;
    }
    JoyShape *made = NULL;
    if (is_sound) {
        joy_shape_create_compound(parts, count, &made, error);
    }
    for (uint32_t i = 0; i < reading.hull_count; i++) {
        joy_shape_release(reading.hulls[i]);
    }
    joy_free(reading.hulls);
    joy_free(parts);
    return made ? confirm(made, data, size, shape, error) : error->status;
}
