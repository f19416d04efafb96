// From `destructible` to a structure that is attached to the world.
#include "joysim/destructible.h"
#include "core/memory.h"
#include "destruction/checks.h"
#include "gameplay/components/components.h"
#include "gameplay/components/record.h"
#include "physics/tuning.h"

enum { FORM_WALL, FORM_BUILDING, FORM_CHUNKS, FORM_COUNT };
static const char *const FORMS[] = {"wall", "building", "chunks"};

// Enough for the floors of the default building, m.
static const double DEFAULT_CANTILEVER = 4.0;
static const double DEFAULT_TOLERANCE = 0.0001; // m

#define IN_PLAN(member) offsetof(JoyBuildingOptions, member)
static const RecordField PLAN_FIELDS[] = {
    {"size", RECORD_DOUBLES, IN_PLAN(size)},
    {"chunkSize", RECORD_DOUBLES, IN_PLAN(chunk_size)},
    {"thickness", RECORD_DOUBLE, IN_PLAN(thickness)},
    {"floors", RECORD_COUNT, IN_PLAN(floors)},
    {"hitPoints", RECORD_DOUBLE, IN_PLAN(hit_points)},
    {"material", RECORD_TEXT, IN_PLAN(material)},
    {0},
};

#define IN_CHUNK(member) offsetof(JoyChunkDefinition, member)
static const RecordField CHUNK_FIELDS[] = {
    {"id", RECORD_TEXT, IN_CHUNK(id)},
    {"center", RECORD_DOUBLES, IN_CHUNK(center)},
    {"size", RECORD_DOUBLES, IN_CHUNK(size)},
    {"material", RECORD_TEXT, IN_CHUNK(material)},
    {"hitPoints", RECORD_DOUBLE, IN_CHUNK(hit_points)},
    {0},
};

#define IN_SUPPORT(member) offsetof(JoyChunkSupportOptions, member)
static const RecordField SUPPORT_FIELDS[] = {
    {"groundHeight", RECORD_DOUBLE, IN_SUPPORT(ground_height)},
    {"maximumCantileverDistance", RECORD_DOUBLE, IN_SUPPORT(maximum_cantilever_distance)},
    {"contactTolerance", RECORD_DOUBLE, IN_SUPPORT(contact_tolerance)},
    {0},
};

#define IN_OPTIONS(member) offsetof(JoyAttachStructureOptions, member)
static const RecordField OPTION_FIELDS[] = {
    {"friction", RECORD_FLOAT, IN_OPTIONS(friction)},
    {"restitution", RECORD_FLOAT, IN_OPTIONS(restitution)},
    {"category", RECORD_BITS, IN_OPTIONS(category)},
    {"mask", RECORD_BITS, IN_OPTIONS(mask)},
    {"group", RECORD_COUNT, IN_OPTIONS(group)},
    {"contacts", RECORD_FLAG, IN_OPTIONS(contacts)},
    {"density", RECORD_FLOAT, IN_OPTIONS(density)},
    {"maxDebris", RECORD_COUNT, IN_OPTIONS(max_debris)},
    {"debrisLifetime", RECORD_FLOAT, IN_OPTIONS(debris_lifetime)},
    {"blastImpulse", RECORD_FLOAT, IN_OPTIONS(blast_impulse)},
    {"impactThreshold", RECORD_FLOAT, IN_OPTIONS(impact_threshold)},
    {"impactDamage", RECORD_FLOAT, IN_OPTIONS(impact_damage)},
    {0},
};

