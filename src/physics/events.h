// The events of the current step or tick call.
#ifndef JOY_PHYSICS_EVENTS_H
#define JOY_PHYSICS_EVENTS_H

#include "physics/world.h"

// Appends an event, and gives it the current tick. False if memory ran out.
bool joy_emit(JoyWorld *world, Event event);

// Forgets the last call's events and sleepers.
void joy_begin_call(JoyWorld *world);

// Chooses the first event that readers see.
void joy_show_events_from(JoyWorld *world, uint32_t first);

#endif
