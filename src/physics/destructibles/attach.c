// Attaching and detaching a structure, its options, and what is stored of it.
#include "core/number_text.h"
#include "physics/body_options.h"
#include "physics/body_store.h"
#include "physics/destructibles/destructible.h"
#include "physics/motion.h"

// Any more would overflow when it is multiplied by an area, N s/m^2 and hit points for each N s.
static const float MAX_STRENGTH = 1e15f;

JoyAttachStructureOptions joy_attach_structure_defaults(void) {
    JoyBodyOptions body = joy_body_defaults();
    return (JoyAttachStructureOptions){.quaternion = QUAT_IDENTITY,
                                       .friction = body.friction,
                                       .category = body.category,
                                       .mask = body.mask,
                                       .density = 1000.0f,
                                       .max_debris = 256,
                                       .debris_lifetime = 10.0f,
                                       .blast_impulse = 3000.0f,
                                       .key = JOY_NO_KEY};
}

static DestructibleSettings settings_of(const JoyAttachStructureOptions *options) {
    return (DestructibleSettings){
        .key = options->key + 0.0, // turns -0 into 0
        .pose = {options->offset, joy_placement_turn(options->rotation, options->quaternion)},
        .friction = options->friction,
        .restitution = options->restitution,
        .category = options->category,
        .mask = options->mask,
        .group = options->group,
        .contacts = options->contacts,
        .density = options->density,
        .max_debris = options->max_debris,
        .debris_lifetime = float_min(options->debris_lifetime, FLT_MAX),
        .blast_impulse = options->blast_impulse,
        .impact_threshold = options->impact_threshold,
        .impact_damage = options->impact_damage};
}

JoyAttachStructureOptions joy_options_of_destructible(const Destructible *destructible) {
    const DestructibleSettings *settings = &destructible->settings;
    return (JoyAttachStructureOptions){.offset = settings->pose.position,
                                       .quaternion = settings->pose.quaternion,
                                       .friction = settings->friction,
                                       .restitution = settings->restitution,
                                       .category = settings->category,
                                       .mask = settings->mask,
                                       .group = settings->group,
                                       .contacts = settings->contacts,
                                       .density = settings->density,
                                       .max_debris = settings->max_debris,
                                       .debris_lifetime = settings->debris_lifetime < FLT_MAX
                                                              ? settings->debris_lifetime
                                                              : INFINITY,
                                       .blast_impulse = settings->blast_impulse,
                                       .impact_threshold = settings->impact_threshold,
                                       .impact_damage = settings->impact_damage,
                                       .key = settings->key};
}

static bool check_options(JoyError *error, const JoyAttachStructureOptions *options) {
    JoyBodyOptions body = joy_body_defaults();
    body.rotation = options->rotation;
    body.quaternion = options->quaternion;
    body.friction = options->friction;
    body.restitution = options->restitution;
    body.key = options->key;
    return joy_check_vector(error, "offset", options->offset, MAX_COORDINATE) &&
           joy_check_body_options(error, &body) &&
           joy_check_positive(error, "density", options->density, MAX_MASS) &&
           joy_check_count(error, "maxDebris", options->max_debris, 0, JOY_MAX_DEBRIS) &&
           (options->debris_lifetime == INFINITY ||
            joy_check_positive(error, "debrisLifetime", options->debris_lifetime, FLT_MAX)) &&
           joy_check_range(error, "blastImpulse", options->blast_impulse, 0.0f, MAX_STRENGTH) &&
           joy_check_range(error, "impactThreshold", options->impact_threshold, 0.0f, MAX_LOAD) &&
           joy_check_range(error, "impactDamage", options->impact_damage, 0.0f, MAX_STRENGTH);
}

// A structure's own limits are those of f64, which are far wider than a body's.
static bool check_chunk(JoyError *error, const Destructible *destructible, uint32_t chunk,
                        bool is_placed) {
    JoyVec3 size = vec3_scale(chunk_half_extents(destructible, chunk), 2.0f);
    bool fits =
        joy_check_positive(error, "size", size.x, 2.0f * MAX_SIZE) &&
        joy_check_positive(error, "size", size.y, 2.0f * MAX_SIZE) &&
        joy_check_positive(error, "size", size.z, 2.0f * MAX_SIZE) &&
        (is_placed || joy_check_vector(error, "center", joy_chunk_position(destructible, chunk),
                                       MAX_COORDINATE));
    if (!fits) {
        joy_error_inside(error, "chunks[%u]", chunk);
    }
    return fits;
}

// Once it `is_placed`, shifts of the origin may have left chunks with no bodies out of bounds.
static bool check_description(JoyWorld *world, const Destructible *destructible, bool is_placed,
                              JoyError *error) {
    JoyAttachStructureOptions options = joy_options_of_destructible(destructible);
    if (!check_options(error, &options) ||
        !joy_check_count(error, "contacts", destructible->settings.contacts, 0, 1) ||
        !joy_check_range(error, "quaternion", quat_dot(options.quaternion, options.quaternion),
                         0.999f, 1.001f)) {
        return false;
    }
    const JoyStructure *holder = joy_world_find_structure(world, options.key);
    if (holder && holder != structure_of(destructible)) {
        joy_fail(error, JOY_CONFLICT, "key", "%s belongs to another structure",
                 joy_double_text(options.key).text);
        return false;
    }
    for (uint32_t chunk = 0; chunk < chunk_count(destructible); chunk++) {
        if (!check_chunk(error, destructible, chunk, is_placed)) {
            return false;
        }
    }
    return true;
}

