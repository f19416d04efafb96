// The one door for changes. Every public call that alters a world becomes a command, which is
// checked, then written to the journal if one is open, then applied. Replay uses the same door.
#ifndef JOY_PHYSICS_COMMAND_H
#define JOY_PHYSICS_COMMAND_H

#include "physics/world.h"

typedef struct Command Command;

typedef struct CommandType {
    char tag[5];      // of its journal entries
    const char *name; // the call, for messages
    bool names_body;
    const JoyLayout *layout;      // of `values`, or NULL
    const JoyLayout *item_layout; // of `items`, or NULL
    // Validates, and reserves the memory that `apply` needs. It changes no state. May be NULL.
    JoyStatus (*prepare)(JoyWorld *world, const Command *command);
    // Cannot fail. A command that makes a body leaves its slot in the command.
    void (*apply)(JoyWorld *world, Command *command);
    bool gives_body; // its values begin with a GivenBody
    bool gives_attachment;
} CommandType;

struct Command {
    const CommandType *type;
    SlotReference body;
    const void *values;
    const void *items;
    uint32_t item_count;
    JoyAttachment *attachment;
    // From a journal: the attachment, or the body's shape unless the world had it already.
    JoyStoredAssets stored_piece;
};

extern const CommandType JOY_CREATE_BODY, JOY_UPDATE_BODY, JOY_REMOVE_BODY, JOY_SET_TRANSFORM,
    JOY_MOVE_KINEMATIC, JOY_SET_VELOCITY, JOY_SET_ANGULAR_VELOCITY, JOY_APPLY_FORCE,
    JOY_APPLY_IMPULSE, JOY_APPLY_TORQUE, JOY_APPLY_ANGULAR_IMPULSE, JOY_CREATE_VEHICLE,
    JOY_SET_VEHICLE_INPUT, JOY_SET_VEHICLE_TUNING, JOY_WAKE_BODY, JOY_SLEEP_BODY, JOY_SET_GRAVITY,
    JOY_SHIFT_ORIGIN, JOY_SET_STEP_RATE;

// The values of JOY_SET_STEP_RATE, which is how a durable world changes its tier.
typedef struct StepRate {
    float fixed_step;
    uint32_t solver_substeps;
} StepRate;

JoyStatus joy_submit(JoyWorld *world, Command *command);

// The same for the usual command: a body and some values.
JoyStatus joy_submit_to_body(JoyWorld *world, const CommandType *type, JoyBody body,
                             const void *values);

// The same for a command that makes a body. `body` may be NULL.
JoyStatus joy_submit_creation(JoyWorld *world, Command command, JoyBody *body);

// For use inside a command: does what removeBody would, since users may have joined it to
// something.
void joy_remove_if_live(JoyWorld *world, SlotReference body);

// The body of a command that names one.
static inline const Body *commanded_body(const JoyWorld *world, const Command *command) {
    return &world->bodies.items[command->body.slot];
}

// Decodes a journal entry. Its values and items go into `storage`, which the command points into.
JoyStatus joy_read_command(const JoySection *entry, JoyArena *storage, Command *command,
                           JoyError *error);

// Finds or rebuilds the shape or attachment that a decoded command names, and submits the command.
JoyStatus joy_submit_recorded(JoyWorld *world, Command *command);

#endif
