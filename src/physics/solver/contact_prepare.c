// From manifolds to blocks, and back.
#include "physics/envelope.h"
#include "physics/solver/contact_rates.h"

// How the rates at a manifold's centre answer a unit impulse or torque there, in its frame.
typedef struct Response {
    WideSymmetric linear;  // velocity from impulse
    WideSymmetric angular; // spin from torque
    WideFrame mixed;       // spin from an impulse along x, y and z; also velocity from torque
} Response;

// The inverse masses along the world's axes, seen in a manifold's frame.
JOY_NOINLINE void locked_response(const SideLanes *side, const WideFrame *frame,
                                  WideSymmetric *linear) {
    Wide3 given = side->inverse_mass;
    Wide soft = wide_mul(wide_max(wide_max(given.x, given.y), given.z), wide_splat(LOCK_SOFTNESS));
    Wide3 mass = {wide_max(given.x, soft), wide_max(given.y, soft), wide_max(given.z, soft)};
    Wide3 x = wide_frame_into(*frame, wide3_mul(frame->x, mass));
    Wide3 y = wide_frame_into(*frame, wide3_mul(frame->y, mass));
    *linear =
        (WideSymmetric){x.x, x.y, x.z, y.y, y.z, wide3_dot(frame->z, wide3_mul(frame->z, mass))};
}

// An impulse along axis e gives the spin I (r x e), which moves the centre by that spin x r.
JOY_INLINE Response response_of(const SideLanes *side, const WideFrame *axes, bool has_locks) {
    WideFrame frame = *axes;
    Wide3 r = wide_frame_into(frame, side->arm);
    Wide3 x = wide_frame_into(frame, wide_symmetric_mul(side->inverse_inertia, frame.x));
    Wide3 world_y = wide_symmetric_mul(side->inverse_inertia, frame.y);
    Wide3 y = {x.y, wide3_dot(frame.y, world_y), wide3_dot(frame.z, world_y)};
    Wide3 z = {x.z, y.z, wide3_dot(frame.z, wide_symmetric_mul(side->inverse_inertia, frame.z))};
    WideFrame spins = {mix(y, r.z, z, r.y), mix(z, r.x, x, r.z), mix(x, r.y, y, r.x)};
    Wide3 from_x = wide3_cross(spins.x, r);
    Wide3 from_y = wide3_cross(spins.y, r);
    Wide3 from_z = wide3_cross(spins.z, r);
    WideSymmetric linear = {from_x.x, from_x.y, from_x.z, from_y.y, from_y.z, from_z.z};
    if (has_locks) {
        WideSymmetric own;
        locked_response(side, axes, &own);
        linear = symmetric_add(linear, own);
    } else {
        linear.xx = wide_add(linear.xx, side->inverse_mass.x);
        linear.yy = wide_add(linear.yy, side->inverse_mass.x);
        linear.zz = wide_add(linear.zz, side->inverse_mass.x);
    }
    return (Response){linear, {x.x, x.y, x.z, y.y, y.z, z.z}, spins};
}

JOY_INLINE Response response_add(Response a, Response b) {
    return (Response){symmetric_add(a.linear, b.linear),
                      symmetric_add(a.angular, b.angular),
                      {wide3_add(a.mixed.x, b.mixed.x), wide3_add(a.mixed.y, b.mixed.y),
                       wide3_add(a.mixed.z, b.mixed.z)}};
}

// Returns the inverse masses without their locks.
JOY_INLINE Wide load_side(const Solver *solver, const uint32_t *indices, Wide3 arm,
                          SolverBody **bodies, SideLanes *side) {
    UNROLLED for (int lane = 0; lane < 4; lane++) { bodies[lane] = &solver->bodies[indices[lane]]; }
    const SolverInertia *inertias[4] = FOUR_RECORDS(solver->inertias, indices);
    WideQuad first = WIDE_GATHER(inertias, first);
    WideQuad second = WIDE_GATHER(inertias, second);
    Wide3 along_axes = solver->has_locks ? wide3_of(WIDE_GATHER(inertias, along_axes))
                                         : (Wide3){first.w, first.w, first.w};
    *side = (SideLanes){arm, along_axes, {first.x, first.y, first.z, second.x, second.y, second.z}};
    return first.w;
}

// How far a side has gone since its manifold was made: twice the vector part of now * conj(then).
JOY_INLINE Movement displacement(const Solver *solver, const uint32_t *indices, WideQuad then,
                                 Wide3 arm) {
    const Motion *motions[4] = FOUR_RECORDS(solver->world->motions.items, indices);
    WideQuad now = WIDE_GATHER(motions, pose.quaternion);
    Wide3 half_turn = wide3_add(mix(wide3_of(now), then.w, wide3_of(then), now.w),
                                wide3_cross(wide3_of(then), wide3_of(now)));
    Wide3 turn = wide3_add(half_turn, half_turn);
    return (Movement){wide3_cross(turn, arm), turn};
}

