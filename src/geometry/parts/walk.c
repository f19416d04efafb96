// Meshes and compounds have trees of boxes. A heightfield's tree is implied by its grid: a node at
// level L is a square of 2^(L + 1) cells a side, whose children are its quarters.
#include "geometry/parts/walk.h"

#include "geometry/parts/compound.h"
#include "geometry/tree_node.h"

// A grid's node is named by its level, and the row and column of its first cell. A leaf is a cell.
enum { LEVEL_SHIFT = 27 };

// Up to four children of a node.
typedef struct Brood {
    Wide3 low, high; // with the shape's scale
    uint32_t children[4];
    uint32_t lanes;
} Brood;

JOY_INLINE uint32_t name_cell(const Heightfield *field, int32_t column, int32_t row) {
    return (uint32_t)row << field->column_bits | (uint32_t)column;
}

JOY_INLINE int32_t column_named(const Heightfield *field, uint32_t name) {
    return (int32_t)(name & ((1U << field->column_bits) - 1));
}

JOY_INLINE int32_t row_named(const Heightfield *field, uint32_t name) {
    return (int32_t)((name & ((1U << LEVEL_SHIFT) - 1)) >> field->column_bits);
}

JOY_INLINE Brood open_grid_node(const PartWalk *walk, uint32_t name) {
    const Heightfield *field = (const Heightfield *)walk->shape->asset;
    const Grid *grid = &walk->grid;
    uint32_t level = name >> LEVEL_SHIFT;
    int32_t column = column_named(field, name);
    int32_t row = row_named(field, name);
    int32_t span = 1 << level;
    uint32_t first = level > 0 ? name - (1U << LEVEL_SHIFT) : name | TREE_LEAF;
    Brood brood = {
        .children = {first, first + name_cell(field, span, 0), first + name_cell(field, 0, span),
                     first + name_cell(field, span, span)},
        .lanes = block_lanes(column + span < grid->columns - 1, row + span < grid->rows - 1)};
    quarter_sides(column, span, grid->middle_column, grid->step.x, false, &brood.low.x,
                  &brood.high.x);
    quarter_sides(row, span, grid->middle_row, grid->step.z, true, &brood.low.z, &brood.high.z);
    if (level == 0) {
        block_range(grid_block(grid, column, row), &brood.low.y, &brood.high.y);
    } else {
        const HeightRanges *ranges = heightfield_ranges(field, level, column, row);
        brood.low.y = wide_mul(wide_load(ranges->low), wide_splat(grid->step.y));
        brood.high.y = wide_mul(wide_load(ranges->high), wide_splat(grid->step.y));
    }
    return brood;
}

JOY_INLINE Brood open_tree_node(const PartWalk *walk, uint32_t index) {
    const TreeNode *node = &assembly_of(walk->shape)->nodes[index];
    Wide3 scale = wide3_splat(walk->shape->scale);
    Brood brood = {.low = wide3_mul(node_corners(node, 0), scale),
                   .high = wide3_mul(node_corners(node, 3), scale),
                   .lanes = (1U << node->count) - 1};
    memcpy(brood.children, node->children, sizeof brood.children);
    return brood;
}

JOY_INLINE Wide greatest_component(Wide3 a) { return wide_max(wide_max(a.x, a.y), a.z); }

JOY_INLINE Wide3 wide3_greater_of(Wide3 a, Wide3 b) {
    return (Wide3){wide_max(a.x, b.x), wide_max(a.y, b.y), wide_max(a.z, b.z)};
}

// A bit for each child that the probe meets, and how soon it does.
JOY_INLINE uint32_t meet_children(const PartWalk *walk, const Brood *brood, float limit,
                                  Wide *entries) {
    // How far the probe must go to reach the low sides, and to leave the high ones.
    Wide3 low = wide3_sub(brood->low, walk->high);
    Wide3 high = wide3_sub(brood->high, walk->low);
    Wide exit = wide_splat(limit);
    if (walk->kind == PROBE_SWEEP) {
        low = wide3_mul(low, walk->inverse_direction);
        high = wide3_mul(high, walk->inverse_direction);
        Wide3 near = {wide_min(low.x, high.x), wide_min(low.y, high.y), wide_min(low.z, high.z)};
        Wide3 far = wide3_greater_of(low, high);
        *entries = wide_max(greatest_component(near), wide_zero());
        exit = wide_min(wide_min(far.x, far.y), wide_min(far.z, exit));
    } else {
        Wide3 zero = wide3_splat(VEC3_ZERO);
        Wide3 gap = wide3_greater_of(wide3_greater_of(low, wide3_sub(zero, high)), zero);
        *entries = walk->kind == PROBE_POINT ? wide3_length(gap) : greatest_component(gap);
    }
    return mask_bits(wide_less_equal(*entries, exit)) & brood->lanes;
}

// Nearer children come first.
static bool next_leaf(PartWalk *walk, float limit, uint32_t *leaf) {
    TreeRayStop *stack = walk->stack;
    bool is_grid = walk->shape->type == SHAPE_HEIGHTFIELD;
    for (uint32_t top = walk->top; top > 0;) {
        TreeRayStop stop = stack[--top];
        if (stop.entry > limit) {
            continue;
        }
        if (stop.child & TREE_LEAF) {
            *leaf = stop.child & ~TREE_LEAF;
            walk->top = top;
            return true;
        }
        Brood brood = is_grid ? open_grid_node(walk, stop.child) : open_tree_node(walk, stop.child);
        Wide wide_entries;
        uint32_t hits = meet_children(walk, &brood, limit, &wide_entries);
        float entries[4];
        wide_store(entries, wide_entries);
        for (uint32_t bottom = top; hits; hits &= hits - 1) {
            int lane = __builtin_ctz(hits);
            uint32_t at = top++;
            for (; at > bottom && stack[at - 1].entry < entries[lane]; at--) {
                stack[at] = stack[at - 1];
            }
            stack[at] = (TreeRayStop){brood.children[lane], entries[lane]};
        }
    }
    walk->top = 0;
    return false;
}

