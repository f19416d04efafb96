// PLACEHOLDER until the joints land.
#include "physics/joints/joints.h"
#pragma GCC diagnostic ignored "-Wunused-parameter"
uint32_t joy_next_joint_link(const JoyWorld *world, uint32_t link) { return 0; }
uint32_t joy_slot_across_joint(const JoyWorld *world, uint32_t link) { return NO_INDEX; }
bool joy_joint_forbids_contact(const JoyWorld *world, uint32_t slot_a, uint32_t slot_b) { return false; }
void joy_drop_joints_of(JoyWorld *world, uint32_t slot) {}
void joy_shift_joints(JoyWorld *world, JoyVec3 origin) {}
JoyStatus joy_load_joints(JoyWorld *world, bool has_caches, JoyError *error) { return JOY_OK; }
void joy_outline_joints(const JoyWorld *world, void (*line)(void *context, JoyVec3 from, JoyVec3 to), void *context) {}
