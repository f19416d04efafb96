// Works on the set of all differences between a point of A and a point of B, which is convex, and
// holds the origin if they overlap. A simplex walks through it toward the origin (GJK). If it gets
// there, it swells until its nearest face is on the surface (EPA).
//
// Corners are found in floats, four at a time. The rest is in doubles, where their differences are
// exact: a normal is then as good at a distance of 0 as at any other, and on a floor of any size.
#include "geometry/convex/separation.h"

// Flat shapes need about a tenth of these. A vertex of the polytope is a bit in a 64-bit word.
enum { MAX_WALK_STEPS = 48, MAX_VERTICES = 64, MAX_FACES = 2 * MAX_VERTICES - 4 };

// Only a deep overlap near a cylinder's axis, where many normals are about as good, needs several.
enum { MAX_SETTLING_ROUNDS = 8 };

// Cores this share of their sizes apart are so whichever of several level corners rounding picks.
#define CLEARANCE_SHARE 2e-7

// A vertex within this share of the tolerance from a face is level with it. Any more than the
// rounding of doubles would let the polytope fold.
#define LEVEL_SHARE 1e-6

// A weight this far below 0 puts a point outside its triangle.
#define WEIGHT_SLACK 1e-6

typedef struct Vertex {
    Precise at;
    JoyVec3 on_b;
} Vertex;

typedef struct Search {
    const Core *a, *b;
    Precise offset;
    double tolerance;
    Precise normal; // the best so far
    double gap;
    int count;
    Vertex vertices[MAX_VERTICES]; // a simplex of three runs anticlockwise as the origin sees it
} Search;

// Finds the farthest difference along a unit vector, and gives the gap that way.
static double probe(Search *search, const Precise *direction, Vertex *vertex) {
    const Core *a = search->a;
    const Core *b = search->b;
    Wide3 way = wide3_splat(vec3_of_precise(*direction));
    Precise on_a = a->type == JOY_SHAPE_CYLINDER
                       ? joy_cylinder_support(a, direction)
                       : precise_of(farthest_point(a->corners, a->group_count, way));
    Precise on_b;
    if (b->type == JOY_SHAPE_CYLINDER) {
        on_b = precise_scale(joy_cylinder_support(b, direction), -1.0);
        vertex->on_b = vec3_of_precise(on_b);
    } else {
        Wide3 back = {wide_negate(way.x), wide_negate(way.y), wide_negate(way.z)};
        JoyVec3 corner = farthest_point(b->corners, b->group_count, back);
        vertex->on_b = corner;
        on_b = precise_of(corner);
    }
    vertex->at = precise_sub(precise_sub(on_a, on_b), search->offset);
    double gap = -precise_dot(vertex->at, *direction);
    if (gap > search->gap) {
        search->gap = gap;
        search->normal = *direction;
    }
    return gap;
}

// Sets B's point for the place in the vertices' span that is nearest to the origin. False if that
// is outside them.
static bool find_point(const Vertex *a, const Vertex *b, const Vertex *c, int count,
                       JoyVec3 *point) {
    *point = a->on_b;
    if (count == 1) {
        return true;
    }
    Precise first = precise_sub(b->at, a->at);
    if (count == 2) {
        double weight = -precise_dot(a->at, first) / (precise_dot(first, first) + DBL_MIN);
        *point = vec3_add_scaled(a->on_b, vec3_sub(b->on_b, a->on_b), (float)weight);
        return true;
    }
    Precise second = precise_sub(c->at, a->at);
    Precise normal = precise_cross(first, second);
    Precise swept = precise_cross(a->at, normal);
    double inverse = 1.0 / (precise_dot(normal, normal) + DBL_MIN);
    double weight_b = precise_dot(second, swept) * inverse;
    double weight_c = -precise_dot(first, swept) * inverse;
    if (!(weight_b >= -WEIGHT_SLACK && weight_c >= -WEIGHT_SLACK &&
          weight_b + weight_c <= 1.0 + WEIGHT_SLACK)) {
        return false;
    }
    *point = vec3_add_scaled(vec3_add_scaled(a->on_b, vec3_sub(b->on_b, a->on_b), (float)weight_b),
                             vec3_sub(c->on_b, a->on_b), (float)weight_c);
    return true;
}

