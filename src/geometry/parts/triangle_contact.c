// A triangle by itself pushes in any direction from its edges and corners. Within a surface, a
// direction is real only if no neighbour reaches farther along it. Everything here is worked out
// from the scaled positions, so it holds under any scale and winding.
#include "geometry/parts/triangle_contact.h"

#include "geometry/parts/meeting.h"

// Normals nearer than this cosine to the face's are the face's: 14 mm/s across it at 10 m/s.
static const float FACE_COSINE = 0.999999f;

// A normal belongs to an edge, and not to one of its ends, if it is square to it within this sine.
static const float EDGE_SINE = 5e-3f;

// A normal that misses a ridge's wedge by less than this cosine is moved into it, so that a flat
// side keeps all its points while it rocks there.
static const float NUDGE_COSINE = 0.995f;
enum { NUDGE_ROUNDS = 3 };

// Two directions are far apart below this cosine, about 45 degrees.
static const float SHARP_COSINE = 0.7f;

// Differences in separation below this are not worth a contact of their own, m.
static const float NEGLIGIBLE_DEPTH = 2e-4f;

// A face may push this many times as deep as the shortest way out of its triangle.
static const float MOST_DEEPENING = 8.0f;

// A shape pressed into a face by this share of its width still does not feel the far side of the
// walls under it.
static const float PRESSED_SHARE = 0.05f;

// The edge or corner that a normal comes from.
typedef struct Feature {
    uint32_t corner;
    bool is_edge;
    JoyVec3 edge; // from that corner
    Fan fan;      // for an edge, its wings
} Feature;

JOY_INLINE bool is_in_front(const Meeting *meeting, JoyVec3 normal, uint32_t corner) {
    return vec3_dot(normal, vec3_sub(meeting->visitor->middle, meeting->corners[corner])) >= 0.0f;
}

// False if the triangle has no normal to trust.
JOY_INLINE bool begin_meeting(Meeting *meeting, bool is_two_sided) {
    for (int k = 0; k < 3; k++) {
        meeting->corners[k] = vec3_sub(meeting->triangle->corners[k], meeting->visitor->position);
    }
    if (is_sliver(meeting->surface, meeting->triangle->part) ||
        !triangle_normal(meeting->triangle->corners, &meeting->face)) {
        return false;
    }
    meeting->winding = is_two_sided && !is_in_front(meeting, meeting->face, 0) ? -1.0f : 1.0f;
    meeting->face = vec3_scale(meeting->face, meeting->winding);
    return true;
}

// Whether a spoke leans along a unit vector by more than the sine.
JOY_INLINE bool leans(JoyVec3 spoke, JoyVec3 direction, float sine) {
    float rise = vec3_dot(spoke, direction);
    return rise > 0.0f && rise * rise > sine * sine * vec3_dot(spoke, spoke);
}

JOY_INLINE JoyVec3 side_of(const Meeting *meeting, uint32_t from, uint32_t to) {
    return vec3_sub(meeting->triangle->corners[to % 3], meeting->triangle->corners[from % 3]);
}

static void gather_fan(const Meeting *meeting, uint32_t corner, Fan *fan) {
    (is_mesh(meeting) ? joy_mesh_fan : joy_heightfield_fan)(meeting->surface,
                                                            meeting->triangle->part, corner, fan);
}

static void find_feature(const Meeting *meeting, JoyVec3 normal, Feature *feature) {
    uint32_t top = vec3_dot(normal, side_of(meeting, 0, 1)) > 0.0f;
    top = vec3_dot(normal, side_of(meeting, top, 2)) > 0.0f ? 2 : top;
    JoyVec3 first = side_of(meeting, top, top + 1);
    JoyVec3 second = side_of(meeting, top, top + 2);
    float first_drop = vec3_dot(normal, first);
    float second_drop = vec3_dot(normal, second);
    bool is_first = first_drop * first_drop * vec3_dot(second, second) <
                    second_drop * second_drop * vec3_dot(first, first);
    feature->is_edge = !leans(is_first ? first : second, vec3_negate(normal), EDGE_SINE);
    feature->corner = top;
    if (!feature->is_edge) {
        gather_fan(meeting, top, &feature->fan);
        return;
    }
    uint32_t other = (top + (is_first ? 1 : 2)) % 3;
    feature->edge = is_first ? first : second;
    gather_wings(meeting, top, other, &feature->fan);
}

