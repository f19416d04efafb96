// One step of a raycast vehicle. Each stage is finished for all wheels before the next begins.
#include "joysim/math.h"
#include "physics/envelope.h"
#include "physics/motion.h"
#include "physics/raycast.h"
#include "physics/sleep.h"
#include "physics/vehicle.h"

typedef struct Chassis {
    JoyWorld *world;
    const Vehicle *vehicle;
    const Body *body;
    Motion *motion;
    Frame axes;
    JoyVec3 centre; // of mass, from its position
    float mass;
    float step;
} Chassis;

// A wheel that is on the ground, during this step.
typedef struct Footing {
    Wheel *wheel;
    Motion *ground;
    JoyVec3 arm, ground_arm; // from each centre of mass to the point of contact
    JoyVec3 travel;          // of that point over the ground, as the last step left it, m/s
    float load;              // the spring's force, before its cap
    JoyVec3 support;         // the three impulses on the chassis
    JoyVec3 forward, side;
} Footing;

static JoyVec3 sliding_velocity(const Chassis *chassis, const Footing *footing) {
    return vec3_sub(motion_velocity_at(chassis->motion, footing->arm),
                    motion_velocity_at(footing->ground, footing->ground_arm));
}

static JoyVec3 along_ground(JoyVec3 direction, JoyVec3 normal) {
    return vec3_unit_or(vec3_add_scaled(direction, normal, -vec3_dot(direction, normal)),
                        VEC3_ZERO);
}

static bool find_ground(const Chassis *chassis, Wheel *wheel, Footing *footing) {
    JoyVec3 mount = frame_from(chassis->axes, wheel->mount);
    Ray ray = {vec3_add(chassis->motion->pose.position, mount), vec3_negate(chassis->axes.y),
               wheel->rest_length + wheel->radius};
    RayHit hit;
    const Body *ground =
        joy_cast_into_world(chassis->world, &ray, (RayFilter){.chassis = chassis->body}, &hit);
    if (!ground) {
        hit = (RayHit){ray.limit, chassis->axes.y};
        wheel->side_stretch = wheel->forward_stretch = wheel->slip = 0.0f;
    }
    wheel->point = vec3_add_scaled(ray.origin, ray.direction, hit.distance);
    wheel->normal = hit.normal;
    wheel->ground_slot = ground ? slot_of(chassis->world, ground) : NO_INDEX;
    wheel->ground_generation = ground ? ground->generation : 0;
    wheel->ground_revision = ground ? ground->revision : 0;
    wheel->length =
        ground ? float_clamp(hit.distance - wheel->radius, wheel->rest_length - wheel->max_travel,
                             wheel->rest_length + wheel->max_travel)
               : wheel->rest_length;
    if (ground) {
        if (ground->kind == BODY_DYNAMIC && !is_awake(chassis->world, ground->motion)) {
            joy_wake(chassis->world, ground->motion);
        }
        *footing = (Footing){
            .wheel = wheel,
            .ground = motion_of(chassis->world, ground),
            .arm = vec3_add_scaled(vec3_sub(mount, chassis->centre), ray.direction, hit.distance),
            .ground_arm = vec3_sub(wheel->point, motion_centre(motion_of(chassis->world, ground)))};
    }
    return ground;
}

// F = M (stiffness * compression / cos - damping * rate), where cos is the ground's against up.
static void load_spring(const Chassis *chassis, Footing *footing) {
    const Wheel *wheel = footing->wheel;
    float cosine = vec3_dot(wheel->normal, chassis->axes.y);
    float gearing = 1.0f / float_max(cosine, MIN_GROUND_COSINE);
    footing->travel = sliding_velocity(chassis, footing);
    float rate =
        cosine > MIN_GROUND_COSINE ? gearing * vec3_dot(wheel->normal, footing->travel) : 0.0f;
    float damping = rate < 0.0f ? wheel->damping_compression : wheel->damping_relaxation;
    float spring = wheel->stiffness * (wheel->rest_length - wheel->length) * gearing;
    footing->load = float_max(tame(chassis->mass * (spring - damping * rate), MAX_LOAD), 0.0f);
    footing->support =
        vec3_scale(wheel->normal, float_min(footing->load, wheel->max_force) * chassis->step);
}

// Joy's measure of a sideways push: it has the squared length of the spin where the true one has a
// product. Cars are tuned to it.
static float side_response(const Motion *motion, JoyVec3 arm, JoyVec3 axle) {
    JoyVec3 spin = joy_spin_from(motion, vec3_cross(arm, axle));
    return motion->inverse_mass + vec3_dot(spin, spin);
}

