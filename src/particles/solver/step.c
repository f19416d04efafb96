#include "particles/solver/solver.h"

// Two particles may pass through each other if one goes further than this many radii in a step.
static const float MAX_LOOK_AHEAD = 8.0f;
// Drag slows a particle by this times its coefficient, its radius and its speed squared, over its
// mass.
static const float DRAG_FACTOR = 3.14159265e-4f;

static bool is_solid(const JoyParticleMaterial *material) {
    return material->collide && material->penalty == 0.0f;
}

static void survey_materials(ParticleStep *step) {
    const JoyParticleWorld *world = step->world;
    step->least_bounce = least_bounce_of(step, &world->materials.items[0]);
    for (uint32_t i = 0; i < world->materials.count; i++) {
        const JoyParticleMaterial *material = &world->materials.items[i];
        step->gravities_differ |= least_bounce_of(step, material) != step->least_bounce;
        step->has_friction |= material->friction > 0.0f;
    }
}

// Those that collide go into the grid, and the rest follow them in its slots.
static bool place_particles(ParticleStep *step) {
    JoyParticleWorld *world = step->world;
    Grid *grid = &world->grid;
    GridItem *items = joy_begin_grid(grid, world->positions.count);
    uint32_t count = 0;
    for (uint32_t slot = 0; items && slot < world->positions.count; slot++) {
        float radius = world->radii.items[slot];
        if (radius > 0.0f && is_solid(material_of(world, slot))) {
            float travel = float_min(vec2_length(world->velocities.items[slot]) * step->dt,
                                     MAX_LOOK_AHEAD * radius);
            items[count++] = (GridItem){world->positions.items[slot],
                                        2.0f * (radius * (1.0f + CONTACT_MARGIN) + travel), slot};
        }
    }
    uint32_t others = POOL(world, PARTICLE)->live_count - count;
    if (!items || !joy_build_grid(grid, items, count, CROWD_LIMIT) ||
        !RESERVE_SNUGLY(grid->slots, grid->slots.count + others)) {
        return false;
    }
    for (uint32_t slot = 0; others > 0 && slot < world->positions.count; slot++) {
        if (world->radii.items[slot] > 0.0f && !is_solid(material_of(world, slot))) {
            ARRAY_PUSH(grid->slots) = slot;
        }
    }
    step->still = grid->slots.count;
    return true;
}

// Drag is taken implicitly, so that it never turns a particle round.
JOY_INLINE JoyVec2 acceleration_of(const ParticleStep *step, uint32_t slot, float inverse_mass) {
    const JoyParticleWorld *world = step->world;
    const JoyParticleMaterial *material = material_of(world, slot);
    JoyVec2 force = slot < world->forces.count
                        ? vec2_add(material->force, world->forces.items[slot])
                        : material->force;
    JoyVec2 sum = vec2_add_scaled(material->gravity, force, inverse_mass);
    sum = material->weightless ? sum : vec2_add(sum, world->settings.gravity);
    sum = step->has_pushes ? vec2_add(sum, world->pushes.items[slot]) : sum;
    if (material->drag > 0.0f) {
        JoyVec2 velocity = world->velocities.items[slot];
        float rate = DRAG_FACTOR * material->drag * world->radii.items[slot] *
                     vec2_length(velocity) * inverse_mass;
        sum = vec2_add_scaled(sum, velocity, -rate / (1.0f + rate * step->dt));
    }
    return vec2_limit(sum, PARTICLE_LIMIT / step->dt);
}

static bool load_motions(ParticleStep *step) {
    JoyParticleWorld *world = step->world;
    JoyArena *scratch = &world->grid.scratch;
    uint32_t count = step->still + 1;
    bool needs_places = POOL(world, LINK)->live_count > 0 || world->members.count > 0;
    if (!joy_arena_begin(scratch,
                         ARENA_BYTES(ParticleMotion, count) + ARENA_BYTES(uint32_t, count)) ||
        (needs_places && !RESERVE_SNUGLY(world->places, world->positions.count))) {
        return false;
    }
    step->motions = ARENA_TAKE(scratch, ParticleMotion, count);
    step->colours = ARENA_TAKE(scratch, uint32_t, count);
    for (uint32_t place = 0; place < count; place++) {
        uint32_t slot = place < step->still ? world->grid.slots.items[place] : NO_INDEX;
        bool moves = slot != NO_INDEX && !is_locked(world, slot);
        step->motions[place] =
            (ParticleMotion){VEC2_ZERO, moves ? world->velocities.items[slot] : VEC2_ZERO};
        if (needs_places && slot != NO_INDEX) {
            world->places.items[slot] = place;
        }
    }
    return true;
}

