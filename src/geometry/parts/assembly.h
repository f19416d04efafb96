// What compounds, meshes and heightfields have in common.
#ifndef JOY_GEOMETRY_PARTS_ASSEMBLY_H
#define JOY_GEOMETRY_PARTS_ASSEMBLY_H

#include "geometry/asset.h"
#include "geometry/tree.h"

// A shape made of parts. Each kind is a struct whose first member is this one.
typedef struct Assembly {
    JoyShape shape;
    uint8_t *stored; // the stored form; positions, indices and heights are used where they lie
    uint32_t stored_size;
    Aabb bounds;     // at scale 1
    TreeNode *nodes; // over the parts at scale 1, from the root; a heightfield has none
} Assembly;

JOY_INLINE const Assembly *assembly_of(const Shape *shape) {
    return (const Assembly *)shape->asset;
}

JOY_INLINE Aabb assembly_bounds(const Shape *shape) {
    Aabb box = assembly_of(shape)->bounds;
    return (Aabb){vec3_mul(box.min, shape->scale), vec3_mul(box.max, shape->scale)};
}

// A zeroed struct of `size` bytes with one reference, or NULL. `destroy` must cope with it at every
// stage of building, and ends by calling joy_assembly_destroy.
void *joy_assembly_create(size_t size, uint32_t type, void (*destroy)(JoyAsset *asset));
void joy_assembly_destroy(JoyAsset *asset);

// Allocates `stored`, and copies `size` bytes from `data` unless that is NULL. Zeros follow them,
// so that a SIMD load may start at any number.
bool joy_assembly_store(Assembly *assembly, const uint8_t *data, size_t size);

// Sets `nodes` and `bounds` from the parts placed in `tree`, which is then freed. With `is_whole`
// false it only frees it. False if the tree was not whole or memory ran out.
bool joy_assembly_take_tree(Assembly *assembly, Tree *tree, bool is_whole);

// Ends a creation. If `status` is JOY_OK it hashes the assembly and hands it over; otherwise it
// releases it. The assembly may then be NULL.
JoyStatus joy_assembly_finish(Assembly *assembly, JoyStatus status, JoyShape **shape);

// Sets JOY_LIMIT_EXCEEDED if there are more than `most` things.
bool joy_check_limit(JoyError *error, const char *path, uint64_t count, uint32_t most,
                     const char *things);

// Whether every number is finite and within MAX_SIZE. The message names the item at fault, where
// each has `width` numbers.
bool joy_check_coordinates(JoyError *error, const char *path, const float *numbers, uint32_t count,
                           uint32_t width);

// For joy_shape_read. The bytes start with the right type, and any refusal means damage.
JoyStatus joy_compound_read(const uint8_t *data, size_t size, JoyShape **shape, JoyError *error);
JoyStatus joy_mesh_read(const uint8_t *data, size_t size, JoyShape **shape, JoyError *error);
JoyStatus joy_heightfield_read(const uint8_t *data, size_t size, JoyShape **shape, JoyError *error);

JoyStatus joy_fail_stored_length(JoyError *error);

#endif
