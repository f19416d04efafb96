// Making SDF shapes, and what is stored of them.
#include "core/archive.h"
#include "core/number_text.h"
#include "geometry/convex.h"
#include "geometry/sdf/field.h"
#include "geometry/shape_options.h"
#include "joysim/math.h"

static const JoyArchiveKind ARCHIVE = {"SDFS", "saved SDF shape"};
static const char SHAPE_TAG[] = "SHAP";

// A torus is a ring of balls. With this many for each minor radius of its major one, the dents
// between them are 0.5% of the minor radius deep.
static const float BALLS_PER_RADIUS = 32.0f;
static const float MAX_SLENDERNESS = 1000.0f;
enum { MIN_TORUS_BALLS = 128 };

// A cell is at least this long, m, and this share of the grid's distance from the origin.
static const float MIN_CELL = 1e-7f;
static const float MIN_CELL_SHARE = 2e-5f;

// The sizes are a box's half extents, a radius and a half height, or a torus's two radii.
typedef struct StoredPrimitive {
    uint32_t type, kind;
    JoyVec3 sizes;
} StoredPrimitive;

static const uint8_t PRIMITIVE_TYPES[] = {JOY_SHAPE_BOX, JOY_SHAPE_SPHERE, JOY_SHAPE_CAPSULE,
                                          JOY_SHAPE_CYLINDER};

static void destroy(JoyAsset *asset) {
    joy_free(((Sdf *)asset)->tree.seeds);
    joy_free(((Sdf *)asset)->tree.balls);
    joy_assembly_destroy(asset);
}

// NULL if memory ran out.
static Sdf *allocate(uint32_t kind, const void *stored, size_t size) {
    Sdf *sdf = joy_assembly_create(sizeof *sdf, SHAPE_SDF, destroy);
    if (!sdf || !joy_assembly_store(&sdf->assembly, stored, size)) {
        joy_shape_release((JoyShape *)sdf);
        return NULL;
    }
    sdf->kind = kind;
    return sdf;
}

JoySdfPrimitive joy_sdf_primitive_defaults(void) {
    return (JoySdfPrimitive){JOY_SDF_BOX, {0.5f, 0.5f, 0.5f}, 0.5f, 0.5f, 0.5f, 0.15f};
}

static ShapeOptions convex_options(const JoySdfPrimitive *given) {
    return (ShapeOptions){PRIMITIVE_TYPES[given->shape], given->half_extents, given->radius,
                          given->half_height};
}

static bool check_torus(JoyError *error, float major, float minor) {
    if (!joy_check_positive(error, "majorRadius", major, MAX_SIZE) ||
        !joy_check_positive(error, "minorRadius", minor, MAX_SIZE) ||
        !joy_check_range(error, "minorRadius", minor, MIN_CELL, MAX_SIZE)) {
        return false;
    }
    bool is_valid = major > minor && major <= MAX_SLENDERNESS * minor;
    if (!is_valid) {
        joy_fail(error, JOY_INVALID_ARGUMENT, "majorRadius",
                 "must be above minorRadius, %s, and at most 1000 times it, got %s",
                 joy_float_text(minor).text, joy_float_text(major).text);
    }
    return is_valid;
}

static StoredPrimitive stored_form(const JoySdfPrimitive *given) {
    JoyVec3 sizes = given->shape == JOY_SDF_BOX      ? given->half_extents
                    : given->shape == JOY_SDF_SPHERE ? (JoyVec3){given->radius}
                    : given->shape == JOY_SDF_TORUS
                        ? (JoyVec3){given->major_radius, given->minor_radius}
                        : (JoyVec3){given->radius, given->half_height};
    return (StoredPrimitive){SHAPE_SDF, given->shape, sizes};
}

// False if memory ran out.
static bool build_torus(Sdf *sdf, float major, float minor) {
    float across = major * major / 2.0f + 0.625f * minor * minor;
    sdf->primitive = (Shape){.half_extents.x = major, .radius = minor};
    sdf->grain = minor / 3.0f;
    sdf->tree.radius = minor;
    sdf->measures = (ShapeMeasures){
        .core_box = aabb_around(VEC3_ZERO, (JoyVec3){major + minor, minor, major + minor}),
        .inner_radius = minor,
        .volume = 2.0 * JOY_PI * JOY_PI * major * minor * minor,
        .unit_inertia = {across, major * major + 0.75f * minor * minor, across},
        .principal_axes = QUAT_IDENTITY};
    uint32_t count = (uint32_t)float_max(BALLS_PER_RADIUS * major / minor, MIN_TORUS_BALLS) / 4 * 4;
    StoredSeed *seeds = joy_allocate_zeroed(count, sizeof *seeds);
    for (uint32_t i = 0; seeds && i < count; i++) {
        double sine;
        double cosine;
        joy_sin_cos(2.0 * JOY_PI * i / count, &sine, &cosine);
        seeds[i].position = (JoyVec3){(float)(major * cosine), 0.0f, (float)(major * sine)};
    }
    bool is_planted = seeds && joy_plant_seeds(sdf, seeds, count);
    joy_free(seeds);
    return is_planted;
}