// They take the room of the grid's clusters, which have served once the contacts are found.
static bool load_accelerations(ParticleStep *step) {
    JoyParticleWorld *world = step->world;
    if (!RESERVE_SNUGLY(world->grid.clusters,
                        step->still * sizeof(JoyVec2) / sizeof(Cluster) + 2)) {
        return false;
    }
    step->accelerations = (JoyVec2 *)world->grid.clusters.items;
    for (uint32_t place = 0; place < step->still; place++) {
        uint32_t slot = world->grid.slots.items[place];
        float inverse_mass = slot == NO_INDEX ? 0.0f : inverse_mass_of(world, slot);
        step->accelerations[place] =
            inverse_mass > 0.0f ? acceleration_of(step, slot, inverse_mass) : VEC2_ZERO;
    }
    return true;
}

// Ends one substep by moving for `moving`, and begins the next by accelerating for `accelerating`.
static void advance(const ParticleStep *step, float moving, float accelerating) {
    Wide times = wide_make(moving, moving, accelerating, accelerating);
    ParticleMotion *motions = step->motions;
    const JoyVec2 *accelerations = step->accelerations;
    for (uint32_t place = 0, count = step->still; place < count; place++) {
        Wide motion = wide_load(&motions[place]);
        Wide two = wide_load(&accelerations[place]); // the second is not used
        wide_store(&motions[place],
                   wide_add_mul(motion, WIDE_SHUFFLE(motion, two, 2, 3, 4, 5), times));
    }
}

static void part_deep_contacts(const ParticleStep *step) {
    const DeepContact *contacts = step->world->deep_contacts.items;
    for (uint32_t i = 0; i < step->world->deep_contacts.count; i++) {
        DeepContact contact = contacts[i];
        JoyVec2 *a = &step->motions[contact.a].move;
        JoyVec2 *b = &step->motions[contact.b].move;
        float gap = float_min(contact.gap + vec2_dot(contact.normal, vec2_sub(*b, *a)), 0.0f);
        *a = vec2_add_scaled(*a, contact.normal, gap * contact.share);
        *b = vec2_add_scaled(*b, contact.normal, gap * (contact.share - 1.0f));
    }
}

static void store_motions(const ParticleStep *step) {
    JoyParticleWorld *world = step->world;
    for (uint32_t place = 0; place < step->still; place++) {
        uint32_t slot = world->grid.slots.items[place];
        if (slot == NO_INDEX) {
            continue;
        }
        JoyVec2 position = world->previous_positions.items[slot] = world->positions.items[slot];
        JoyVec2 velocity = VEC2_ZERO;
        if (!is_locked(world, slot)) {
            position = vec2_add(position, step->motions[place].move);
            velocity = step->motions[place].velocity;
            joy_confine_particle(step, slot, &position, &velocity);
        }
        world->positions.items[slot] = position;
        world->velocities.items[slot] = vec2_limit(velocity, PARTICLE_LIMIT);
    }
}

// Walls come last in a substep, and so have the last word.
bool joy_run_particle_step(JoyParticleWorld *world) {
    uint32_t substeps = world->settings.solver_substeps;
    ParticleStep step = {world, world->settings.fixed_step,
                         world->settings.fixed_step / (float)substeps};
    step.inverse_h = 1.0f / step.h;
    survey_materials(&step);
    world->deep_contacts.count = 0;
    if (!joy_find_pushes(&step) || !place_particles(&step) || !load_motions(&step) ||
        !joy_find_particle_contacts(&step) || !load_accelerations(&step) ||
        !joy_find_wall_contacts(&step) || !joy_prepare_particle_links(&step)) {
        return false;
    }
    for (uint32_t i = 0; i < substeps; i++) {
        advance(&step, i > 0 ? step.h : 0.0f, step.h);
        joy_solve_particle_links(&step);
        joy_solve_rigid_groups(&step);
        joy_solve_particle_contacts(&step);
        joy_solve_wall_contacts(&step);
    }
    advance(&step, step.h, 0.0f);
    part_deep_contacts(&step);
    store_motions(&step);
    joy_finish_particle_links(&step);
    joy_finish_rigid_groups(world);
    joy_finish_walls(world);
    world->forces.count = 0;
    world->settings.tick++;
    return true;
}
