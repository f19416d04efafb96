// What every shared shape begins with, and how one is stored.
#ifndef JOY_GEOMETRY_ASSET_H
#define JOY_GEOMETRY_ASSET_H

#include "core/asset.h"
#include "geometry/shape.h"

// Each kind is a struct whose first member is this one.
struct JoyShape {
    JoyAsset asset;
    uint32_t type; // SHAPE_HULL and so on
};

// The Shape for a shared one at a scale. It borrows the asset.
Shape joy_scaled_shape(const JoyShape *shape, JoyVec3 scale);

// Rebuilds a shape from the bytes that its asset's `write` gave, trusting none of them. The result
// has the same content hash, the same bytes when written again, and behaves the same bit for bit.
// Bad bytes give JOY_INVALID_SAVE.
JoyStatus joy_shape_read(const uint8_t *data, size_t size, JoyShape **shape, JoyError *error);

// True, or sets an error with the path "scale": the shape can take this scale. Every axis is above
// 0, the result is within the size limits, and that of a compound or an SDF is the same along all
// three.
bool joy_check_shape_scale(JoyError *error, const JoyShape *shape, JoyVec3 scale);

#endif