static float forward_response(const Motion *motion, JoyVec3 arm, JoyVec3 forward) {
    JoyVec3 moment = vec3_cross(arm, forward);
    return motion->inverse_mass + vec3_dot(moment, joy_spin_from(motion, moment));
}

// Stretches a tyre along a direction, and returns the speed that it works against. The stretch
// follows the wheel's true travel. Its present velocity will not do for that: it holds the springs'
// impulses, which gravity and the tyres have yet to balance, and a standing car would creep.
static float stretch_tyre(const Chassis *chassis, const Footing *footing, JoyVec3 direction,
                          float *stretch) {
    float step = chassis->step;
    float rolled =
        vec3_length(footing->travel) * step / (TYRE_RELAXATION_RADII * footing->wheel->radius);
    float kept = float_max(1.0f - rolled, 0.0f);
    *stretch = tame((*stretch + vec3_dot(direction, footing->travel) * step) * kept, MAX_SIZE);
    return vec3_dot(direction, sliding_velocity(chassis, footing)) +
           TYRE_SPRING_SHARE * *stretch / step;
}

// Sets the forward and side impulses. Their sum in quadrature is within the tyre's grip, where a
// driven wheel's push counts half.
static void grip(const Chassis *chassis, Footing *footing, uint32_t grounded) {
    Wheel *wheel = footing->wheel;
    float step = chassis->step;
    float angle = steer_angle_of(chassis->vehicle, wheel);
    JoyVec3 steered = {-(float)joy_cos(angle), 0.0f, (float)joy_sin(angle)};
    JoyVec3 axle = along_ground(frame_from(chassis->axes, steered), wheel->normal);
    JoyVec3 forward = vec3_cross(wheel->normal, axle);

    float side_share = float_min(SIDE_GRIP_SHARE, MAX_TOTAL_SIDE_GRIP / (float)grounded);
    float side = -side_share * stretch_tyre(chassis, footing, axle, &wheel->side_stretch) /
                 (side_response(chassis->motion, footing->arm, axle) +
                  side_response(footing->ground, footing->ground_arm, axle));

    float push = wheel->roles & WHEEL_DRIVES ? chassis->vehicle->engine_force * step : 0.0f;
    float most = wheel->roles & WHEEL_BRAKES ? chassis->vehicle->brake_impulse : 0.0f;
    bool is_braking = push == 0.0f && most > 0.0f;
    if (is_braking) {
        float stop = -stretch_tyre(chassis, footing, forward, &wheel->forward_stretch) /
                     (forward_response(chassis->motion, footing->arm, forward) +
                      forward_response(footing->ground, footing->ground_arm, forward)) /
                     (float)grounded;
        push = tame(stop, most);
        wheel->forward_stretch *= fabsf(stop) > most ? tame(push / stop, 1.0f) : 1.0f;
    } else {
        wheel->forward_stretch = 0.0f;
    }

    side = tame(side, MAX_LOAD);
    double available = (double)footing->load * step * wheel->friction_slip;
    double demand = joy_hypot(is_braking ? push : 0.5f * push, side);
    float share = demand > available ? (float)(available / demand) : 1.0f;
    wheel->slip = 1.0f - share;
    wheel->side_stretch *= share;
    wheel->forward_stretch *= share;
    share *= is_braking && demand > available ? LOCKED_GRIP_SHARE : 1.0f;
    footing->forward = vec3_scale(forward, push * share);
    footing->side = vec3_scale(axle, side * share);
}

// The side impulse acts nearer to the height of the centre of mass, so that it leans the car less.
static void apply_tyre(const Chassis *chassis, const Footing *footing) {
    JoyVec3 up = chassis->axes.y;
    float lift = (1.0f - footing->wheel->roll_influence) * vec3_dot(up, footing->arm);
    JoyVec3 side_arm = vec3_add_scaled(footing->arm, up, -lift);
    motion_add_impulse(
        chassis->motion, vec3_add(footing->forward, footing->side),
        vec3_add(vec3_cross(footing->arm, footing->forward), vec3_cross(side_arm, footing->side)));
}

// As a force, so that the ground's own contacts see a steady load.
static void push_ground(const Chassis *chassis, const Footing *footing) {
    if (footing->ground->inverse_mass == 0.0f) {
        return;
    }
    JoyVec3 impulse = vec3_add(footing->support, vec3_add(footing->forward, footing->side));
    JoyVec3 force = vec3_tame(vec3_scale(impulse, -1.0f / chassis->step), 1e18f);
    float acceleration = vec3_length(force) * footing->ground->inverse_mass;
    force = vec3_scale(force,
                       MAX_GROUND_ACCELERATION / float_max(acceleration, MAX_GROUND_ACCELERATION));
    motion_add_force(footing->ground, force, vec3_cross(footing->ground_arm, force));
}

