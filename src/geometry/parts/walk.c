#include "geometry/parts/walk.h"

#include "geometry/parts/compound.h"

// A probe grows by this share of the coordinates involved: a few roundings.
static const float PROBE_SLACK = 1e-6f;

// Trees

JOY_INLINE Wide3 load_sides(const TreeNode *node, int first) {
    return (Wide3){wide_load(node->bounds[first]), wide_load(node->bounds[first + 1]),
                   wide_load(node->bounds[first + 2])};
}

JOY_INLINE Wide greatest_component(Wide3 a) { return wide_max(wide_max(a.x, a.y), a.z); }

JOY_INLINE Wide3 wide3_greater_of(Wide3 a, Wide3 b) {
    return (Wide3){wide_max(a.x, b.x), wide_max(a.y, b.y), wide_max(a.z, b.z)};
}

// A bit for each child that the probe meets, and how soon it does.
JOY_INLINE uint32_t meet_children(const PartWalk *walk, const TreeNode *node, float limit,
                                  Wide *entries) {
    Wide3 scale = wide3_splat(walk->shape->scale);
    Wide3 centre = wide3_splat(walk->probe.centre);
    Wide3 half = wide3_splat(walk->probe.half_extents);
    Wide3 zero = wide3_splat(VEC3_ZERO);
    // How far the probe must go to reach the low sides, and to leave the high ones.
    Wide3 low = wide3_sub(wide3_sub(wide3_mul(load_sides(node, 0), scale), centre), half);
    Wide3 high = wide3_add(wide3_sub(wide3_mul(load_sides(node, 3), scale), centre), half);
    Wide exit = wide_splat(limit);
    if (walk->probe.kind == PROBE_SWEEP) {
        low = wide3_mul(low, wide3_splat(walk->inverse_direction));
        high = wide3_mul(high, wide3_splat(walk->inverse_direction));
        Wide3 near = {wide_min(low.x, high.x), wide_min(low.y, high.y), wide_min(low.z, high.z)};
        Wide3 far = wide3_greater_of(low, high);
        *entries = wide_max(greatest_component(near), wide_zero());
        exit = wide_min(wide_min(far.x, far.y), wide_min(far.z, exit));
    } else {
        Wide3 gap = wide3_greater_of(wide3_greater_of(low, wide3_sub(zero, high)), zero);
        *entries = walk->probe.kind == PROBE_POINT ? wide3_length(gap) : greatest_component(gap);
    }
    return mask_bits(wide_less_equal(*entries, exit)) & ((1U << node->count) - 1);
}

static bool next_in_tree(PartWalk *walk, float limit, uint32_t *part) {
    TreeRayStop *stack = walk->stack;
    while (walk->top > 0) {
        TreeRayStop stop = stack[--walk->top];
        if (stop.entry > limit) {
            continue;
        }
        if (stop.child & TREE_LEAF) {
            *part = stop.child & ~TREE_LEAF;
            return true;
        }
        const TreeNode *node = &assembly_of(walk->shape)->nodes[stop.child];
        Wide wide_entries;
        uint32_t hits = meet_children(walk, node, limit, &wide_entries);
        float entries[4];
        wide_store(entries, wide_entries);
        for (uint32_t bottom = walk->top; hits; hits &= hits - 1) {
            int lane = __builtin_ctz(hits);
            uint32_t at = walk->top++;
            for (; at > bottom && stack[at - 1].entry < entries[lane]; at--) {
                stack[at] = stack[at - 1];
            }
            stack[at] = (TreeRayStop){node->children[lane], entries[lane]};
        }
    }
    return false;
}

// Grids: row by row and cell by cell, both in the direction of the sweep

// A stretch of a sweep. It is empty if enter > leave.
typedef struct Stretch {
    float enter, leave;
} Stretch;

// Keeps the part in which the probe overlaps `low` to `high` on an axis, measured from its centre.
JOY_INLINE Stretch clip_stretch(Stretch stretch, float low, float high, float half, float inverse) {
    float first = (low - half) * inverse;
    float second = (high + half) * inverse;
    return (Stretch){float_max(stretch.enter, float_min(first, second)),
                     float_min(stretch.leave, float_max(first, second))};
}

