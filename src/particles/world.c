// Making a particle world, its settings, and how time passes in it.
#include "particles/edit.h"

JoyParticleWorldOptions joy_particles_defaults(void) {
    return (JoyParticleWorldOptions){.bounds = {{-INFINITY, -INFINITY}, {INFINITY, INFINITY}},
                                     .fixed_step = 1.0f / 60.0f,
                                     .solver_substeps = 4,
                                     .max_sub_steps = 5};
}

// Each side that is at `from`, outward, is put at `to`.
static JoyParticleBounds with_open_sides(JoyParticleBounds bounds, float from, float to) {
    return (JoyParticleBounds){
        {bounds.min.x == -from ? -to : bounds.min.x, bounds.min.y == -from ? -to : bounds.min.y},
        {bounds.max.x == from ? to : bounds.max.x, bounds.max.y == from ? to : bounds.max.y}};
}

JoyStatus joy_particles_create(const JoyParticleWorldOptions *options, JoyParticleWorld **world,
                               JoyError *error) {
    JoyParticleWorld *made = joy_stateful_allocate(&JOY_PARTICLE_WORLD_KIND);
    if (!made || !ARRAY_RESERVE(made->materials, 1)) {
        joy_particles_destroy(made);
        return joy_fail_out_of_memory(error);
    }
    JoyParticleBounds bounds = with_open_sides(options->bounds, INFINITY, PARTICLE_LIMIT);
    made->settings = (ParticleSettings){options->gravity, bounds, bounds, options->fixed_step,
                                        options->solver_substeps};
    made->max_sub_steps = options->max_sub_steps;
    made->pacing.interpolation = 1.0;
    ARRAY_PUSH(made->materials) = joy_particle_material_defaults();
    if (!joy_check_particle_settings(error, made)) {
        joy_particles_destroy(made);
        return error->status;
    }
    *world = made;
    return JOY_OK;
}

static JoyStatus check_idle(JoyParticleWorld *world, const char *verb) {
    return world->is_stepping ? joy_fail(&world->stateful.error, JOY_BUSY, "",
                                         "a hook cannot %s its own particle world", verb)
                              : JOY_OK;
}

JoyStatus joy_particles_destroy(JoyParticleWorld *world) {
    if (world && check_idle(world, "dispose of") != JOY_OK) {
        return JOY_BUSY;
    }
    joy_stateful_release((JoyStateful *)world);
    return JOY_OK;
}

const JoyError *joy_particles_error(const JoyParticleWorld *world) {
    return &world->stateful.error;
}

JoyParticleWorldOptions joy_particles_options(const JoyParticleWorld *world) {
    const ParticleSettings *settings = &world->settings;
    return (JoyParticleWorldOptions){
        settings->gravity, with_open_sides(settings->bounds, PARTICLE_LIMIT, INFINITY),
        settings->fixed_step, settings->solver_substeps, world->max_sub_steps};
}

static JoyStatus apply_gravity(JoyParticleWorld *world, Edit *edit, JoyError *error) {
    const JoyVec2 *gravity = edit->records;
    if (!joy_check_vec2(error, "gravity", *gravity, PARTICLE_LIMIT)) {
        return error->status;
    }
    world->settings.gravity = *gravity;
    return JOY_OK;
}

const EditType JOY_EDIT_GRAVITY = {"GRAV", &JOY_VEC2_LAYOUT, .apply = apply_gravity};

JoyStatus joy_particles_set_gravity(JoyParticleWorld *world, const JoyVec2 *gravity) {
    return joy_submit_edit(world, &(Edit){&JOY_EDIT_GRAVITY, gravity, 1});
}

// A side that had no limit does not sweep in from the end of the world.
static float side_before(float side, float next, bool sweeps) {
    return sweeps && fabsf(side) < PARTICLE_LIMIT ? side : next;
}

static JoyStatus apply_bounds(JoyParticleWorld *world, Edit *edit, JoyError *error) {
    const JoyParticleBounds *next = edit->records;
    if (!joy_check_particle_bounds(error, next)) {
        return error->status;
    }
    JoyParticleBounds now = world->settings.bounds;
    bool sweeps = edit->choice != 0;
    now = (JoyParticleBounds){
        {side_before(now.min.x, next->min.x, sweeps), side_before(now.min.y, next->min.y, sweeps)},
        {side_before(now.max.x, next->max.x, sweeps), side_before(now.max.y, next->max.y, sweeps)}};
    world->settings.bounds = now.min.x < now.max.x && now.min.y < now.max.y ? now : *next;
    world->settings.next_bounds = *next;
    return JOY_OK;
}

