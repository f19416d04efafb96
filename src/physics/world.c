// Making and destroying a world.
#include "physics/world.h"

#include "physics/body_store.h"

JoyWorldOptions joy_world_defaults(void) {
    return (JoyWorldOptions){.fixed_step = 1.0f / 60.0f,
                             .max_sub_steps = 5,
                             .gravity = {0.0f, -9.81f, 0.0f},
                             .solver_substeps = 4};
}

bool joy_check_world_options(JoyError *error, const JoyWorldOptions *options) {
    return joy_check_range(error, "fixedStep", options->fixed_step, 0.001f, 1.0f) &&
           joy_check_count(error, "maxSubSteps", options->max_sub_steps, 1, 120) &&
           joy_check_vector(error, "gravity", options->gravity, MAX_SPEED) &&
           joy_check_count(error, "solverSubsteps", options->solver_substeps, 1, 64) &&
           joy_check_count(error, "maxContacts", options->max_contacts, 0, MAX_PAIR_LIMIT);
}

JoyWorld *joy_world_allocate(void) {
    JoyWorld *world = joy_allocate_zeroed(1, sizeof *world);
    if (world) {
        world->identity = joy_next_identity();
        world->slots_by_key.has_values = world->touch_places.has_values = true;
        world->backend.slots_by_id.has_values = world->backend.in_batch.has_values = true;
        world->contact_index.first_links.has_values = true;
    }
    return world;
}

JoyStatus joy_world_create(const JoyWorldOptions *options, JoyWorld **world, JoyError *error) {
    if (!joy_check_world_options(error, options)) {
        return error->status;
    }
    JoyWorld *made = joy_world_allocate();
    if (!made || !joy_reserve_bodies(made, (BodyRoom){.motions = 1})) {
        joy_world_destroy(made);
        return joy_fail_out_of_memory(error);
    }
    made->settings = (Settings){options->gravity, options->fixed_step, options->solver_substeps,
                                options->max_contacts, options->sleep};
    made->max_sub_steps = options->max_sub_steps;
    made->counters.free_slot = NO_INDEX;
    ARRAY_PUSH(made->motions) = RESTING_MOTION;
    made->motions.items[0].rank = NO_INDEX;
    ARRAY_PUSH(made->parked_lists) = 0;
    ARRAY_PUSH(made->envelopes) = (Envelope){0};
    ARRAY_PUSH(made->previous_poses) = (JoyPose){0};
    *world = made;
    return JOY_OK;
}

JoyStatus joy_world_destroy(JoyWorld *world) {
    if (!world) {
        return JOY_OK;
    }
    if (world->is_stepping) {
        return joy_fail(&world->error, JOY_BUSY, "",
                        "a world cannot be disposed from its own hook");
    }
    joy_state_free(&JOY_WORLD_STATE, world);
    joy_buffer_free(&world->journal.buffer);
    joy_free(world->arena.block.items);
    joy_free(world->block_arena.block.items);
    joy_free(world->brace_arena.block.items);
    joy_free(world);
    return JOY_OK;
}

JoyStatus joy_world_check_whole(JoyWorld *world) {
    if (world->is_poisoned) {
        return joy_fail(&world->error, JOY_POISONED, "",
                        "memory ran out in the middle of a step; restore or dispose this world");
    }
    return JOY_OK;
}

JoyStatus joy_refuse_as_durable(JoyWorld *world, const char *call) {
    return joy_fail(&world->error, JOY_BUSY, "", "%s cannot be called on a durable world%s", call,
                    world->journal.is_shut ? " outside its transactions" : "");
}

const JoyError *joy_world_error(const JoyWorld *world) { return &world->error; }

double joy_world_tick_count(const JoyWorld *world) { return world->counters.tick; }

float joy_world_fixed_step(const JoyWorld *world) { return world->settings.fixed_step; }