JoyStatus joy_shape_create_sdf(const JoySdfPrimitive *primitive, JoyShape **shape,
                               JoyError *error) {
    bool is_torus = primitive->shape == JOY_SDF_TORUS;
    if (!joy_check_count(error, "shape", primitive->shape, 0, JOY_SDF_TORUS) ||
        !(is_torus ? check_torus(error, primitive->major_radius, primitive->minor_radius)
                   : joy_check_shape_options(error, convex_options(primitive)))) {
        return error->status;
    }
    StoredPrimitive stored = stored_form(primitive);
    Sdf *sdf = allocate(primitive->shape, &stored, sizeof stored);
    if (!sdf || (is_torus && !build_torus(sdf, stored.sizes.x, stored.sizes.y))) {
        return joy_assembly_finish((Assembly *)sdf, joy_fail_out_of_memory(error), shape);
    }
    if (!is_torus) {
        sdf->primitive = joy_shape_of_options(convex_options(primitive));
        joy_measure_convex(&sdf->primitive, &sdf->measures);
    }
    sdf->assembly.bounds = aabb_grow(sdf->measures.core_box, sdf->measures.radius);
    return joy_assembly_finish(&sdf->assembly, JOY_OK, shape);
}

static JoyStatus read_primitive(const uint8_t *data, size_t size, JoyShape **shape,
                                JoyError *error) {
    StoredPrimitive stored;
    if (size != sizeof stored) {
        return joy_fail_stored_length(error);
    }
    memcpy(&stored, data, sizeof stored);
    JoyVec3 sizes = stored.sizes;
    JoySdfPrimitive primitive = {stored.kind, sizes, sizes.x, sizes.y, sizes.x, sizes.y};
    stored = stored_form(&primitive);
    return memcmp(data, (const uint8_t *)&stored, size) == 0
               ? joy_shape_create_sdf(&primitive, shape, error)
               : joy_fail(error, JOY_INVALID_ARGUMENT, "", "unused sizes are not 0");
}

bool joy_check_baked_bounds(JoyError *error, Aabb bounds, uint32_t resolution) {
    if (!joy_check_count(error, "resolution", resolution, JOY_MIN_SDF_RESOLUTION,
                         JOY_MAX_SDF_RESOLUTION) ||
        !joy_check_vector(error, "positions", bounds.min, MAX_SIZE) ||
        !joy_check_vector(error, "positions", bounds.max, MAX_SIZE)) {
        return false;
    }
    JoyVec3 extent = vec3_sub(bounds.max, bounds.min);
    float size = largest_component(extent);
    float far = float_max(largest_component(bounds.min), largest_component(bounds.max));
    float least = float_max(MIN_CELL, MIN_CELL_SHARE * far) * (float)resolution;
    bool is_valid = size >= least && extent.x >= 0.0f && extent.y >= 0.0f && extent.z >= 0.0f;
    if (!is_valid) {
        joy_fail(error, JOY_INVALID_ARGUMENT, "positions",
                 "must span at least %s m at this resolution and this far from the origin, got %s",
                 joy_float_text(least).text, joy_float_text(size).text);
    }
    return is_valid;
}

static JoyStatus build_baked(Sdf *sdf, StoredBake header, JoyError *error) {
    const StoredSeed *seeds = (const StoredSeed *)(sdf->assembly.stored + sizeof header);
    sdf->grid.nodes = (const int16_t *)(seeds + header.seed_count);
    sdf->grain = sdf->grid.cell;
    sdf->assembly.bounds = header.bounds;
    Aabb room = aabb_grow(header.bounds, sdf->grain);
    for (uint32_t i = 0; i < header.seed_count; i++) {
        if (!aabb_contains(room, (Aabb){seeds[i].position, seeds[i].position}) ||
            seeds[i].sort >= SEED_SORT_COUNT) {
            return joy_fail(error, JOY_INVALID_ARGUMENT, "", "seed %u is not valid", i);
        }
    }
    if (!joy_weigh_grid(sdf)) {
        return joy_fail(error, JOY_INVALID_ARGUMENT, "positions",
                        "must enclose some volume, but next to none shows at resolution %u",
                        header.resolution);
    }
    return joy_plant_seeds(sdf, seeds, header.seed_count) ? JOY_OK : joy_fail_out_of_memory(error);
}