// A spoke, less for an edge the part that runs along it.
JOY_INLINE JoyVec3 outward_spoke(const Feature *feature, uint32_t index) {
    JoyVec3 spoke = feature->fan.spokes[index];
    if (!feature->is_edge) {
        return spoke;
    }
    JoyVec3 edge = feature->edge;
    return vec3_add_scaled(spoke, edge, -vec3_dot(spoke, edge) / vec3_dot(edge, edge));
}

// Whether the surface ends at the feature: some side there has triangles in only one direction.
static bool is_on_border(const Feature *feature) {
    const Fan *fan = &feature->fan;
    if (feature->is_edge) {
        return fan->spoke_count == 0;
    }
    for (uint32_t i = 0; i < fan->spoke_count; i++) {
        bool is_shared = false;
        for (uint32_t j = 0; j < fan->spoke_count && !is_shared; j++) {
            is_shared = vec3_same(fan->spokes[j], fan->spokes[i]) &&
                        !vec3_same(fan->spokes[j ^ 1], fan->spokes[i ^ 1]);
        }
        if (!is_shared) {
            return true;
        }
    }
    return fan->is_cut_short;
}

// How a feature's neighbours lie. An obstacle is one that reaches farther along the normal.
enum {
    FALLS_AWAY = 1,
    FALLS_STEEPLY = 2,
    OBSTACLE = 4,
    OBSTACLE_FALLS_AWAY = 8,
    OBSTACLE_RISES = 16,
};

static uint32_t survey(const Meeting *meeting, const Feature *feature, JoyVec3 normal) {
    uint32_t found = 0;
    uint32_t stride = feature->is_edge ? 2 : 1;
    for (uint32_t i = stride - 1; i < feature->fan.spoke_count; i += stride) {
        JoyVec3 spoke = outward_spoke(feature, i);
        float length = vec3_length(spoke);
        float level = LEVEL_SINE * length;
        float rise = vec3_dot(spoke, meeting->face);
        found |=
            (rise < -level ? FALLS_AWAY : 0U) | (rise < -RIM_SINE * length ? FALLS_STEEPLY : 0U);
        if (vec3_dot(spoke, normal) > level) {
            found |= OBSTACLE | (rise < -level ? OBSTACLE_FALLS_AWAY : 0U) |
                     (rise > level ? OBSTACLE_RISES : 0U);
        }
    }
    return found;
}

// Turns the normal until nothing is an obstacle to it. False if that is more than a nudge.
static bool nudge(const Feature *feature, JoyVec3 *normal) {
    JoyVec3 turned = *normal;
    uint32_t stride = feature->is_edge ? 2 : 1;
    for (int round = 0; round < NUDGE_ROUNDS; round++) {
        JoyVec3 worst = VEC3_ZERO;
        for (uint32_t i = stride - 1; i < feature->fan.spoke_count; i += stride) {
            JoyVec3 spoke = outward_spoke(feature, i);
            if (vec3_dot(spoke, turned) > 0.0f) {
                spoke = vec3_unit_or(spoke, VEC3_ZERO);
                worst = vec3_dot(spoke, turned) > vec3_dot(worst, turned) ? spoke : worst;
            }
        }
        float lean = vec3_dot(worst, turned);
        if (lean <= LEVEL_SINE) {
            *normal = turned;
            return true;
        }
        turned = vec3_unit_or(vec3_add_scaled(turned, worst, -lean), VEC3_ZERO);
        if (vec3_dot(turned, *normal) < NUDGE_COSINE) {
            break;
        }
    }
    return false;
}

// The normal of a fan's triangle, on the side away from the meeting's, if that lies behind it.
static bool find_cover(const Meeting *meeting, uint32_t corner, const JoyVec3 sides[2],
                       JoyVec3 *normal) {
    if (!unit_cross(sides[0], sides[1], normal)) {
        return false;
    }
    JoyVec3 first = side_of(meeting, corner, corner + 1);
    JoyVec3 second = side_of(meeting, corner, corner + 2);
    JoyVec3 back = vec3_negate(*normal);
    bool has_front = leans(first, *normal, LEVEL_SINE) || leans(second, *normal, LEVEL_SINE);
    bool has_back = leans(first, back, LEVEL_SINE) || leans(second, back, LEVEL_SINE);
    *normal = has_front ? back : *normal;
    return has_front != has_back;
}

