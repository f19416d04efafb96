#include "joysim/debug.h"
#include "physics/joints/joints.h"
#include "physics/motion.h"

static const JoyVec3 FIXED_COLOR = {0.6f, 0.6f, 0.6f};
static const JoyVec3 KINEMATIC_COLOR = {0.2f, 0.5f, 1.0f};
static const JoyVec3 DYNAMIC_COLOR = {0.2f, 0.9f, 0.3f};
static const JoyVec3 ASLEEP_COLOR = {0.1f, 0.4f, 0.15f};
static const JoyVec3 SENSOR_COLOR = {1.0f, 0.85f, 0.1f};
static const JoyVec3 CONTACT_COLOR = {1.0f, 0.15f, 0.1f};
static const JoyVec3 JOINT_COLOR = {1.0f, 0.2f, 1.0f};

static const float NORMAL_LENGTH = 0.1f; // m

// It counts every line, and keeps those that it has room for.
typedef struct Pen {
    JoyVec3 *positions, *colors;
    JoyVec3 color;
    uint64_t count, room;
} Pen;

static void draw_line(void *context, JoyVec3 from, JoyVec3 to) {
    Pen *pen = context;
    if (pen->count < pen->room) {
        size_t first = 2 * (size_t)pen->count;
        pen->positions[first] = from;
        pen->positions[first + 1] = to;
        pen->colors[first] = pen->colors[first + 1] = pen->color;
    }
    pen->count++;
}

static JoyVec3 color_of(const JoyWorld *world, const Body *body) {
    if (!body->has_solid) {
        return SENSOR_COLOR;
    }
    if (body->kind != BODY_DYNAMIC) {
        return body->kind == BODY_FIXED ? FIXED_COLOR : KINEMATIC_COLOR;
    }
    return is_awake(world, body->motion) ? DYNAMIC_COLOR : ASLEEP_COLOR;
}

static void draw_shapes(const JoyWorld *world, Pen *pen) {
    for (uint32_t slot = 0; slot < world->bodies.count; slot++) {
        const Body *body = &world->bodies.items[slot];
        if (body->kind != BODY_FREE && is_enabled(body)) {
            Collider collider = collider_of(world, body);
            pen->color = color_of(world, body);
            joy_outline(&collider, draw_line, pen);
        }
    }
}

// Manifolds of bodies that were edited since the step no longer say where they touch.
static void draw_contacts(const JoyWorld *world, Pen *pen) {
    pen->color = CONTACT_COLOR;
    for (uint32_t m = 0; m < world->manifolds.count; m++) {
        const Manifold *manifold = &world->manifolds.items[m];
        Pair pair = manifold->pair;
        if ((world->envelopes.items[pair.motion_a].flags |
             world->envelopes.items[pair.motion_b].flags) &
            (ENVELOPE_EDITED | ENVELOPE_REPLACED)) {
            continue;
        }
        JoyVec3 centre =
            vec3_add(motion_centre(&world->motions.items[pair.motion_b]), manifold->arm_b);
        JoyVec3 cotangent = vec3_cross(manifold->normal, manifold->tangent);
        for (uint32_t i = 0; i < manifold->point_count; i++) {
            if (manifold->impulses[i] > 0.0f || manifold->separations[i] <= TOUCH_DISTANCE) {
                JoyVec3 point = vec3_add_scaled(vec3_add_scaled(centre, cotangent, manifold->a[i]),
                                                manifold->tangent, -manifold->b[i]);
                draw_line(pen, point, vec3_add_scaled(point, manifold->normal, NORMAL_LENGTH));
            }
        }
    }
}

// Half of the world's answer takes the positions, and half the colours.
static Pen draw(JoyWorld *world, JoyDebugOptions options) {
    Pen pen = {.room = world->answer.capacity / (4 * sizeof(JoyVec3))};
    if (pen.room > 0) {
        pen.positions = (JoyVec3 *)world->answer.items;
        pen.colors = pen.positions + 2 * pen.room;
    }
    if (options.shapes) {
        draw_shapes(world, &pen);
    }
    if (options.contacts) {
        draw_contacts(world, &pen);
    }
    if (options.joints) {
        pen.color = JOINT_COLOR;
        joy_outline_joints(world, draw_line, &pen);
    }
    return pen;
}

JoyDebugOptions joy_debug_defaults(void) { return (JoyDebugOptions){true, true, true}; }

JoyStatus joy_world_debug_lines(JoyWorld *world, const JoyDebugOptions *options,
                                JoyDebugLines *lines) {
    *lines = (JoyDebugLines){0};
    JoyStatus status = joy_world_check_whole(world);
    if (status != JOY_OK) {
        return status;
    }
    JoyDebugOptions wanted = options ? *options : joy_debug_defaults();
    Pen pen = draw(world, wanted);
    if (pen.count > pen.room) {
        if (!ARRAY_RESERVE(world->answer, pen.count * 4 * sizeof(JoyVec3))) {
            return joy_fail_out_of_memory(&world->error);
        }
        pen = draw(world, wanted);
    }
    *lines = (JoyDebugLines){pen.positions, pen.colors, (uint32_t)pen.count};
    return JOY_OK;
}
