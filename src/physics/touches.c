#include "physics/touches.h"

#include "core/archive.h"
#include "physics/body_options.h"
#include "physics/broad_phase.h"
#include "physics/events.h"
#include "physics/sensors.h"

// A contact is the same whichever body is its A. Two sensors each have a touch of the other.
static uint64_t touch_key(uint32_t type, uint32_t slot_a, uint32_t slot_b) {
    if (type == JOY_EVENT_SENSOR_ENTER) {
        return sensor_pair_key(slot_a, slot_b);
    }
    return slot_a < slot_b ? (uint64_t)slot_a << 32 | slot_b : (uint64_t)slot_b << 32 | slot_a;
}

static uint64_t key_of(const Touch *touch) {
    return touch_key(touch->start.type, touch->start.a.slot, touch->start.b.slot);
}

bool joy_are_touching(const JoyWorld *world, const Body *a, const Body *b) {
    return map_contains(&world->touch_places,
                        touch_key(JOY_EVENT_CONTACT_START, slot_of(world, a), slot_of(world, b)));
}

bool joy_is_sensed(const JoyWorld *world, const Body *sensor, const Body *body) {
    return map_contains(
        &world->touch_places,
        touch_key(JOY_EVENT_SENSOR_ENTER, slot_of(world, sensor), slot_of(world, body)));
}

Touch *joy_note_touch(JoyWorld *world, JoyEventType type, const Body *a, const Body *b) {
    uint64_t key = touch_key(type, slot_of(world, a), slot_of(world, b));
    uint32_t place = map_find(&world->touch_places, key);
    if (place == NO_INDEX) {
        place = world->touches.count;
        if (!ARRAY_RESERVE_EXTRA(world->touches, 1) ||
            !joy_map_reserve(&world->touch_places, place + 1)) {
            return NULL;
        }
        joy_map_add(&world->touch_places, key, place);
        ARRAY_PUSH(world->touches) = (Touch){{.type = type,
                                              .a = {slot_of(world, a), a->generation},
                                              .b = {slot_of(world, b), b->generation}}};
    }
    Touch *touch = &world->touches.items[place];
    bool is_in_order = touch->start.a.slot == slot_of(world, a);
    touch->start.key_a = (is_in_order ? a : b)->key;
    touch->start.key_b = (is_in_order ? b : a)->key;
    touch->signs |= TOUCH_SEEN;
    return touch;
}

static bool start(JoyWorld *world, Touch *touch) {
    bool is_reported = touch->has_started || joy_emit(world, touch->start);
    touch->has_started = true;
    return is_reported;
}

static bool end(JoyWorld *world, Touch *touch) {
    const Event *began = &touch->start;
    Event event = {.type = began->type == JOY_EVENT_SENSOR_ENTER ? JOY_EVENT_SENSOR_EXIT
                                                                 : JOY_EVENT_CONTACT_END,
                   .a = began->a,
                   .b = began->b,
                   .key_a = began->key_a,
                   .key_b = began->key_b};
    joy_map_remove(&world->touch_places, key_of(touch));
    return start(world, touch) && joy_emit(world, event);
}

// Ends the touches that are over, and closes up the rest in their order.
static bool sift(JoyWorld *world, bool (*goes_on)(const JoyWorld *, const Touch *)) {
    Touch *touches = world->touches.items;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < world->touches.count; i++) {
        if (!goes_on(world, &touches[i])) {
            if (!end(world, &touches[i])) {
                return false;
            }
        } else if (kept++ != i) {
            touches[kept - 1] = touches[i];
            world->touch_places.values.items[map_cell(&world->touch_places, key_of(&touches[i]))] =
                kept - 1;
        }
    }
    world->touches.count = kept;
    return true;
}

static bool has_bodies(const JoyWorld *world, const Touch *touch) {
    return body_at(world, touch->start.a) && body_at(world, touch->start.b);
}

bool joy_end_lost_touches(JoyWorld *world) { return sift(world, has_bodies); }

// No solver sees the contacts of sleepers, but they are still there.
static bool is_parked(const JoyWorld *world, uint32_t slot_a, uint32_t slot_b) {
    const Body *bodies = world->bodies.items;
    return !is_awake(world, bodies[slot_b].motion) &&
           (bodies[slot_a].flags | bodies[slot_b].flags) & BODY_REPORTS &&
           map_contains(&world->pair_set, pair_key((Pair){.slot_a = slot_a, .slot_b = slot_b}));
}

static bool is_there(const JoyWorld *world, const Touch *touch) {
    const Event *began = &touch->start;
    return touch->signs & TOUCH_SEEN || (began->type == JOY_EVENT_CONTACT_START &&
                                         (is_parked(world, began->a.slot, began->b.slot) ||
                                          is_parked(world, began->b.slot, began->a.slot)));
}

bool joy_report_touches(JoyWorld *world) {
    if (!sift(world, is_there)) {
        return false;
    }
    for (uint32_t i = 0; i < world->touches.count; i++) {
        Touch *touch = &world->touches.items[i];
        if (touch->signs != (TOUCH_SEEN | TOUCH_CLOSING) && !start(world, touch)) {
            return false;
        }
        touch->signs = 0;
    }
    return true;
}

static bool is_reference(SlotReference reference) {
    return reference.slot < MAX_SLOTS && reference.generation < RETIRED_GENERATION;
}

static bool is_event(const Event *event) {
    return event->type <= JOY_EVENT_JOINT_BREAK && is_reference(event->a) &&
           is_reference(event->b) && (is_key(event->key_a) || event->key_a == JOY_NO_KEY) &&
           (is_key(event->key_b) || event->key_b == JOY_NO_KEY);
}

JoyStatus joy_load_touches(JoyWorld *world, JoyError *error) {
    if (!joy_map_reserve(&world->touch_places, world->touches.count)) {
        return joy_fail_out_of_memory(error);
    }
    for (uint32_t i = 0; i < world->touches.count; i++) {
        const Touch *touch = &world->touches.items[i];
        const Event *began = &touch->start;
        if (!is_event(began) ||
            (began->type != JOY_EVENT_CONTACT_START && began->type != JOY_EVENT_SENSOR_ENTER) ||
            began->a.slot == began->b.slot || touch->has_started > 1 ||
            map_contains(&world->touch_places, key_of(touch))) {
            return joy_fail_damaged(error, "touch %u is not valid", i);
        }
        joy_map_add(&world->touch_places, key_of(touch), i);
    }
    for (uint32_t i = 0; i < world->events.count; i++) {
        if (!is_event(&world->events.items[i])) {
            return joy_fail_damaged(error, "event %u is not valid", i);
        }
    }
    return JOY_OK;
}
