// Adding and changing particles and their materials.
#include "particles/edit.h"

JoyParticleMaterial joy_particle_material_defaults(void) {
    return (JoyParticleMaterial){
        .bounciness = 1.0f, .charge_radius = 1e5f, .collide = true, .cohesion = true};
}

JoyParticle joy_particle_defaults(void) { return (JoyParticle){.radius = 10.0f, .mass = 1.0f}; }

static JoyStatus apply_material(JoyParticleWorld *world, Edit *edit, JoyError *error) {
    bool is_new = edit->choice != 0;
    if ((!is_new &&
         !joy_check_count(error, "material", edit->slot, 0, world->materials.count - 1)) ||
        !joy_check_particle_material(error, edit->records)) {
        return error->status;
    }
    if (is_new && world->materials.count == JOY_MAX_PARTICLE_MATERIALS) {
        return joy_fail(error, JOY_LIMIT_EXCEEDED, "",
                        "a particle world holds at most %d materials", JOY_MAX_PARTICLE_MATERIALS);
    }
    if (!ARRAY_RESERVE_EXTRA(world->materials, is_new)) {
        return joy_fail_out_of_memory(error);
    }
    edit->slot = is_new ? world->materials.count++ : edit->slot;
    world->materials.items[edit->slot] = *(const JoyParticleMaterial *)edit->records;
    return JOY_OK;
}

const EditType JOY_EDIT_MATERIAL = {"MATL", &JOY_PARTICLE_MATERIAL_LAYOUT, .apply = apply_material};

JoyStatus joy_particles_create_material(JoyParticleWorld *world,
                                        const JoyParticleMaterial *material, uint32_t *index) {
    Edit edit = {&JOY_EDIT_MATERIAL, material, 1, .choice = 1};
    JoyStatus status = joy_submit_edit(world, &edit);
    if (status == JOY_OK) {
        *index = edit.slot;
    }
    return status;
}

JoyStatus joy_particles_set_material(JoyParticleWorld *world, uint32_t index,
                                     const JoyParticleMaterial *material) {
    return joy_submit_edit(world, &(Edit){&JOY_EDIT_MATERIAL, material, 1, index});
}

JoyParticle joy_particle_in(const JoyParticleWorld *world, uint32_t slot) {
    return (JoyParticle){world->positions.items[slot],
                         world->velocities.items[slot],
                         world->radii.items[slot],
                         world->masses.items[slot],
                         world->material_indices.items[slot],
                         world->locks.items[slot]};
}

static void put_particle(JoyParticleWorld *world, uint32_t slot, const JoyParticle *particle) {
    world->positions.items[slot] = particle->position;
    world->velocities.items[slot] = particle->velocity;
    world->radii.items[slot] = particle->radius;
    world->masses.items[slot] = particle->mass;
    world->material_indices.items[slot] = particle->material;
    world->locks.items[slot] = particle->locked;
}

static bool cover_slots(JoyParticleWorld *world, uint32_t count) {
    bool has_room = RESERVE_SNUGLY(world->positions, count) &&
                    RESERVE_SNUGLY(world->previous_positions, count) &&
                    RESERVE_SNUGLY(world->velocities, count) &&
                    RESERVE_SNUGLY(world->radii, count) && RESERVE_SNUGLY(world->masses, count) &&
                    RESERVE_SNUGLY(world->material_indices, count) &&
                    RESERVE_SNUGLY(world->locks, count);
    if (has_room) {
        world->positions.count = world->previous_positions.count = world->velocities.count = count;
        world->radii.count = world->masses.count = world->material_indices.count =
            world->locks.count = count;
    }
    return has_room;
}

static JoyStatus apply_new_particles(JoyParticleWorld *world, Edit *edit, JoyError *error) {
    const JoyParticle *particles = edit->records;
    Pool *pool = POOL(world, PARTICLE);
    uint32_t slot_count = 0;
    if (joy_pool_reserve(pool, edit->count, "particles", &slot_count, error) != JOY_OK) {
        return error->status;
    }
    for (uint32_t i = 0; i < edit->count; i++) {
        if (!joy_check_particle(error, world, &particles[i])) {
            if (edit->count > 1) {
                joy_error_inside(error, "particles[%u]", i);
            }
            return error->status;
        }
    }
    if (!cover_slots(world, slot_count)) {
        return joy_fail_out_of_memory(error);
    }
    for (uint32_t i = 0; i < edit->count; i++) {
        uint32_t slot = joy_pool_take(pool);
        put_particle(world, slot, &particles[i]);
        world->previous_positions.items[slot] = particles[i].position;
        if (edit->handles) {
            edit->handles[i] = joy_particles_at(world, JOY_THING_PARTICLE, slot);
        }
    }
    return JOY_OK;
}

