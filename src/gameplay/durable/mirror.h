// The bodies as the log has them, so that a commit holds only those that have changed.
#ifndef JOY_GAMEPLAY_DURABLE_MIRROR_H
#define JOY_GAMEPLAY_DURABLE_MIRROR_H

#include "joysim/durable.h"
#include "physics/world.h"

typedef struct Mirror {
    JoyWorld *world;
    JOY_ARRAY(JoyBodyState) states; // by slot
    JOY_ARRAY(uint32_t) placed;     // slots, perhaps more than once each
    bool has_lost_count;            // so any slot may have changed
    // The watcher that the world had.
    void (*watch_placement)(void *watcher, uint32_t slot);
    void *watcher;
} Mirror;

// Takes in the bodies as they are. False if memory ran out; finish it all the same.
bool joy_start_mirror(Mirror *mirror, JoyWorld *world);
void joy_finish_mirror(Mirror *mirror);

// Each appends a section, unless that would be empty. The second needs the first to be up to date.
void joy_write_changed_bodies(Mirror *mirror, JoyBuffer *buffer);
void joy_write_all_bodies(const Mirror *mirror, JoyBuffer *buffer);

#endif
