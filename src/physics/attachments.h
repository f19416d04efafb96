// Structures and terrains that are part of a world.
#ifndef JOY_PHYSICS_ATTACHMENTS_H
#define JOY_PHYSICS_ATTACHMENTS_H

#include "core/attachment.h"
#include "physics/command.h"

// What a world asks of each kind. A kind is listed in attachments.c.
typedef struct AttachmentKind {
    JoyAttachmentKind stored;
    // The two halves of attaching. The attachment may come from a recording, so the first trusts
    // none of its records; it validates and reserves, and changes no state of the world. The second
    // makes its bodies, and cannot fail.
    JoyStatus (*prepare_attach)(JoyWorld *world, JoyAttachment *attachment);
    void (*attach)(JoyWorld *world, JoyAttachment *attachment);
    // Removes its bodies. It cannot fail.
    void (*detach)(JoyWorld *world, JoyAttachment *attachment);
    // Checks its records against a loaded world, which is otherwise whole, and derives the rest.
    JoyStatus (*finish_load)(JoyWorld *world, JoyAttachment *attachment, JoyError *error);
    // Runs last in each fixed step, once the tick has been counted, so it may add and remove bodies
    // as a command would. False if memory ran out. May be NULL.
    bool (*end_step)(JoyWorld *world, JoyAttachment *attachment);
    // Its bodies have been shifted already.
    void (*shift_origin)(JoyAttachment *attachment, JoyVec3 origin);
} AttachmentKind;

extern const JoyAttachmentKind *const JOY_ATTACHMENT_KINDS[];
extern const CommandType JOY_ATTACH, JOY_DETACH;

// Submit those two commands. The caller keeps its own reference to the attachment.
JoyStatus joy_attach(JoyWorld *world, JoyAttachment *attachment);
JoyStatus joy_detach(JoyWorld *world, const JoyAttachment *attachment);

// Commands name an attachment by its place in the world's list. NO_INDEX if it is not there.
uint32_t joy_attachment_index(const JoyWorld *world, const JoyAttachment *attachment);

// The attachment in this place if it is of this kind (of any, for NULL). Otherwise NULL, and the
// world has the error.
void *joy_attachment_at(JoyWorld *world, uint32_t index, const AttachmentKind *kind);

bool joy_end_attachments_step(JoyWorld *world);
void joy_shift_attachments(JoyWorld *world, JoyVec3 origin);
JoyStatus joy_load_attachments(JoyWorld *world, JoyError *error);

// JOY_CONFLICT if a subject that the checkpoint holds has joined another world since.
JoyStatus joy_check_attachments_can_return(JoyWorld *world, const JoyCheckpoint *checkpoint);

#endif
