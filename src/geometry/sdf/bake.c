// Baking a mesh, a step at a time.
#include "geometry/sdf/baker.h"

// A mesh is flat if all of it is within this share of its size of one plane.
static const float FLATNESS = 1e-5f;

// The steps are the three votes, one for each layer, and then these.
enum { STEP_MEND, STEP_FIRST_SPREAD, STEP_NODES = STEP_FIRST_SPREAD + 4, STEP_SEEDS, STEP_LAST };

static bool is_flat(const JoySdfBaker *baker) {
    Triangle widest = {0};
    double most = 0.0;
    for (uint32_t part = 0; part < baker->triangle_count; part++) {
        Triangle triangle = baked_triangle(baker, part);
        const JoyVec3 *c = triangle.corners;
        double cross[3];
        double squared = cross_in_doubles(vec3_sub(c[1], c[0]), vec3_sub(c[2], c[0]), cross);
        widest = squared > most ? triangle : widest;
        most = squared > most ? squared : most;
    }
    JoyVec3 normal;
    bool flat = true;
    bool has_plane = triangle_normal(widest.corners, &normal);
    for (uint32_t part = 0; has_plane && flat && part < baker->triangle_count; part++) {
        Triangle triangle = baked_triangle(baker, part);
        for (int k = 0; k < 3; k++) {
            float height = vec3_dot(normal, vec3_sub(triangle.corners[k], widest.corners[0]));
            flat = flat && fabsf(height) <= FLATNESS * (float)baker->resolution;
        }
    }
    return flat;
}

static JoyStatus begin(JoySdfBaker *baker, const JoySdfMesh *mesh, JoyError *error) {
    baker->triangle_count = (mesh->indices ? mesh->index_count : mesh->position_count) / 3;
    JoyShape *triangles = NULL;
    if (!joy_check_count(error, "resolution", baker->resolution, JOY_MIN_SDF_RESOLUTION,
                         JOY_MAX_SDF_RESOLUTION) ||
        !joy_check_limit(error, mesh->indices ? "indices" : "positions", baker->triangle_count,
                         JOY_MAX_BAKED_TRIANGLES, "triangles") ||
        joy_shape_create_mesh(mesh->positions, mesh->position_count, mesh->indices,
                              mesh->index_count, &triangles, error) != JOY_OK) {
        return error->status;
    }
    baker->mesh = (Shape){.type = SHAPE_MESH, .scale = vec3_splat(1.0f), .asset = triangles};
    baker->bounds = assembly_bounds(&baker->mesh);
    if (!joy_check_baked_bounds(error, baker->bounds, baker->resolution)) {
        return error->status;
    }
    baker->grid = joy_plan_grid(baker->bounds, baker->resolution);
    if (is_flat(baker)) {
        return joy_fail(error, JOY_INVALID_ARGUMENT, "positions",
                        "must enclose some volume, but the mesh is flat");
    }
    uint32_t count = node_count(&baker->grid);
    baker->votes = joy_allocate_zeroed(count, sizeof *baker->votes);
    baker->feet = joy_allocate_zeroed(count, sizeof *baker->feet);
    baker->grid.nodes = baker->nodes = joy_allocate_zeroed(count, sizeof *baker->nodes);
    return baker->votes && baker->feet && baker->nodes ? JOY_OK : joy_fail_out_of_memory(error);
}

JoyStatus joy_sdf_baker_create(const JoySdfMesh *mesh, uint32_t resolution, JoySdfBaker **baker,
                               JoyError *error) {
    JoySdfBaker *made = joy_allocate_zeroed(1, sizeof *made);
    if (!made) {
        return joy_fail_out_of_memory(error);
    }
    made->resolution = resolution;
    JoyStatus status = begin(made, mesh, error);
    if (status == JOY_OK) {
        *baker = made;
    } else {
        joy_sdf_baker_destroy(made);
    }
    return status;
}

void joy_sdf_baker_destroy(JoySdfBaker *baker) {
    if (baker) {
        joy_shape_release((JoyShape *)baker->mesh.asset);
        joy_free(baker->votes);
        joy_free(baker->feet);
        joy_free(baker->nodes);
        joy_free(baker->seeds.items);
        joy_free(baker);
    }
}

// Through its stored form, so that a baked shape and a loaded one cannot differ.
static JoyStatus finish(const JoySdfBaker *baker, JoyShape **shape, JoyError *error) {
    if (baker->seeds.count == 0) {
        return joy_fail(error, JOY_INVALID_ARGUMENT, "positions",
                        "must have a surface that shows at resolution %u", baker->resolution);
    }
    StoredBake header = {SHAPE_SDF, SDF_BAKED, baker->bounds, baker->resolution,
                         baker->seeds.count};
    JoyBuffer stored = {0};
    joy_buffer_append(&stored, &header, sizeof header);
    joy_buffer_append(&stored, baker->seeds.items, baker->seeds.count * sizeof(StoredSeed));
    joy_buffer_append(&stored, baker->nodes, node_count(&baker->grid) * sizeof *baker->nodes);
    JoyStatus status = stored.failed
                           ? joy_fail_out_of_memory(error)
                           : joy_sdf_read(stored.bytes.items, stored.bytes.count, shape, error);
    joy_buffer_free(&stored);
    return status;
}

// False if memory ran out.
static bool take_step(JoySdfBaker *baker, uint32_t step) {
    uint32_t layers = baker->grid.counts[2];
    if (step < 3) {
        return joy_cast_votes(baker, (int)step);
    }
    if (step < 3 + layers) {
        joy_find_feet(baker, step - 3);
        return true;
    }
    step -= 3 + layers;
    if (step == STEP_MEND) {
        joy_mend_feet(baker);
    } else if (step < STEP_NODES) {
        joy_spread_feet(baker, step % 2 == 0);
    } else if (step == STEP_NODES) {
        joy_write_nodes(baker);
    }
    return step != STEP_SEEDS || joy_sow_seeds(baker);
}

JoyStatus joy_sdf_baker_advance(JoySdfBaker *baker, float *progress, JoyShape **shape,
                                JoyError *error) {
    uint32_t last = 3 + baker->grid.counts[2] + STEP_LAST;
    uint32_t step = baker->steps_done;
    *shape = NULL;
    if (step > last) {
        return joy_fail(error, JOY_CONFLICT, "baker", "has finished or failed already");
    }
    JoyStatus status = step == last             ? finish(baker, shape, error)
                       : take_step(baker, step) ? JOY_OK
                                                : joy_fail_out_of_memory(error);
    baker->steps_done = (status == JOY_OK ? step : last) + 1;
    *progress = (float)(step + 1) / (float)(last + 1);
    return status;
}

JoyStatus joy_shape_bake_sdf(const JoySdfMesh *mesh, uint32_t resolution, JoyShape **shape,
                             JoyError *error) {
    JoySdfBaker *baker = NULL;
    JoyShape *made = NULL;
    float progress;
    JoyStatus status = joy_sdf_baker_create(mesh, resolution, &baker, error);
    while (status == JOY_OK && baker && !made) {
        status = joy_sdf_baker_advance(baker, &progress, &made, error);
    }
    joy_sdf_baker_destroy(baker);
    if (made) {
        *shape = made;
    }
    return status;
}
