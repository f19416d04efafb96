#include "physics/envelope.h"

#include "physics/stir.h"

// The box that a body needs for the next step, and what it would like on top of that.
typedef struct Needs {
    Wide3 min, max;
    Wide3 drift;
    Wide slack;
} Needs;

JOY_INLINE Wide3 wide3_min(Wide3 a, Wide3 b) {
    return (Wide3){wide_min(a.x, b.x), wide_min(a.y, b.y), wide_min(a.z, b.z)};
}

JOY_INLINE Wide3 wide3_max(Wide3 a, Wide3 b) {
    return (Wide3){wide_max(a.x, b.x), wide_max(a.y, b.y), wide_max(a.z, b.z)};
}

JOY_INLINE Wide3 below_zero(Wide3 a) { return wide3_min(a, wide3_splat(VEC3_ZERO)); }

JOY_INLINE Wide3 above_zero(Wide3 a) { return wide3_sub(a, below_zero(a)); }

JOY_INLINE Wide least_of(Wide3 a) { return wide_min(wide_min(a.x, a.y), a.z); }

JOY_INLINE Wide most_of(Wide3 a) { return wide_max(wide_max(a.x, a.y), a.z); }

JOY_INLINE Wide3 each(Wide a) { return (Wide3){a, a, a}; }

// Also brings the envelopes' positions and expected movements up to date.
JOY_INLINE Needs measure(Motion *const *motions, Envelope *const *envelopes, float step,
                         float margin) {
    Wide3 position = wide3_of(WIDE_GATHER(motions, pose.position));
    WideFrame axes = wide_frame_of_quat(WIDE_GATHER(motions, pose.quaternion));
    WideQuad shape = WIDE_GATHER(motions, half_extents);
    Wide3 drift = wide3_scale(wide3_of(WIDE_GATHER(motions, velocity)), wide_splat(step));
    Wide angle =
        wide_mul(wide3_length(wide3_of(WIDE_GATHER(motions, angular_velocity))), wide_splat(step));
    // No turn advances the surface by more than the turn radius.
    WideQuad box_centre = WIDE_GATHER(motions, box_centre);
    Wide turning = wide_mul(box_centre.w, wide_min(angle, wide_splat(1.0f)));
    WideFrame reach = {wide3_abs(axes.x), wide3_abs(axes.y), wide3_abs(axes.z)};
    Wide3 half = wide_frame_from(reach, wide3_of(shape));
    Wide3 min = wide3_sub(position, half);
    Wide3 max = wide3_add(position, half);
    Wide3 growth = each(wide_add(wide_add(shape.w, turning), wide_splat(margin)));
    if (traits_of_four(motions) & TRAIT_OFF_CENTRE) {
        // A turned box is a loose fit for a hull, whose reach is often the better bound.
        Wide3 offset = wide_frame_from(axes, wide3_of(box_centre));
        position =
            wide3_add(position, wide_frame_from(axes, wide3_of(WIDE_GATHER(motions, centre))));
        min = wide3_max(wide3_add(min, offset), wide3_sub(position, each(box_centre.w)));
        max = wide3_min(wide3_add(max, offset), wide3_add(position, each(box_centre.w)));
        // With a very distant centre of mass, rounding can set the two bounds apart.
        max = wide3_max(max, min);
    }
    WIDE_SCATTER(envelopes, position, wide_quad(position, WIDE_GATHER(envelopes, position).w));
    WIDE_SCATTER(envelopes, drift, wide_quad(drift, turning));

    Wide inner_radius = wide_add(least_of(wide3_of(shape)), shape.w);
    return (Needs){.min = wide3_add(wide3_sub(min, growth), below_zero(drift)),
                   .max = wide3_add(wide3_add(max, growth), above_zero(drift)),
                   .drift = drift,
                   .slack = wide_min(wide_mul(inner_radius, wide_splat(FAT_SHARE)),
                                     wide_splat(MAX_FAT_MARGIN))};
}

// Gives a new fat box to each body that has left its own, or has slowed down in one far too big.
JOY_NOINLINE void refit_four(JoyWorld *world, const uint32_t *indices, float margin,
                             uint32_t flags) {
    Motion *motions[4] = FOUR_RECORDS(world->motions.items, indices);
    Envelope *envelopes[4] = FOUR_RECORDS(world->envelopes.items, indices);
    Needs needs = measure(motions, envelopes, world->settings.fixed_step, margin);

    Wide3 room_below = wide3_sub(needs.min, wide3_of(WIDE_GATHER(envelopes, fat_box.min)));
    Wide3 room_above = wide3_sub(wide3_of(WIDE_GATHER(envelopes, fat_box.max)), needs.max);
    Wide3 ahead = wide3_scale(needs.drift, wide_splat(FAT_STEPS_AHEAD));
    Wide excess = most_of(wide3_sub(wide3_add(room_below, room_above),
                                    wide3_scale(wide3_abs(ahead), wide_splat(2.0f))));
    uint32_t misfits = mask_bits(
        mask_or(wide_less(wide_min(least_of(room_below), least_of(room_above)), wide_zero()),
                wide_greater(excess, wide_mul(needs.slack, wide_splat(6.0f)))));
    if (misfits == 0) {
        return;
    }

    Wide3 min = wide3_add(wide3_sub(needs.min, each(needs.slack)), below_zero(ahead));
    Wide3 max = wide3_add(wide3_add(needs.max, each(needs.slack)), above_zero(ahead));
    float corners[2][4][4];
    wide_scatter(corners[0][0], corners[0][1], corners[0][2], corners[0][3], wide_quad(min, min.x));
    wide_scatter(corners[1][0], corners[1][1], corners[1][2], corners[1][3], wide_quad(max, max.x));
    for (int lane = 0; lane < 4; lane++) {
        if (misfits >> lane & 1U && (lane == 0 || indices[lane] != indices[lane - 1])) {
            Envelope *envelope = envelopes[lane];
            memcpy(&envelope->fat_box.min, corners[0][lane], sizeof(JoyVec3));
            memcpy(&envelope->fat_box.max, corners[1][lane], sizeof(JoyVec3));
            stir(world, indices[lane], flags);
            joy_tree_place(&world->moving_tree, indices[lane], envelope->fat_box);
        }
    }
}

// A new box may leave a pair with a fixed body that is edited before the next step, out of that
// edit's sight. So the pairs are collided afresh.
void joy_refit_envelope(JoyWorld *world, uint32_t motion) {
    const Body *body = &world->bodies.items[world->motions.items[motion].slot];
    Envelope *envelope = &world->envelopes.items[motion];
    if (!is_enabled(body)) {
        return;
    }
    if (!tree_contains(&world->moving_tree, motion)) {
        envelope->fat_box = EMPTY_BOX; // which no body fits
    }
    envelope->turn_radius = world->motions.items[motion].turn_radius;
    refit_four(world, (const uint32_t[]){motion, motion, motion, motion}, contact_margin(world),
               ENVELOPE_MOVED | ENVELOPE_EDITED);
}

void joy_refit_envelopes(JoyWorld *world) {
    float margin = contact_margin(world);
    for (uint32_t first = 0; first < world->counters.awake_count; first += 4) {
        uint32_t indices[4];
        four_motions(world, first, indices);
        refit_four(world, indices, margin, ENVELOPE_MOVED);
    }
}