JOY_INLINE Stretch clip_to_box(const PartWalk *walk, Stretch stretch, Aabb box) {
    JoyVec3 low = vec3_sub(box.min, walk->probe.centre);
    JoyVec3 high = vec3_sub(box.max, walk->probe.centre);
    JoyVec3 half = walk->probe.half_extents;
    stretch = clip_stretch(stretch, low.x, high.x, half.x, walk->inverse_direction.x);
    stretch = clip_stretch(stretch, low.y, high.y, half.y, walk->inverse_direction.y);
    return clip_stretch(stretch, low.z, high.z, half.z, walk->inverse_direction.z);
}

// The cells along one axis that the probe covers during the stretch.
JOY_INLINE CellRun cells_covered(Stretch stretch, float centre, float half, float direction,
                                 float step, int32_t lines) {
    float middle = 0.5f * (float)(lines - 1);
    float lead = direction < 0.0f ? -half : half;
    int32_t first = grid_cell((centre + direction * stretch.enter - lead) / step + middle, lines);
    int32_t last = grid_cell((centre + direction * stretch.leave + lead) / step + middle, lines);
    int32_t way = last < first ? -1 : 1;
    return (CellRun){first, last + way, way};
}

// How far from a point the surface can be at most, by a grid point of the nearest cell.
static float distance_to_grid(const Grid *grid, JoyVec3 point) {
    int32_t column = grid_cell(point.x / grid->step.x + grid->middle_column, grid->columns);
    int32_t row = grid_cell(point.z / grid->step.z + grid->middle_row, grid->rows);
    return vec3_length(vec3_sub(grid_point(grid, column, row), point));
}

static void begin_grid(PartWalk *walk, float limit) {
    const Probe *probe = &walk->probe;
    const Grid *grid = &walk->grid;
    walk->grid = grid_of(walk->shape);
    walk->rows = walk->columns = (CellRun){0};
    walk->halves = 0;
    Stretch stretch = {0.0f, 0.0f};
    float half = probe->half_extents.z;
    if (probe->kind == PROBE_SWEEP) {
        stretch = clip_to_box(walk, (Stretch){0.0f, limit}, assembly_bounds(walk->shape));
    } else if (probe->kind == PROBE_POINT) {
        stretch.leave = float_min(limit, distance_to_grid(grid, probe->centre) + half);
        half += stretch.leave;
    } else if (!aabb_overlaps(aabb_around(probe->centre, probe->half_extents),
                              assembly_bounds(walk->shape))) {
        return;
    }
    walk->enter = stretch.enter;
    walk->leave = stretch.leave;
    if (stretch.enter <= stretch.leave) {
        walk->rows = cells_covered(stretch, probe->centre.z, half, probe->direction.z, grid->step.z,
                                   grid->rows);
    }
}

static void begin_row(PartWalk *walk, float limit) {
    const Probe *probe = &walk->probe;
    const Grid *grid = &walk->grid;
    walk->row = walk->rows.at;
    walk->rows.at += walk->rows.step;
    Stretch stretch = {walk->enter, float_min(walk->leave, limit)};
    float half = probe->half_extents.x + (probe->kind == PROBE_POINT ? stretch.leave : 0.0f);
    if (probe->kind == PROBE_SWEEP) {
        float low = ((float)walk->row - grid->middle_row) * grid->step.z - probe->centre.z;
        stretch = clip_stretch(stretch, low, low + grid->step.z, probe->half_extents.z,
                               walk->inverse_direction.z);
        if (stretch.enter > limit && (float)walk->rows.step * probe->direction.z > 0.0f) {
            walk->rows.at = walk->rows.end;
        }
    }
    if (stretch.enter <= stretch.leave) {
        walk->columns = cells_covered(stretch, probe->centre.x, half, probe->direction.x,
                                      grid->step.x, grid->columns);
    }
}

