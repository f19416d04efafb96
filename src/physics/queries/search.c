#include "physics/queries/search.h"

#include "geometry/tree_ray.h"

// A shape's box grows by this share of the coordinates involved: a few roundings.
static const float BOX_SLACK = 1e-6f;

JoyQueryOptions joy_query_defaults(void) { return options_or_defaults(NULL); }

JoyQueryShape joy_query_shape_defaults(void) {
    return (JoyQueryShape){.half_extents = vec3_splat(0.5f),
                           .radius = 0.5f,
                           .half_height = 0.5f,
                           .scale = vec3_splat(1.0f),
                           .quaternion = QUAT_IDENTITY};
}

bool joy_place_query_shape(Search *search, const JoyQueryShape *shape, Collider *collider) {
    JoyError *error = &search->world->error;
    if (!joy_check_shape_options(error, SHAPE_OPTIONS_OF(shape)) ||
        !joy_check_vector(error, "position", shape->position, MAX_COORDINATE) ||
        !joy_check_placement_turn(error, shape->rotation, shape->quaternion)) {
        return false;
    }
    *collider =
        (Collider){joy_shape_of_options(SHAPE_OPTIONS_OF(shape)),
                   {shape->position, joy_placement_turn(shape->rotation, shape->quaternion)},
                   {.category = UINT32_MAX, .mask = search->options.mask}};
    uint32_t type = collider->shape.type;
    if (type == JOY_SHAPE_PLANE || is_made_of_triangles(type)) {
        joy_fail(error, JOY_INVALID_ARGUMENT, "shape",
                 "must be convex, a compound or an SDF shape for a query, got a %s",
                 type == JOY_SHAPE_PLANE ? "plane"
                 : type == SHAPE_MESH    ? "mesh"
                                         : "heightfield");
        return false;
    }
    ShapeMeasures measures;
    joy_measure_shape(&collider->shape, &measures);
    Aabb core = measures.core_box;
    Shape box = {.half_extents = vec3_scale(vec3_sub(core.max, core.min), 0.5f),
                 .radius = measures.radius};
    JoyVec3 half = shape_bounds(&box, (JoyPose){VEC3_ZERO, collider->pose.quaternion}).max;
    search->ray.origin = pose_point(collider->pose, vec3_scale(vec3_add(core.min, core.max), 0.5f));
    float size = vec3_length(search->ray.origin) + vec3_length(half);
    search->half_extents = vec3_add(half, vec3_splat(BOX_SLACK * size));
    return true;
}

// How far the search must go to meet each child's box; infinity if it never does.
static Wide entries_of(const Search *search, const TreeNode *node) {
    float centre[3];
    float half[3];
    float direction[3];
    memcpy(centre, &search->ray.origin, sizeof centre);
    memcpy(half, &search->half_extents, sizeof half);
    memcpy(direction, &search->ray.direction, sizeof direction);
    Wide entry = wide_zero();
    Wide exit = wide_splat(INFINITY);
    for (int axis = 0; axis < 3; axis++) {
        Wide middle = wide_splat(centre[axis]);
        Wide reach = wide_splat(half[axis]);
        Wide low = wide_sub(wide_sub(wide_load(node->bounds[axis]), middle), reach);
        Wide high = wide_add(wide_sub(wide_load(node->bounds[axis + 3]), middle), reach);
        if (search->is_still) {
            Wide gap = wide_max(wide_max(low, wide_negate(high)), wide_zero());
            entry = wide_add_mul(entry, gap, gap);
        } else {
            Wide inverse = wide_splat(finite_inverse(direction[axis]));
            low = wide_mul(low, inverse);
            high = wide_mul(high, inverse);
            entry = wide_max(entry, wide_min(low, high));
            exit = wide_min(exit, wide_max(low, high));
        }
    }
    return search->is_still
               ? wide_sqrt(entry)
               : wide_select(wide_less_equal(entry, exit), entry, wide_splat(INFINITY));
}

static void visit_slot(Search *search, uint32_t slot, float entry) {
    const Body *body = &search->world->bodies.items[slot];
    if (is_sought(&search->options, body) && !is_ignored(search->world, &search->options, body)) {
        search->visit(search, body, entry);
    }
}

// Nearer boxes first. `motions` turns the moving tree's ids into slots.
static void search_tree(Search *search, Tree *tree, const Motion *motions) {
    joy_tree_settle(tree);
    TreeRayStop stack[TREE_STACK_SIZE];
    stack[0] = (TreeRayStop){0, 0.0f};
    for (uint32_t top = tree->counts.leaves > 0; top > 0;) {
        TreeRayStop stop = stack[--top];
        if (stop.entry > search->winner.rank) {
            continue;
        }
        if (stop.child & TREE_LEAF) {
            uint32_t id = stop.child & ~TREE_LEAF;
            visit_slot(search, motions ? motions[id].slot : id, stop.entry);
            continue;
        }
        const TreeNode *node = &tree->nodes.items[stop.child];
        float entries[4];
        wide_store(entries, entries_of(search, node));
        for (uint32_t lane = 0, bottom = top; lane < node->count; lane++) {
            if (entries[lane] <= search->winner.rank) {
                uint32_t at = top++;
                for (; at > bottom && stack[at - 1].entry < entries[lane]; at--) {
                    stack[at] = stack[at - 1];
                }
                stack[at] = (TreeRayStop){node->children[lane], entries[lane]};
            }
        }
    }
}

void joy_search_world(Search *search) {
    JoyWorld *world = search->world;
    for (uint32_t i = 0; i < world->planes.count; i++) {
        visit_slot(search, world->planes.items[i], 0.0f);
    }
    search_tree(search, &world->fixed_tree, NULL);
    search_tree(search, &world->moving_tree, world->motions.items);
}

JoyHit joy_report_hit(const JoyWorld *world, const Body *body, const PartHit *hit, double length) {
    if (!body) {
        return (JoyHit){.key = JOY_NO_KEY};
    }
    return (JoyHit){.body = handle_of(world, slot_of(world, body)),
                    .key = body->key,
                    .point = hit->point,
                    .normal = hit->normal,
                    .distance = hit->distance,
                    .fraction = fraction_of(hit->distance, length),
                    .part = hit->part};
}
