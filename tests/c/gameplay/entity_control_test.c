#include "gameplay/cast.h"

static JoyEntityWorld *world_with_controllers(void) {
    JoyEntityWorld *world = cast_world();
    spawn_actor(world, "a");
    spawn_actor(world, "b");
    for (uint32_t expected = 1, id; expected <= 2; expected++) {
        CHECK(joy_entity_world_create_controller(world, &id) == JOY_OK && id == expected);
    }
    return world;
}

static double number_of(JoyEntityWorld *world, const char *id, const char *name) {
    return joy_entity_intent_number(world, joy_entity_world_find(world, id), name);
}

static JoyStatus expect_theft(const JoyHookCall *call, const char *event) {
    CHECK(joy_entity_possessed_by(call->world, call->entity) == is(event, "reset:b"));
    CHECK(joy_entity_world_possessed(call->world, 2).id == 0);
    CHECK(joy_entity_intent_number(call->world, call->entity, "x") == 0.0);
    return JOY_OK;
}

TEST(possession_changes_every_link_and_then_resets_the_old_entity_and_the_new) {
    JoyEntityWorld *world = world_with_controllers();
    CHECK(joy_entity_world_possess(world, 1, "a") == JOY_OK);
    CHECK(joy_entity_world_possess(world, 2, "b") == JOY_OK);
    CHECK(give_number(world, "a", "x", 1.0) == JOY_OK &&
          give_number(world, "b", "x", 1.0) == JOY_OK);
    CHECK_LOG("reset:a reset:b reset:a reset:b");
    CHECK(joy_entity_world_possess(world, 1, "a") == JOY_OK);
    CHECK(joy_entity_world_possess(world, 1, "nobody") == JOY_UNKNOWN_HANDLE);
    CHECK(number_of(world, "a", "x") == 1.0);
    stage.cue = expect_theft;
    CHECK(joy_entity_world_possess(world, 1, "b") == JOY_OK);
    stage.cue = NULL;
    CHECK_LOG("reset:a reset:b");
    CHECK(remove_id(world, "b") == JOY_OK && joy_entity_world_possessed(world, 1).id == 0);
    end_world(world);
}

TEST(a_released_controller_lets_go_and_its_id_is_retired) {
    JoyEntityWorld *world = world_with_controllers();
    joy_entity_world_possess(world, 2, "a");
    CHECK(joy_entity_world_release_controller(world, 2) == JOY_OK);
    CHECK(joy_entity_world_release_controller(world, 2) == JOY_OK);
    CHECK_LOG("reset:a reset:a");
    CHECK(joy_entity_possessed_by(world, joy_entity_world_find(world, "a")) == 0);
    CHECK(joy_entity_world_possess(world, 2, NULL) == JOY_OK);
    CHECK(joy_entity_world_possess(world, 2, "nobody") == JOY_UNKNOWN_HANDLE);
    CHECK_TEXT(joy_entity_world_error(world)->path, "controller");
    uint32_t id;
    CHECK(joy_entity_world_create_controller(world, &id) == JOY_OK && id == 3);
    end_world(world);
}

TEST(an_intent_keeps_its_order_and_lasts_until_it_is_replaced_or_reset) {
    JoyEntityWorld *world = world_with_controllers();
    JoyEntity a = joy_entity_world_find(world, "a");
    JoyIntentValue values[] = {{"z", 1.0}, {"fire", 5.0, true}, {"z", -1e300}};
    CHECK(joy_entity_receive_control(world, a, (JoyIntent){values, 3}) == JOY_OK);
    CHECK(joy_entity_world_update(world, 0.1f) == JOY_OK);
    CHECK(number_of(world, "a", "z") == -1e300 && number_of(world, "a", "fire") == 1.0);
    CHECK(number_of(world, "a", "missing") == 0.0);
    JoyIntentValue value;
    CHECK(joy_entity_intent_value(world, a, 1, &value) && value.is_flag && is(value.name, "fire"));
    CHECK(!joy_entity_intent_value(world, a, 2, &value));
    CHECK(give_number(world, "a", "z", NAN) == JOY_INVALID_ARGUMENT);
    CHECK_TEXT(joy_entity_world_error(world)->path, "intent.z");
    CHECK(!joy_entity_intent_value(world, a, 0, &value));
    CHECK(give_number(world, "nobody", "z", 1.0) == JOY_UNKNOWN_HANDLE);
    CHECK(joy_entity_set_intent(world, a, (JoyIntent){values, JOY_MAX_INTENT_VALUES + 1}) ==
          JOY_LIMIT_EXCEEDED);
    end_world(world);
}

static JoyStatus sample(const JoyHookCall *call, JoyIntent *intent) {
    *intent = (JoyIntent){call->object, 1};
    return call->delta_seconds < 1.0f ? JOY_OK : JOY_CONFLICT;
}

TEST(a_controller_s_update_resets_twice_and_a_failure_leaves_the_intent_empty) {
    JoyEntityWorld *world = world_with_controllers();
    JoyIntentValue value = {"x", 3.0};
    CHECK(joy_entity_world_update_controller(world, 1, 2.0f, sample, &value) == JOY_OK);
    joy_entity_world_possess(world, 1, "a");
    CHECK_LOG("reset:a");
    CHECK(joy_entity_world_update_controller(world, 1, 0.1f, sample, &value) == JOY_OK);
    CHECK(joy_entity_world_update_controller(world, 1, 0.1f, NULL, NULL) == JOY_OK);
    CHECK_LOG("reset:a reset:a");
    CHECK(number_of(world, "a", "x") == 3.0);
    CHECK(joy_entity_world_update_controller(world, 1, 2.0f, sample, &value) == JOY_CONFLICT);
    CHECK(number_of(world, "a", "x") == 0.0);
    CHECK(joy_entity_world_update_controller(world, 1, NAN, NULL, NULL) == JOY_INVALID_ARGUMENT);
    CHECK_LOG("reset:a reset:a");
    end_world(world);
}
