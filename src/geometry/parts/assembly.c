#include "geometry/parts/assembly.h"

#include <stdio.h>

#include "core/hash.h"
#include "core/number_text.h"
#include "geometry/shape_options.h"
#include "geometry/tree_node.h"

static void write_stored(const JoyAsset *asset, JoyBuffer *buffer) {
    const Assembly *assembly = (const Assembly *)asset;
    joy_buffer_append(buffer, assembly->stored, assembly->stored_size);
}

void *joy_assembly_create(size_t size, uint32_t type, void (*destroy)(JoyAsset *asset)) {
    Assembly *assembly = joy_allocate_zeroed(1, size);
    if (assembly) {
        atomic_init(&assembly->shape.asset.references, 1);
        assembly->shape.asset.write = write_stored;
        assembly->shape.asset.destroy = destroy;
        assembly->shape.type = type;
    }
    return assembly;
}

void joy_assembly_destroy(JoyAsset *asset) {
    Assembly *assembly = (Assembly *)asset;
    joy_free(assembly->stored);
    joy_free(assembly->nodes);
    joy_free(assembly);
}

bool joy_assembly_store(Assembly *assembly, const uint8_t *data, size_t size) {
    assembly->stored = joy_allocate(size + sizeof(Wide));
    if (!assembly->stored) {
        return false;
    }
    memset(assembly->stored + size, 0, sizeof(Wide));
    assembly->stored_size = (uint32_t)size;
    if (data) {
        memcpy(assembly->stored, data, size);
    }
    return true;
}

bool joy_assembly_take_tree(Assembly *assembly, Tree *tree, bool is_whole) {
    if (is_whole) {
        joy_tree_settle(tree);
        assembly->bounds = node_box(tree->nodes.items);
        assembly->nodes = joy_reallocate(tree->nodes.items, tree->nodes.count * sizeof(TreeNode));
    }
    if (!assembly->nodes) {
        joy_free(tree->nodes.items);
    }
    joy_free(tree->leaves.items);
    joy_free(tree->pending.items);
    joy_free(tree->scratch.items);
    return assembly->nodes != NULL;
}

JoyStatus joy_assembly_finish(Assembly *assembly, JoyStatus status, JoyShape **shape) {
    if (status != JOY_OK) {
        joy_shape_release((JoyShape *)assembly);
        return status;
    }
    uint64_t hash = joy_hash_bytes(assembly->stored, assembly->stored_size);
    assembly->shape.asset.content_hash = hash ? hash : 1;
    *shape = &assembly->shape;
    return JOY_OK;
}

bool joy_check_limit(JoyError *error, const char *path, uint64_t count, uint32_t most,
                     const char *things) {
    if (count > most) {
        joy_fail(error, JOY_LIMIT_EXCEEDED, path, "must give at most %u %s, got %s", most, things,
                 joy_double_text((double)count).text);
    }
    return count <= most;
}

bool joy_check_coordinates(JoyError *error, const char *path, const float *numbers, uint32_t count,
                           uint32_t width) {
    for (uint32_t i = 0; i < count; i++) {
        if (!(fabsf(numbers[i]) <= MAX_SIZE)) {
            char item[32];
            snprintf(item, sizeof item, "%s[%u]", path, i / width);
            joy_check_range(error, item, numbers[i], -MAX_SIZE, MAX_SIZE);
            error->path[strlen(path)] = '\0';
            return false;
        }
    }
    return true;
}

JoyStatus joy_fail_stored_length(JoyError *error) {
    return joy_fail(error, JOY_INVALID_ARGUMENT, "", "length does not match its counts");
}
