#include "core/memory.h"
#include "gameplay/durable/clock.h"
#include "gameplay/levels.h"
#include "physics/rig.h"

static const double START = 1.7e12, STEP_MS = 1000.0 / 60.0;

// Gives the steps of one tick.
static uint32_t tick_clock(Clock *clock, const JoyTickPolicy *policy, const JoyWorld *world,
                           double now) {
    uint32_t steps = 0;
    joy_wind_clock(clock, now);
    for (; steps < policy->max_catch_up && joy_clock_owes_step(clock, policy); steps++) {
        joy_count_step(clock, policy, world);
    }
    joy_settle_clock(clock, policy);
    return steps;
}

static JoyWorld *drifting_at(double speed) {
    JoyWorld *world = space();
    add(world, thrown(ball(1.0f, VEC3_ZERO), xyz(speed, 0, 0)));
    return world;
}

TEST(a_clock_keeps_wall_time_for_an_hour_whatever_its_timer_does) {
    JoyTickPolicy policy = joy_durable_defaults().tick;
    JoyWorld *world = drifting_at(1.0);
    Clock clock = STOPPED_CLOCK;
    double steps = tick_clock(&clock, &policy, world, START);
    for (uint32_t elapsed = 0; elapsed < 3600000;) {
        elapsed += random_below(50);
        steps += tick_clock(&clock, &policy, world, START + elapsed);
        double behind = elapsed / STEP_MS - steps;
        CHECK(behind > -0.01 && behind < 1.0);
    }
    joy_world_destroy(world);
}

TEST(a_clock_drops_its_backlog_and_runs_no_time_twice) {
    JoyTickPolicy policy = joy_durable_defaults().tick;
    JoyWorld *world = drifting_at(1.0);
    Clock clock = STOPPED_CLOCK;
    const struct {
        double at;
        uint32_t steps;
    } ticks[] = {{0, 0},   {1, 1},   {100.5, 4}, {101, 1},  {90, 0},
                 {101, 0}, {102, 1}, {-900, 0},  {-898, 2}, {1e12, 4}};
    for (size_t i = 0; i < COUNT_OF(ticks); i++) {
        CHECK(tick_clock(&clock, &policy, world, START + ticks[i].at * STEP_MS) == ticks[i].steps);
    }
    joy_world_destroy(world);
}

TEST(a_clock_demotes_promotes_and_parks_at_the_stated_counts) {
    JoyTickPolicy policy = joy_durable_defaults().tick;
    policy.tiers[1] = policy.tiers[2] = policy.tiers[0];
    policy.tier_count = 3;
    JoyWorld *slow = drifting_at(1.99), *fast = drifting_at(2.0), *still = space();
    Clock clock = STOPPED_CLOCK;
    for (uint32_t step = 0; step <= 200; step++) {
        tick_clock(&clock, &policy, slow, START + step * STEP_MS);
        CHECK(clock.tier == (step < 120 ? step / 60 : 2));
    }
    tick_clock(&clock, &policy, fast, START + 201 * STEP_MS);
    CHECK(clock.tier == 0);
    for (uint32_t step = 1; step <= 40; step++) {
        CHECK(tick_clock(&clock, &policy, still, START + (201 + step) * STEP_MS) == (step <= 30));
        CHECK(is_parked(&clock, &policy) == (step >= 30));
    }
    joy_world_destroy(slow);
    joy_world_destroy(fast);
    joy_world_destroy(still);
}

// A database of one world, in memory that cannot run out.
typedef struct Store {
    uint8_t head[256], log[1 << 16];
    size_t head_size, log_size;
} Store;

// A world or a level, loaded.
typedef struct Host {
    JoyWorld *world;
    JoyRuntime *runtime;
    JoyDurable *durable;
    JoyError error;
} Host;

static void let_go(Host *host) {
    joy_durable_destroy(host->durable);
    joy_world_destroy(host->runtime ? NULL : host->world);
    joy_runtime_destroy(host->runtime);
    *host = (Host){0};
}

static JoyStatus commit(Host *host, Store *store) {
    JoyCommit made;
    JoyStatus status = joy_durable_commit(host->durable, &made, &host->error);
    if (status == JOY_OK && made.head.size > 0) {
        JoyBytes entry = made.appends ? made.changes : made.base;
        store->log_size = made.base.size > 0 ? 0 : store->log_size;
        CHECK(made.head.size <= sizeof store->head);
        CHECK(store->log_size + entry.size <= sizeof store->log);
        memcpy(store->head, made.head.data, made.head.size);
        store->head_size = made.head.size;
        if (entry.size > 0) {
            memcpy(store->log + store->log_size, entry.data, entry.size);
            store->log_size += entry.size;
        }
    }
    return status;
}

static JoyStatus create(Host *host, Store *store, bool is_level) {
    JoyWorldOptions physics = joy_world_defaults();
    JoyDurableOptions options = joy_durable_defaults();
    options.tick.tiers[options.tick.tier_count++] = (JoyTickTier){1.0 / 60.0, 2};
    options.tick.slow_steps = 3;
    TestJson level =
        test_level("{'id': 'ball', 'components': {'physics': {'shape': 'sphere', 'mass': 1}}}");
    JoyStatus status = is_level ? test_try_runtime(level.text, &host->runtime, &host->error)
                                : joy_world_create(&physics, &host->world, &host->error);
    if (status == JOY_OK) {
        host->world = is_level ? joy_runtime_physics(host->runtime) : host->world;
        status = joy_durable_create(host->world, host->runtime, &options, JOY_SIMULATION_VERSION,
                                    &host->durable, &host->error);
    }
    return status == JOY_OK ? commit(host, store) : status;
}

