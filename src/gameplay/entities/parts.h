// The host's instances, and the one door through which their hooks are called.
#ifndef JOY_GAMEPLAY_ENTITIES_PARTS_H
#define JOY_GAMEPLAY_ENTITIES_PARTS_H

#include "gameplay/entities/world.h"

// What a call into the host changes for as long as it lasts.
typedef struct HostCall {
    bool was_stepping, was_in_update_hook;
    JoyError error;
} HostCall;

// Fills in `world` and `error` of the call. Leaving sets the world's error unless `status` is
// JOY_OK.
void joy_enter_host(JoyEntityWorld *world, HostCall *host, JoyHookCall *call);
JoyStatus joy_leave_host(JoyEntityWorld *world, HostCall *host, JoyStatus status);

// Runs one of a part's hooks, which may be NULL. `details` may be NULL too. The part may be gone
// afterwards, unless the caller is one of its users.
JoyStatus joy_run_hook(JoyEntityWorld *world, Part *part, JoyHook *const *hook,
                       const JoyHookCall *details);

// The same for a hook that cannot fail. The world's error is left as it was.
void joy_run_quiet_hook(JoyEntityWorld *world, Part *part, JoyHook *const *hook);

// A part with one user and no instance, whose text is that of the world. NULL and the error if
// memory ran out.
Part *joy_allocate_part(JoyEntityWorld *world);

// Such a part, whose text is a type and a record, with an instance from the maker. `entity` is 0
// for a behaviour. NULL and the error if that fails.
Part *joy_make_part(JoyEntityWorld *world, const Maker *maker, JoyEntity entity);

// Ends one use. The last one drops the instance.
void joy_release_part(JoyEntityWorld *world, Part *part);

// Drops an instance that a call refuses, and returns the status of the world's error.
JoyStatus joy_refuse_instance(JoyEntityWorld *world, const JoyInstance *instance);

void joy_append_part(Part **list, Part *part);
void joy_unlink_part(Part **list, Part *part);
Part *joy_last_part(Part *list); // NULL if it is empty

// Takes a part out of its list, runs on_end and ends the list's use of it.
void joy_end_part(JoyEntityWorld *world, Part **list, Part *part);

Part *joy_find_component(const JoyEntityWorld *world, uint32_t slot, const char *type);

#endif