static bool reserve_links(Destructible *destructible) {
    uint32_t count = chunk_count(destructible);
    destructible->chunks_by_body.has_values = true;
    return joy_paged_reserve(&destructible->bodies.untyped, count, sizeof(SlotReference)) &&
           joy_map_reserve(&destructible->chunks_by_body, count);
}

static JoyStatus prepare_attach(JoyWorld *world, JoyAttachment *attachment) {
    Destructible *destructible = (Destructible *)attachment;
    if (destructible->bodies.count || destructible->debris.count || destructible->breaks.count) {
        return joy_fail_damaged(&world->error, "a structure has bodies before it is attached");
    }
    if (!check_description(world, destructible, false, &world->error)) {
        return world->error.status;
    }
    return reserve_links(destructible)
               ? joy_prepare_fixed_bodies(world, standing_count(destructible))
               : joy_fail_out_of_memory(&world->error);
}

static void attach(JoyWorld *world, JoyAttachment *attachment) {
    Destructible *destructible = (Destructible *)attachment;
    destructible->bodies.count = chunk_count(destructible);
    for (uint32_t chunk = 0; chunk < destructible->bodies.count; chunk++) {
        *(SlotReference *)joy_paged_edit(&destructible->bodies.untyped, chunk,
                                         sizeof(SlotReference)) = NO_CHUNK_BODY;
    }
    joy_add_standing_bodies(world, destructible);
}

static void detach(JoyWorld *world, JoyAttachment *attachment) {
    Destructible *destructible = (Destructible *)attachment;
    joy_drop_oldest_debris(world, destructible, destructible->debris.count);
    for (uint32_t chunk = 0; chunk < destructible->bodies.count; chunk++) {
        joy_drop_chunk_body(world, destructible, chunk);
    }
}

static JoyStatus load_bodies(const JoyWorld *world, Destructible *destructible, JoyError *error) {
    if (destructible->bodies.count != chunk_count(destructible)) {
        return joy_fail_damaged(error, "a structure's bodies do not match its chunks");
    }
    if (!reserve_links(destructible)) {
        return joy_fail_out_of_memory(error);
    }
    for (uint32_t chunk = 0; chunk < destructible->bodies.count; chunk++) {
        SlotReference body = destructible->bodies.items[chunk];
        if (body.slot == NO_INDEX
                ? body.generation != 0
                : !has_been_made(world, body) || chunk_of(destructible, body) != NO_INDEX) {
            return joy_fail_damaged(error, "the body of chunk %u is not valid", chunk);
        }
        joy_enter_chunk_body(destructible, chunk);
    }
    return JOY_OK;
}

static bool is_piece(const Destructible *destructible, uint32_t chunk) {
    return !is_standing(destructible, chunk) && destructible->bodies.items[chunk].slot != NO_INDEX;
}

// The list holds each piece once, and nothing else. `is_listed` starts false for every chunk.
static bool has_valid_debris(const JoyWorld *world, const Destructible *destructible,
                             bool *is_listed) {
    bool is_valid = destructible->debris.count <= destructible->settings.max_debris;
    double earliest = 0.0;
    for (uint32_t i = 0; i < destructible->debris.count; i++) {
        Debris piece = destructible->debris.items[i];
        if (piece.chunk >= destructible->bodies.count || is_listed[piece.chunk]) {
            return false;
        }
        is_listed[piece.chunk] = true;
        is_valid &= piece.tick >= earliest && piece.tick <= world->counters.tick;
        earliest = piece.tick;
    }
    for (uint32_t chunk = 0; chunk < destructible->bodies.count; chunk++) {
        is_valid &= is_listed[chunk] == is_piece(destructible, chunk);
    }
    return is_valid;
}

static bool has_valid_breaks(const JoyWorld *world, const Destructible *destructible) {
    bool is_valid = true;
    for (uint32_t i = 0; i < destructible->breaks.count; i++) {
        Break kept = destructible->breaks.items[i];
        is_valid &= kept.chunk < destructible->bodies.count && kept.is_detached <= 1 &&
                    kept.tick < world->counters.tick;
    }
    return is_valid;
}

static JoyStatus check_lists(const JoyWorld *world, const Destructible *destructible,
                             JoyError *error) {
    bool *is_listed = joy_allocate_zeroed(chunk_count(destructible) + 1, sizeof *is_listed);
    if (!is_listed) {
        return joy_fail_out_of_memory(error);
    }
    bool is_valid =
        has_valid_debris(world, destructible, is_listed) && has_valid_breaks(world, destructible);
    joy_free(is_listed);
    return is_valid ? JOY_OK
                    : joy_fail_damaged(error, "a structure's debris or breaks are not valid");
}

