// Contact events, and each body's lists.
#include "event_log.h"
#include "physics/world.h"
#include "shape_rig.h"

TEST(a_hit_tells_its_point_normal_speed_and_impulse_wherever_in_a_step_it_falls) {
    for (int phase = 0; phase < 24; phase++) {
        JoyWorld *world = space();
        EventLog log = {0};
        JoyBodyOptions options = sized(cube(0, xyz(3, 0, 0)), xyz(0.5, 5, 5));
        options.key = 7;
        JoyBody wall = add(world, options);
        JoyBody thrown_ball =
            add(world, reporting(thrown(ball(2, xyz(phase * 5.0 / 60 / 24, 1, 2)), xyz(5, 0, 0))));
        run_logged(world, 60, &log);
        CHECK_CONTACTS(log, 1, 0);
        JoyEvent hit = log.first[JOY_EVENT_CONTACT_START];
        CHECK(hit.a.id == wall.id && hit.b.id == thrown_ball.id && hit.key_a == 7 &&
              hit.key_b == JOY_NO_KEY);
        CHECK_VECTOR(hit.point, xyz(2.5, 1, 2), 0.01);
        CHECK_VECTOR(hit.normal, xyz(-1, 0, 0), 1e-5);
        CHECK_NEAR(hit.speed, 5, 0.05);
        CHECK_NEAR(hit.impulse, 10, 0.5);
        CHECK_NEAR(hit.tick, 23.5, 1.5);
        joy_world_destroy(world);
    }
}

TEST(a_bounce_has_one_start_with_the_whole_impulse_and_one_end) {
    for (int phase = 0; phase < 12; phase++) {
        JoyWorld *world = earth();
        EventLog log = {0};
        JoyBodyOptions options = flat_ground();
        options.restitution = 1;
        add(world, reporting(options));
        double height = 2 + phase * 0.01;
        options = undamped(ball(3, xyz(0, 0.5 + height, 0)));
        options.restitution = 0.5f;
        add(world, options);
        run_logged(world, 60, &log);
        CHECK_CONTACTS(log, 1, 1);
        double speed = sqrt(2 * GRAVITY * height);
        CHECK_NEAR(log.first[JOY_EVENT_CONTACT_START].speed, speed, 0.02 * speed);
        CHECK_NEAR(log.first[JOY_EVENT_CONTACT_START].impulse, 3 * 1.5 * speed,
                   0.05 * 3 * 1.5 * speed);
        joy_world_destroy(world);
    }
}

TEST(a_near_miss_is_no_contact) {
    JoyWorld *world = space();
    EventLog log = {0};
    add(world, reporting(sized(cube(0, VEC3_ZERO), xyz(5, 0.5, 5))));
    add(world, thrown(ball(1, xyz(-8, 1.008, 0)), xyz(4, 0, 0)));
    run_logged(world, 240, &log);
    CHECK_CONTACTS(log, 0, 0);
    joy_world_destroy(world);
}

TEST(a_floor_contact_starts_once_lasts_through_sleep_and_ends_at_removal) {
    JoyWorld *world = sleepy_earth();
    EventLog log = {0};
    JoyBody floor = add(world, flat_ground());
    JoyBodyOptions options = reporting(cube(1, xyz(0, 0.8, 0)));
    options.key = 42;
    JoyBody box = add(world, options);
    run_logged(world, 600, &log);
    CHECK(joy_world_is_asleep(world, box));
    CHECK(contacts_of(world, box).touching[0].id == floor.id);
    CHECK(contacts_of(world, floor).touching_count == 0);
    CHECK_OK(joy_world_wake_body(world, box));
    run_logged(world, 10, &log);
    CHECK_CONTACTS(log, 1, 0);
    CHECK_OK(joy_world_remove_body(world, box));
    run_logged(world, 10, &log);
    CHECK_CONTACTS(log, 1, 1);
    JoyEvent end = log.first[JOY_EVENT_CONTACT_END];
    CHECK(end.b.id == box.id && end.key_b == 42 && end.tick == 610);
    joy_world_destroy(world);
}

TEST(a_contact_ends_when_either_side_is_removed_disabled_or_filtered_out) {
    for (int way = 0; way < 16; way++) {
        JoyWorld *world = way & 1 ? sleepy_earth() : earth();
        JoyBody floor = add(world, flat_ground());
        JoyBody box = add(world, cube(1, xyz(0, 0.5, 0)));
        JoyBody watcher = way & 2 ? floor : box;
        JoyBody other = way & 2 ? box : floor;
        UPDATE(world, watcher, contacts, true);
        run(world, 90);
        CHECK(contacts_of(world, watcher).touching_count == 1);
        if (way / 4 == 0) {
            CHECK_OK(joy_world_remove_body(world, other));
        } else if (way / 4 == 1) {
            UPDATE(world, other, enabled, false);
        } else if (way / 4 == 2) {
            UPDATE(world, watcher, enabled, false);
        } else {
            UPDATE(world, other, mask, 2);
        }
        CHECK(contacts_of(world, watcher).touching_count == 0);
        run(world, 1);
        JoyContacts contacts = contacts_of(world, watcher);
        CHECK(contacts.ended_count == 1 && contacts.ended[0].id == other.id);
        CHECK(contacts.touching_count == 0 && contacts.started_count == 0);
        joy_world_destroy(world);
    }
}

