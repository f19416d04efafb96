// Rigid groups. Each substep fits the group's shape to its members, moves that as a rigid body with
// their momentum and angular momentum, and sends each member to its place in it.
#include "particles/solver/solver.h"

// A locked member counts as this heavy, and so the group turns about it.
static const double LOCKED_MASS = 1e24;
// The sine of the greatest turn in a substep.
static const double MAX_TURN = 0.9;

// A complex number, so that a product is a rotation.
typedef struct Planar {
    double x, y;
} Planar;

static Planar planar(JoyVec2 a) { return (Planar){a.x, a.y}; }
static Planar plus(Planar a, Planar b, double scale) {
    return (Planar){a.x + b.x * scale, a.y + b.y * scale};
}
static Planar times(Planar a, Planar b) {
    return (Planar){a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x};
}
static Planar conjugate(Planar a) { return (Planar){a.x, -a.y}; }

typedef struct Sample {
    ParticleMotion *motion; // NULL if the particle is gone
    Planar position, rest;
    double mass;
} Sample;

static Sample sample_of(const ParticleStep *step, const Member *member) {
    const JoyParticleWorld *world = step->world;
    uint32_t slot = member->particle.slot;
    if (!pool_holds(POOL(world, PARTICLE), member->particle)) {
        return (Sample){0};
    }
    ParticleMotion *motion = &step->motions[world->places.items[slot]];
    return (Sample){motion, plus(planar(world->positions.items[slot]), planar(motion->move), 1.0),
                    planar(member->offset),
                    inverse_mass_of(world, slot) > 0.0f ? world->masses.items[slot] : LOCKED_MASS};
}

typedef struct Fit {
    Planar centre, rest_centre, velocity;
    Planar turn; // from the rest shape to where the substep ends
} Fit;

// A running mean is exact for the member that outweighs all others.
static Fit fit_group(const ParticleStep *step, const Member *first, const Member *end) {
    Fit fit = {0};
    double mass = 0.0;
    for (const Member *member = first; member < end; member++) {
        Sample sample = sample_of(step, member);
        if (sample.motion) {
            mass += sample.mass;
            double share = sample.mass / mass;
            fit.centre = plus(plus((Planar){0}, fit.centre, 1.0 - share), sample.position, share);
            fit.rest_centre =
                plus(plus((Planar){0}, fit.rest_centre, 1.0 - share), sample.rest, share);
            fit.velocity = plus(plus((Planar){0}, fit.velocity, 1.0 - share),
                                planar(sample.motion->velocity), share);
        }
    }
    Planar correlation = {0};
    double angular_momentum = 0.0;
    for (const Member *member = first; member < end; member++) {
        Sample sample = sample_of(step, member);
        if (sample.motion) {
            Planar arm = plus(sample.position, fit.centre, -1.0);
            correlation =
                plus(correlation, times(arm, conjugate(plus(sample.rest, fit.rest_centre, -1.0))),
                     sample.mass);
            angular_momentum +=
                sample.mass *
                times(conjugate(arm), plus(planar(sample.motion->velocity), fit.velocity, -1.0)).y;
        }
    }
    // Members that go along the chords of a turn by a have an angular momentum of inertia sin(a) /
    // h.
    double inertia = sqrt(correlation.x * correlation.x + correlation.y * correlation.y);
    double sine = inertia > 0.0 ? angular_momentum * step->h / inertia : 0.0;
    sine = sine > MAX_TURN ? MAX_TURN : sine < -MAX_TURN ? -MAX_TURN : sine;
    Planar now = inertia > 0.0 ? (Planar){correlation.x / inertia, correlation.y / inertia}
                               : (Planar){1.0, 0.0};
    fit.turn = times(now, (Planar){sqrt(1.0 - sine * sine), sine});
    return fit;
}

static void solve_group(const ParticleStep *step, const Member *first, const Member *end) {
    double spring =
        (double)step->world->group_stiffnesses.items[first->group.slot] * step->h * step->h;
    double pull = spring / (1.0 + spring);
    Fit fit = fit_group(step, first, end);
    for (const Member *member = first; member < end; member++) {
        Sample sample = sample_of(step, member);
        if (sample.motion && sample.mass != LOCKED_MASS) {
            Planar goal =
                plus(fit.centre, times(fit.turn, plus(sample.rest, fit.rest_centre, -1.0)), 1.0);
            Planar wanted = plus(fit.velocity, plus(goal, sample.position, -1.0), step->inverse_h);
            Planar velocity = planar(sample.motion->velocity);
            velocity = plus(velocity, plus(wanted, velocity, -1.0), pull);
            sample.motion->velocity = (JoyVec2){(float)velocity.x, (float)velocity.y};
        }
    }
}

void joy_solve_rigid_groups(const ParticleStep *step) {
    const JoyParticleWorld *world = step->world;
    const Member *members = world->members.items;
    for (uint32_t first = 0, end = 0; first < world->members.count; first = end) {
        while (end < world->members.count &&
               memcmp(&members[end].group, &members[first].group, sizeof(SlotReference)) == 0) {
            end++;
        }
        if (pool_holds(POOL(world, GROUP), members[first].group)) {
            solve_group(step, members + first, members + end);
        }
    }
}

void joy_finish_rigid_groups(JoyParticleWorld *world) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < world->members.count; i++) {
        Member member = world->members.items[i];
        world->members.items[kept] = member;
        kept += pool_holds(POOL(world, GROUP), member.group) &&
                pool_holds(POOL(world, PARTICLE), member.particle);
    }
    world->members.count = kept;
}
