// Counting a world's events over many calls.
#ifndef JOY_TEST_PHYSICS_EVENT_LOG_H
#define JOY_TEST_PHYSICS_EVENT_LOG_H

#include "rig.h"

// By type.
typedef struct EventLog {
    uint32_t counts[JOY_EVENT_JOINT_BREAK + 1];
    JoyEvent first[JOY_EVENT_JOINT_BREAK + 1];
} EventLog;

static inline void run_logged(JoyWorld *world, uint32_t steps, EventLog *log) {
    run(world, steps);
    JoyEvent event;
    for (uint32_t i = 0; joy_world_event(world, i, &event); i++) {
        if (log->counts[event.type]++ == 0) {
            log->first[event.type] = event;
        }
    }
}

#define CHECK_CONTACTS(log, starts, ends)                                                          \
    (CHECK_NEAR((log).counts[JOY_EVENT_CONTACT_START], starts, 0),                                 \
     CHECK_NEAR((log).counts[JOY_EVENT_CONTACT_END], ends, 0))

#define CHECK_VISITS(log, entries, exits)                                                          \
    (CHECK_NEAR((log).counts[JOY_EVENT_SENSOR_ENTER], entries, 0),                                 \
     CHECK_NEAR((log).counts[JOY_EVENT_SENSOR_EXIT], exits, 0))

static inline JoyContacts contacts_of(JoyWorld *world, JoyBody body) {
    JoyContacts contacts;
    CHECK_OK(joy_world_contacts_of(world, body, &contacts));
    return contacts;
}

static inline JoyBodyOptions reporting(JoyBodyOptions options) {
    options.contacts = true;
    return options;
}

static inline JoyBodyOptions sensing(JoyBodyOptions options) {
    options.sensor = true;
    return options;
}

#endif