static const JoyLayout BOUNDS_LAYOUT =
    LAYOUT(JoyParticleBounds, {"bounds", 0, sizeof(JoyParticleBounds), FIELD_F32});

const EditType JOY_EDIT_BOUNDS = {"BNDS", &BOUNDS_LAYOUT, .apply = apply_bounds};

JoyStatus joy_particles_set_bounds(JoyParticleWorld *world, const JoyParticleBounds *bounds,
                                   bool sweep) {
    JoyParticleBounds stored = with_open_sides(*bounds, INFINITY, PARTICLE_LIMIT);
    return joy_submit_edit(world, &(Edit){&JOY_EDIT_BOUNDS, &stored, 1, .choice = sweep});
}

static JoyStatus apply_step(JoyParticleWorld *world, Edit *edit, JoyError *error) {
    (void)edit;
    return joy_run_particle_step(world) ? JOY_OK : joy_fail_out_of_memory(error);
}

const EditType JOY_EDIT_STEP = {"STEP", .apply = apply_step};

// Runs up to `most` steps, and if it `is_paced` only those that are owed.
static JoyStatus run_steps(JoyParticleWorld *world, uint32_t most, bool is_paced,
                           const JoyTickHooks *given, uint32_t *steps) {
    JoyTickHooks hooks = given ? *given : (JoyTickHooks){0};
    float step = world->settings.fixed_step;
    JoyStatus status = JOY_OK;
    world->breaks.count = 0;
    world->is_stepping = true;
    while (*steps < most && (!is_paced || pacing_owes_step(&world->pacing, step))) {
        double tick = world->settings.tick;
        if (hooks.before_tick && !hooks.before_tick(hooks.context, tick)) {
            break;
        }
        status = joy_submit_edit(world, &(Edit){&JOY_EDIT_STEP});
        if (status != JOY_OK) {
            break;
        }
        ++*steps;
        if (is_paced) {
            pacing_spend_step(&world->pacing, step);
        }
        if (hooks.after_tick && !hooks.after_tick(hooks.context, tick)) {
            break;
        }
    }
    world->is_stepping = false;
    joy_particles_present(world, is_paced ? pacing_remainder(&world->pacing, step) : 1.0);
    return status;
}

JoyStatus joy_particles_step(JoyParticleWorld *world, float elapsed_seconds,
                             const JoyTickHooks *hooks, uint32_t *steps_run) {
    uint32_t steps = 0;
    JoyStatus status = check_idle(world, "step");
    if (status == JOY_OK && !joy_check_range(&world->stateful.error, "elapsedSeconds",
                                             elapsed_seconds, 0.0f, FLT_MAX)) {
        status = JOY_INVALID_ARGUMENT;
    }
    if (status == JOY_OK) {
        pacing_add(&world->pacing, elapsed_seconds, world->settings.fixed_step,
                   world->max_sub_steps);
        status = run_steps(world, world->max_sub_steps, true, hooks, &steps);
    }
    if (steps_run) {
        *steps_run = steps;
    }
    return status;
}

JoyStatus joy_particles_tick(JoyParticleWorld *world, uint32_t count, const JoyTickHooks *hooks) {
    uint32_t steps = 0;
    return check_idle(world, "step") == JOY_OK ? run_steps(world, count, false, hooks, &steps)
                                               : JOY_BUSY;
}

JoyStatus joy_particles_present(JoyParticleWorld *world, double interpolation) {
    if (!joy_check_range(&world->stateful.error, "interpolation",
                         fabs(interpolation) > FLT_MAX ? INFINITY : (float)interpolation, 0.0f,
                         1.0f)) {
        return JOY_INVALID_ARGUMENT;
    }
    world->pacing.interpolation = interpolation;
    world->are_presented_fresh = false;
    return JOY_OK;
}

double joy_particles_interpolation(const JoyParticleWorld *world) {
    return world->pacing.interpolation;
}

double joy_particles_tick_count(const JoyParticleWorld *world) { return world->settings.tick; }