// A mesh has two sides, so a shape that rests a little way into a table top also meets the table's
// walls, from within or from without. Such a triangle is hidden by a neighbour that the visitor
// slides on, or by one that closes in this face and that the visitor is outside of, but for `share`
// of its width, if that is above 0. Only neighbours at more than the cosine's angle count.
static bool is_hidden(const Meeting *meeting, uint32_t corner, const Fan *fan, float share,
                      float cosine) {
    for (uint32_t i = 0; i < fan->spoke_count; i += 2) {
        JoyVec3 cover;
        if (!find_cover(meeting, corner, &fan->spokes[i], &cover) ||
            fabsf(vec3_dot(cover, meeting->face)) > cosine) {
            continue;
        }
        float height = joy_visitor_height(meeting->visitor, cover, meeting->corners[corner]);
        float middle =
            vec3_dot(cover, vec3_sub(meeting->visitor->middle, meeting->corners[corner]));
        bool closes_in = leans(fan->spokes[i], meeting->face, LEVEL_SINE) ||
                         leans(fan->spokes[i + 1], meeting->face, LEVEL_SINE);
        if ((fabsf(height) <= SLIDING_SLOP && middle > 0.0f) ||
            (closes_in && share > 0.0f && height >= -2.0f * share * (middle - height))) {
            return true;
        }
    }
    return false;
}

// The same for a contact with the face, which can be hidden only if it keeps to one edge.
static bool is_face_hidden(const Meeting *meeting, const Patch *patch) {
    Aabb box = meeting->visitor->box;
    float width = SLIDING_SLOP + PRESSED_SHARE * largest_component(vec3_sub(box.max, box.min));
    uint32_t corners = 0;
    for (uint32_t k = 0; k < 3; k++) {
        JoyVec3 across = vec3_cross(meeting->face, side_of(meeting, k, k + 1));
        float farthest = 0.0f;
        for (uint32_t i = 0; i < patch->count; i++) {
            JoyVec3 offset = vec3_sub(patch->points[i], meeting->corners[k]);
            farthest = float_max(farthest, fabsf(vec3_dot(across, offset)));
        }
        if (farthest * farthest <= width * width * vec3_dot(across, across)) {
            corners |= 1U << k | 1U << (k + 1) % 3;
        }
    }
    for (; corners; corners &= corners - 1) {
        Fan fan;
        uint32_t corner = (uint32_t)__builtin_ctz(corners);
        gather_fan(meeting, corner, &fan);
        if (is_hidden(meeting, corner, &fan, PRESSED_SHARE, SHARP_COSINE)) {
            return true;
        }
    }
    return false;
}

// Whether the visitor crosses the face above its deepest point, and does not just reach round and
// under it. `separation` is that of the triangle alone.
static bool crosses_face(const Meeting *meeting, const Patch *patch, float separation) {
    uint32_t deepest = deepest_point(patch);
    float depth = -patch->separations[deepest];
    float near = SLIDING_SLOP - float_min(separation, 0.0f);
    Ray down = {vec3_add_scaled(patch->points[deepest], meeting->face, depth),
                vec3_negate(meeting->face), near};
    RayHit hit;
    return depth <= near ||
           (depth <= MOST_DEEPENING * near &&
            joy_cast_ray(meeting->visitor->shape, &meeting->visitor->turn, &down, &hit));
}

// The contact with the face alone. Shapes that are apart stay at least as far apart as they are.
// False if it was given up for not crossing the face.
static bool touch_face(const Meeting *meeting, float separation, Patch *patch) {
    const Visitor *visitor = meeting->visitor;
    joy_collide_triangle_face(meeting->corners, meeting->face, visitor->shape, &visitor->turn,
                              meeting->reach->most, patch);
    if (patch->count > 0 && !crosses_face(meeting, patch, separation)) {
        patch->count = 0;
        return false;
    }
    for (uint32_t i = 0; separation > 0.0f && i < patch->count; i++) {
        patch->separations[i] = float_max(patch->separations[i], separation);
    }
    return true;
}

static Patch spare_for(const Meeting *meeting, const Patch *found) {
    uint32_t deepest = deepest_point(found);
    return (Patch){meeting->face, 1, {found->points[deepest]}, {found->separations[deepest]}};
}

// The corner that is farthest along a direction.
static JoyVec3 top_corner(const Meeting *meeting, JoyVec3 direction) {
    const JoyVec3 *corners = meeting->corners;
    JoyVec3 top = corners[vec3_dot(direction, corners[1]) > vec3_dot(direction, corners[0])];
    return vec3_dot(direction, corners[2]) > vec3_dot(direction, top) ? corners[2] : top;
}

