// What the solver has learnt of the contacts that are reported.
#include "physics/motion.h"
#include "physics/solver/contact_rates.h"
#include "physics/touches.h"

static float lane_of(Wide a, uint32_t lane) {
    float lanes[4];
    wide_store(lanes, a);
    return lanes[lane];
}

// One manifold in this step. All but `separation` and `impulse` are of its nearest point.
typedef struct Sighting {
    const Manifold *manifold;
    JoyVec3 offset; // from the manifold's centre
    float separation, start_separation;
    float rate; // at which it is leaving the surface now
    float impulse;
} Sighting;

static Sighting sight(const ContactBlock *block, Wide3 rates, uint32_t lane) {
    const Manifold *manifold = block->manifolds[lane];
    uint32_t nearest = 0;
    for (uint32_t i = 1; i < manifold->point_count; i++) {
        if (lane_of(block->points[i].start_separation, lane) <
            lane_of(block->points[nearest].start_separation, lane) - TOUCH_DISTANCE) {
            nearest = i;
        }
    }
    float least = FLT_MAX;
    for (uint32_t i = 0; i < manifold->point_count; i++) {
        least = float_min(least, lane_of(block->points[i].separation, lane));
    }
    const PointLanes *point = &block->points[nearest];
    JoyVec3 cotangent = vec3_cross(manifold->normal, manifold->tangent);
    return (Sighting){manifold,
                      vec3_add_scaled(vec3_scale(cotangent, manifold->a[nearest]),
                                      manifold->tangent, -manifold->b[nearest]),
                      least,
                      lane_of(point->start_separation, lane),
                      lane_of(rate_at(point, rates, (int)block->point_count), lane),
                      tame(lane_of(block->total_impulse, lane), MAX_LOAD)};
}

// The bodies still have the velocities that they began the step with. What gravity adds over the
// rest of the way counts too: v^2 = u^2 + 2 g s.
static float meeting_speed(const JoyWorld *world, const Sighting *seen) {
    const Manifold *manifold = seen->manifold;
    const Motion *a = &world->motions.items[manifold->pair.motion_a];
    const Motion *b = &world->motions.items[manifold->pair.motion_b];
    JoyVec3 relative = vec3_sub(motion_velocity_at(a, vec3_add(manifold->arm_a, seen->offset)),
                                motion_velocity_at(b, vec3_add(manifold->arm_b, seen->offset)));
    float speed = float_max(vec3_dot(relative, manifold->normal), 0.0f);
    float fall =
        (a->gravity_scale - b->gravity_scale) * vec3_dot(world->settings.gravity, manifold->normal);
    float squared = speed * speed + 2.0f * fall * float_max(seen->start_separation, 0.0f);
    return sqrtf(float_max(tame(squared, MAX_LOAD), 0.0f));
}

// A contact that begins before it touches takes up an impact over two steps, or in several
// manifolds. Its event has the sum of their impulses, and the place of the fastest.
static void take_up_impact(const JoyWorld *world, const Sighting *seen, Event *start) {
    const Manifold *manifold = seen->manifold;
    float speed = meeting_speed(world, seen);
    if (speed > start->speed || vec3_dot(start->normal, start->normal) == 0.0f) {
        JoyVec3 on_b =
            vec3_add(world->envelopes.items[manifold->pair.motion_b].position, manifold->arm_b);
        const Envelope *a = &world->envelopes.items[manifold->pair.motion_a];
        JoyVec3 on_a = vec3_add_scaled(on_b, manifold->normal, -seen->start_separation);
        // They will meet where A's surface has got to by then.
        float share =
            speed > 0.0f
                ? float_clamp(seen->start_separation / (speed * world->settings.fixed_step), 0.0f,
                              1.0f)
                : 0.0f;
        start->point = vec3_tame(vec3_add_scaled(on_a, a->drift, share), MAX_COORDINATE);
        start->normal = start->a.slot == manifold->pair.slot_a ? manifold->normal
                                                               : vec3_negate(manifold->normal);
        start->speed = speed;
    }
    start->strength = tame(start->strength + seen->impulse, MAX_LOAD);
}

static bool report(JoyWorld *world, const Sighting *seen) {
    const Body *a = &world->bodies.items[seen->manifold->pair.slot_a];
    const Body *b = &world->bodies.items[seen->manifold->pair.slot_b];
    bool is_near = seen->separation <= TOUCH_DISTANCE;
    if (!is_near && seen->impulse <= 0.0f &&
        !(seen->separation <= RELEASE_DISTANCE && joy_are_touching(world, a, b))) {
        return true;
    }
    Touch *touch = joy_note_touch(world, JOY_EVENT_CONTACT_START, a, b);
    if (touch && !touch->has_started) {
        take_up_impact(world, seen, &touch->start);
        touch->signs |= seen->rate < -SLEEP_SPEED && seen->separation > 0.0f ? TOUCH_CLOSING : 0U;
    }
    return touch;
}

bool joy_report_contacts(Solver *solver) {
    FOR_EACH_BLOCK(solver, block) {
        Manifold *const *manifolds = block->manifolds;
        if (!((manifolds[0]->traits | manifolds[1]->traits | manifolds[2]->traits |
               manifolds[3]->traits) &
              MANIFOLD_REPORTS)) {
            continue;
        }
        Movement relative = relative_to(at_arm(gather_velocities(block->bodies_b), block->b.arm),
                                        at_arm(gather_velocities(block->bodies_a), block->a.arm));
        Wide3 rates = normal_rates(block, relative, (int)block->point_count);
        for (uint32_t lane = 0; lane < 4; lane++) {
            if (manifolds[lane]->traits & MANIFOLD_REPORTS) {
                Sighting seen = sight(block, rates, lane);
                if (!report(solver->world, &seen)) {
                    return false;
                }
            }
        }
    }
    return true;
}
