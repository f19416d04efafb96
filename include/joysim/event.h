// What happened during the last step or tick call, in an order that is the same on every machine.
// Inside an after_tick hook it is what happened in that one step.
#ifndef JOYSIM_EVENT_H
#define JOYSIM_EVENT_H

#include "joysim/body.h"

typedef enum JoyEventType {
    JOY_EVENT_CONTACT_START,
    JOY_EVENT_CONTACT_END,
    JOY_EVENT_SENSOR_ENTER,
    JOY_EVENT_SENSOR_EXIT,
    JOY_EVENT_JOINT_OVERLOAD,
    JOY_EVENT_JOINT_BREAK,
} JoyEventType;

// Handles and keys are given even if the body or joint has gone. Fields that do not apply are 0, or
// JOY_NO_KEY.
typedef struct JoyEvent {
    double tick;  // steps done before the one that it happened in
    JoyBody a, b; // in a sensor's events, `a` is the sensor
    double key_a, key_b;
    JoyJoint joint;
    double key; // the joint's
    JoyEventType type;
    JoyVec3 point;  // these four are for the start of a contact
    JoyVec3 normal; // from a toward b
    float speed;    // at which they met, m/s
    float impulse;  // along the normal, N s
    float force;    // on a joint, N
} JoyEvent;

// Each list names a body once. One whose contact began and ended within the call is in both
// `started` and `ended`.
typedef struct JoyContacts {
    const JoyBody *touching, *started, *ended;
    uint32_t touching_count, started_count, ended_count;
} JoyContacts;

uint32_t joy_world_event_count(const JoyWorld *world);
bool joy_world_event(const JoyWorld *world, uint32_t index, JoyEvent *event); // false past the end

// What a body with `contacts` touches, and what its sensors overlap. The lists are empty for any
// other body, and last until the next call on this world.
JoyStatus joy_world_contacts_of(JoyWorld *world, JoyBody body, JoyContacts *contacts);

#endif