static void set_rolling(const Chassis *chassis, const Footing *footing) {
    Wheel *wheel = footing->wheel;
    JoyVec3 velocity = vec3_sub(
        motion_velocity_at(chassis->motion,
                           vec3_sub(frame_from(chassis->axes, wheel->mount), chassis->centre)),
        motion_velocity_at(footing->ground, footing->ground_arm));
    float speed = vec3_dot(along_ground(chassis->axes.z, wheel->normal), velocity);
    wheel->spin_step = tame(chassis->step * speed / wheel->radius, MAX_SPEED);
}

// The springs act at once, so gravity must too: spread over the substeps, it would leave a standing
// car with a downward velocity, and let it creep down a slope.
static void weigh_at_once(const Chassis *chassis) {
    JoyVec3 weight = vec3_scale(chassis->world->settings.gravity,
                                chassis->motion->gravity_scale * chassis->mass);
    weight = vec3_tame(weight, MAX_LOAD);
    motion_add_impulse(chassis->motion, vec3_scale(weight, chassis->step), VEC3_ZERO);
    motion_add_force(chassis->motion, vec3_negate(weight), VEC3_ZERO);
}

static void drive(const Chassis *chassis, Footing *footings, uint32_t grounded) {
    for (uint32_t i = 0; i < grounded; i++) {
        load_spring(chassis, &footings[i]);
    }
    for (uint32_t i = 0; i < grounded; i++) {
        motion_add_impulse(chassis->motion, footings[i].support,
                           vec3_cross(footings[i].arm, footings[i].support));
    }
    for (uint32_t i = 0; i < grounded; i++) {
        grip(chassis, &footings[i], grounded);
    }
    for (uint32_t i = 0; i < grounded; i++) {
        apply_tyre(chassis, &footings[i]);
        push_ground(chassis, &footings[i]);
    }
    weigh_at_once(chassis);
    for (uint32_t i = 0; i < grounded; i++) {
        set_rolling(chassis, &footings[i]);
    }
    joy_refit_envelope(chassis->world, chassis->body->motion);
}

static void update_vehicle(JoyWorld *world, const Vehicle *vehicle) {
    const Body *body = &world->bodies.items[vehicle->slot];
    Motion *motion = motion_of(world, body);
    Chassis chassis = {.world = world,
                       .vehicle = vehicle,
                       .body = body,
                       .motion = motion,
                       .axes = frame_of_quat(motion->pose.quaternion),
                       .centre = motion_centre_offset(motion),
                       .mass = 1.0f / motion->inverse_mass,
                       .step = world->settings.fixed_step};
    Wheel *wheels = world->wheels.items + vehicle->first_wheel;
    Footing footings[JOY_MAX_WHEELS];
    uint32_t grounded = 0;
    for (uint32_t i = 0; i < vehicle->wheel_count; i++) {
        grounded += find_ground(&chassis, &wheels[i], &footings[grounded]);
    }
    if (grounded > 0) {
        drive(&chassis, footings, grounded);
    }
    for (uint32_t i = 0; i < vehicle->wheel_count; i++) {
        wheels[i].spin = (float)joy_wrap_angle((double)wheels[i].spin + wheels[i].spin_step);
        wheels[i].spin_step *= AIRBORNE_SPIN_KEPT;
    }
}

// A wheel is no contact, so a sleeping car looks at its ground for itself.
static bool ground_has_stirred(const JoyWorld *world, const Vehicle *vehicle) {
    for (uint32_t i = 0; i < vehicle->wheel_count; i++) {
        const Wheel *wheel = &world->wheels.items[vehicle->first_wheel + i];
        if (wheel->ground_slot == NO_INDEX) {
            continue;
        }
        const Body *ground = ground_of(world, wheel);
        if (!ground || ground->revision != wheel->ground_revision ||
            (is_awake(world, ground->motion) && (!is_ready_to_sleep(motion_of(world, ground)) ||
                                                 motion_is_moving(motion_of(world, ground))))) {
            return true;
        }
    }
    return false;
}

void joy_update_vehicles(JoyWorld *world) {
    for (uint32_t i = 0; i < world->vehicles.count; i++) {
        const Vehicle *vehicle = &world->vehicles.items[i];
        uint32_t motion = world->bodies.items[vehicle->slot].motion;
        if (!is_awake(world, motion) && ground_has_stirred(world, vehicle)) {
            joy_wake(world, motion);
        }
        if (is_awake(world, motion)) {
            update_vehicle(world, vehicle);
        }
    }
}
