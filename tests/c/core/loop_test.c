#include "test.h"

TEST(a_loop_owes_whole_steps_and_at_most_a_quarter_second_at_once) {
    JoyFixedStepLoop loop = {0};
    JoyError error;
    CHECK(joy_loop_advance(&loop, 1) == 0);
    CHECK(joy_loop_start(&loop, NAN, &error) == JOY_OK);
    CHECK(joy_loop_start(&loop, 1e300, &error) == JOY_LIMIT_EXCEEDED);
    CHECK(joy_loop_advance(&loop, 0.01) == 0);
    CHECK(joy_loop_advance(&loop, 0.01) == 1);
    CHECK(joy_loop_advance(&loop, INFINITY) == 0);
    CHECK_NEAR(joy_loop_interpolation(&loop), 0.2, 1e-12);
    loop.accumulator = 0;
    CHECK(joy_loop_advance(&loop, 1.0 / 30) == 2);
    CHECK(joy_loop_advance(&loop, 5) == 15);
}
