// Every lane gives the bits that plain floats give.
#include "core/vector.h"
#include "core/wide_vector.h"
#include "test.h"

static bool same(float a, float b) {
    return (isnan(a) && isnan(b)) || (a == b && !signbit(a) == !signbit(b));
}

static void check_lanes(const float *a, const float *b) {
    Wide x = wide_load(a);
    Wide y = wide_make(b[0], b[1], b[2], b[3]);
    WideMask less = wide_less(x, y);
    for (int i = 0; i < 4; i++) {
        // A volatile product is rounded before it is added, whatever the compiler would like.
        volatile float product = a[i] * b[i];
        CHECK(same(wide_lane(wide_add(x, y), i), a[i] + b[i]));
        CHECK(same(wide_lane(wide_sub(x, y), i), a[i] - b[i]));
        CHECK(same(wide_lane(wide_mul(x, y), i), product));
        CHECK(same(wide_lane(wide_div(x, y), i), a[i] / b[i]));
        CHECK(same(wide_lane(wide_add_mul(y, x, y), i), b[i] + product));
        CHECK(same(wide_lane(wide_sub_mul(y, x, y), i), b[i] - product));
        CHECK(same(wide_lane(wide_sqrt(x), i), sqrtf(a[i])));
        CHECK(same(wide_lane(wide_negate(x), i), -a[i]));
        CHECK(same(wide_lane(wide_abs(x), i), fabsf(a[i])));
        CHECK(same(wide_lane(wide_min(x, y), i), b[i] < a[i] ? b[i] : a[i]));
        CHECK(same(wide_lane(wide_max(x, y), i), b[i] > a[i] ? b[i] : a[i]));
        CHECK(same(wide_lane(wide_select(less, x, y), i), a[i] < b[i] ? a[i] : b[i]));
        CHECK((mask_bits(wide_less_equal(x, y)) >> i & 1U) == (a[i] <= b[i]));
        CHECK((mask_bits(mask_or(less, wide_greater(x, y))) >> i & 1U) ==
              (a[i] < b[i] || a[i] > b[i]));
        CHECK((mask_bits(mask_and(less, wide_less(x, wide_zero()))) >> i & 1U) ==
              (a[i] < b[i] && a[i] < 0.0f));
    }
}

TEST(wide_arithmetic_matches_plain_floats_for_special_and_random_values) {
    enum { COUNT = 40 };
    float values[COUNT] = {0.0f,     -0.0f,     1.0f, -1.0f,   FLT_MAX,     FLT_MIN,
                           INFINITY, -INFINITY, NAN,  -1e-41f, FLT_TRUE_MIN};
    for (int i = 11; i < COUNT; i++) {
        values[i] = test_random(-100.0f, 100.0f);
    }
    for (int i = 0; i + 4 <= COUNT; i++) {
        for (int j = 0; j + 4 <= COUNT; j++) {
            check_lanes(values + i, values + j);
        }
    }
}

TEST(transposing_swaps_records_and_lanes) {
    float rows[4][4] = {{0, 1, 2, 3}, {4, 5, 6, 7}, {8, 9, 10, 11}, {12, 13, 14, 15}};
    WideQuad lanes = wide_transpose(wide_load(rows[0]), wide_load(rows[1]), wide_load(rows[2]),
                                    wide_load(rows[3]));
    float back[4][4];
    wide_scatter(back[0], back[1], back[2], back[3], lanes);
    for (int i = 0; i < 4; i++) {
        const Wide parts[] = {lanes.x, lanes.y, lanes.z, lanes.w};
        for (int j = 0; j < 4; j++) {
            CHECK(wide_lane(parts[j], i) == rows[i][j] && back[i][j] == rows[i][j]);
        }
    }
}

static void check_near(Wide3 wide, JoyVec3 plain) {
    CHECK_NEAR(wide_lane(wide.x, 3), plain.x, 1e-5);
    CHECK_NEAR(wide_lane(wide.y, 3), plain.y, 1e-5);
    CHECK_NEAR(wide_lane(wide.z, 3), plain.z, 1e-5);
}

static WideQuad splat_quat(JoyQuat q) {
    return wide_quad(wide3_splat((JoyVec3){q.x, q.y, q.z}), wide_splat(q.w));
}

TEST(wide_vectors_and_rotations_match_plain_ones) {
    JoyVec3 a = {0.3f, -1.2f, 2.0f};
    JoyVec3 b = {-0.7f, 0.4f, 1.1f};
    JoyQuat p = joy_quat_from_euler(a);
    JoyQuat q = joy_quat_from_euler(b);
    check_near(wide3_cross(wide3_splat(a), wide3_splat(b)), vec3_cross(a, b));
    CHECK_NEAR(wide_lane(wide3_length(wide3_splat(a)), 0), vec3_length(a), 1e-6);
    WideFrame frame = wide_frame_of_quat(wide_quat_mul(splat_quat(p), splat_quat(q)));
    check_near(wide_frame_from(frame, wide3_splat(a)), quat_rotate(p, quat_rotate(q, a)));
    check_near(wide_frame_into(frame, wide3_splat(a)), quat_unrotate(q, quat_unrotate(p, a)));
}
