// Where bodies live: slots, motions, and everything that is derived from them.
#ifndef JOY_PHYSICS_BODY_STORE_H
#define JOY_PHYSICS_BODY_STORE_H

#include "physics/world.h"

// Motion 0, and every free one but for its rank.
#define RESTING_MOTION ((Motion){.pose.quaternion.w = 1.0f})

typedef struct BodyRoom {
    uint32_t slots, motions, fixed_bodies, planes, keys, assets;
} BodyRoom;

// Makes room for this many in all. False if memory ran out.
bool joy_reserve_bodies(JoyWorld *world, BodyRoom room);

// Validates options for a new body (`slot` is NO_INDEX) or for a live one, and makes room for it.
JoyStatus joy_prepare_body(JoyWorld *world, const JoyBodyOptions *options, uint32_t slot);

// Makes room for this many more fixed primitives that have no keys, or refuses them.
JoyStatus joy_prepare_fixed_bodies(JoyWorld *world, uint32_t count);

// These three follow joy_prepare_body, and cannot fail.
uint32_t joy_add_body(JoyWorld *world, const JoyBodyOptions *options);
void joy_change_body(JoyWorld *world, uint32_t slot, const JoyBodyOptions *options);
void joy_drop_body(JoyWorld *world, uint32_t slot);

void joy_teleport_body(JoyWorld *world, uint32_t slot, JoyPose pose);

// Subtracts `origin` from its position, and disturbs nothing.
void joy_shift_fixed_body(JoyWorld *world, uint32_t slot, JoyVec3 origin);

// For a restore or a load: put a slot's record into the asset registry, the key map, the fixed
// tree, the census and the views, and take it out again. They read nothing but that record, and
// change no state.
JoyRecordHook joy_enter_body, joy_leave_body;

#endif
