// The mass properties of a compound's solid parts, all of one density. Overlaps count twice.
#include "geometry/convex.h"
#include "geometry/parts/compound.h"
#include "geometry/principal_axes.h"

// Adds weight * v v^T.
static void add_square(double tensor[3][3], const double v[3], double weight) {
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++) {
            tensor[i][j] += weight * (v[i] * v[j]);
        }
    }
}

static void add_moment(double tensor[3][3], JoyVec3 axis, double moment) {
    add_square(tensor, (double[]){axis.x, axis.y, axis.z}, moment);
}

// I = R diag(moments) R^T + (d . d) E - d d^T, where d leads from `centre` to the part's own.
static void add_inertia(double tensor[3][3], const CompoundPart *part, const double centre[3],
                        double total_volume) {
    ShapeMeasures own;
    joy_measure_convex(&part->shape, &own);
    double share = own.volume / total_volume;
    Frame axes = frame_of_quat(quat_mul(part->pose.quaternion, own.principal_axes));
    add_moment(tensor, axes.x, share * own.unit_inertia.x);
    add_moment(tensor, axes.y, share * own.unit_inertia.y);
    add_moment(tensor, axes.z, share * own.unit_inertia.z);
    JoyVec3 at = pose_point(part->pose, own.centre);
    double d[3] = {at.x - centre[0], at.y - centre[1], at.z - centre[2]};
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++) {
            double across = d[(i + 1) % 3] * d[(i + 1) % 3] + d[(i + 2) % 3] * d[(i + 2) % 3];
            tensor[i][j] += share * (i == j ? across : -(d[i] * d[j]));
        }
    }
}

void joy_weigh_compound(Compound *compound) {
    ShapeMeasures *whole = &compound->measures;
    *whole = (ShapeMeasures){.inner_radius = FLT_MAX, .principal_axes = QUAT_IDENTITY};
    double centre[3] = {0};
    for (uint32_t i = 0; i < compound->count; i++) {
        const CompoundPart *part = &compound->parts[i];
        ShapeMeasures own;
        joy_measure_convex(&part->shape, &own);
        if (!part->surface.is_sensor || !compound->summary.has_solid) {
            whole->inner_radius = float_min(whole->inner_radius, own.inner_radius);
        }
        if (!part->surface.is_sensor) {
            JoyVec3 at = pose_point(part->pose, own.centre);
            whole->volume += own.volume;
            centre[0] += own.volume * at.x;
            centre[1] += own.volume * at.y;
            centre[2] += own.volume * at.z;
        }
    }
    if (whole->volume == 0.0) {
        return;
    }
    for (int i = 0; i < 3; i++) {
        centre[i] /= whole->volume;
    }
    double tensor[3][3] = {{0}};
    for (uint32_t i = 0; i < compound->count; i++) {
        if (!compound->parts[i].surface.is_sensor) {
            add_inertia(tensor, &compound->parts[i], centre, whole->volume);
        }
    }
    whole->principal_axes = joy_principal_axes(tensor);
    whole->centre = (JoyVec3){(float)centre[0], (float)centre[1], (float)centre[2]};
    whole->unit_inertia = (JoyVec3){(float)tensor[0][0], (float)tensor[1][1], (float)tensor[2][2]};
}