// One that is put elsewhere is not drawn on its way there.
static JoyStatus apply_particle(JoyParticleWorld *world, Edit *edit, JoyError *error) {
    const JoyParticle *particle = edit->records;
    if (!joy_check_alive(world, JOY_THING_PARTICLE, edit->slot) ||
        !joy_check_particle(error, world, particle)) {
        return error->status;
    }
    if (!vec2_equals(particle->position, world->positions.items[edit->slot])) {
        world->previous_positions.items[edit->slot] = particle->position;
    }
    put_particle(world, edit->slot, particle);
    return JOY_OK;
}

static const JoyLayout PARTICLE_LAYOUT = LAYOUT(
    JoyParticle, FIELD(JoyParticle, position, FIELD_F32, "position"),
    FIELD(JoyParticle, velocity, FIELD_F32, "velocity"),
    FIELD(JoyParticle, radius, FIELD_F32, "radius"), FIELD(JoyParticle, mass, FIELD_F32, "mass"),
    FIELD(JoyParticle, material, FIELD_U32, "material"),
    FIELD(JoyParticle, locked, FIELD_BOOL, "locked"));

const EditType JOY_EDIT_NEW_PARTICLES = {"ADDP", &PARTICLE_LAYOUT, true, apply_new_particles};
const EditType JOY_EDIT_PARTICLE = {"SETP", &PARTICLE_LAYOUT, .apply = apply_particle};

JoyStatus joy_particles_add_particles(JoyParticleWorld *world, const JoyParticle *particles,
                                      uint32_t count, JoyParticleHandle *handles) {
    return joy_submit_edit(world,
                           &(Edit){&JOY_EDIT_NEW_PARTICLES, particles, count, .handles = handles});
}

JoyStatus joy_particles_particle_state(JoyParticleWorld *world, JoyParticleHandle handle,
                                       JoyParticle *particle) {
    uint32_t slot = joy_find_thing(world, JOY_THING_PARTICLE, handle, "particle");
    if (slot == NO_INDEX) {
        return JOY_UNKNOWN_HANDLE;
    }
    *particle = joy_particle_in(world, slot);
    return JOY_OK;
}

JoyStatus joy_particles_set_particle(JoyParticleWorld *world, JoyParticleHandle handle,
                                     const JoyParticle *particle) {
    Edit edit = {&JOY_EDIT_PARTICLE, particle, 1,
                 joy_find_thing(world, JOY_THING_PARTICLE, handle, "particle")};
    return edit.slot == NO_INDEX ? JOY_UNKNOWN_HANDLE : joy_submit_edit(world, &edit);
}

// They are for the slots from the edit's on. Those of free slots are checked, and then dropped.
static JoyStatus apply_forces(JoyParticleWorld *world, Edit *edit, JoyError *error) {
    const JoyVec2 *forces = edit->records;
    uint64_t end = (uint64_t)edit->slot + edit->count;
    if (end > world->positions.count) {
        return joy_fail(error, JOY_INVALID_ARGUMENT, "forces",
                        "must be for at most %u slots, got %u", world->positions.count,
                        edit->count);
    }
    for (uint32_t i = 0; i < edit->count; i++) {
        if (!joy_check_vec2(error, edit->choice ? "forces" : "force", forces[i],
                            MAX_PARTICLE_FORCE)) {
            joy_error_prefix(error, "for slot %u, ", edit->slot + i);
            return error->status;
        }
    }
    if (!RESERVE_SNUGLY(world->forces, end)) {
        return joy_fail_out_of_memory(error);
    }
    while (world->forces.count < end) {
        ARRAY_PUSH(world->forces) = VEC2_ZERO;
    }
    for (uint32_t i = 0; i < edit->count; i++) {
        JoyVec2 *sum = &world->forces.items[edit->slot + i];
        if (pool_has(POOL(world, PARTICLE), edit->slot + i)) {
            *sum = vec2_limit(vec2_add(*sum, forces[i]), MAX_PARTICLE_FORCE);
        }
    }
    return JOY_OK;
}

const EditType JOY_EDIT_FORCES = {"FORC", &JOY_VEC2_LAYOUT, true, apply_forces};

JoyStatus joy_particles_apply_force(JoyParticleWorld *world, JoyParticleHandle particle,
                                    const JoyVec2 *force) {
    Edit edit = {&JOY_EDIT_FORCES, force, 1,
                 joy_find_thing(world, JOY_THING_PARTICLE, particle, "particle")};
    return edit.slot == NO_INDEX ? JOY_UNKNOWN_HANDLE : joy_submit_edit(world, &edit);
}

JoyStatus joy_particles_apply_forces(JoyParticleWorld *world, const JoyVec2 *forces,
                                     uint32_t count) {
    return joy_submit_edit(world, &(Edit){&JOY_EDIT_FORCES, forces, count, .choice = 1});
}