JoyStatus joy_sdf_read(const uint8_t *data, size_t size, JoyShape **shape, JoyError *error) {
    StoredBake header = {0};
    memcpy(&header, data, size < sizeof header ? size : sizeof header);
    if (header.kind != SDF_BAKED) {
        return read_primitive(data, size, shape, error);
    }
    if (!joy_check_baked_bounds(error, header.bounds, header.resolution) ||
        !joy_check_count(error, "seeds", header.seed_count, 1, MAX_SEEDS)) {
        return error->status;
    }
    SdfGrid grid = joy_plan_grid(header.bounds, header.resolution);
    if (size != sizeof header + header.seed_count * sizeof(StoredSeed) +
                    node_count(&grid) * sizeof *grid.nodes) {
        return joy_fail_stored_length(error);
    }
    Sdf *sdf = allocate(SDF_BAKED, data, size);
    if (!sdf) {
        return joy_fail_out_of_memory(error);
    }
    sdf->grid = grid;
    return joy_assembly_finish(&sdf->assembly, build_baked(sdf, header, error), shape);
}

Shape joy_scaled_sdf(const JoyShape *asset, JoyVec3 scale) {
    const Sdf *sdf = (const Sdf *)asset;
    if (sdf->kind >= JOY_SDF_TORUS) {
        return (Shape){.type = SHAPE_SDF, .scale = scale, .asset = asset};
    }
    return (Shape){sdf->primitive.type, vec3_scale(sdf->primitive.half_extents, scale.x),
                   sdf->primitive.radius * scale.x, scale, asset};
}

bool joy_shape_sdf_facts(const JoyShape *shape, JoySdfFacts *facts) {
    const Sdf *sdf = (const Sdf *)shape;
    bool is_sdf = shape && shape->type == SHAPE_SDF;
    if (is_sdf && facts) {
        *facts = (JoySdfFacts){sdf->assembly.bounds.min,
                               sdf->assembly.bounds.max,
                               sdf->measures.centre,
                               sdf->tree.counts[0],
                               node_count(&sdf->grid) * (uint32_t)sizeof *sdf->grid.nodes,
                               sdf->kind < JOY_SDF_TORUS};
    }
    return is_sdf;
}

static bool check_is_sdf(JoyError *error, const JoyShape *shape) {
    if (!joy_shape_sdf_facts(shape, NULL)) {
        joy_fail(error, JOY_INVALID_ARGUMENT, "shape", "must be an SDF shape");
        return false;
    }
    return true;
}

JoyStatus joy_shape_sdf_distance(const JoyShape *shape, JoyVec3 point, float *distance,
                                 JoyError *error) {
    if (!check_is_sdf(error, shape) || !joy_check_vector(error, "point", point, 1e3f * MAX_SIZE)) {
        return error->status;
    }
    Shape whole = joy_scaled_sdf(shape, vec3_splat(1.0f));
    Field field = joy_field_of(&whole, (JoyPose){VEC3_ZERO, QUAT_IDENTITY});
    *distance = joy_sample_at(&field, point).distance;
    return JOY_OK;
}

JoyStatus joy_shape_save_sdf(const JoyShape *shape, JoyBytes *saved, JoyError *error) {
    if (!check_is_sdf(error, shape)) {
        return error->status;
    }
    JoyBuffer buffer = {0};
    joy_archive_begin(&buffer, &ARCHIVE);
    uint32_t start = joy_section_begin(&buffer, SHAPE_TAG);
    shape->asset.write(&shape->asset, &buffer);
    joy_section_end(&buffer, start);
    return joy_archive_finish(&buffer, saved, error);
}

JoyStatus joy_shape_load_sdf(const uint8_t *saved, size_t size, JoyShape **shape, JoyError *error) {
    JoyArchive archive;
    JoySection section;
    if (joy_archive_open(saved, size, &ARCHIVE, &archive, error) != JOY_OK) {
        return error->status;
    }
    const uint32_t type = SHAPE_SDF;
    if (!joy_archive_next(&archive, &section) || !joy_section_is(&section, SHAPE_TAG) ||
        archive.next != archive.end || section.size < sizeof type ||
        memcmp(section.data, &type, sizeof type) != 0) {
        return joy_fail_damaged(error, "it does not hold just one SDF shape");
    }
    return joy_shape_read(section.data, section.size, shape, error);
}
