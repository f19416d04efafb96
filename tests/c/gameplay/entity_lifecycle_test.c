#include "gameplay/cast.h"

#define HERO(components) "{'id': 'hero', 'type': 'actor', 'components': {" components "}}"

TEST(components_attach_in_order_and_detach_in_reverse) {
    JoyEntityWorld *world = cast_world();
    JoyEntity hero = spawn(world, HERO("'health': {}, 'cosmetic': {}, 'armor': {}"));
    CHECK_LOG("make:actor make:health start:health make:armor start:armor start:hero");
    CHECK_TEXT(joy_entity_component_type(world, hero, 1), "armor");
    CHECK(!joy_entity_component_type(world, hero, 2));
    CHECK(joy_entity_world_remove(world, hero) == JOY_OK);
    CHECK_LOG("reset:hero end:hero end:armor drop:armor end:health drop:health drop:hero");
    CHECK(joy_entity_world_remove(world, hero) == JOY_UNKNOWN_HANDLE);
    CHECK(spawn_actor(world, "hero").id != hero.id && !joy_entity_world_contains(world, hero));
    end_world(world);
}

TEST(a_failed_set_up_runs_the_whole_removal) {
    JoyEntityWorld *world = cast_world();
    CHECK(try_spawn(world, HERO("'health': {}, 'broken': {}, 'armor': {}")) ==
          JOY_INVALID_ARGUMENT);
    CHECK_LOG("make:actor make:health start:health make:broken start:broken end:broken drop:broken "
              "reset:hero end:hero end:health drop:health drop:hero");
    CHECK_TEXT(joy_entity_world_error(world)->message, "entity \"hero\": a hook failed");
    stage.failing_event = "start:hero";
    CHECK(try_spawn(world, HERO("")) == JOY_INVALID_ARGUMENT);
    CHECK_LOG("make:actor start:hero reset:hero end:hero drop:hero");
    stage.failing_event = "make:health";
    CHECK(try_spawn(world, HERO("'health': {}")) == JOY_INVALID_ARGUMENT);
    CHECK_LOG("make:actor make:health reset:hero end:hero drop:hero");
    stage.failing_event = "make:actor";
    CHECK(try_spawn(world, HERO("")) == JOY_INVALID_ARGUMENT);
    CHECK_LOG("make:actor");
    CHECK(joy_entity_world_count(world) == 0);
    end_world(world);
}

TEST(a_bad_definition_then_a_live_id_then_an_unknown_type_is_refused_without_hooks) {
    JoyEntityWorld *world = cast_world();
    spawn_actor(world, "a");
    const JoyError *error = joy_entity_world_error(world);
    CHECK(try_spawn(world, "[]") == JOY_INVALID_DOCUMENT);
    CHECK(try_spawn(world, "{'id': 'a', 'type': 'prop', 'tags': 1}") == JOY_INVALID_DOCUMENT);
    CHECK_TEXT(error->path, "tags");
    CHECK(try_spawn(world, "{'id': 'a', 'type': 'prop'}") == JOY_CONFLICT);
    CHECK(try_spawn(world, "{'id': 'b', 'type': 'prop'}") == JOY_INVALID_DOCUMENT);
    CHECK_TEXT(error->path, "type");
    spawn(world, "{'id': 'b', 'type': 'player-character'}");
    CHECK_LOG("");
    end_world(world);
}

TEST(registries_refuse_blank_and_repeated_types_and_affect_later_spawns_only) {
    JoyEntityWorld *world = cast_world();
    JoyEntity early = spawn(world, "{'id': 'a', 'components': {'c40': {}}}");
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < 50; i++) {
            CHECK(joy_entity_world_register_component(world, test_json("c%d", i).text, make_actor,
                                                      NULL) == (round ? JOY_INVALID_ARGUMENT : 0));
        }
    }
    CHECK(joy_entity_world_register_type(world, " ", NULL, NULL) == JOY_INVALID_ARGUMENT);
    CHECK(joy_entity_world_register_type(world, "entity", NULL, NULL) == JOY_INVALID_ARGUMENT);
    CHECK(
        joy_entity_component(world, spawn(world, "{'id': 'b', 'components': {'c40': {}}}"), "c40"));
    CHECK(!joy_entity_component(world, early, "c40"));
    end_world(world);
}

