// The native half of tests/js/parity/sdf.test.mjs. It reads a mesh from standard input: the
// resolution, the numbers of positions and of indices, and then those. It writes the saved shape.
#include <stdio.h>
#include <stdlib.h>

#include "joysim/joysim.h"

static JoyError error;

static void require(bool passes) {
    if (!passes) {
        fprintf(stderr, "the input is cut short, or a call failed: %s\n", error.message);
        exit(1);
    }
}

static void *get_list(size_t count, size_t size) {
    void *list = calloc(count, size);
    require(list && fread(list, size, count, stdin) == count);
    return list;
}

int main(void) {
    struct {
        uint32_t resolution, position_count, index_count;
    } heading;
    require(fread(&heading, sizeof heading, 1, stdin) == 1);
    JoyVec3 *positions = get_list(heading.position_count, sizeof *positions);
    uint32_t *indices = get_list(heading.index_count, sizeof *indices);
    JoySdfMesh mesh = {positions, heading.position_count, indices, heading.index_count};

    JoyShape *shape;
    JoyBytes saved;
    require(joy_shape_bake_sdf(&mesh, heading.resolution, &shape, &error) == JOY_OK);
    require(joy_shape_save_sdf(shape, &saved, &error) == JOY_OK);
    require(fwrite(saved.data, saved.size, 1, stdout) == 1);
    joy_bytes_free(&saved);
    joy_shape_release(shape);
    free(indices);
    free(positions);
    return 0;
}