// Gives an edge's points another normal, and as separations their heights over all of the triangle,
// or with `keeps_distance` the larger of those and their own.
static void turn_patch(const Meeting *meeting, const Patch *from, JoyVec3 normal,
                       bool keeps_distance, Patch *to) {
    const Shape *shape = meeting->visitor->shape;
    JoyVec3 axis = meeting->visitor->axes.y;
    JoyVec3 top = top_corner(meeting, normal);
    to->normal = normal;
    for (uint32_t i = 0; i < from->count; i++) {
        JoyVec3 point = from->points[i];
        if (shape->radius > 0.0f) {
            JoyVec3 core =
                vec3_scale(axis, clamp_within(vec3_dot(point, axis), shape->half_extents.y));
            point = vec3_add_scaled(core, normal, -shape->radius);
        }
        float height = vec3_dot(normal, vec3_sub(point, top));
        float separation = keeps_distance ? float_max(from->separations[i], height) : height;
        if (separation <= meeting->reach->most) {
            to->points[to->count] = point;
            to->separations[to->count++] = separation;
        }
    }
}

// A contact that looks ahead would brake a visitor which only passes by. If so, this finds a plane
// along its path that the triangle is behind.
static bool find_bypass(const Meeting *meeting, const Patch *patch, JoyVec3 *normal) {
    JoyVec3 drift = meeting->reach->drift;
    if (vec3_dot(patch->normal, drift) + float_max(least_separation(patch), 0.0f) >=
        -NEGLIGIBLE_DEPTH) {
        return false;
    }
    float best = -SLIDING_SLOP;
    for (uint32_t k = 0; k < 4; k++) {
        JoyVec3 line = k < 3 ? side_of(meeting, k, k + 1) : vec3_cross(drift, patch->normal);
        JoyVec3 across;
        if (unit_cross(line, drift, &across)) {
            across = is_in_front(meeting, across, k % 3) ? across : vec3_negate(across);
            float height =
                joy_visitor_height(meeting->visitor, across, top_corner(meeting, across));
            *normal = height > best ? across : *normal;
            best = float_max(best, height);
        }
    }
    return best > -SLIDING_SLOP;
}

// No neighbour stands in the way of the normal.
static void touch_real_edge(const Meeting *meeting, const Feature *feature, uint32_t around,
                            TriangleContact *contact) {
    Patch found = contact->firm;
    bool is_rim = is_mesh(meeting) && (around & FALLS_STEEPLY);
    JoyVec3 bypass = found.normal;
    if (meeting->height >= -SLIDING_SLOP &&
        ((is_rim && meeting->height <= SLIDING_SLOP) || is_on_border(feature))) {
        float separation = least_separation(&found);
        touch_face(meeting, separation, &contact->firm);
        if (least_separation(&contact->firm) >
            float_max(separation, meeting->height) + NEGLIGIBLE_DEPTH) {
            turn_patch(meeting, &found, meeting->face, true, &contact->loose);
        }
    } else if (is_mesh(meeting)
                   ? is_rim && is_hidden(meeting, feature->corner, &feature->fan, 0.0f, RIM_COSINE)
                   : found.normal.y < -LEVEL_SINE) {
        contact->firm.count = 0;
    } else if (find_bypass(meeting, &found, &bypass)) {
        contact->firm.count = 0;
        turn_patch(meeting, &found, bypass, true, &contact->loose);
    }
}

// The normal is not the surface's. It is mended, or replaced by the face's, or left to a neighbour.
static void touch_false_edge(const Meeting *meeting, const Feature *feature, uint32_t around,
                             TriangleContact *contact) {
    Patch found = contact->firm;
    float separation = least_separation(&found);
    bool is_behind = is_mesh(meeting)
                         ? is_hidden(meeting, feature->corner, &feature->fan, 0.5f, 1.0f)
                         : !is_in_front(meeting, meeting->face, 0);
    if ((is_behind || (around & FALLS_AWAY)) && found.count > 1 &&
        nudge(feature, &contact->firm.normal) &&
        (is_mesh(meeting) || contact->firm.normal.y >= 0.0f)) {
        return;
    }
    contact->firm.count = 0;
    bool presses_face = separation < 0.0f && vec3_dot(found.normal, meeting->face) > SHARP_COSINE;
    if (is_behind || ((around & OBSTACLE_FALLS_AWAY) && !presses_face)) {
        return;
    }
    if (!touch_face(meeting, separation, &contact->firm) && separation < 0.0f) {
        contact->spare = spare_for(meeting, &found);
    }
    // Across a valley the slope is felt before the visitor is over it.
    if (contact->firm.count == 0 && feature->is_edge && (around & OBSTACLE_RISES) &&
        meeting->height >= -SLIDING_SLOP) {
        turn_patch(meeting, &found, meeting->face, false, &contact->loose);
    }
}