static JoyStatus edit_records(const JoyHookCall *call, const char *event) {
    if (is(event, "make:health")) {
        CHECK_TEXT((const char *)call->data, "{\"most\":3}");
    }
    if (is(event, "make:broken")) {
        CHECK_TEXT((const char *)call->data, "{\"new\":true}");
    }
    return is(event, "start:health")
               ? joy_entity_set_text(call->world, call->entity, JOY_ENTITY_COMPONENTS,
                                     "{\"broken\": {\"new\": true}}")
               : JOY_OK;
}

TEST(a_record_is_read_as_it_is_when_its_turn_comes) {
    JoyEntityWorld *world = cast_world();
    stage = (Stage){.cue = edit_records};
    spawn(world, HERO("'health': {'most': 3}, 'armor': {}, 'broken': {}"));
    CHECK_LOG("make:actor make:health start:health make:broken start:broken start:hero");
    end_world(world);
}

TEST(editable_state_is_checked_like_a_definition) {
    JoyEntityWorld *world = cast_world();
    JoyEntity a = spawn(world, "{'id': 'a', 'tags': ['x']}");
    CHECK_TEXT(joy_entity_text(world, a, JOY_ENTITY_NAME), "a");
    CHECK_TEXT(joy_entity_text(world, a, JOY_ENTITY_COMPONENTS), "{}");
    CHECK(joy_entity_set_text(world, a, JOY_ENTITY_NAME, "\"q\"\n") == JOY_OK);
    CHECK(joy_entity_set_text(world, a, JOY_ENTITY_TYPE, "anything") == JOY_OK);
    CHECK(joy_entity_set_text(world, a, JOY_ENTITY_ID, "b") == JOY_INVALID_ARGUMENT);
    CHECK(joy_entity_set_text(world, a, JOY_ENTITY_TYPE, " ") == JOY_INVALID_DOCUMENT);
    CHECK(joy_entity_set_text(world, a, JOY_ENTITY_NAME, "\xff") == JOY_INVALID_DOCUMENT);
    CHECK(joy_entity_set_text(world, a, JOY_ENTITY_TAGS, "[1]") == JOY_INVALID_DOCUMENT);
    CHECK(joy_entity_set_text(world, a, JOY_ENTITY_TAGS, "[],\"id\":\"b\"") ==
          JOY_INVALID_DOCUMENT);
    CHECK(joy_entity_set_text(world, a, JOY_ENTITY_COMPONENTS, "{\"c\":1}") ==
          JOY_INVALID_DOCUMENT);
    CHECK_TEXT(joy_entity_text(world, a, JOY_ENTITY_NAME), "\"q\"\n");
    CHECK_TEXT(joy_entity_text(world, a, JOY_ENTITY_TYPE), "anything");
    CHECK_TEXT(joy_entity_text(world, a, JOY_ENTITY_TAGS), "[\"x\"]");
    CHECK(joy_entity_set_transform(world, a, &(JoyTransform){.scale.y = NAN}) ==
          JOY_INVALID_ARGUMENT);
    CHECK_TEXT(joy_entity_world_error(world)->path, "transform.scale");
    JoyEntityWorld *other = cast_world();
    spawn(other, "{'id': 'a'}");
    CHECK(!joy_entity_text(other, a, JOY_ENTITY_ID) &&
          !joy_entity_text(world, (JoyEntity){NAN}, 0));
    end_world(other);
    end_world(world);
}

static JoyStatus add(JoyEntityWorld *world, JoyEntity entity, const char *type) {
    JoyInstance component = actor_named(type);
    return joy_entity_add_component(world, entity, type, &component);
}

static TestJson having(JoyEntityWorld *world, const char *first, const char *second) {
    JoyEntity found[8];
    const char *types[] = {first, second};
    return ids_of(world, found, joy_entity_world_query(world, types, second ? 2 : 1, found));
}

