#include "gameplay/durable/mirror.h"

#include "gameplay/durable/stored.h"

_Static_assert(sizeof(JoyBodyState) == 72, "it is stored as it lies");

static void note_change(void *watcher, uint32_t slot) {
    Mirror *mirror = watcher;
    if (mirror->placed.count < mirror->world->bodies.count &&
        ARRAY_RESERVE_EXTRA(mirror->placed, 1)) {
        ARRAY_PUSH(mirror->placed) = slot;
    } else {
        mirror->has_lost_count = true;
    }
}

static void note_placement(void *watcher, uint32_t slot) {
    const Mirror *mirror = watcher;
    note_change(watcher, slot);
    if (mirror->watch_placement) {
        mirror->watch_placement(mirror->watcher, slot);
    }
}

static JoyBodyState state_of(const JoyWorld *world, uint32_t slot) {
    const Body *body = &world->bodies.items[slot];
    if (body->kind == BODY_FREE) {
        return (JoyBodyState){.slot = slot, .flags = JOY_BODY_STATE_REMOVED};
    }
    const Motion *motion = motion_of(world, body);
    bool is_asleep = body->motion != 0 && is_enabled(body) && !is_awake(world, body->motion);
    return (JoyBodyState){body->key,
                          slot,
                          body->generation,
                          is_asleep ? JOY_BODY_STATE_ASLEEP : 0,
                          *pose_of(world, body),
                          motion->velocity,
                          motion->angular_velocity};
}

static bool cover_slots(Mirror *mirror) {
    uint32_t count = mirror->world->bodies.count;
    if (!ARRAY_RESERVE(mirror->states, count)) {
        return false;
    }
    while (mirror->states.count < count) {
        ARRAY_PUSH(mirror->states) = (JoyBodyState){.flags = JOY_BODY_STATE_REMOVED};
    }
    return true;
}

bool joy_start_mirror(Mirror *mirror, JoyWorld *world) {
    *mirror = (Mirror){world, .watch_placement = world->watch_placement, world->watcher};
    world->watch_placement = note_placement;
    world->watch_command = note_change;
    world->watcher = mirror;
    bool has_room = cover_slots(mirror);
    for (uint32_t slot = 0; slot < mirror->states.count; slot++) {
        mirror->states.items[slot] = state_of(world, slot);
    }
    return has_room;
}

void joy_finish_mirror(Mirror *mirror) {
    mirror->world->watch_placement = mirror->watch_placement;
    mirror->world->watch_command = NULL;
    mirror->world->watcher = mirror->watcher;
    joy_free(mirror->states.items);
    joy_free(mirror->placed.items);
}

JOY_INLINE void put_state(JoyBuffer *buffer, const JoyBodyState *state) {
    memcpy(buffer->bytes.items + buffer->bytes.count, state, sizeof *state);
    buffer->bytes.count += sizeof *state;
}

JOY_INLINE bool is_same_state(const JoyBodyState *a, const JoyBodyState *b) {
    uint64_t words[2][sizeof *a / sizeof(uint64_t)];
    memcpy(words[0], a, sizeof *a);
    memcpy(words[1], b, sizeof *b);
    for (size_t i = sizeof *a / sizeof(uint64_t); i-- > 0;) {
        if (words[0][i] != words[1][i]) {
            return false;
        }
    }
    return true;
}

// There is room for two records: a body that has gone, and the one that has taken its slot.
static void write_slot(Mirror *mirror, uint32_t slot, JoyBuffer *buffer) {
    JoyBodyState *kept = &mirror->states.items[slot];
    JoyBodyState now = state_of(mirror->world, slot);
    bool is_gone = now.flags & JOY_BODY_STATE_REMOVED;
    if (!(kept->flags & JOY_BODY_STATE_REMOVED) &&
        (is_gone || now.generation != kept->generation)) {
        kept->flags = JOY_BODY_STATE_REMOVED;
        put_state(buffer, kept);
    }
    if (!is_gone && !is_same_state(kept, &now)) {
        *kept = now;
        put_state(buffer, &now);
    }
}

static void end_bodies(JoyBuffer *buffer, uint32_t start) {
    if (!buffer->failed && buffer->bytes.count == start) {
        buffer->bytes.count -= SECTION_HEADER_BYTES;
    } else {
        joy_section_end(buffer, start);
    }
}

void joy_write_changed_bodies(Mirror *mirror, JoyBuffer *buffer) {
    const JoyWorld *world = mirror->world;
    uint32_t placed = mirror->has_lost_count ? world->bodies.count : mirror->placed.count;
    uint32_t awake = world->counters.awake_count;
    uint32_t start = joy_section_begin(buffer, BODIES_TAG);
    if (!cover_slots(mirror) ||
        !ARRAY_RESERVE_EXTRA(buffer->bytes, (2ULL * placed + awake) * sizeof(JoyBodyState))) {
        buffer->failed = true;
        return;
    }
    for (uint32_t i = 0; i < placed; i++) {
        write_slot(mirror, mirror->has_lost_count ? i : mirror->placed.items[i], buffer);
    }
    for (uint32_t rank = 0; rank < awake; rank++) {
        write_slot(mirror, world->motions.items[world->motion_order.items[rank]].slot, buffer);
    }
    mirror->placed.count = 0;
    mirror->has_lost_count = false;
    end_bodies(buffer, start);
}

void joy_write_all_bodies(const Mirror *mirror, JoyBuffer *buffer) {
    uint32_t start = joy_section_begin(buffer, BODIES_TAG);
    for (uint32_t slot = 0; slot < mirror->states.count; slot++) {
        if (!(mirror->states.items[slot].flags & JOY_BODY_STATE_REMOVED)) {
            joy_buffer_append(buffer, &mirror->states.items[slot], sizeof(JoyBodyState));
        }
    }
    end_bodies(buffer, start);
}
