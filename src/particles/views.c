// What a game draws from. None of it changes the state.
#include "particles/world.h"

JoyParticleViews joy_particles_views(const JoyParticleWorld *world) {
    return (JoyParticleViews){
        world->positions.items, world->velocities.items,       world->radii.items,
        world->masses.items,    world->material_indices.items, world->positions.count};
}

JoyStatus joy_particles_presented_positions(JoyParticleWorld *world, const JoyVec2 **positions) {
    if (world->pacing.interpolation == 1.0) {
        *positions = world->positions.items;
        return JOY_OK;
    }
    if (!RESERVE_SNUGLY(world->presented_positions, world->positions.count)) {
        return joy_fail_out_of_memory(&world->stateful.error);
    }
    float share = (float)world->pacing.interpolation;
    for (uint32_t slot = 0; !world->are_presented_fresh && slot < world->positions.count; slot++) {
        JoyVec2 previous = world->previous_positions.items[slot];
        world->presented_positions.items[slot] =
            vec2_add_scaled(previous, vec2_sub(world->positions.items[slot], previous), share);
    }
    world->are_presented_fresh = true;
    *positions = world->presented_positions.items;
    return JOY_OK;
}

JoyStatus joy_particles_link_views(JoyParticleWorld *world, JoyLinkViews *views) {
    size_t count = world->links.count;
    if (!ARRAY_RESERVE(world->link_views, 5 * count + 1)) {
        return joy_fail_out_of_memory(&world->stateful.error);
    }
    int32_t *ends = (int32_t *)world->link_views.items;
    JoyVec2 *anchors = (JoyVec2 *)(ends + 2 * count);
    float *forces = (float *)(anchors + count);
    for (size_t slot = 0; !world->are_link_views_fresh && slot < count; slot++) {
        Link link = is_alive(world, JOY_THING_LINK, (uint32_t)slot)
                        ? world->links.items[slot]
                        : (Link){{NO_INDEX}, {NO_INDEX}};
        ends[2 * slot] = (int32_t)link.a.slot;
        ends[2 * slot + 1] = (int32_t)link.b.slot;
        anchors[slot] = link.anchor;
        forces[slot] = link.force;
    }
    world->are_link_views_fresh = true;
    *views = (JoyLinkViews){ends, anchors, forces, world->links.count};
    return JOY_OK;
}

JoyStatus joy_particles_walls(JoyParticleWorld *world, const JoyParticleWall **walls,
                              uint32_t *count) {
    if (!ARRAY_RESERVE(world->wall_views, world->walls.count)) {
        return joy_fail_out_of_memory(&world->stateful.error);
    }
    world->wall_views.count = 0;
    for (uint32_t slot = 0; slot < world->walls.count; slot++) {
        if (is_alive(world, JOY_THING_WALL, slot)) {
            ARRAY_PUSH(world->wall_views) = world->walls.items[slot].now;
        }
    }
    *walls = world->wall_views.items;
    *count = world->wall_views.count;
    return JOY_OK;
}

uint32_t joy_particles_break_count(const JoyParticleWorld *world) { return world->breaks.count; }

JoyLinkBreak joy_particles_break_at(const JoyParticleWorld *world, uint32_t index) {
    if (index >= world->breaks.count) {
        return (JoyLinkBreak){0};
    }
    const Break *event = &world->breaks.items[index];
    return (JoyLinkBreak){joy_thing_handle(world, JOY_THING_LINK, event->link),
                          joy_thing_handle(world, JOY_THING_PARTICLE, event->a),
                          joy_thing_handle(world, JOY_THING_PARTICLE, event->b), event->tick,
                          event->force};
}