TEST(components_come_and_go_and_queries_follow_the_order_of_spawning) {
    JoyEntityWorld *world = cast_world();
    JoyEntity a = spawn(world, "{'id': 'a', 'components': {'cosmetic': {}}}");
    JoyEntity b = spawn(world, "{'id': 'b', 'components': {'health': {}, 'armor': {}}}");
    stage.log[0] = '\0';
    CHECK(add(world, (JoyEntity){0}, "x") == JOY_UNKNOWN_HANDLE);
    CHECK(add(world, a, "") == JOY_INVALID_ARGUMENT);
    CHECK(add(world, b, "health") == JOY_CONFLICT);
    CHECK_LOG("drop:x drop: drop:health");
    CHECK(add(world, a, "broken") == JOY_INVALID_ARGUMENT && add(world, a, "health") == JOY_OK);
    CHECK_LOG("start:broken end:broken drop:broken start:health");
    CHECK_TEXT(having(world, "health", NULL).text, "a b");
    CHECK_TEXT(having(world, "health", "armor").text, "b");
    CHECK_TEXT(having(world, "cosmetic", NULL).text, "");
    CHECK(joy_entity_remove_component(world, b, "health") == JOY_OK);
    CHECK(joy_entity_remove_component(world, b, "health") == JOY_UNKNOWN_HANDLE);
    CHECK_LOG("end:health drop:health");
    CHECK_TEXT(joy_entity_text(world, b, JOY_ENTITY_COMPONENTS), "{\"health\":{},\"armor\":{}}");
    CHECK_TEXT(having(world, "health", NULL).text, "a");
    for (int i = 1; i <= JOY_MAX_COMPONENTS; i++) {
        CHECK(add(world, a, test_json("c%d", i).text) ==
              (i < JOY_MAX_COMPONENTS ? JOY_OK : JOY_LIMIT_EXCEEDED));
    }
    end_world(world);
}

TEST(systems_go_last_to_first_and_then_entities_in_order) {
    JoyEntityWorld *world = cast_world();
    spawn_actor(world, "a");
    spawn_actor(world, "b");
    CHECK(add_system(world, "one", NULL) == 1 && add_system(world, "blank", " ") == 0);
    CHECK(add_system(world, "broken", NULL) == 0);
    CHECK_LOG("start:one drop:blank start:broken end:broken drop:broken");
    uint32_t brief = add_system(world, "brief", NULL);
    CHECK(joy_entity_world_remove_system(world, brief) == JOY_OK);
    CHECK(joy_entity_world_remove_system(world, brief) == JOY_UNKNOWN_HANDLE);
    CHECK(add_system(world, "two", NULL) == brief + 1);
    CHECK_LOG("start:brief end:brief drop:brief start:two");
    end_world(world);
    CHECK_LOG("end:two drop:two end:one drop:one reset:a end:a drop:a reset:b end:b drop:b");
}

static JoyStatus replace_second(const JoyHookCall *call, const char *event) {
    if (is(event, "update:first") && ((Actor *)call->object)->count == 1) {
        CHECK(call->delta_seconds == 0.5f);
        joy_entity_world_request_remove(call->world, "second");
        joy_entity_world_request_remove(call->world, "nobody");
        request_actor(call->world, "third");
        request_actor(call->world, "second");
        CHECK(joy_entity_world_count(call->world) == 2);
    }
    return JOY_OK;
}

TEST(an_update_s_requests_apply_when_it_returns_and_its_spawns_wait_a_frame) {
    JoyEntityWorld *world = cast_world();
    spawn_actor(world, "first");
    spawn_actor(world, "second");
    stage.cue = replace_second;
    CHECK(joy_entity_world_update(world, -1.0f) == JOY_INVALID_ARGUMENT);
    CHECK(joy_entity_world_update(world, INFINITY) == JOY_INVALID_ARGUMENT);
    CHECK(joy_entity_world_update(world, 0.5f) == JOY_OK);
    CHECK_LOG("update:first reset:second end:second drop:second make:actor start:third make:actor "
              "start:second");
    CHECK(joy_entity_world_update(world, 0.5f) == JOY_OK);
    CHECK_LOG("update:first update:third update:second");
    end_world(world);
}

static JoyStatus cull(const JoyHookCall *call, const char *event) {
    TestJson matches = ids_of(call->world, call->entities, call->entity_count);
    if (is(event, "update:cull")) {
        CHECK_TEXT(matches.text, "a c");
        CHECK(add_system(call->world, "late", NULL) == 0);
        CHECK(joy_entity_world_remove_system(call->world, 1) == JOY_BUSY);
        joy_entity_world_request_remove(call->world, "a");
        spawn(call->world, "{'id': 'd', 'components': {'health': {}}}");
    }
    CHECK(!is(event, "update:all") || is(matches.text, "b c"));
    CHECK(!is(event, "update:hurt") || is(matches.text, "c"));
    CHECK(!is(event, "update:none") || is(matches.text, ""));
    return JOY_OK;
}

TEST(systems_run_in_order_on_the_frame_s_survivors_before_behaviours) {
    JoyEntityWorld *world = cast_world();
    spawn(world, "{'id': 'a', 'components': {'health': {}}}");
    spawn_actor(world, "b");
    spawn(world, "{'id': 'c', 'components': {'health': {}}}");
    add_system(world, "cull", "health");
    add_system(world, "all", NULL);
    add_system(world, "hurt", "health");
    add_system(world, "none", "armor");
    stage.log[0] = '\0';
    stage.cue = cull;
    CHECK(joy_entity_world_update(world, 0.0f) == JOY_OK);
    CHECK_LOG("update:cull drop:late make:health start:health end:health drop:health update:all "
              "update:hurt update:none update:b");
    end_world(world);
}