// The smallest node that holds every cell under the box, so that a short ray skips the descent.
static uint32_t name_node_under(const PartWalk *walk, Aabb box) {
    CellRange cells = grid_cells_under(&walk->grid, box);
    int32_t differing =
        (cells.first_column ^ cells.last_column) | (cells.first_row ^ cells.last_row) | 1;
    int level = 31 - __builtin_clz((uint32_t)differing);
    int32_t kept = -(2 << level);
    return (uint32_t)level << LEVEL_SHIFT |
           name_cell((const Heightfield *)walk->shape->asset, cells.first_column & kept,
                     cells.first_row & kept);
}

void joy_walk_begin(PartWalk *walk, const Shape *shape, const Probe *probe, float limit) {
    walk->shape = shape;
    walk->top = 1;
    walk->stack[0] = (TreeRayStop){0, 0.0f};
    if (!shape_has_parts(shape)) {
        return;
    }
    float slack = walk_slack(assembly_bounds(shape), probe->centre, probe->half_extents);
    Aabb box = aabb_grow(aabb_around(probe->centre, probe->half_extents), slack);
    walk->kind = probe->kind;
    walk->low = wide3_splat(box.min);
    walk->high = wide3_splat(box.max);
    JoyVec3 direction = probe->direction;
    if (probe->kind == PROBE_SWEEP) {
        walk->inverse_direction = wide3_splat((JoyVec3){
            finite_inverse(direction.x), finite_inverse(direction.y), finite_inverse(direction.z)});
    }
    if (shape->type == SHAPE_HEIGHTFIELD) {
        limit = float_min(limit, FLT_MAX);
        JoyVec3 path = vec3_scale(direction, limit);
        box = probe->kind == PROBE_POINT
                  ? aabb_grow(box, limit)
                  : aabb_union(box, (Aabb){vec3_add(box.min, path), vec3_add(box.max, path)});
        walk->grid = grid_of(shape);
        walk->stack[0].child = name_node_under(walk, box);
        walk->open_cell = NO_INDEX;
    }
}

static bool next_in_grid(PartWalk *walk, float limit, Triangle *triangle) {
    uint32_t cell = walk->open_cell;
    bool is_second = cell != NO_INDEX;
    if (!is_second && !next_leaf(walk, limit, &cell)) {
        return false;
    }
    const Heightfield *field = (const Heightfield *)walk->shape->asset;
    *triangle =
        grid_triangle(&walk->grid, column_named(field, cell), row_named(field, cell), is_second);
    walk->open_cell = is_second ? NO_INDEX : cell;
    return true;
}

static void take_compound_part(const Shape *shape, Piece *piece) {
    const CompoundPart *part = &compound_of(shape)->parts[piece->triangle.part];
    float scale = shape->scale.x;
    piece->shape = (Shape){part->shape.type, vec3_scale(part->shape.half_extents, scale),
                           part->shape.radius * scale, vec3_scale(part->shape.scale, scale),
                           part->shape.asset};
    piece->pose = (JoyPose){vec3_scale(part->pose.position, scale), part->pose.quaternion};
}

bool joy_walk_next(PartWalk *walk, float limit, Piece *piece) {
    const Shape *shape = walk->shape;
    piece->is_triangle = shape->type > SHAPE_COMPOUND;
    if (shape->type == SHAPE_HEIGHTFIELD) {
        return next_in_grid(walk, limit, &piece->triangle);
    }
    if (!shape_has_parts(shape)) {
        piece->triangle.part = 0;
        piece->shape = *shape;
        piece->pose = (JoyPose){VEC3_ZERO, QUAT_IDENTITY};
        bool is_first = walk->top > 0;
        walk->top = 0;
        return is_first;
    }
    if (!next_leaf(walk, limit, &piece->triangle.part)) {
        return false;
    }
    if (shape->type == SHAPE_COMPOUND) {
        take_compound_part(shape, piece);
    } else {
        piece->triangle = mesh_triangle(shape, piece->triangle.part);
    }
    return true;
}

Probe joy_probe_for(const Collider *a, const Collider *b, float reach) {
    if (a->shape.type == JOY_SHAPE_PLANE || !shape_has_parts(&b->shape)) {
        return PROBE_EVERYTHING;
    }
    JoyPose pose = pose_within(b->pose, a->pose);
    if (!shape_has_parts(&a->shape)) {
        return probe_of_box(aabb_grow(joy_convex_bounds(&a->shape, pose), reach), VEC3_ZERO);
    }
    Aabb bounds = assembly_bounds(&a->shape);
    if (a->shape.type == SHAPE_HEIGHTFIELD) {
        // It still pushes what has sunk below it.
        Aabb other = assembly_bounds(&b->shape);
        bounds.min.y -= 2.0f * vec3_length(vec3_sub(other.max, other.min));
    }
    Probe own = probe_of_box(bounds, VEC3_ZERO);
    Shape box = {.type = JOY_SHAPE_BOX, .half_extents = own.half_extents};
    pose.position = pose_point(pose, own.centre);
    return probe_of_box(aabb_grow(shape_bounds(&box, pose), reach), VEC3_ZERO);
}