// Adds a vertex that is nearer to the origin, and keeps only the part of the simplex that is
// nearest. That part has the new vertex, so the simplex can be taken for a cone with its tip there.
// Gives the way to the origin, or leaves four vertices around it.
JOY_INLINE Precise advance(Search *search, const Vertex *tip) {
    Vertex *vertices = search->vertices;
    int count = search->count;
    Precise edges[3];
    Precise moments[3]; // edge x (the way to the origin)
    for (int i = 0; i < count; i++) {
        edges[i] = precise_sub(vertices[i].at, tip->at);
        moments[i] = precise_cross(tip->at, edges[i]);
    }

    bool is_inside = count == 3;
    for (int i = 0; i < (count == 3 ? 3 : count - 1); i++) {
        int j = next_axis(i);
        double height = -precise_dot(moments[i], edges[j]);
        if (count == 3 && height <= 0.0) {
            continue;
        }
        is_inside = false;
        Precise normal = precise_cross(edges[i], edges[j]);
        if (precise_dot(moments[i], normal) > 0.0 && precise_dot(moments[j], normal) < 0.0) {
            vertices[3 - i - j] = *tip;
            search->count = 3;
            if (height >= 0.0) {
                return normal;
            }
            vertices[2] = vertices[0];
            vertices[0] = *tip;
            return precise_scale(normal, -1.0);
        }
    }
    if (is_inside) {
        vertices[search->count++] = *tip;
        return (Precise){0};
    }

    int nearest = -1;
    double least = DBL_MAX;
    for (int i = 0; i < count; i++) {
        double squared = precise_dot(moments[i], moments[i]) / precise_dot(edges[i], edges[i]);
        if (precise_dot(tip->at, edges[i]) < 0.0 && squared < least) {
            nearest = i;
            least = squared;
        }
    }
    if (nearest < 0) {
        vertices[0] = *tip;
        search->count = 1;
        return precise_scale(tip->at, -1.0);
    }
    vertices[0] = vertices[nearest];
    vertices[1] = *tip;
    search->count = 2;
    return precise_cross(moments[nearest], edges[nearest]);
}

// True if the simplex has come to hold the origin.
static bool walk(Search *search, Precise direction, double enough) {
    search->count = 0;
    double distance = DBL_MAX;
    for (int step = 0; step < MAX_WALK_STEPS; step++) {
        Vertex tip;
        double gap = probe(search, &direction, &tip);
        if (gap > enough || distance - gap <= search->tolerance) {
            search->normal = direction;
            search->gap = gap;
            return false;
        }
        direction = precise_unit_or(advance(search, &tip), (Precise){0});
        distance = -precise_dot(tip.at, direction);
        if (distance <= 0.25 * search->tolerance) {
            return true;
        }
    }
    return false;
}

// Gives a simplex that holds the origin four vertices. False if the origin is on the surface.
static bool fill_out(Search *search) {
    Vertex *vertices = search->vertices;
    for (int count = search->count; count < 4; count++) {
        Precise direction = search->normal;
        if (count > 1) {
            Precise edge = precise_sub(vertices[1].at, vertices[0].at);
            Precise other =
                fabs(edge.x) > fabs(edge.y) ? (Precise){0.0, 1.0, 0.0} : (Precise){1.0, 0.0, 0.0};
            other = count == 3 ? precise_sub(vertices[2].at, vertices[0].at) : other;
            direction = precise_unit_or(precise_cross(edge, other), direction);
        }
        if (probe(search, &direction, &vertices[count]) >= -search->tolerance) {
            return false;
        }
    }
    search->count = 4;
    return true;
}

typedef struct Face {
    Precise normal; // unit, outward
    double depth;
    uint8_t corners[3];
} Face;

typedef struct Polytope {
    int count;
    Face faces[MAX_FACES];
} Polytope;

// False if there is no room, or the face has no area.
static bool add_face(Polytope *polytope, const Vertex *vertices, int a, int b, int c) {
    Precise normal = precise_cross(precise_sub(vertices[b].at, vertices[a].at),
                                   precise_sub(vertices[c].at, vertices[a].at));
    double squared = precise_dot(normal, normal);
    if (polytope->count == MAX_FACES || !(squared > DBL_MIN)) {
        return false;
    }
    normal = precise_scale(normal, 1.0 / sqrt(squared));
    polytope->faces[polytope->count++] =
        (Face){normal, precise_dot(normal, vertices[a].at), {(uint8_t)a, (uint8_t)b, (uint8_t)c}};
    return true;
}

