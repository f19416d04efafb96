#include "sampler.h"

#include <math.h>

enum { SAMPLER_PARTICLES = 9 };

JoyStatus create_particle_sampler(JoyParticleWorld **world) {
    JoyParticleWorldOptions options = joy_particles_defaults();
    JoyError error;
    return joy_particles_create(&options, world, &error);
}

static JoyStatus create_material(JoyParticleWorld *world, bool is_fluid) {
    JoyParticleMaterial material = joy_particle_material_defaults();
    material.friction = material.drag = 0.5f;
    if (is_fluid) {
        material.pressure = (JoyParticlePressure){12, 200, 2, 200};
        material.viscosity = (JoyParticleViscosity){9, 1, 0.1f};
    } else {
        material.powder = (JoyParticlePowder){8, 50, 0};
        material.penalty = material.charge = 5;
    }
    uint32_t index;
    return joy_particles_create_material(world, &material, &index);
}

static JoyStatus add_particles(JoyParticleWorld *world) {
    JoyParticle particles[SAMPLER_PARTICLES];
    for (uint32_t i = 0; i < SAMPLER_PARTICLES; i++) {
        particles[i] =
            (JoyParticle){{4.0f * (float)i, (float)(i % 2)}, {1, 2}, 3, 1, i % 3, i == 8};
    }
    return joy_particles_add_particles(world, particles, SAMPLER_PARTICLES, NULL);
}

static JoyParticleHandle particle_in(const JoyParticleWorld *world, uint32_t slot) {
    return joy_particles_at(world, JOY_THING_PARTICLE, slot);
}

// One whose `b` is no particle's slot is a pivot.
static JoyStatus add_link(JoyParticleWorld *world, uint32_t a, uint32_t b, float break_force) {
    JoyParticleLink link = {
        particle_in(world, a), particle_in(world, b), {5, -9}, 7, 90, 1, break_force};
    return joy_particles_add_link(world, &link, NULL);
}

JoyStatus take_sampler_turn(JoyParticleWorld *world, int turn) {
    JoyParticleHandle members[3] = {particle_in(world, 2), particle_in(world, 4),
                                    particle_in(world, 7)};
    JoyParticleWall wall = {{-5, 4}, {30, (float)turn}, 1};
    switch (turn) {
    case 0:
    case 1:
        return create_material(world, turn == 0);
    case 2:
        return add_particles(world);
    case 3:
        return joy_particles_set_gravity(world, &(JoyVec2){0, 10});
    case 4:
    case 18:
        return joy_particles_set_bounds(
            world, &(JoyParticleBounds){{-2, -INFINITY}, {40, (float)turn}}, true);
    case 6:
        return add_link(world, 0, 1, INFINITY);
    case 7:
        return add_link(world, 4, SAMPLER_PARTICLES, INFINITY);
    case 8:
    case 15:
        return add_link(world, 3, 6, 0);
    case 10:
        return joy_particles_add_rigid_group(world, members, 3, INFINITY, NULL);
    case 11:
        return joy_particles_add_wall(world, &wall, NULL);
    case 12:
    case 19:
        return joy_particles_set_wall(world, joy_particles_at(world, JOY_THING_WALL, 0), &wall,
                                      true);
    case 13:
    case 20:
        return joy_particles_apply_force(world, members[0], &(JoyVec2){3, 4});
    case 16:
        return joy_particles_set_particle(world, members[2], &(JoyParticle){{9, -4}, {0}, 2, 5});
    case 21:
        return joy_particles_remove(world, JOY_THING_PARTICLE, members[1]);
    default:
        return joy_particles_tick(world, 1, NULL);
    }
}

bool store_particle_sampler(JoyBytes *saved, JoyBytes *recording) {
    JoyParticleWorld *world = NULL;
    bool failed = create_particle_sampler(&world) || joy_particles_start_recording(world);
    for (int turn = 0; turn < SAMPLER_TURNS && !failed; turn++) {
        failed = take_sampler_turn(world, turn) != JOY_OK;
    }
    failed = failed || joy_particles_stop_recording(world, recording) ||
             joy_particles_save(world, NULL, saved);
    joy_particles_destroy(world);
    return !failed;
}

uint64_t particle_hash(JoyParticleWorld *world) {
    uint64_t hash = 0;
    joy_particles_hash(world, NULL, &hash);
    return hash;
}

JoyStatus open_particles(JoyBytes bytes, JoyParticleWorld **world, JoyError *error) {
    return joy_is_particle_recording(bytes.data, bytes.size)
               ? joy_particles_replay(bytes.data, bytes.size, world, NULL, error)
               : joy_particles_load(bytes.data, bytes.size, world, error);
}

static bool look_and_step(JoyParticleWorld *world) {
    JoyParticleNeighbours neighbours;
    JoyLinkViews links;
    const JoyVec2 *positions;
    const JoyParticleWall *walls;
    const JoyParticleHandle *found;
    uint32_t count;
    joy_particles_break_at(world, 0);
    return !(joy_particles_neighbours(world, 10, &neighbours) ||
             joy_particles_link_views(world, &links) || joy_particles_present(world, 0.5) ||
             joy_particles_presented_positions(world, &positions) ||
             joy_particles_walls(world, &walls, &count) ||
             joy_particles_query_radius(world, &(JoyVec2){0}, 20, &found, &count) ||
             joy_particles_tick(world, 2, NULL));
}

// A save that loads holds only finite numbers, all within their limits.
const char *particle_world_fault(JoyParticleWorld *world, JoyError *error) {
    JoyCheckpoint *checkpoint = NULL;
    JoyParticleWorld *copy = NULL;
    JoyBytes saved = {0};
    const char *fault = NULL;
    if (joy_particles_checkpoint(world, &checkpoint) || !look_and_step(world) ||
        joy_particles_save(world, NULL, &saved) || joy_particles_restore(world, checkpoint) ||
        !look_and_step(world)) {
        fault = "a call on it fails";
    } else if (open_particles(saved, &copy, error) != JOY_OK) {
        fault = error->message;
    } else if (particle_hash(copy) != particle_hash(world)) {
        fault = "it ends otherwise after a rollback or a reload";
    }
    joy_particles_destroy(copy);
    joy_bytes_free(&saved);
    joy_checkpoint_destroy(checkpoint);
    return fault;
}