static JoyStatus recover(Host *host, Store *store, uint32_t version) {
    JoyBytes head = {store->head, store->head_size}, log = {store->log, store->log_size};
    JoyBytes saved = {0};
    JoyRuntimeOptions options = joy_runtime_defaults();
    bool is_level = false;
    JoyStatus status = joy_durable_recover(&head, &log, version, &saved, &is_level, &host->error);
    if (status == JOY_OK) {
        status = is_level ? joy_runtime_load(saved.data, saved.size, &options, &host->runtime,
                                             &host->error)
                          : joy_world_load(saved.data, saved.size, &host->world, &host->error);
    }
    joy_bytes_free(&saved);
    if (status != JOY_OK) {
        return status;
    }
    host->world = is_level ? joy_runtime_physics(host->runtime) : host->world;
    return joy_durable_resume(host->world, host->runtime, &head, version, &host->durable,
                              &host->error);
}

// A body, on a joint that holds it or on one that breaks.
static JoyStatus hang_load(JoyWorld *world, int turn) {
    JoyBodyOptions load = ball(1.0f, xyz(3 * turn, 0, 0));
    JoyJointOptions options = joy_joint_defaults();
    JoyJoint joint;
    options.break_force = turn == 2 ? 1.0f : 100.0f;
    JoyStatus status = joy_world_create_body(world, &load, &options.body_b);
    return status == JOY_OK ? joy_world_create_joint(world, &options, &joint) : status;
}

// In the last turn, the simulation is of another version.
enum { TURNS = 6 };

// One whole call, by a host that has nothing loaded.
static JoyStatus take_turn(Store *store, bool is_level, int turn) {
    Host host = {0};
    uint32_t version = JOY_SIMULATION_VERSION + (turn == TURNS - 1);
    JoyStatus status = turn == 0 ? create(&host, store, is_level) : recover(&host, store, version);
    if (status == JOY_OK && turn > 0) {
        joy_durable_open(host.durable);
        status = hang_load(host.world, turn);
        double now = START + 2.0 * turn * STEP_MS;
        status = status == JOY_OK ? joy_durable_tick(host.durable, now, &host.error) : status;
        status = status == JOY_OK ? commit(&host, store) : status;
    }
    let_go(&host);
    return status;
}

TEST(a_durable_world_survives_every_failed_allocation) {
    static Store store, undisturbed;
    size_t heap = joy_heap_bytes();
    for (int is_level = 0; is_level < 2; is_level++) {
        store = undisturbed = (Store){0};
        for (int turn = 0; turn < TURNS; turn++) {
            CHECK_OK(take_turn(&undisturbed, is_level, turn));
            JoyStatus status = JOY_OUT_OF_MEMORY;
            int32_t successes = 0;
            for (; status == JOY_OUT_OF_MEMORY; successes++) {
                joy_fail_allocations_after(successes);
                status = take_turn(&store, is_level, turn);
                joy_fail_allocations_after(-1);
                CHECK(joy_heap_bytes() == heap);
            }
            CHECK(status == JOY_OK && successes > 1);
            CHECK(memcmp(&store, &undisturbed, sizeof store) == 0);
        }
        Host host = {0};
        CHECK_OK(recover(&host, &store, JOY_SIMULATION_VERSION + 1));
        CHECK(joy_world_tick_count(host.world) == 2 * (TURNS - 2));
        CHECK(joy_world_body_count(host.world) == (uint32_t)(TURNS - 1 + is_level));
        CHECK(joy_world_joint_count(host.world) == TURNS - 2);
        let_go(&host);
    }
}

static void check_each_byte_matters(Store *store, uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        Host host = {0};
        bytes[i] ^= 0x10;
        CHECK(recover(&host, store, JOY_SIMULATION_VERSION) == JOY_INVALID_SAVE);
        bytes[i] ^= 0x10;
    }
}

TEST(damage_to_any_stored_byte_of_a_durable_world_is_noticed) {
    static Store store;
    for (int turn = 0; turn < 4; turn++) {
        CHECK_OK(take_turn(&store, false, turn));
    }
    check_each_byte_matters(&store, store.head, store.head_size);
    check_each_byte_matters(&store, store.log, store.log_size);
}

TEST(a_durable_world_takes_changes_only_while_it_is_open) {
    static Store store;
    Host host = {0};
    JoyDurable *second = NULL;
    JoyDurableOptions options = joy_durable_defaults();
    CHECK_OK(create(&host, &store, false));
    CHECK(hang_load(host.world, 1) == JOY_BUSY && joy_world_tick(host.world, 1) == JOY_BUSY);
    CHECK(joy_durable_create(host.world, NULL, &options, 1, &second, &host.error) == JOY_CONFLICT);
    joy_durable_open(host.durable);
    CHECK(joy_durable_tick(host.durable, NAN, &host.error) == JOY_INVALID_ARGUMENT);
    CHECK(!joy_durable_shut(host.durable));
    joy_durable_open(host.durable);
    CHECK_OK(hang_load(host.world, 1));
    CHECK(joy_durable_shut(host.durable));
    let_go(&host);
}
