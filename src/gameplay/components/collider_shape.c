#include "gameplay/components/collider_shape.h"

#include <float.h>

#include "core/memory.h"
#include "gameplay/components/record.h"
#include "joysim/sdf.h"

static const char *const FORM_NAMES[FORM_COUNT] = {"box",         "sphere", "plane",    "capsule",
                                                   "cylinder",    "hull",   "compound", "mesh",
                                                   "heightfield", "sdf"};

static const uint8_t SHAPE_OF_FORM[FORM_HULL] = {JOY_SHAPE_BOX, JOY_SHAPE_SPHERE, JOY_SHAPE_PLANE,
                                                 JOY_SHAPE_CAPSULE, JOY_SHAPE_CYLINDER};

static const char *const PART_FORM_NAMES[] = {"box", "sphere", "capsule", "cylinder", "hull"};
static const uint8_t PART_FORMS[] = {FORM_BOX, FORM_SPHERE, FORM_CAPSULE, FORM_CYLINDER, FORM_HULL};

#define AT(member) offsetof(JoyPartOptions, member)
static const RecordField PART_FIELDS[] = {
    {"position", RECORD_VECTOR, AT(position)},
    {"rotation", RECORD_VECTOR, AT(rotation)},
    {"friction", RECORD_FLOAT, AT(friction), AT(has_friction)},
    {"restitution", RECORD_FLOAT, AT(restitution), AT(has_restitution)},
    {"category", RECORD_BITS, AT(category), AT(has_category)},
    {"mask", RECORD_BITS, AT(mask), AT(has_mask)},
    {"sensor", RECORD_FLAG, AT(sensor)},
    {0},
};

// In the order of JoySdfType.
static const char *const SDF_NAMES[] = {"box", "sphere", "capsule", "cylinder", "torus"};

#define IN_SDF(member) offsetof(JoySdfPrimitive, member)
static const RecordField SDF_FIELDS[] = {
    {"halfExtents", RECORD_VECTOR, IN_SDF(half_extents)},
    {"radius", RECORD_FLOAT, IN_SDF(radius)},
    {"halfHeight", RECORD_FLOAT, IN_SDF(half_height)},
    {"majorRadius", RECORD_FLOAT, IN_SDF(major_radius)},
    {"minorRadius", RECORD_FLOAT, IN_SDF(minor_radius)},
    {0},
};

// Floats, or for `indices` whole numbers. Free `items` even after a failure.
typedef struct Numbers {
    void *items;
    uint32_t count;
} Numbers;

static bool fail_out_of_memory(JoyError *error) {
    joy_fail_out_of_memory(error);
    return false;
}

static bool read_numbers(const cJSON *record, const char *key, bool are_indices, Numbers *numbers,
                         JoyError *error) {
    const cJSON *list = NULL;
    if (!joy_record_read_list(record, key, &list, error)) {
        return false;
    }
    // One to spare, so that an empty list is told from none.
    numbers->items = joy_allocate_zeroed((size_t)cJSON_GetArraySize(list) + 1, sizeof(float));
    if (!numbers->items) {
        return fail_out_of_memory(error);
    }
    for (const cJSON *item = list->child; item; item = item->next, numbers->count++) {
        double value = item->valuedouble;
        bool is_index = value >= 0 && value <= UINT32_MAX && value == (uint32_t)value;
        if (!cJSON_IsNumber(item) || (are_indices && !is_index)) {
            joy_fail(error, JOY_INVALID_DOCUMENT, key, "must hold only %s, got %s at index %u",
                     are_indices ? "whole numbers from 0" : "numbers", joy_json_describe(item).text,
                     numbers->count);
            return false;
        }
        if (are_indices) {
            ((uint32_t *)numbers->items)[numbers->count] = (uint32_t)value;
        } else {
            ((float *)numbers->items)[numbers->count] = (float)value;
        }
    }
    return true;
}

static bool read_points(const cJSON *record, const char *key, Numbers *points, JoyError *error) {
    return read_numbers(record, key, false, points, error) &&
           joy_json_expect(error, key, json_member(record, key), points->count % 3 == 0,
                           "a flat list with 3 numbers for each point");
}

static bool create_hull(const cJSON *record, JoyShape **shape, JoyError *error) {
    Numbers points = {0};
    bool made = read_points(record, "points", &points, error) &&
                joy_shape_create_hull(points.items, points.count / 3, shape, error) == JOY_OK;
    joy_free(points.items);
    return made;
}

static bool create_mesh(const cJSON *record, JoyShape **shape, JoyError *error) {
    Numbers positions = {0};
    Numbers indices = {0};
    bool made = read_points(record, "positions", &positions, error) &&
                (!joy_record_field(record, "indices") ||
                 read_numbers(record, "indices", true, &indices, error)) &&
                joy_shape_create_mesh(positions.items, positions.count / 3, indices.items,
                                      indices.count, shape, error) == JOY_OK;
    joy_free(positions.items);
    joy_free(indices.items);
    return made;
}

static bool read_line_count(const cJSON *record, const char *key, uint32_t *count,
                            JoyError *error) {
    return joy_json_expect(error, key, NULL, joy_record_field(record, key), "a whole number") &&
           joy_record_read(record, key, RECORD_COUNT, count, error);
}

