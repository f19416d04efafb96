// Definitions for walls and hollow buildings.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "core/memory.h"
#include "core/number_text.h"
#include "destruction/checks.h"
#include "joysim/structure.h"

// An id's share beside the name: its part, two numbers, their colons and the final zero.
enum { ID_BYTES = 32, MAX_NAME_BYTES = 200, MAX_FLOORS = 1000 };

// A box that is one chunk thick, cut evenly along its two other axes.
typedef struct Panel {
    char name[16]; // with its colon; empty for a lone wall
    double lower[3], size[3];
    int across, along; // the axes of its columns and its rows
} Panel;

JoyBuildingOptions joy_building_defaults(void) {
    return (JoyBuildingOptions){{8, 6, 8}, {1, 1, 1},          0.5,
                                100,       .name = "building", .material = "masonry"};
}

JoyBuildingOptions joy_wall_defaults(void) {
    return (JoyBuildingOptions){{8, 3, 0.5}, {1, 1, 1},      0.5,
                                100,         .name = "wall", .material = "masonry"};
}

// A length that is a whole number of chunks but for rounding gets that number.
static double cuts(const Panel *panel, const JoyBuildingOptions *options, int axis) {
    double count = ceil(panel->size[axis] / options->chunk_size[axis] * (1 - 0x1p-40));
    return count > 1 ? count : 1;
}

// The walls at -Z and +Z have the corners. A floor lies between the walls, with its top level with
// the top of its storey.
static Panel building_panel(const JoyBuildingOptions *options, uint32_t index) {
    const double *size = options->size;
    double thick = options->thickness;
    double x = -size[0] / 2;
    double z = -size[2] / 2;
    double inside_x = size[0] - 2 * thick;
    double inside_z = size[2] - 2 * thick;
    const Panel walls[] = {
        {"back:", {x, 0, z}, {size[0], size[1], thick}, 0, 1},
        {"front:", {x, 0, -z - thick}, {size[0], size[1], thick}, 0, 1},
        {"left:", {x, 0, z + thick}, {thick, size[1], inside_z}, 2, 1},
        {"right:", {-x - thick, 0, z + thick}, {thick, size[1], inside_z}, 2, 1}};
    if (index < 4) {
        return walls[index];
    }
    double top = size[1] * (index - 3) / options->floors;
    Panel slab = {"", {x + thick, top - thick, z + thick}, {inside_x, thick, inside_z}, 0, 2};
    snprintf(slab.name, sizeof slab.name, "floor%u:", (uint16_t)(index - 3));
    return slab;
}

static Panel wall_panel(const JoyBuildingOptions *options, uint32_t index) {
    (void)index;
    const double *size = options->size;
    return (Panel){"", {-size[0] / 2, 0, -size[2] / 2}, {size[0], size[1], size[2]}, 0, 1};
}

static void add_panel(JoyChunkList *list, char **text, const Panel *panel,
                      const JoyBuildingOptions *options, const char *material) {
    double counts[3] = {1, 1, 1};
    counts[panel->across] = cuts(panel, options, panel->across);
    counts[panel->along] = cuts(panel, options, panel->along);
    for (uint32_t row = 0; row < counts[panel->along]; row++) {
        for (uint32_t column = 0; column < counts[panel->across]; column++) {
            JoyChunkDefinition *chunk = &list->chunks[list->count++];
            *chunk = (JoyChunkDefinition){*text, material, .hit_points = options->hit_points};
            *text += 1 + snprintf(*text, strlen(options->name) + ID_BYTES, "%s:%s%u:%u",
                                  options->name, panel->name, column, row);
            for (int axis = 0; axis < 3; axis++) {
                uint32_t cell = axis == panel->across ? column : axis == panel->along ? row : 0;
                chunk->size[axis] = panel->size[axis] / counts[axis];
                chunk->center[axis] = options->position[axis] +
                                      (panel->lower[axis] + (cell + 0.5) * chunk->size[axis]);
            }
        }
    }
}

static JoyStatus generate(const JoyBuildingOptions *options, uint32_t panel_count,
                          Panel (*panel_at)(const JoyBuildingOptions *, uint32_t),
                          JoyChunkList *list, JoyError *error) {
    double total = 0;
    for (uint32_t i = 0; i < panel_count; i++) {
        Panel panel = panel_at(options, i);
        total += cuts(&panel, options, panel.across) * cuts(&panel, options, panel.along);
    }
    if (total > JOY_MAX_CHUNKS) {
        return joy_fail(error, JOY_LIMIT_EXCEEDED, "chunkSize",
                        "must give at most %d chunks, got %s", JOY_MAX_CHUNKS,
                        joy_double_text(total).text);
    }
    size_t count = (size_t)total;
    size_t material_bytes = strlen(options->material) + 1;
    JoyChunkList made = {joy_allocate(
        count * (sizeof *made.chunks + strlen(options->name) + ID_BYTES) + material_bytes)};
    if (!made.chunks) {
        return joy_fail_out_of_memory(error);
    }
    char *material = memcpy(made.chunks + count, options->material, material_bytes);
    char *text = material + material_bytes;
    for (uint32_t i = 0; i < panel_count; i++) {
        Panel panel = panel_at(options, i);
        add_panel(&made, &text, &panel, options, i < 4 ? material : "interior");
    }
    *list = made;
    return JOY_OK;
}

static bool check_name(JoyError *error, const char *path, const char *text) {
    if (text && strlen(text) > MAX_NAME_BYTES) {
        joy_fail(error, JOY_LIMIT_EXCEEDED, path, "must be at most %d bytes", MAX_NAME_BYTES);
        return false;
    }
    return joy_check_label(error, path, text);
}

static bool check_options(const JoyBuildingOptions *options, JoyError *error) {
    return joy_check_doubles(error, "size", options->size, 3, POSITIVE) &&
           joy_check_doubles(error, "chunkSize", options->chunk_size, 3, POSITIVE) &&
           joy_check_doubles(error, "hitPoints", &options->hit_points, 1, POSITIVE) &&
           joy_check_doubles(error, "position", options->position, 3, ANY_SIGN) &&
           check_name(error, "name", options->name) &&
           check_name(error, "material", options->material);
}

JoyStatus joy_create_wall_chunks(const JoyBuildingOptions *options, JoyChunkList *list,
                                 JoyError *error) {
    return check_options(options, error) ? generate(options, 1, wall_panel, list, error)
                                         : error->status;
}

JoyStatus joy_create_building_chunks(const JoyBuildingOptions *options, JoyChunkList *list,
                                     JoyError *error) {
    const double *size = options->size;
    double thickness = options->thickness;
    if (!check_options(options, error) ||
        !joy_check_doubles(error, "thickness", &thickness, 1, POSITIVE) ||
        !joy_check_count(error, "floors", options->floors, 0, MAX_FLOORS)) {
        return error->status;
    }
    if (2 * thickness >= size[0] || 2 * thickness >= size[2] ||
        thickness * options->floors > size[1]) {
        return joy_fail(error, JOY_INVALID_ARGUMENT, "thickness",
                        "must leave room between the walls and between the floors, got %s",
                        joy_double_text(thickness).text);
    }
    return generate(options, 4 + options->floors, building_panel, list, error);
}

void joy_chunk_list_free(JoyChunkList *list) {
    joy_free(list->chunks);
    *list = (JoyChunkList){0};
}
