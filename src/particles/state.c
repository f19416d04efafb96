// What is stored of a particle world, and the checks of a loaded one.
#include "particles/edit.h"

// These layouts are the save format: see docs/save-format.md before changing one.

#define WHOLE(Type, type, name) LAYOUT(Type, {name, 0, sizeof(Type), type})

const JoyLayout JOY_VEC2_LAYOUT = WHOLE(JoyVec2, FIELD_F32, "vector");
const JoyLayout JOY_WORD_LAYOUT = WHOLE(uint32_t, FIELD_U32, "number");
static const JoyLayout FLOAT_LAYOUT = WHOLE(float, FIELD_F32, "number");
static const JoyLayout LOCK_LAYOUT = WHOLE(bool, FIELD_BOOL, "locked");
static const JoyLayout WALL_LAYOUT = WHOLE(Wall, FIELD_F32, "wall");

static const JoyLayout SETTINGS_LAYOUT = LAYOUT(
    ParticleSettings, {"settings", 0, offsetof(ParticleSettings, solver_substeps), FIELD_F32},
    FIELD(ParticleSettings, solver_substeps, FIELD_U32, "solverSubsteps"),
    FIELD(ParticleSettings, tick, FIELD_F64, "tick"));

const JoyLayout JOY_PARTICLE_MATERIAL_LAYOUT =
    LAYOUT(JoyParticleMaterial, {"material", 0, offsetof(JoyParticleMaterial, collide), FIELD_F32},
           {"flags", offsetof(JoyParticleMaterial, collide), 4, FIELD_BOOL});
_Static_assert(sizeof(JoyParticleMaterial) == 84, "a new field needs a section of its own");

const JoyLayout JOY_LINK_LAYOUT =
    LAYOUT(Link, {"ends", 0, offsetof(Link, anchor), FIELD_U32},
           {"link", offsetof(Link, anchor), sizeof(Link) - offsetof(Link, anchor), FIELD_F32});

static const JoyLayout MEMBER_LAYOUT =
    LAYOUT(Member, {"member", 0, offsetof(Member, offset), FIELD_U32},
           FIELD(Member, offset, FIELD_F32, "offset"));

static const JoyLayout BREAK_LAYOUT =
    LAYOUT(Break, {"link", 0, offsetof(Break, force), FIELD_U32},
           FIELD(Break, force, FIELD_F32, "force"), FIELD(Break, tick, FIELD_F64, "tick"));

#define RECORD(member) STATE_RECORD(JoyParticleWorld, member)
#define ARRAY(member) STATE_ARRAY(JoyParticleWorld, member)
#define SCRATCH(member)                                                                            \
    { KIND_REBUILT, STORAGE_ARRAY, offsetof(JoyParticleWorld, member) }