// A bit for each triangle of the current cell that the probe may meet.
JOY_INLINE uint32_t meet_cell(PartWalk *walk, float limit) {
    const Probe *probe = &walk->probe;
    const Grid *grid = &walk->grid;
    JoyVec3 near = grid_point(grid, walk->column, walk->row);
    JoyVec3 far = grid_point(grid, walk->column + 1, walk->row + 1);
    float first = grid_point(grid, walk->column + 1, walk->row).y;
    float second = grid_point(grid, walk->column, walk->row + 1).y;
    float low = float_min(near.y, far.y);
    float high = float_max(near.y, far.y);
    if (probe->kind == PROBE_BOX) {
        float bottom = probe->centre.y - probe->half_extents.y;
        float top = probe->centre.y + probe->half_extents.y;
        return (uint32_t)((float_max(high, first) >= bottom) && (float_min(low, first) <= top)) |
               (uint32_t)((float_max(high, second) >= bottom) && (float_min(low, second) <= top))
                   << 1;
    }
    Aabb box = {{near.x, float_min(low, float_min(first, second)), near.z},
                {far.x, float_max(high, float_max(first, second)), far.z}};
    if (probe->kind == PROBE_POINT) {
        JoyVec3 nearest = vec3_max(box.min, vec3_min(probe->centre, box.max));
        float distance = vec3_length(vec3_sub(nearest, probe->centre));
        return distance <= limit + probe->half_extents.x ? 3 : 0;
    }
    float ahead = (walk->columns.step > 0 ? near.x - probe->centre.x : probe->centre.x - far.x);
    if (ahead - probe->half_extents.x > limit * fabsf(probe->direction.x)) {
        walk->columns.at = walk->columns.end;
    }
    Stretch stretch = clip_to_box(walk, (Stretch){0.0f, limit}, box);
    return stretch.enter <= stretch.leave ? 3 : 0;
}

static bool next_in_grid(PartWalk *walk, float limit, Triangle *triangle) {
    while (walk->halves == 0) {
        if (walk->columns.at != walk->columns.end) {
            walk->column = walk->columns.at;
            walk->columns.at += walk->columns.step;
            walk->halves = meet_cell(walk, limit);
        } else if (walk->rows.at != walk->rows.end) {
            begin_row(walk, limit);
        } else {
            return false;
        }
    }
    *triangle = grid_triangle(&walk->grid, walk->column, walk->row, walk->halves == 2);
    walk->halves &= walk->halves - 1;
    return true;
}

// Any shape

void joy_walk_begin(PartWalk *walk, const Shape *shape, Probe probe, float limit) {
    walk->shape = shape;
    walk->top = 1;
    walk->stack[0] = (TreeRayStop){0, 0.0f};
    if (!shape_has_parts(shape)) {
        return;
    }
    Aabb bounds = assembly_bounds(shape);
    float size = largest_component(vec3_max(vec3_abs(bounds.min), vec3_abs(bounds.max))) +
                 largest_component(probe.centre) + largest_component(probe.half_extents);
    walk->probe = probe;
    walk->probe.half_extents = vec3_add(probe.half_extents, vec3_splat(PROBE_SLACK * size));
    if (probe.kind == PROBE_SWEEP) {
        walk->inverse_direction =
            (JoyVec3){finite_inverse(probe.direction.x), finite_inverse(probe.direction.y),
                      finite_inverse(probe.direction.z)};
    }
    if (shape->type == SHAPE_HEIGHTFIELD) {
        begin_grid(walk, limit);
    }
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
    if (!next_in_tree(walk, limit, &piece->triangle.part)) {
        return false;
    }
    if (shape->type == SHAPE_COMPOUND) {
        take_compound_part(shape, piece);
        return true;
    }
    for (uint32_t k = 0; k < 3; k++) {
        piece->triangle.corners[k] =
            mesh_corner((const Mesh *)shape->asset, shape->scale, 3 * piece->triangle.part + k);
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