static JoyStatus beget(const JoyHookCall *call, const char *event) {
    if (is(event, "update:a") && ((Actor *)call->object)->count == 1) {
        request_actor(call->world, "b");
    }
    return is(event, "start:b")   ? request_actor(call->world, "c")
           : is(event, "start:c") ? request_actor(call->world, "d")
                                  : JOY_OK;
}

TEST(requests_from_other_hooks_wait_for_the_next_update_even_if_their_spawn_failed) {
    JoyEntityWorld *world = cast_world();
    spawn_actor(world, "a");
    stage.cue = beget;
    stage.failing_event = "start:b";
    CHECK(joy_entity_world_update(world, 0.0f) == JOY_INVALID_ARGUMENT);
    CHECK_TEXT(all_ids(world).text, "a");
    stage.log[0] = '\0';
    CHECK(joy_entity_world_update(world, 0.0f) == JOY_OK);
    CHECK_LOG("make:actor start:c make:actor start:d update:a update:c update:d");
    end_world(world);
}

TEST(a_failed_request_loses_the_rest_of_its_batch_and_clearing_loses_all) {
    JoyEntityWorld *world = cast_world();
    request_actor(world, "a");
    request_actor(world, "a");
    request_actor(world, "b");
    CHECK(joy_entity_world_update(world, 0.0f) == JOY_CONFLICT);
    CHECK(joy_entity_world_update(world, 0.0f) == JOY_OK);
    CHECK_LOG("make:actor start:a update:a");
    request_actor(world, "c");
    CHECK(joy_entity_world_clear(world) == JOY_OK &&
          joy_entity_world_update(world, 0.0f) == JOY_OK);
    CHECK_LOG("reset:a end:a drop:a");
    end_world(world);
}

static const char *fatal_event;

static JoyStatus remove_hero(const JoyHookCall *call, const char *event) {
    CHECK(joy_entity_world_update(call->world, 0.0f) == JOY_BUSY);
    CHECK(joy_entity_world_destroy(call->world) == JOY_BUSY);
    if (is(event, fatal_event)) {
        remove_id(call->world, "hero");
    }
    return JOY_OK;
}

TEST(any_hook_may_remove_its_own_entity_and_then_fail) {
    const char *events[] = {"make:health", "start:health", "start:hero", "update:hero",
                            "reset:hero",  "end:health",   "drop:health"};
    for (int i = 0; i < 14; i++) {
        JoyEntityWorld *world = cast_world();
        fatal_event = events[i / 2];
        stage = (Stage){.cue = remove_hero, .failing_event = i % 2 ? fatal_event : NULL};
        try_spawn(world, HERO("'health': {}, 'armor': {}"));
        joy_entity_world_update(world, 0.0f);
        give_number(world, "hero", "x", 1.0);
        joy_entity_remove_component(world, joy_entity_world_find(world, "hero"), "health");
        CHECK(joy_entity_world_count(world) == 0 && stage.actors == 0);
        CHECK(strstr(stage.log, "end:hero") &&
              !strstr(strstr(stage.log, "end:hero") + 1, "end:hero"));
        end_world(world);
    }
}

static JoyStatus never_stop(const JoyHookCall *call, const char *event) {
    if (is(event, "start:again")) {
        joy_entity_world_request_remove(call->world, "again");
        return request_actor(call->world, "again");
    }
    if (strncmp(event, "start:", 6) == 0 || is(event, "end:undying")) {
        return try_spawn(
            call->world,
            test_json("{'id': 'n%u', 'type': 'actor'}", joy_entity_world_count(call->world)).text);
    }
    return JOY_OK;
}

TEST(hooks_that_would_never_stop_meet_a_limit) {
    JoyEntityWorld *world = cast_world();
    spawn_actor(world, "undying");
    stage.cue = never_stop;
    CHECK(try_spawn(world, HERO("")) == JOY_LIMIT_EXCEEDED);
    request_actor(world, "again");
    CHECK(joy_entity_world_update(world, 0.0f) == JOY_LIMIT_EXCEEDED);
    CHECK(joy_entity_world_clear(world) == JOY_OK && joy_entity_world_count(world) == 0);
    end_world(world);
}