static bool create_heightfield(const cJSON *record, JoyShape **shape, JoyError *error) {
    JoyHeightGrid grid = {0};
    Numbers spacing = {0};
    Numbers heights = {0};
    bool made = read_numbers(record, "spacing", false, &spacing, error) &&
                joy_json_expect(error, "spacing", json_member(record, "spacing"),
                                spacing.count == 2, "[x, z]") &&
                read_line_count(record, "columns", &grid.columns, error) &&
                read_line_count(record, "rows", &grid.rows, error) &&
                read_numbers(record, "heights", false, &heights, error);
    if (made) {
        grid.spacing_x = ((const float *)spacing.items)[0];
        grid.spacing_z = ((const float *)spacing.items)[1];
        grid.heights = heights.items;
        grid.height_count = heights.count;
        made = joy_shape_create_heightfield(&grid, shape, error) == JOY_OK;
    }
    joy_free(spacing.items);
    joy_free(heights.items);
    return made;
}

static bool create_sdf(const cJSON *record, JoyShape **shape, JoyError *error) {
    const cJSON *given = joy_record_field(record, "sdf");
    JoySdfPrimitive primitive = joy_sdf_primitive_defaults();
    uint32_t type = 0;
    if (!joy_json_expect(error, "sdf", given, cJSON_IsObject(given), "an object")) {
        return false;
    }
    bool is_read =
        joy_record_read_choice(given, "shape", SDF_NAMES, JOY_SDF_TORUS + 1, &type, error) &&
        joy_record_read_all(given, SDF_FIELDS, &primitive, error);
    primitive.shape = type;
    return (is_read && joy_shape_create_sdf(&primitive, shape, error) == JOY_OK) ||
           joy_record_fail_inside("sdf", error);
}

static bool read_part(const cJSON *record, JoyPartOptions *part, JoyError *error) {
    uint32_t choice = 0;
    JoyBodyOptions sizes = joy_body_defaults();
    if ((joy_record_field(record, "shape") &&
         !joy_record_read_choice(record, "shape", PART_FORM_NAMES, sizeof PART_FORMS, &choice,
                                 error)) ||
        !joy_read_collider_shape(record, PART_FORMS[choice], &sizes, error)) {
        return false;
    }
    *part = joy_part_defaults();
    part->shape = sizes.shape;
    part->half_extents = sizes.half_extents;
    part->radius = sizes.radius;
    part->half_height = sizes.half_height;
    part->shared = sizes.shared;
    return joy_record_read_all(record, PART_FIELDS, part, error);
}

static bool create_compound(const cJSON *record, JoyShape **shape, JoyError *error) {
    const cJSON *list = NULL;
    if (!joy_record_read_list(record, "parts", &list, error)) {
        return false;
    }
    uint32_t count = (uint32_t)cJSON_GetArraySize(list);
    if (count > JOY_MAX_PARTS) {
        joy_fail(error, JOY_LIMIT_EXCEEDED, "parts", "must hold at most %d parts, got %u",
                 JOY_MAX_PARTS, count);
        return false;
    }
    JoyPartOptions *parts = joy_allocate_zeroed(count + 1, sizeof *parts);
    if (!parts) {
        return fail_out_of_memory(error);
    }
    bool made = true;
    uint32_t index = 0;
    for (const cJSON *part = list->child; made && part; part = part->next, index++) {
        made = joy_record_expect_element("parts", index, part, error) &&
               (read_part(part, &parts[index], error) ||
                joy_record_fail_in_element("parts", index, error));
    }
    made = made && joy_shape_create_compound(parts, count, shape, error) == JOY_OK;
    for (uint32_t i = 0; i < count; i++) {
        joy_shape_release(parts[i].shared);
    }
    joy_free(parts);
    return made;
}

bool joy_read_collider_shape(const cJSON *record, ColliderForm form, JoyBodyOptions *body,
                             JoyError *error) {
    body->shape = form < FORM_HULL ? SHAPE_OF_FORM[form] : JOY_SHAPE_SHARED;
    switch (form) {
    case FORM_BOX:
        return joy_record_read(record, "halfExtents", RECORD_VECTOR, &body->half_extents, error) &&
               joy_record_check_positive("halfExtents", body->half_extents, error);
    case FORM_SPHERE:
    case FORM_CAPSULE:
    case FORM_CYLINDER:
        return joy_record_read(record, "radius", RECORD_FLOAT, &body->radius, error) &&
               joy_check_positive(error, "radius", body->radius, FLT_MAX) &&
               (form == FORM_SPHERE ||
                joy_record_read(record, "halfHeight", RECORD_FLOAT, &body->half_height, error));
    case FORM_HULL:
        return create_hull(record, &body->shared, error);
    case FORM_COMPOUND:
        return create_compound(record, &body->shared, error);
    case FORM_MESH:
        return create_mesh(record, &body->shared, error);
    case FORM_HEIGHTFIELD:
        return create_heightfield(record, &body->shared, error);
    case FORM_SDF:
        return create_sdf(record, &body->shared, error);
    default:
        return true;
    }
}

bool joy_read_collider_form(const cJSON *record, uint32_t count, uint32_t *form, JoyError *error) {
    return joy_record_read_choice(record, "shape", FORM_NAMES, count, form, error);
}

bool joy_check_collider_scale(ColliderForm form, JoyVec3 scale, JoyError *error) {
    bool is_rigid = form == FORM_SPHERE || form == FORM_COMPOUND || form == FORM_SDF;
    return !(is_rigid || form == FORM_CAPSULE || form == FORM_CYLINDER) ||
           joy_record_check_even_scale(scale, is_rigid, FORM_NAMES[form], error);
}