// Their strings stay in the record. `plan` has the material and hit points of those that give none.
static bool read_chunks(const cJSON *record, const JoyBuildingOptions *plan, JoyChunkList *list,
                        JoyError *error) {
    const cJSON *chunks;
    if (!joy_check_label(error, "material", plan->material) ||
        !joy_check_doubles(error, "hitPoints", &plan->hit_points, 1, POSITIVE) ||
        !joy_record_read_list(record, "chunks", &chunks, error)) {
        return false;
    }
    list->chunks =
        joy_allocate_zeroed((size_t)cJSON_GetArraySize(chunks) + 1, sizeof *list->chunks);
    if (!list->chunks) {
        joy_fail_out_of_memory(error);
        return false;
    }
    for (const cJSON *given = chunks->child; given; given = given->next, list->count++) {
        JoyChunkDefinition *chunk = &list->chunks[list->count];
        *chunk = (JoyChunkDefinition){"", plan->material, .size = {1, 1, 1}, plan->hit_points};
        if (!joy_record_expect_element("chunks", list->count, given, error)) {
            return false;
        }
        if (!joy_json_expect(error, "center", NULL, joy_record_field(given, "center"),
                             "an array of three numbers") ||
            !joy_record_read_all(given, CHUNK_FIELDS, chunk, error)) {
            return joy_record_fail_in_element("chunks", list->count, error);
        }
    }
    return true;
}

static bool list_chunks(const cJSON *record, JoyChunkList *list, JoyError *error) {
    uint32_t form = FORM_WALL;
    if (joy_record_field(record, "shape") &&
        !joy_record_read_choice(record, "shape", FORMS, FORM_COUNT, &form, error)) {
        return false;
    }
    JoyBuildingOptions plan = form == FORM_BUILDING ? joy_building_defaults() : joy_wall_defaults();
    if (!joy_record_read_all(record, PLAN_FIELDS, &plan, error)) {
        return false;
    }
    return form == FORM_CHUNKS ? read_chunks(record, &plan, list, error)
           : form == FORM_WALL ? joy_create_wall_chunks(&plan, list, error) == JOY_OK
                               : joy_create_building_chunks(&plan, list, error) == JOY_OK;
}

static void scale_chunks(JoyChunkList *list, JoyVec3 scale) {
    const double factors[] = {scale.x, scale.y, scale.z};
    for (uint32_t i = 0; i < list->count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            list->chunks[i].center[axis] *= factors[axis];
            list->chunks[i].size[axis] *= factors[axis];
        }
    }
}

static bool make_structure(const cJSON *record, JoyVec3 scale, JoyStructure **structure,
                           JoyError *error) {
    JoyChunkSupportOptions support = {0.0, DEFAULT_CANTILEVER, DEFAULT_TOLERANCE};
    const cJSON *rule = joy_record_field(record, "support");
    bool collapses = true;
    JoyChunkList list = {0};
    bool is_made =
        joy_record_read(record, "collapses", RECORD_FLAG, &collapses, error) &&
        joy_json_expect(error, "support", rule, !rule || cJSON_IsObject(rule), "an object") &&
        (joy_record_read_all(rule, SUPPORT_FIELDS, &support, error) ||
         joy_record_fail_inside("support", error)) &&
        list_chunks(record, &list, error);
    if (is_made) {
        scale_chunks(&list, scale);
        support.ground_height *= scale.y;
        support.maximum_cantilever_distance *= scale.x > scale.z ? scale.x : scale.z;
        is_made = joy_structure_create(list.chunks, list.count, collapses ? &support : NULL,
                                       structure, error) == JOY_OK;
    }
    joy_chunk_list_free(&list);
    return is_made;
}

bool joy_create_entity_structure(JoyWorld *world, const cJSON *record,
                                 const JoyTransform *transform, double key, JoyError *error) {
    if (!joy_check_vector(error, "transform.position", transform->position, MAX_COORDINATE) ||
        !joy_record_check_positive("transform.scale", transform->scale, error)) {
        return joy_record_fail_as_document(error);
    }
    JoyAttachStructureOptions options = joy_attach_structure_defaults();
    options.offset = transform->position;
    options.rotation = transform->rotation;
    options.key = key;
    JoyStructure *structure = NULL;
    bool is_made = joy_record_read_all(record, OPTION_FIELDS, &options, error) &&
                   make_structure(record, transform->scale, &structure, error);
    if (is_made && joy_world_attach_structure(world, structure, &options) != JOY_OK) {
        *error = *joy_world_error(world);
        is_made = false;
    }
    joy_structure_release(structure);
    if (!is_made && error->status != JOY_OUT_OF_MEMORY) {
        joy_record_fail_inside("components.destructible", error);
        joy_record_fail_as_document(error);
    }
    return is_made;
}