TEST(a_new_body_in_the_same_slot_is_another_contact) {
    JoyWorld *world = earth();
    JoyBody floor = add(world, reporting(flat_ground()));
    JoyBody old = add(world, cube(1, xyz(0, 0.5, 0)));
    run(world, 5);
    int32_t slot = joy_world_slot_of(world, old);
    CHECK_OK(joy_world_remove_body(world, old));
    JoyBody new = add(world, cube(1, xyz(0, 0.5, 0)));
    CHECK(joy_world_slot_of(world, new) == slot);
    run(world, 1);
    JoyContacts contacts = contacts_of(world, floor);
    CHECK(contacts.touching_count == 1 && contacts.started_count == 1 && contacts.ended_count == 1);
    CHECK(contacts.touching[0].id == new.id &&contacts.started[0].id ==
          new.id &&contacts.ended[0].id == old.id);
    joy_world_destroy(world);
}

TEST(a_table_on_a_mesh_touches_it_once) {
    JoyWorld *world = earth();
    EventLog log = {0};
    JoyBody floor = add_owning(world, sharing(flat_mesh(20, 0.3f), 0, VEC3_ZERO));
    JoyBody table = add_owning(
        world, reporting(thrown(sharing(table_shape(), 20, xyz(-1, 0.05, 0)), xyz(2, 0, 0))));
    run_logged(world, 120, &log);
    CHECK_CONTACTS(log, 1, 0);
    JoyContacts contacts = contacts_of(world, table);
    CHECK(contacts.touching_count == 1 && contacts.touching[0].id == floor.id);
    joy_world_destroy(world);
}

static JoyWorld *bouncing_world(JoyBody *floor) {
    JoyWorld *world = earth();
    JoyBodyOptions options = reporting(flat_ground());
    options.restitution = 1;
    *floor = add(world, options);
    options = ball(1, xyz(0, 0.7, 0));
    options.restitution = 0.9f;
    add(world, options);
    return world;
}

typedef struct Listener {
    JoyWorld *world;
    uint32_t heard;
} Listener;

static bool hear_nothing(void *context, double tick) {
    (void)tick;
    CHECK(joy_world_event_count(((Listener *)context)->world) == 0);
    return true;
}

static bool hear_this_step(void *context, double tick) {
    Listener *listener = context;
    JoyEvent event;
    for (uint32_t i = 0; joy_world_event(listener->world, i, &event); i++, listener->heard++) {
        CHECK(event.tick == tick);
    }
    return true;
}

TEST(a_call_of_many_steps_loses_no_event_and_a_hook_hears_its_own_step) {
    JoyBody floor;
    JoyWorld *stepwise = bouncing_world(&floor);
    Listener listener = {bouncing_world(&floor)};
    JoyWorld *at_once = bouncing_world(&floor);
    EventLog log = {0};
    uint32_t seen = 0;
    for (int frame = 0; frame < 20; frame++) {
        for (int step = 0; step < 4; step++) {
            run_logged(stepwise, 1, &log);
        }
        CHECK_OK(joy_world_step(listener.world, 4 * STEP,
                                &(JoyTickHooks){hear_nothing, hear_this_step, &listener}, NULL));
        seen += joy_world_event_count(listener.world);
    }
    run(at_once, 80);
    uint32_t count = log.counts[JOY_EVENT_CONTACT_START] + log.counts[JOY_EVENT_CONTACT_END];
    CHECK(count >= 6 && joy_world_event_count(at_once) == count && listener.heard == count &&
          seen == count);
    JoyContacts contacts = contacts_of(at_once, floor);
    CHECK(contacts.started_count == 1 && contacts.ended_count == 1);
    CHECK(hash_of(at_once) == hash_of(stepwise) && hash_of(at_once) == hash_of(listener.world));
    CHECK(feed(at_once, 0) == 0 && joy_world_event_count(at_once) == 0);
    joy_world_destroy(stepwise);
    joy_world_destroy(listener.world);
    joy_world_destroy(at_once);
}

TEST(events_come_back_with_a_restore_and_with_a_load) {
    JoyBody floor;
    JoyWorld *world = bouncing_world(&floor);
    run(world, 40);
    uint32_t count = joy_world_event_count(world);
    JoyCheckpoint *checkpoint = NULL;
    CHECK_OK(joy_world_checkpoint(world, &checkpoint));
    JoyWorld *copy = reloaded(world);
    run(world, 0);
    CHECK(contacts_of(world, floor).started_count == 0);
    CHECK_OK(joy_world_restore(world, checkpoint));
    CHECK(count > 0 && joy_world_event_count(world) == count &&
          joy_world_event_count(copy) == count);
    CHECK(contacts_of(world, floor).started_count == 1);
    joy_checkpoint_destroy(checkpoint);
    joy_world_destroy(copy);
    joy_world_destroy(world);
}

TEST(reporting_changes_no_movement_and_bodies_that_do_not_report_leave_no_record) {
    JoyVec3 ends[2];
    for (int reports = 0; reports < 2; reports++) {
        JoyWorld *world = earth();
        add(world, flat_ground());
        JoyBody last = {0};
        for (int i = 0; i < 12; i++) {
            JoyBodyOptions options = cube(1, xyz(0.3 * (i % 3), 0.6 + 1.2 * i, 0.1 * (i % 2)));
            options.contacts = reports;
            last = add(world, options);
        }
        run(world, 150);
        ends[reports] = position_of(world, last);
        CHECK((world->touches.capacity > 0) == reports && (world->events.capacity > 0) == reports);
        joy_world_destroy(world);
    }
    CHECK_VECTOR(ends[1], ends[0], 0);
}