// Replaces the faces that the last vertex sees with a cone from their outline.
static bool swell(Polytope *polytope, const Search *search) {
    int tip = search->count - 1;
    uint64_t edges[MAX_VERTICES]; // by where they start, a bit for where they end
    memset(edges, 0, (size_t)tip * sizeof *edges);
    uint8_t removed[MAX_FACES][3];
    int removed_count = 0;
    Precise at = search->vertices[tip].at;
    double least_height = LEVEL_SHARE * search->tolerance;
    for (int i = polytope->count; i-- > 0;) {
        Face *face = &polytope->faces[i];
        if (precise_dot(face->normal, at) - face->depth > least_height) {
            const uint8_t *corners = memcpy(removed[removed_count++], face->corners, 3);
            edges[corners[0]] |= (uint64_t)1 << corners[1];
            edges[corners[1]] |= (uint64_t)1 << corners[2];
            edges[corners[2]] |= (uint64_t)1 << corners[0];
            *face = polytope->faces[--polytope->count];
        }
    }
    for (int i = 0; i < removed_count; i++) {
        for (int k = 0; k < 3; k++) {
            int from = removed[i][k];
            int to = removed[i][next_axis(k)];
            if (!(edges[to] >> from & 1) && !add_face(polytope, search->vertices, from, to, tip)) {
                return false;
            }
        }
    }
    return polytope->count > 0;
}

// Finds the least depth, from a tetrahedron whose last vertex sees the rest run anticlockwise.
// False if it has no point to go with the normal.
static bool expand(Search *search, JoyVec3 *point) {
    Vertex *vertices = search->vertices;
    Polytope polytope;
    polytope.count = 0;
    bool is_whole = add_face(&polytope, vertices, 0, 2, 1);
    for (int i = 0; i < 3; i++) {
        is_whole &= add_face(&polytope, vertices, i, next_axis(i), 3);
    }
    while (is_whole && search->count < MAX_VERTICES) {
        const Face *nearest = polytope.faces;
        double least = nearest->depth;
        for (int i = 1; i < polytope.count; i++) {
            double depth = polytope.faces[i].depth;
            nearest = depth < least ? &polytope.faces[i] : nearest;
            least = depth < least ? depth : least;
        }
        double gap = probe(search, &nearest->normal, &vertices[search->count++]);
        if (-gap - least <= search->tolerance) {
            search->normal = nearest->normal;
            search->gap = gap;
            const uint8_t *corners = nearest->corners;
            return find_point(&vertices[corners[0]], &vertices[corners[1]], &vertices[corners[2]],
                              3, point);
        }
        is_whole = swell(&polytope, search);
    }
    return false;
}

// A polytope can spend all its vertices on a round side, and not get to a cap that is nearer.
static void try_caps(Search *search, const Core *core) {
    for (int side = -1; side <= 1 && core->type == JOY_SHAPE_CYLINDER; side += 2) {
        Precise axis = precise_scale(precise_of(core->frame.y), side);
        probe(search, &axis, search->vertices);
    }
}

// Lifts B out along the normal. If the cores then touch, the simplex shows where; if not, the way
// between them is a better normal.
static void settle(Search *search) {
    Precise offset = search->offset;
    double clearance = CLEARANCE_SHARE * (search->a->size + search->b->size);
    for (int round = 0; round < MAX_SETTLING_ROUNDS; round++) {
        Precise normal = search->normal;
        double gap = search->gap;
        search->offset = precise_add_scaled(offset, normal, clearance - gap);
        search->gap = -DBL_MAX;
        if (walk(search, normal, DBL_MAX) || search->gap <= 2.0 * clearance) {
            search->normal = normal;
            search->gap = gap;
            return;
        }
        search->gap += (gap - clearance) * precise_dot(normal, search->normal);
    }
}

void joy_separate(const Core *a, const Core *b, Precise offset, double enough,
                  Separation *separation) {
    Search search;
    search.a = a;
    search.b = b;
    search.offset = offset;
    search.tolerance = separation_tolerance(a, b);
    search.normal = precise_unit_or(separation->normal, (Precise){0.0, 1.0, 0.0});
    search.gap = -DBL_MAX;
    bool has_depth = walk(&search, search.normal, enough) && fill_out(&search);
    bool has_point = has_depth && expand(&search, &separation->point_b);
    if (has_depth && !has_point) {
        try_caps(&search, a);
        try_caps(&search, b);
        settle(&search);
    }
    separation->normal = search.normal;
    separation->gap = search.gap;
    if (!has_point && search.gap <= enough) {
        const Vertex *vertices = search.vertices;
        find_point(&vertices[0], &vertices[1], &vertices[2], search.count, &separation->point_b);
    }
}
