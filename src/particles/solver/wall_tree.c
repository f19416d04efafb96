#include "particles/solver/wall_tree.h"

#include "core/sort.h"

bool joy_refresh_wall_tree(JoyParticleWorld *world) {
    Tree *tree = &world->wall_tree;
    uint32_t count =
        tree->leaves.count > world->walls.count ? tree->leaves.count : world->walls.count;
    if (world->is_wall_tree_fresh || count == 0) {
        return true;
    }
    if (!joy_tree_reserve(tree, count, count) || !ARRAY_RESERVE(world->near_walls, count + 1)) {
        return false;
    }
    for (uint32_t slot = 0; slot < count; slot++) {
        if (is_alive(world, JOY_THING_WALL, slot)) {
            const Wall *wall = &world->walls.items[slot];
            joy_tree_place(
                tree, slot,
                aabb_union(box_around(wall->now.from, wall->now.to, wall->now.radius),
                           box_around(wall->next_from, wall->next_to, wall->now.radius)));
        } else if (tree_contains(tree, slot)) {
            joy_tree_remove(tree, slot);
        }
    }
    joy_tree_settle(tree);
    world->is_wall_tree_fresh = true;
    return true;
}

uint32_t joy_find_near_walls(JoyParticleWorld *world, Aabb box) {
    uint32_t count = joy_tree_overlaps(&world->wall_tree, box, world->near_walls.items);
    if (count > 1) {
        joy_sort_indices(world->near_walls.items, count);
    }
    return count;
}

void joy_finish_walls(JoyParticleWorld *world) {
    world->settings.bounds = world->settings.next_bounds;
    for (uint32_t slot = 0; slot < world->walls.count; slot++) {
        Wall *wall = &world->walls.items[slot];
        world->is_wall_tree_fresh = world->is_wall_tree_fresh && !is_moving(wall);
        wall->now.from = wall->next_from;
        wall->now.to = wall->next_to;
    }
}
