// What the bindings assume of the public structs, beyond the offsets that are generated.
#include "joysim/joysim.h"

// One table writes the shape and placement of a body, a part and a query.
#define SAME_PLACE(field)                                                                          \
    _Static_assert(offsetof(JoyBodyOptions, field) == offsetof(JoyQueryShape, field) &&            \
                       offsetof(JoyPartOptions, field) == offsetof(JoyQueryShape, field),          \
                   #field " must lie alike in all three")

SAME_PLACE(shape);
SAME_PLACE(half_extents);
SAME_PLACE(radius);
SAME_PLACE(half_height);
SAME_PLACE(shared);
SAME_PLACE(scale);
SAME_PLACE(position);
SAME_PLACE(rotation);
SAME_PLACE(quaternion);

// These are written as pairs.
_Static_assert(offsetof(JoyHeightGrid, spacing_z) ==
                   offsetof(JoyHeightGrid, spacing_x) + sizeof(float),
               "spacing must be a pair");
_Static_assert(offsetof(JoyJointOptions, limit_max) ==
                   offsetof(JoyJointOptions, limit_min) + sizeof(float),
               "limits must be a pair");
