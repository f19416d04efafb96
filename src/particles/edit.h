// The one door for changes. A public call turns its handles into slots and submits an edit; a
// replay submits the same edit from its bytes.
#ifndef JOY_PARTICLES_EDIT_H
#define JOY_PARTICLES_EDIT_H

#include "particles/checks.h"

typedef struct Edit Edit;

typedef struct EditType {
    char tag[5];
    const JoyLayout *layout; // of the records; NULL if there are none
    bool has_many;           // otherwise there is one
    // Trusts nothing in the edit, and changes nothing if it fails. It may set the edit's slot.
    JoyStatus (*apply)(JoyParticleWorld *world, Edit *edit, JoyError *error);
} EditType;

struct Edit {
    const EditType *type;
    const void *records;
    uint32_t count;
    uint32_t slot;              // NO_INDEX for a new thing
    uint32_t choice;            // a kind, a flag or the bits of a number
    JoyParticleHandle *handles; // where to put those of new particles, or NULL
};

JoyStatus joy_submit_edit(JoyParticleWorld *world, Edit *edit);

// For an edit that makes or replaces one thing. A new one's slot is taken, and `array` covers it.
JoyStatus joy_settle_slot(JoyParticleWorld *world, JoyParticleThing kind, Edit *edit,
                          JoyArray *array, size_t record_size);

// Submits an edit that makes one thing.
JoyStatus joy_add_thing(JoyParticleWorld *world, JoyParticleThing kind, Edit *edit,
                        JoyParticleHandle *handle);

// True, or sets the error.
bool joy_check_alive(JoyParticleWorld *world, JoyParticleThing kind, uint32_t slot);

// Appends the whole state, if the world is recording.
void joy_record_particle_state(JoyParticleWorld *world);

extern const EditType JOY_EDIT_GRAVITY, JOY_EDIT_BOUNDS, JOY_EDIT_MATERIAL, JOY_EDIT_NEW_PARTICLES,
    JOY_EDIT_PARTICLE, JOY_EDIT_FORCES, JOY_EDIT_LINK, JOY_EDIT_GROUP, JOY_EDIT_WALL,
    JOY_EDIT_REMOVAL, JOY_EDIT_STEP;

// Shared by saves and edits.
extern const JoyLayout JOY_VEC2_LAYOUT, JOY_WORD_LAYOUT, JOY_PARTICLE_MATERIAL_LAYOUT,
    JOY_LINK_LAYOUT;

#endif
