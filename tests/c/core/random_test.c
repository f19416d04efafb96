#include "test.h"

TEST(a_seed_gives_joys_stream_at_one_draw_a_call) {
    JoyRandom random = {1};
    CHECK(joy_random_next_unit(&random) == 0.23645552527159452);
    CHECK(joy_random_range(&random, 2, 6) == 2 + 0.3692706737201661 * 4);
    CHECK(joy_random_integer(&random, -10, 0) == -5);
    CHECK(joy_random_next_unit(&random) == 0.7048832636792213);
    random.state = (uint32_t)-7;
    CHECK(joy_random_next_unit(&random) == 0.23335510585457087);
}