static JoyStatus finish_load(JoyWorld *world, JoyAttachment *attachment, JoyError *error) {
    Destructible *destructible = (Destructible *)attachment;
    JoyError cause;
    if (!check_description(world, destructible, true, &cause)) {
        return joy_fail_damaged(error, "in an attached structure, %s", cause.message);
    }
    JoyStatus status = load_bodies(world, destructible, error);
    return status == JOY_OK ? check_lists(world, destructible, error) : status;
}

static bool end_step(JoyWorld *world, JoyAttachment *attachment) {
    joy_expire_debris(world, (Destructible *)attachment);
    return joy_take_impacts(world, (Destructible *)attachment);
}

static void shift_origin(JoyAttachment *attachment, JoyVec3 origin) {
    JoyVec3 *offset = &((Destructible *)attachment)->settings.pose.position;
    *offset = vec3_tame(vec3_sub(*offset, origin), MAX_COORDINATE);
}

// These layouts are the save format: see docs/save-format.md before changing one.

#define SETTING(member, type, name) FIELD(DestructibleSettings, member, type, name)

static const JoyLayout SETTINGS_LAYOUT = LAYOUT(
    DestructibleSettings, SETTING(key, FIELD_F64, "key"),
    SETTING(pose.position, FIELD_F32, "offset"), SETTING(pose.quaternion, FIELD_F32, "quaternion"),
    SETTING(friction, FIELD_F32, "friction"), SETTING(restitution, FIELD_F32, "restitution"),
    SETTING(category, FIELD_U32, "category"), SETTING(mask, FIELD_U32, "mask"),
    SETTING(group, FIELD_U32, "group"), SETTING(contacts, FIELD_U32, "contacts"),
    SETTING(density, FIELD_F32, "density"), SETTING(max_debris, FIELD_U32, "maxDebris"),
    SETTING(debris_lifetime, FIELD_F32, "debrisLifetime"),
    SETTING(blast_impulse, FIELD_F32, "blastImpulse"),
    SETTING(impact_threshold, FIELD_F32, "impactThreshold"),
    SETTING(impact_damage, FIELD_F32, "impactDamage"));

static const JoyLayout BODY_LAYOUT =
    LAYOUT(SlotReference, {"body", 0, sizeof(SlotReference), FIELD_U32});

static const JoyLayout DEBRIS_LAYOUT = LAYOUT(Debris, FIELD(Debris, tick, FIELD_F64, "tick"),
                                              FIELD(Debris, chunk, FIELD_U32, "chunk"));

static const JoyLayout BREAK_LAYOUT =
    LAYOUT(Break, FIELD(Break, tick, FIELD_F64, "tick"), FIELD(Break, chunk, FIELD_U32, "chunk"),
           FIELD(Break, is_detached, FIELD_U32, "detached"));

static const JoyStateEntry ENTRIES[] = {
    {KIND_STATE, STATE_RECORD(Destructible, settings), "OPTS", &SETTINGS_LAYOUT},
    {KIND_STATE, STATE_PAGED(Destructible, bodies), "BODY", &BODY_LAYOUT, joy_leave_chunk_body,
     joy_enter_chunk_body},
    {KIND_STATE, STATE_ARRAY(Destructible, debris), "DEBR", &DEBRIS_LAYOUT},
    {KIND_PRESENTATION, STATE_ARRAY(Destructible, breaks), "BRKS", &BREAK_LAYOUT},
    {KIND_REBUILT, STATE_ARRAY(Destructible, chunks_by_body.keys)},
    {KIND_REBUILT, STATE_ARRAY(Destructible, chunks_by_body.values)},
    {KIND_REBUILT, STATE_ARRAY(Destructible, hits)},
};

const AttachmentKind JOY_DESTRUCTIBLE_KIND = {{ATTACHMENT_TABLE(ENTRIES, JOY_STRUCTURE_KIND),
                                               {"DSTR", "attached structure"},
                                               sizeof(Destructible),
                                               &JOY_STRUCTURE_KIND,
                                               &JOY_DESTRUCTIBLE_CALLS},
                                              prepare_attach,
                                              attach,
                                              detach,
                                              finish_load,
                                              end_step,
                                              shift_origin};

JoyStatus joy_world_attach_structure(JoyWorld *world, JoyStructure *structure,
                                     const JoyAttachStructureOptions *options) {
    if (!structure) {
        return joy_fail(&world->error, JOY_INVALID_ARGUMENT, "structure", "must not be NULL");
    }
    if (!check_options(&world->error, options)) {
        return world->error.status;
    }
    Destructible *destructible =
        joy_attachment_allocate(&JOY_DESTRUCTIBLE_KIND.stored, (JoyStateful *)structure);
    if (!destructible) {
        return joy_fail_out_of_memory(&world->error);
    }
    destructible->settings = settings_of(options);
    JoyStatus status = joy_attach(world, &destructible->attachment);
    joy_attachment_release(&destructible->attachment);
    return status;
}

JoyStatus joy_world_detach_structure(JoyWorld *world, JoyStructure *structure) {
    return joy_detach(world, (const JoyAttachment *)destructible_of(world, structure));
}