static bool is_real(const Feature *feature, uint32_t around) {
    return !(around & OBSTACLE) && ((around & FALLS_AWAY) || is_on_border(feature));
}

void joy_touch_triangle(const Shape *surface, const Triangle *triangle, uint32_t near_sides,
                        const Visitor *visitor, const Reach *reach, TriangleContact *contact) {
    Patch *patch = &contact->firm;
    patch->count = contact->loose.count = contact->spare.count = 0;
    Meeting meeting = {surface, triangle, visitor, reach};
    if (!begin_meeting(&meeting, is_mesh(&meeting)) ||
        joy_touch_with_feet(&meeting, near_sides, patch)) {
        return;
    }
    meeting.height = joy_visitor_height(visitor, meeting.face, meeting.corners[0]);
    if (meeting.height > reach->most) {
        return;
    }
    joy_collide_triangle(meeting.corners, visitor->shape, &visitor->turn, reach->most, patch);
    if (patch->count == 0) {
        return;
    }
    float separation = least_separation(patch);
    if (separation < -SLIDING_SLOP) {
        contact->spare = spare_for(&meeting, patch);
    }
    float cosine = vec3_dot(patch->normal, meeting.face);
    if (fabsf(cosine) < FACE_COSINE) {
        Feature feature;
        find_feature(&meeting, patch->normal, &feature);
        uint32_t around = survey(&meeting, &feature, patch->normal);
        // Seen from behind the face, a ridge rises.
        around |= cosine < 0.0f && is_mesh(&meeting) && !(around & OBSTACLE)
                      ? FALLS_AWAY | FALLS_STEEPLY
                      : 0U;
        if (is_real(&feature, around)) {
            touch_real_edge(&meeting, &feature, around, contact);
        } else {
            touch_false_edge(&meeting, &feature, around, contact);
        }
    } else if (is_mesh(&meeting)) {
        meeting.face = cosine > 0.0f ? meeting.face : vec3_negate(meeting.face);
        patch->normal = meeting.face;
        patch->count = is_face_hidden(&meeting, patch) ? 0 : patch->count;
    } else if (cosine > 0.0f) {
        patch->normal = meeting.face;
    } else if (is_in_front(&meeting, meeting.face, 0)) {
        touch_face(&meeting, separation, patch);
    } else {
        patch->count = 0;
    }
}

bool joy_confirm_triangle_hit(const Shape *surface, const Triangle *triangle,
                              const Visitor *visitor, JoyVec3 direction, JoyVec3 *normal) {
    Meeting meeting = {surface, triangle, visitor};
    if (!begin_meeting(&meeting, true)) {
        return false;
    }
    meeting.height = joy_visitor_height(visitor, meeting.face, meeting.corners[0]);
    float cosine = vec3_dot(*normal, meeting.face);
    if (fabsf(cosine) >= FACE_COSINE) {
        *normal = cosine > 0.0f ? meeting.face : vec3_negate(meeting.face);
    }
    bool closes = vec3_dot(direction, meeting.face) < -ALONG_SINE;
    if (!closes && meeting.height >= -SLIDING_SLOP) {
        return false;
    }
    // It may be sliding on a neighbour, and have met the wall under that one's edge.
    for (uint32_t corner = 0; corner < 3; corner++) {
        Fan fan;
        gather_fan(&meeting, corner, &fan);
        for (uint32_t i = 0; i < fan.spoke_count; i += 2) {
            JoyVec3 cover = vec3_cross(fan.spokes[i], fan.spokes[i + 1]);
            if (!leans(cover, direction, ALONG_SINE) &&
                !leans(cover, vec3_negate(direction), ALONG_SINE) &&
                find_cover(&meeting, corner, &fan.spokes[i], &cover) &&
                fabsf(joy_visitor_height(visitor, cover, meeting.corners[corner])) <=
                    SLIDING_SLOP) {
                return false;
            }
        }
    }
    if (fabsf(cosine) >= FACE_COSINE) {
        return true;
    }
    Feature feature;
    find_feature(&meeting, *normal, &feature);
    uint32_t around = survey(&meeting, &feature, *normal);
    bool is_flat = !(around & (FALLS_AWAY | OBSTACLE_RISES)) && cosine > -LEVEL_SINE &&
                   ((around & OBSTACLE) || !is_on_border(&feature));
    *normal = is_flat ? meeting.face : *normal;
    return !is_flat || closes;
}
