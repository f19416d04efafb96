// The contacts that are reported and the bodies that are in sensors, followed from step to step so
// that each gets one start and one end.
#ifndef JOY_PHYSICS_TOUCHES_H
#define JOY_PHYSICS_TOUCHES_H

#include "physics/world.h"

// Before a step: ends the touches of bodies that have gone, whose slots may have new owners. False
// if memory ran out.
bool joy_end_lost_touches(JoyWorld *world);

// The pair's touch, found or made, and marked as seen in this step. `type` is that of its start. It
// lasts until the next is noted, and is NULL if memory ran out.
Touch *joy_note_touch(JoyWorld *world, JoyEventType type, const Body *a, const Body *b);

// Whether the last step left the two in contact, or the body in the sensor.
bool joy_are_touching(const JoyWorld *world, const Body *a, const Body *b);
bool joy_is_sensed(const JoyWorld *world, const Body *sensor, const Body *body);

// After a step: starts the touches that are new, and ends those that were not seen. False if memory
// ran out.
bool joy_report_touches(JoyWorld *world);

// Validates a save's touches and events, and indexes the touches.
JoyStatus joy_load_touches(JoyWorld *world, JoyError *error);

#endif
