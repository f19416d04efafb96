#include "physics/events.h"

bool joy_emit(JoyWorld *world, Event event) {
    if (!ARRAY_RESERVE_EXTRA(world->events, 1)) {
        return false;
    }
    event.tick = world->counters.tick;
    ARRAY_PUSH(world->events) = event;
    return true;
}

void joy_show_events_from(JoyWorld *world, uint32_t first) {
    world->first_event = first;
    world->event_revision++;
    world->contact_index.is_current = world->moved_slots_are_current = false;
}

void joy_begin_call(JoyWorld *world) {
    world->events.count = world->fell_asleep.count = 0;
    joy_show_events_from(world, 0);
}

uint32_t joy_world_event_count(const JoyWorld *world) {
    return world->events.count - world->first_event;
}

bool joy_world_event(const JoyWorld *world, uint32_t index, JoyEvent *event) {
    if (index >= joy_world_event_count(world)) {
        return false;
    }
    const Event *stored = &world->events.items[world->first_event + index];
    *event = (JoyEvent){.tick = stored->tick,
                        .type = (JoyEventType)stored->type,
                        .key_a = JOY_NO_KEY,
                        .key_b = JOY_NO_KEY,
                        .key = JOY_NO_KEY};
    if (stored->type >= JOY_EVENT_JOINT_OVERLOAD) {
        event->joint.id = handle_make(joint_identity(world), stored->a);
        event->key = stored->key_a;
        event->force = stored->strength;
        return true;
    }
    event->a.id = handle_make(world->identity, stored->a);
    event->b.id = handle_make(world->identity, stored->b);
    event->key_a = stored->key_a;
    event->key_b = stored->key_b;
    event->point = stored->point;
    event->normal = stored->normal;
    event->speed = stored->speed;
    event->impulse = stored->strength;
    return true;
}