#define POOL_ENTRIES(KIND, letter)                                                                 \
    {KIND_STATE, ARRAY(pools[JOY_THING_##KIND].generations), "GEN" letter, &JOY_WORD_LAYOUT},      \
        {KIND_STATE, ARRAY(pools[JOY_THING_##KIND].free), "FRE" letter, &JOY_WORD_LAYOUT}, {       \
        KIND_COPIED, RECORD(pools[JOY_THING_##KIND].live_count)                                    \
    }

static const JoyStateEntry ENTRIES[] = {
    {KIND_STATE, RECORD(settings), "OPTS", &SETTINGS_LAYOUT},
    {KIND_STATE, ARRAY(materials), "MATL", &JOY_PARTICLE_MATERIAL_LAYOUT},
    POOL_ENTRIES(PARTICLE, "P"),
    POOL_ENTRIES(LINK, "L"),
    POOL_ENTRIES(GROUP, "G"),
    POOL_ENTRIES(WALL, "W"),
    {KIND_STATE, ARRAY(positions), "POSN", &JOY_VEC2_LAYOUT},
    {KIND_STATE, ARRAY(velocities), "VELO", &JOY_VEC2_LAYOUT},
    {KIND_STATE, ARRAY(radii), "RADI", &FLOAT_LAYOUT},
    {KIND_STATE, ARRAY(masses), "MASS", &FLOAT_LAYOUT},
    {KIND_STATE, ARRAY(material_indices), "PMAT", &JOY_WORD_LAYOUT},
    {KIND_STATE, ARRAY(locks), "LOCK", &LOCK_LAYOUT},
    {KIND_STATE, ARRAY(forces), "FORC", &JOY_VEC2_LAYOUT},
    {KIND_STATE, ARRAY(links), "LINK", &JOY_LINK_LAYOUT},
    {KIND_STATE, ARRAY(group_stiffnesses), "GRUP", &FLOAT_LAYOUT},
    {KIND_STATE, ARRAY(members), "MEMB", &MEMBER_LAYOUT},
    {KIND_STATE, ARRAY(walls), "WALL", &WALL_LAYOUT},
    {KIND_PRESENTATION, ARRAY(previous_positions), "PREV", &JOY_VEC2_LAYOUT},
    {KIND_PRESENTATION, ARRAY(breaks), "BRKS", &BREAK_LAYOUT},
    {KIND_PRESENTATION, RECORD(max_sub_steps), "PACE", &JOY_WORD_LAYOUT},
    SCRATCH(journal.bytes),
    SCRATCH(wall_tree.nodes),
    SCRATCH(wall_tree.leaves),
    SCRATCH(wall_tree.pending),
    SCRATCH(wall_tree.scratch),
    SCRATCH(presented_positions),
    SCRATCH(link_views),
    SCRATCH(wall_views),
    SCRATCH(found),
    SCRATCH(neighbour_starts),
    SCRATCH(neighbour_slots),
    SCRATCH(grid.clusters),
    SCRATCH(grid.slots),
    SCRATCH(grid.runs),
    SCRATCH(grid.scratch.block),
    SCRATCH(pushes),
    SCRATCH(places),
    SCRATCH(near_walls),
    SCRATCH(contact_batches),
    SCRATCH(frictions),
    SCRATCH(wall_batches),
    SCRATCH(link_batches),
    SCRATCH(deep_contacts),
};

static bool settle_pools(JoyParticleWorld *world) {
    uint32_t count = world->positions.count;
    return world->velocities.count == count && world->radii.count == count &&
           world->masses.count == count && world->material_indices.count == count &&
           world->locks.count == count && world->previous_positions.count == count &&
           world->forces.count <= count && world->members.count <= JOY_MAX_PARTICLE_THINGS &&
           joy_pool_settle(POOL(world, PARTICLE), count) &&
           joy_pool_settle(POOL(world, LINK), world->links.count) &&
           joy_pool_settle(POOL(world, GROUP), world->group_stiffnesses.count) &&
           joy_pool_settle(POOL(world, WALL), world->walls.count);
}

static bool check_particles(JoyError *error, const JoyParticleWorld *world) {
    bool is_valid =
        joy_check_count(error, "materials", world->materials.count, 1, JOY_MAX_PARTICLE_MATERIALS);
    for (uint32_t i = 0; is_valid && i < world->materials.count; i++) {
        is_valid = joy_check_particle_material(error, &world->materials.items[i]);
    }
    for (uint32_t slot = 0; is_valid && slot < world->positions.count; slot++) {
        JoyParticle particle = joy_particle_in(world, slot);
        is_valid =
            (pool_has(POOL(world, PARTICLE), slot)
                 ? joy_check_particle(error, world, &particle)
                 : joy_check_range(error, "a free slot's radius", particle.radius, 0.0f, 0.0f) &&
                       joy_check_count(error, "a free slot's material", particle.material, 0, 0)) &&
            joy_check_vec2(error, "position", world->previous_positions.items[slot],
                           PARTICLE_LIMIT) &&
            (slot >= world->forces.count ||
             joy_check_vec2(error, "force", world->forces.items[slot], MAX_PARTICLE_FORCE));
    }
    return is_valid;
}

// A reference that names nothing is allowed: it is what a removal leaves until the next step.
static bool check_the_rest(JoyError *error, const JoyParticleWorld *world) {
    bool is_valid = true;
    for (uint32_t i = 0; is_valid && i < world->links.count; i++) {
        is_valid = joy_check_link(error, &world->links.items[i]);
    }
    for (uint32_t i = 0; is_valid && i < world->group_stiffnesses.count; i++) {
        is_valid = joy_check_or_unlimited(error, "stiffness", world->group_stiffnesses.items[i],
                                          MAX_STIFFNESS);
    }
    for (uint32_t i = 0; is_valid && i < world->members.count; i++) {
        is_valid =
            joy_check_vec2(error, "offset", world->members.items[i].offset, 2.0f * PARTICLE_LIMIT);
    }
    for (uint32_t i = 0; is_valid && i < world->walls.count; i++) {
        const Wall *wall = &world->walls.items[i];
        is_valid = joy_check_wall(error, &wall->now) &&
                   joy_check_wall(error, &(JoyParticleWall){wall->next_from, wall->next_to});
    }
    return is_valid;
}

static JoyStatus finish_load(JoyStateful *owner, JoyError *error) {
    JoyParticleWorld *world = (JoyParticleWorld *)owner;
    double tick = world->settings.tick;
    world->pacing.interpolation = 1.0;
    if (!settle_pools(world) || tick < 0.0 || tick > 0x1p53 || tick != floor(tick)) {
        return joy_fail_damaged(error, "a particle world's counts do not agree");
    }
    JoyError cause;
    return joy_check_particle_settings(&cause, world) && check_particles(&cause, world) &&
                   check_the_rest(&cause, world)
               ? JOY_OK
               : joy_fail_damaged(error, "in a particle world, %s", cause.message);
}

static void restored(JoyStateful *owner) {
    JoyParticleWorld *world = (JoyParticleWorld *)owner;
    world->is_wall_tree_fresh = world->are_presented_fresh = world->are_link_views_fresh = false;
    joy_record_particle_state(world);
}

const JoyStatefulKind JOY_PARTICLE_WORLD_KIND = {
    .table = {ENTRIES, sizeof ENTRIES / sizeof *ENTRIES},
    .archive = {"PART", "particle world"},
    .noun = "particle world",
    .size = sizeof(JoyParticleWorld),
    .finish_load = finish_load,
    .restored = restored};

JoyStatus joy_particles_hash(JoyParticleWorld *world, const JoyCheckpoint *at, uint64_t *hash) {
    return joy_stateful_hash(&world->stateful, at, hash);
}

JoyStatus joy_particles_checkpoint(JoyParticleWorld *world, JoyCheckpoint **checkpoint) {
    return joy_stateful_checkpoint(&world->stateful, checkpoint);
}

JoyStatus joy_particles_restore(JoyParticleWorld *world, const JoyCheckpoint *checkpoint) {
    return joy_stateful_restore(&world->stateful, checkpoint);
}

JoyStatus joy_particles_save(JoyParticleWorld *world, const JoyCheckpoint *at, JoyBytes *saved) {
    return joy_stateful_save(&world->stateful, at, saved);
}

JoyStatus joy_particles_load(const uint8_t *saved, size_t size, JoyParticleWorld **world,
                             JoyError *error) {
    JoyParticleWorld *loaded = joy_stateful_load(&JOY_PARTICLE_WORLD_KIND, saved, size, error);
    if (loaded) {
        *world = loaded;
    }
    return loaded ? JOY_OK : error->status;
}