JOY_INLINE Wide3 positions(const Solver *solver, const uint32_t *indices) {
    const Envelope *envelopes[4] = FOUR_RECORDS(solver->world->envelopes.items, indices);
    return wide3_of(WIDE_GATHER(envelopes, position));
}

// The change in the normal rows since the manifolds were made.
JOY_INLINE Wide3 drift_since_made(const Solver *solver, const ContactBlock *block,
                                  const uint32_t *a, const uint32_t *b, int point_count) {
    Manifold *const *manifolds = block->manifolds;
    Movement moved = displacement(solver, b, WIDE_GATHER(manifolds, quaternion_b), block->b.arm);
    Wide3 offset = positions(solver, b);
    if (block->a_moves) {
        moved = relative_to(
            moved, displacement(solver, a, WIDE_GATHER(manifolds, quaternion_a), block->a.arm));
        offset = wide3_sub(offset, positions(solver, a));
    }
    Wide3 shift = wide3_sub(offset, wide3_of(WIDE_GATHER(manifolds, offset)));
    return normal_rates(block, (Movement){wide3_add(moved.linear, shift), moved.angular},
                        point_count);
}

JOY_INLINE void prepare_friction(ContactBlock *block, const Response *k, int point_count) {
    Wide scale = inverse_or_zero(
        wide_sub_mul(wide_mul(k->linear.yy, k->linear.zz), k->linear.yz, k->linear.yz));
    block->tangent_mass[0] = wide_mul(k->linear.zz, scale);
    block->tangent_mass[1] = wide_negate(wide_mul(k->linear.yz, scale));
    block->tangent_mass[2] = wide_mul(k->linear.yy, scale);
    block->sliding_mass =
        inverse_or_zero(wide_add(wide_max(k->linear.yy, k->linear.zz), wide_abs(k->linear.yz)));
    block->slide_y_from_normal = (Wide3){k->linear.xy, k->mixed.y.y, k->mixed.y.z};
    block->slide_z_from_normal = (Wide3){k->linear.xz, k->mixed.z.y, k->mixed.z.z};
    if (point_count > 1) {
        block->twist_from_normal = (Wide3){k->mixed.x.x, k->angular.xy, k->angular.xz};
        block->slide_y_from_twist = k->mixed.y.x;
        block->slide_z_from_twist = k->mixed.z.x;
        block->twist_mass = inverse_or_zero(k->angular.xx);
    }
    WideQuad impulses = WIDE_GATHER(block->manifolds, friction_impulses);
    block->friction_impulse = (Wide3){impulses.z, impulses.x, impulses.y};
}

JOY_INLINE Wide quad_part(WideQuad quad, int i) {
    return i == 0 ? quad.x : i == 1 ? quad.y : i == 2 ? quad.z : quad.w;
}

JOY_INLINE void prepare_points(ContactBlock *block, const Response *k, Wide3 drift,
                               int point_count) {
    Manifold *const *manifolds = block->manifolds;
    WideQuad separations = WIDE_GATHER(manifolds, separations);
    WideQuad impulses = WIDE_GATHER(manifolds, impulses);
    WideQuad a = WIDE_GATHER(manifolds, a);
    WideQuad b = WIDE_GATHER(manifolds, b);
    Wide counts = wide_make((float)manifolds[0]->point_count, (float)manifolds[1]->point_count,
                            (float)manifolds[2]->point_count, (float)manifolds[3]->point_count);
    WideSymmetric rows = {k->linear.xx,  k->mixed.x.y,  k->mixed.x.z,
                          k->angular.yy, k->angular.yz, k->angular.zz};
    Wide3 rates[MAX_PATCH_POINTS];
    UNROLLED for (int i = 0; i < point_count; i++) {
        PointLanes *point = &block->points[i];
        point->impulse = quad_part(impulses, i);
        if (point_count == 1) {
            point->mass = inverse_or_zero(rows.xx);
        } else {
            point->a = quad_part(a, i);
            point->b = quad_part(b, i);
            point->lever =
                wide_sqrt(wide_add_mul(wide_mul(point->a, point->a), point->b, point->b));
            rates[i] = wide_symmetric_mul(rows, (Wide3){wide_splat(1.0f), point->a, point->b});
            point->mass =
                wide_select(wide_greater(counts, wide_splat((float)i)),
                            inverse_or_zero(rate_at(point, rates[i], point_count)), wide_zero());
            UNROLLED for (int earlier = 0; earlier < i; earlier++) {
                point->coupling[earlier] = rate_at(point, rates[earlier], point_count);
            }
        }
        point->separation = point->start_separation =
            wide_add(quad_part(separations, i), rate_at(point, drift, point_count));
    }
}

