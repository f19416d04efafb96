#include "physics/body_options.h"
#include "physics/body_store.h"
#include "physics/motion.h"
#include "physics/validate.h"
#include "physics/vehicle.h"

static bool is_count(double value) {
    return value >= 0.0 && value < 0x1p52 && value == floor(value);
}

static bool is_pose(JoyPose pose) {
    JoyVec3 size = vec3_abs(pose.position);
    return size.x <= MAX_COORDINATE && size.y <= MAX_COORDINATE && size.z <= MAX_COORDINATE &&
           fabsf(quat_dot(pose.quaternion, pose.quaternion) - 1.0f) < 1e-4f;
}

// Turns a complaint about an option into one about the save.
static JoyStatus damaged_option(JoyError *error, const char *what, uint32_t index) {
    return joy_fail_damaged(error, "%s %u: %s", what, index, error->message);
}

static JoyStatus validate_counts(const JoyWorld *world, JoyError *error) {
    const Settings *settings = &world->settings;
    JoyWorldOptions options = {.fixed_step = settings->fixed_step,
                               .max_sub_steps = world->max_sub_steps,
                               .gravity = settings->gravity,
                               .solver_substeps = settings->solver_substeps,
                               .max_contacts = settings->max_contacts};
    if (!joy_check_world_options(error, &options)) {
        return joy_fail_damaged(error, "%s", error->message);
    }
    uint32_t motions = world->motions.count;
    bool agree = settings->sleep <= 1 &&
                 world->counters.awake_count <= world->counters.moving_count &&
                 is_count(world->counters.tick) && is_count(world->counters.next_serial) &&
                 world->bodies.count <= MAX_SLOTS && motions > 0 &&
                 motions <= world->bodies.count + 1 && world->motion_order.count == motions - 1 &&
                 world->previous_poses.count == motions && world->counters.moving_count < motions;
    return agree ? JOY_OK : joy_fail_damaged(error, "its counts disagree");
}

// A record is valid if its own options would make it, which also leaves no spare field with a
// value. That also derives the fields that a save does not hold.
static JoyStatus validate_body(JoyWorld *world, uint32_t slot, JoyError *error) {
    Body *body = edit_body(world, slot);
    Body remade = {.generation = body->generation, .revision = body->revision};
    bool is_valid = body->generation <= RETIRED_GENERATION;
    if (body->kind == BODY_FREE) {
        remade.next_free = body->next_free;
    } else {
        bool is_fixed = body->kind == BODY_FIXED;
        const JoyShape *shared = (JoyShape *)joy_find_asset(&world->assets, body->asset);
        world->shapes.items[slot].shared = shared;
        if (body->motion >= world->motions.count || (body->motion == 0) != is_fixed ||
            (body->asset
                 ? !shared || joy_scaled_shape(shared, body->shape.size).type != body->shape.type
                 : body->shape.type >= JOY_SHAPE_SHARED)) {
            return joy_fail_damaged(error, "body %u has no valid shape or motion", slot);
        }
        JoyBodyOptions options = joy_options_of(world, body);
        if (!joy_check_body_options(error, &options)) {
            return damaged_option(error, "body", slot);
        }
        joy_describe_body(&remade, &options);
        remade.pose = is_fixed ? body->pose : remade.pose;
        remade.motion = body->motion;
        remade.serial = body->serial;
        remade.joint_link = body->joint_link;
        is_valid = body->generation < RETIRED_GENERATION && is_pose(*pose_of(world, body)) &&
                   is_count(body->serial) && body->serial < world->counters.next_serial &&
                   (is_fixed || motion_of(world, body)->slot == slot);
    }
    is_valid = is_valid && !joy_layout_compare(&JOY_BODY_LAYOUT, &remade, body);
    *body = remade;
    return is_valid ? JOY_OK : joy_fail_damaged(error, "body %u contradicts itself", slot);
}

// Serials break ties, which would otherwise be left to the shape of a tree.
static JoyStatus validate_serials(const JoyWorld *world, JoyError *error) {
    JoyMap seen = {0};
    JoyStatus status =
        joy_map_reserve(&seen, world->bodies.count) ? JOY_OK : joy_fail_out_of_memory(error);
    for (uint32_t slot = 0; slot < world->bodies.count && status == JOY_OK; slot++) {
        const Body *body = &world->bodies.items[slot];
        if (body->kind == BODY_FREE) {
            continue;
        }
        if (map_contains(&seen, map_key_of(body->serial))) {
            status = joy_fail_damaged(error, "body %u has another body's serial", slot);
        } else {
            joy_map_add(&seen, map_key_of(body->serial), 0);
        }
    }
    joy_map_free(&seen);
    return status;
}

// The list must end, after visiting each reusable slot. That leaves no room for a cycle.
static JoyStatus validate_free_slots(const JoyWorld *world, JoyError *error) {
    const Body *bodies = world->bodies.items;
    uint32_t left = 0;
    for (uint32_t slot = 0; slot < world->bodies.count; slot++) {
        left += bodies[slot].kind == BODY_FREE && bodies[slot].generation < RETIRED_GENERATION;
    }
    uint32_t slot = world->counters.free_slot;
    for (; left > 0 && slot < world->bodies.count && bodies[slot].kind == BODY_FREE &&
           bodies[slot].generation < RETIRED_GENERATION;
         left--) {
        slot = bodies[slot].next_free;
    }
    return left == 0 && slot == NO_INDEX ? JOY_OK
                                         : joy_fail_damaged(error, "the free slots are not a list");
}

static bool is_resting(const Motion *motion) {
    return !joy_layout_compare(&JOY_MOTION_LAYOUT, motion, &RESTING_MOTION);
}

