#include "particles/checks.h"

static const float MIN_RADIUS = 1e-4f;
static const float MAX_RADIUS = 1e6f;
static const float MIN_MASS = 1e-9f;
static const float MAX_MASS = 1e15f;
static const float MAX_COEFFICIENT = 1e12f;
static const float MAX_CHARGE = 1e6f;

bool joy_check_vec2(JoyError *error, const char *path, JoyVec2 value, float most) {
    return joy_check_range(error, path, value.x, -most, most) &&
           joy_check_range(error, path, value.y, -most, most);
}

bool joy_check_particle_bounds(JoyError *error, const JoyParticleBounds *bounds) {
    if (!joy_check_vec2(error, "bounds", bounds->min, PARTICLE_LIMIT) ||
        !joy_check_vec2(error, "bounds", bounds->max, PARTICLE_LIMIT)) {
        return false;
    }
    bool has_room = bounds->min.x < bounds->max.x && bounds->min.y < bounds->max.y;
    if (!has_room) {
        joy_fail(error, JOY_INVALID_ARGUMENT, "bounds",
                 "must be [minX, minY, maxX, maxY], with each max above its min");
    }
    return has_room;
}

bool joy_check_particle_settings(JoyError *error, const JoyParticleWorld *world) {
    const ParticleSettings *settings = &world->settings;
    return joy_check_vec2(error, "gravity", settings->gravity, PARTICLE_LIMIT) &&
           joy_check_particle_bounds(error, &settings->bounds) &&
           joy_check_particle_bounds(error, &settings->next_bounds) &&
           joy_check_range(error, "fixedStep", settings->fixed_step, 1e-4f, 1.0f) &&
           joy_check_count(error, "solverSubsteps", settings->solver_substeps, 2, 64) &&
           joy_check_count(error, "maxSubSteps", world->max_sub_steps, 1, 1000);
}

typedef struct Range {
    const char *path;
    uint32_t offset;
    float least, most;
    bool may_be_zero; // besides
} Range;

#define RANGE(member, path, ...)                                                                   \
    { path, offsetof(JoyParticleMaterial, member), __VA_ARGS__ }
#define COEFFICIENT(member, path) RANGE(member, path, 0.0f, MAX_COEFFICIENT)
#define REACH(member, path) RANGE(member, path, MIN_RADIUS, MAX_RADIUS, true)

bool joy_check_particle_material(JoyError *error, const JoyParticleMaterial *material) {
    const Range ranges[] = {
        RANGE(bounciness, "bounciness", 0.0f, 1.0f),
        RANGE(friction, "friction", 0.0f, 1000.0f),
        COEFFICIENT(drag, "drag"),
        COEFFICIENT(penalty, "penalty"),
        RANGE(charge, "charge", -MAX_CHARGE, MAX_CHARGE),
        REACH(charge_radius, "chargeRadius"),
        REACH(pressure.radius, "pressure.radius"),
        COEFFICIENT(pressure.stiffness, "pressure.stiffness"),
        RANGE(pressure.rest_density, "pressure.restDensity", 0.0f, 1e6f),
        COEFFICIENT(pressure.near_stiffness, "pressure.nearStiffness"),
        REACH(viscosity.radius, "viscosity.radius"),
        COEFFICIENT(viscosity.linear, "viscosity.linear"),
        COEFFICIENT(viscosity.quadratic, "viscosity.quadratic"),
        REACH(powder.radius, "powder.radius"),
        COEFFICIENT(powder.stiffness, "powder.stiffness"),
        RANGE(powder.rest_density, "powder.restDensity", 0.0f, 1e6f),
    };
    for (const Range *range = ranges; range < ranges + sizeof ranges / sizeof *ranges; range++) {
        float value;
        memcpy(&value, (const uint8_t *)material + range->offset, sizeof value);
        if (!(range->may_be_zero && value == 0.0f) &&
            !joy_check_range(error, range->path, value, range->least, range->most)) {
            return false;
        }
    }
    return joy_check_vec2(error, "gravity", material->gravity, PARTICLE_LIMIT) &&
           joy_check_vec2(error, "force", material->force, MAX_PARTICLE_FORCE);
}

bool joy_check_particle(JoyError *error, const JoyParticleWorld *world,
                        const JoyParticle *particle) {
    return joy_check_vec2(error, "position", particle->position, PARTICLE_LIMIT) &&
           joy_check_vec2(error, "velocity", particle->velocity, PARTICLE_LIMIT) &&
           joy_check_range(error, "radius", particle->radius, MIN_RADIUS, MAX_RADIUS) &&
           joy_check_range(error, "mass", particle->mass, MIN_MASS, MAX_MASS) &&
           joy_check_count(error, "material", particle->material, 0, world->materials.count - 1);
}

bool joy_check_or_unlimited(JoyError *error, const char *path, float value, float most) {
    return value == UNLIMITED || joy_check_range(error, path, value, 0.0f, most);
}

bool joy_check_link(JoyError *error, const Link *link) {
    return joy_check_vec2(error, "anchor", link->anchor, PARTICLE_LIMIT) &&
           joy_check_range(error, "length", link->length, 0.0f, 4.0f * PARTICLE_LIMIT) &&
           joy_check_or_unlimited(error, "stiffness", link->stiffness, MAX_STIFFNESS) &&
           joy_check_range(error, "damping", link->damping, 0.0f, MAX_STIFFNESS) &&
           joy_check_or_unlimited(error, "breakForce", link->break_force, MAX_PARTICLE_FORCE);
}

bool joy_check_wall(JoyError *error, const JoyParticleWall *wall) {
    return joy_check_vec2(error, "from", wall->from, PARTICLE_LIMIT) &&
           joy_check_vec2(error, "to", wall->to, PARTICLE_LIMIT) &&
           joy_check_range(error, "radius", wall->radius, 0.0f, MAX_RADIUS);
}
