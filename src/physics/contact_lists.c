// Each body's own lists of touches and events. They are made when first asked for after a step.
#include "core/sort.h"
#include "physics/broad_phase.h"

enum { TOUCHING, STARTED, ENDED, LISTS };

static uint64_t key_of(SlotReference body) {
    return ((uint64_t)body.generation << 32 | body.slot) + 1;
}

static void add_link(JoyWorld *world, SlotReference owner, SlotReference other, uint16_t list,
                     bool is_sensed) {
    ContactIndex *index = &world->contact_index;
    if (!map_contains(&index->first_links, key_of(owner))) {
        joy_map_add(&index->first_links, key_of(owner), NO_INDEX);
    }
    uint32_t *first =
        &index->first_links.values.items[map_cell(&index->first_links, key_of(owner))];
    ContactLink made = {{handle_make(world->identity, other)}, list, is_sensed, *first};
    *first = index->links.count;
    ARRAY_PUSH(index->links) = made;
}

static void link_event(JoyWorld *world, const Event *event, uint16_t list) {
    bool is_sensed = event->type == JOY_EVENT_SENSOR_ENTER || event->type == JOY_EVENT_SENSOR_EXIT;
    add_link(world, event->a, event->b, list, is_sensed);
    if (!is_sensed) {
        add_link(world, event->b, event->a, list, false);
    }
}

static bool build_index(JoyWorld *world) {
    ContactIndex *index = &world->contact_index;
    uint32_t most = 2 * (world->touches.count + joy_world_event_count(world));
    if (!ARRAY_RESERVE(index->links, most) || !ARRAY_RESERVE(index->answer, most + 1) ||
        !joy_map_reserve(&index->first_links, most)) {
        return false;
    }
    joy_map_clear(&index->first_links);
    index->links.count = 0;
    for (uint32_t i = 0; i < world->touches.count; i++) {
        if (world->touches.items[i].has_started) {
            link_event(world, &world->touches.items[i].start, TOUCHING);
        }
    }
    for (uint32_t i = world->first_event; i < world->events.count; i++) {
        const Event *event = &world->events.items[i];
        if (event->type < JOY_EVENT_JOINT_OVERLOAD) {
            bool is_start =
                event->type == JOY_EVENT_CONTACT_START || event->type == JOY_EVENT_SENSOR_ENTER;
            link_event(world, event, is_start ? STARTED : ENDED);
        }
    }
    index->is_current = true;
    return true;
}

// An edit ends a touch at once, although its event waits for the next step.
static bool is_listed(const JoyWorld *world, const Body *body, const ContactLink *link) {
    const Body *other = body_of(world, link->other);
    return (link->is_sensed || body->flags & BODY_REPORTS) &&
           (link->list != TOUCHING ||
            (other && is_enabled(other) && is_enabled(body) && may_meet(body, other)));
}

static bool has_lower_handle(const void *a, const void *b) {
    return ((const JoyBody *)a)->id < ((const JoyBody *)b)->id;
}

// Writes each body of one list once, and returns how many.
static uint32_t write_list(const JoyWorld *world, const Body *body, uint32_t list,
                           JoyBody *bodies) {
    const ContactIndex *index = &world->contact_index;
    uint32_t count = 0;
    for (uint32_t at = map_find(&index->first_links,
                                key_of((SlotReference){slot_of(world, body), body->generation}));
         at != NO_INDEX; at = index->links.items[at].next) {
        const ContactLink *link = &index->links.items[at];
        if (link->list == list && is_listed(world, body, link)) {
            bodies[count++] = link->other;
        }
    }
    joy_sort(bodies, count, sizeof *bodies, has_lower_handle);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (kept == 0 || bodies[i].id != bodies[kept - 1].id) {
            bodies[kept++] = bodies[i];
        }
    }
    return kept;
}

JoyStatus joy_world_contacts_of(JoyWorld *world, JoyBody body, JoyContacts *contacts) {
    const Body *found = body_of(world, body);
    if (!found || world->is_poisoned) {
        *contacts = (JoyContacts){0};
        return joy_world_check_whole(world);
    }
    if (!world->contact_index.is_current && !build_index(world)) {
        return joy_fail_out_of_memory(&world->error);
    }
    JoyBody *lists[LISTS + 1] = {world->contact_index.answer.items};
    uint32_t counts[LISTS];
    for (uint32_t list = 0; list < LISTS; list++) {
        counts[list] = write_list(world, found, list, lists[list]);
        lists[list + 1] = lists[list] + counts[list];
    }
    *contacts = (JoyContacts){lists[TOUCHING],  lists[STARTED],  lists[ENDED],
                              counts[TOUCHING], counts[STARTED], counts[ENDED]};
    return JOY_OK;
}