// A disabled body is never awake, and only an awake one has somewhere to go. A sleeper is at rest.
static bool fits_rank(const Body *body, const Motion *motion, bool awake) {
    if (awake) {
        return is_enabled(body);
    }
    return !motion->has_target && !(is_enabled(body) && motion_is_moving(motion));
}

static bool is_motion_in_use(const JoyWorld *world, uint32_t index, bool awake) {
    const Motion *motion = &world->motions.items[index];
    if (motion->slot >= world->bodies.count || world->bodies.items[motion->slot].motion != index) {
        return false;
    }
    const Body *body = &world->bodies.items[motion->slot];
    bool is_kinematic = body->kind == BODY_KINEMATIC;
    JoyError ignored;
    return fits_rank(body, motion, awake) &&
           joy_check_vector(&ignored, "", motion->remainder, MAX_SIZE) &&
           joy_check_range(&ignored, "", motion->still_seconds, 0.0f, SLEEP_SECONDS) &&
           joy_check_vector(&ignored, "", motion->force, is_kinematic ? 0.0f : MAX_LOAD) &&
           joy_check_vector(&ignored, "", motion->torque, is_kinematic ? 0.0f : MAX_LOAD) &&
           is_pose(world->previous_poses.items[index]) &&
           (motion->has_target == 0 ||
            (motion->has_target == 1 && is_kinematic && is_pose(motion->target)));
}

// The order lists each motion once. A free one rests, so no body can be using it.
static JoyStatus validate_motions(JoyWorld *world, JoyError *error) {
    uint32_t count = world->motions.count;
    if (!joy_arena_begin(&world->arena, ARENA_BYTES(bool, count))) {
        return joy_fail_out_of_memory(error);
    }
    bool *is_listed = memset(ARENA_TAKE(&world->arena, bool, count), 0, count * sizeof(bool));
    uint32_t moving_bodies = 0;
    for (uint32_t slot = 0; slot < world->bodies.count; slot++) {
        moving_bodies += world->bodies.items[slot].motion != 0;
    }
    bool is_valid =
        is_resting(world->motions.items) && moving_bodies == world->counters.moving_count;
    for (uint32_t rank = 0; is_valid && rank < world->motion_order.count; rank++) {
        uint32_t index = world->motion_order.items[rank];
        is_valid = index > 0 && index < count && !is_listed[index] &&
                   (rank < moving_bodies
                        ? is_motion_in_use(world, index, rank < world->counters.awake_count)
                        : is_resting(&world->motions.items[index]));
        is_listed[is_valid ? index : 0] = true;
    }
    return is_valid ? JOY_OK : joy_fail_damaged(error, "the motions do not match the bodies");
}

static bool check_wheel_state(JoyError *error, const Wheel *wheel) {
    JoyVec3 turning = {wheel->spin, wheel->spin_step, wheel->slip};
    JoyVec3 lengths = {wheel->length, wheel->side_stretch, wheel->forward_stretch};
    return joy_check_vector(error, "spin", turning, MAX_SPEED) &&
           joy_check_vector(error, "length", lengths, 2.0f * MAX_SIZE) &&
           joy_check_count(error, "roles", wheel->roles, 0,
                           WHEEL_STEERS | WHEEL_DRIVES | WHEEL_BRAKES);
}

static JoyStatus validate_vehicles(const JoyWorld *world, JoyError *error) {
    double last_serial = -1.0;
    uint64_t wheels = 0;
    for (uint32_t i = 0; i < world->vehicles.count; i++) {
        const Vehicle *vehicle = &world->vehicles.items[i];
        const Body *body =
            vehicle->slot < world->bodies.count ? &world->bodies.items[vehicle->slot] : NULL;
        if (!body || body->kind != BODY_DYNAMIC || body->serial <= last_serial) {
            return joy_fail_damaged(error, "vehicle %u has no chassis of its own", i);
        }
        JoyVehicleTuning input = {fabsf(vehicle->engine_force), fabsf(vehicle->steer_angle),
                                  vehicle->brake_impulse};
        if (!joy_check_count(error, "wheels", vehicle->wheel_count, 1, JOY_MAX_WHEELS) ||
            !joy_check_vehicle_tuning(error, vehicle->tuning) ||
            !joy_check_vehicle_tuning(error, input)) {
            return damaged_option(error, "vehicle", i);
        }
        last_serial = body->serial;
        wheels += vehicle->wheel_count;
    }
    for (uint32_t i = 0; i < world->wheels.count; i++) {
        const Wheel *wheel = &world->wheels.items[i];
        if (!joy_check_wheel(error, wheel) || !check_wheel_state(error, wheel)) {
            return damaged_option(error, "wheel", i);
        }
    }
    return wheels == world->wheels.count
               ? JOY_OK
               : joy_fail_damaged(error, "the wheels do not match the vehicles");
}

JoyStatus joy_validate_description(JoyWorld *world, JoyError *error) {
    JoyStatus status = validate_counts(world, error);
    if (status == JOY_OK && !ARRAY_RESERVE(world->shapes, world->bodies.count)) {
        return joy_fail_out_of_memory(error);
    }
    for (uint32_t slot = 0; slot < world->bodies.count && status == JOY_OK; slot++) {
        status = validate_body(world, slot, error);
    }
    status = status == JOY_OK ? validate_serials(world, error) : status;
    status = status == JOY_OK ? validate_free_slots(world, error) : status;
    status = status == JOY_OK ? validate_motions(world, error) : status;
    return status == JOY_OK ? validate_vehicles(world, error) : status;
}
