#include "core/vector.h"
#include "test.h"

static void check_near(JoyVec3 actual, JoyVec3 expected, double tolerance) {
    CHECK_NEAR(vec3_length(vec3_sub(actual, expected)), 0.0, tolerance);
}

static JoyVec3 random_angles(void) {
    float x = test_random(-3.1f, 3.1f);
    float y = test_random(-1.5f, 1.5f);
    return (JoyVec3){x, y, test_random(-3.1f, 3.1f)};
}

// Turns the first coordinate toward the second.
static void turn(float *a, float *b, double angle) {
    double turned = *a * cos(angle) - *b * sin(angle);
    *b = (float)(*a * sin(angle) + *b * cos(angle));
    *a = (float)turned;
}

TEST(euler_angles_turn_about_x_then_y_then_z_and_read_back) {
    for (int i = 0; i < 500; i++) {
        JoyVec3 angles = random_angles();
        JoyVec3 point = random_angles();
        JoyVec3 turned = point;
        turn(&turned.y, &turned.z, angles.x);
        turn(&turned.z, &turned.x, angles.y);
        turn(&turned.x, &turned.y, angles.z);
        JoyQuat q = joy_quat_from_euler(angles);
        check_near(quat_rotate(q, point), turned, 1e-5);
        check_near(frame_from(frame_of_quat(q), point), turned, 1e-5);
        check_near(quat_unrotate(q, turned), point, 1e-5);
        check_near(frame_into(frame_of_quat(q), turned), point, 1e-5);
        check_near(joy_quat_to_euler(q), angles, 1e-5);
    }
}

TEST(at_a_pitch_of_a_right_angle_the_whole_turn_is_read_as_z) {
    for (int sign = -1; sign <= 1; sign += 2) {
        float pitch = (float)(sign * JOY_PI / 2);
        check_near(joy_quat_to_euler(joy_quat_from_euler((JoyVec3){0.3f, pitch, 0.5f})),
                   (JoyVec3){0.0f, pitch, 0.5f - 0.3f * (float)sign}, 1e-5);
    }
}

TEST(a_blend_takes_the_shorter_arc_at_an_even_rate) {
    const float angles[] = {0.0f, 0.01f, 0.06f, 0.07f, 1.0f, 3.1f, 4.0f, 6.28f};
    for (size_t i = 0; i < sizeof angles / sizeof *angles; i++) {
        JoyPose from = {{1, 2, 3}, QUAT_IDENTITY};
        JoyPose to = {{5, 2, -1}, joy_quat_from_euler((JoyVec3){0, 0, angles[i]})};
        float shorter = (float)remainder(angles[i], 2 * JOY_PI);
        for (int quarters = 0; quarters <= 4; quarters++) {
            float share = 0.25f * (float)quarters;
            JoyPose pose = joy_blend_poses(from, to, share);
            check_near(pose.position, (JoyVec3){1 + 4 * share, 2, 3 - 4 * share}, 0.0);
            check_near(joy_quat_to_euler(pose.quaternion), (JoyVec3){0, 0, shorter * share}, 1e-5);
        }
    }
}

TEST(every_direction_has_a_unit_perpendicular_and_zero_has_no_direction) {
    const JoyVec3 axes[] = {{1, 0, 0}, {0, -1, 0}, {0, 0, 1}};
    for (int i = 0; i < 200; i++) {
        JoyVec3 direction = i < 3 ? axes[i] : vec3_unit_or(random_angles(), VEC3_ZERO);
        CHECK_NEAR(vec3_length(direction), 1.0, 1e-6);
        CHECK_NEAR(vec3_length(vec3_perpendicular(direction)), 1.0, 1e-6);
        CHECK_NEAR(vec3_dot(vec3_perpendicular(direction), direction), 0.0, 1e-6);
    }
    check_near(vec3_unit_or(VEC3_ZERO, axes[2]), axes[2], 0.0);
}