// The speed at which each point will meet the surface: u^2 - 2 fall s, for separation s. The true
// velocity u is half a substep's gain ahead of the stored one, and the solver's is a whole gain
// ahead.
JOY_NOINLINE void prepare_bounce(const Solver *solver, ContactBlock *block, const uint32_t *a,
                                 const uint32_t *b, const Wide *restitution) {
    const SolverDrive *drives_a[4] = FOUR_RECORDS(solver->drives, a);
    const SolverDrive *drives_b[4] = FOUR_RECORDS(solver->drives, b);
    Wide gain =
        wide3_dot(block->frame.x, wide3_sub(wide3_of(WIDE_GATHER(drives_b, velocity_gain)),
                                            wide3_of(WIDE_GATHER(drives_a, velocity_gain))));
    block->fall = wide_div(gain, wide_splat(solver->substep));
    int count = (int)block->point_count;
    Movement relative = relative_to(at_arm(gather_velocities(block->bodies_b), block->b.arm),
                                    at_arm(gather_velocities(block->bodies_a), block->a.arm));
    Wide3 rates = normal_rates(block, relative, count);
    for (int i = 0; i < count; i++) {
        PointLanes *point = &block->points[i];
        Wide u = wide_sub_mul(rate_at(point, rates, count), gain, wide_splat(0.5f));
        Wide impact = wide_sub_mul(wide_mul(u, u), wide_add(block->fall, block->fall),
                                   point->start_separation);
        WideMask bounces = mask_and(wide_less(u, wide_splat(-MIN_BOUNCE_SPEED)),
                                    wide_greater(*restitution, wide_zero()));
        point->bounce = wide_select(bounces, wide_mul(wide_mul(*restitution, *restitution), impact),
                                    wide_splat(-1.0f));
        block->bounces = block->bounces || mask_bits(bounces) != 0;
    }
}

JOY_INLINE void prepare_block(Solver *solver, ContactBlock *block, int point_count) {
    Manifold *const *manifolds = block->manifolds;
    uint32_t a[4];
    uint32_t b[4];
    UNROLLED for (int lane = 0; lane < 4; lane++) {
        a[lane] = manifolds[lane]->pair.motion_a;
        b[lane] = manifolds[lane]->pair.motion_b;
    }
    block->a_moves = (a[0] | a[1] | a[2] | a[3]) != 0;
    Wide3 normal = wide3_of(WIDE_GATHER(manifolds, normal));
    Wide3 tangent = wide3_of(WIDE_GATHER(manifolds, tangent));
    block->frame = (WideFrame){normal, tangent, wide3_cross(normal, tangent)};
    WideQuad arm_a = WIDE_GATHER(manifolds, arm_a);
    WideQuad arm_b = WIDE_GATHER(manifolds, arm_b);
    Wide lightness_a = load_side(solver, a, wide3_of(arm_a), block->bodies_a, &block->a);
    load_side(solver, b, wide3_of(arm_b), block->bodies_b, &block->b);

    WideMask yields = wide_greater(lightness_a, wide_zero());
    block->softness = wide_select(yields, wide_splat(solver->contact.softness),
                                  wide_splat(solver->fixed_contact.softness));
    block->stiffness = wide_select(yields, wide_splat(solver->contact.stiffness),
                                   wide_splat(solver->fixed_contact.stiffness));
    block->friction = arm_a.w;
    block->total_impulse = wide_zero();

    Response response = response_of(&block->b, &block->frame, solver->has_locks);
    if (block->a_moves) {
        response = response_add(response, response_of(&block->a, &block->frame, solver->has_locks));
    }
    prepare_friction(block, &response, point_count);
    prepare_points(block, &response, drift_since_made(solver, block, a, b, point_count),
                   point_count);

    block->bounces = false;
    Wide restitution = arm_b.w;
    if (mask_bits(wide_greater(restitution, wide_zero())) != 0) {
        prepare_bounce(solver, block, a, b, &restitution);
        solver->bounces = solver->bounces || block->bounces;
    }
}

void joy_prepare_contacts(Solver *solver) {
    FOR_EACH_BLOCK(solver, block) { WITH_POINT_COUNT(block, prepare_block, solver, block); }
}

JOY_INLINE void store_block(ContactBlock *block, int point_count) {
    Wide impulses[MAX_PATCH_POINTS];
    UNROLLED for (int i = 0; i < MAX_PATCH_POINTS; i++) {
        impulses[i] = i < point_count ? keepable(block->points[i].impulse) : wide_zero();
    }
    WIDE_SCATTER(block->manifolds, impulses,
                 (WideQuad){impulses[0], impulses[1], impulses[2], impulses[3]});
    Wide3 friction = block->friction_impulse;
    WIDE_SCATTER(
        block->manifolds, friction_impulses,
        (WideQuad){keepable(friction.y), keepable(friction.z), keepable(friction.x), wide_zero()});
}

void joy_store_impulses(Solver *solver) {
    FOR_EACH_BLOCK(solver, block) { WITH_POINT_COUNT(block, store_block, block); }
}
