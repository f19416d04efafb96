#include "physics/attachments.h"

#include "physics/destructibles/destructible.h"
#include "physics/terrain/colliders.h"

const JoyAttachmentKind *const JOY_ATTACHMENT_KINDS[] = {
    &JOY_DESTRUCTIBLE_KIND.stored,
    &JOY_TERRAIN_COLLIDERS_KIND.stored,
    NULL,
};

static const JoyLayout INDEX_LAYOUT =
    LAYOUT(uint32_t, {"attachment", 0, sizeof(uint32_t), FIELD_U32});

static const AttachmentKind *kind_of(const JoyAttachment *attachment) {
    return (const AttachmentKind *)attachment->kind;
}

static JoyStatus prepare_attach(JoyWorld *world, const Command *command) {
    JoyAttachment *attachment = command->attachment;
    JoyStateful *subject = attachment->subject;
    if (subject->attachment) {
        return joy_fail(&world->error, JOY_CONFLICT, "", "this %s is part of %s world already",
                        subject->kind->noun,
                        subject->attachment->host == world ? "the" : "another");
    }
    JoyStatus status = kind_of(attachment)->prepare_attach(world, attachment);
    if (status != JOY_OK) {
        return status;
    }
    return joy_reserve_attachment(&world->attachments) &&
                   joy_stateful_checkpoint(subject, &attachment->subject_before) == JOY_OK
               ? JOY_OK
               : joy_fail_out_of_memory(&world->error);
}

static void apply_attach(JoyWorld *world, Command *command) {
    joy_list_attachment(&world->attachments, command->attachment, world);
    kind_of(command->attachment)->attach(world, command->attachment);
}

const CommandType JOY_ATTACH = {"ANEW", "attach", .prepare = prepare_attach, .apply = apply_attach,
                                .gives_attachment = true};

JoyStatus joy_attach(JoyWorld *world, JoyAttachment *attachment) {
    return joy_submit(world, &(Command){.type = &JOY_ATTACH, .attachment = attachment});
}

static uint32_t index_of(const Command *command) { return *(const uint32_t *)command->values; }

static JoyStatus prepare_detach(JoyWorld *world, const Command *command) {
    return joy_attachment_at(world, index_of(command), NULL) ? JOY_OK : world->error.status;
}

static void apply_detach(JoyWorld *world, Command *command) {
    JoyAttachment *attachment = world->attachments.items[index_of(command)];
    kind_of(attachment)->detach(world, attachment);
    joy_unlist_attachment(&world->attachments, index_of(command));
}

const CommandType JOY_DETACH = {"ADEL", "detach", .layout = &INDEX_LAYOUT,
                                .prepare = prepare_detach, .apply = apply_detach};

JoyStatus joy_detach(JoyWorld *world, const JoyAttachment *attachment) {
    uint32_t index = joy_attachment_index(world, attachment);
    return joy_submit(world, &(Command){.type = &JOY_DETACH, .values = &index});
}

uint32_t joy_attachment_index(const JoyWorld *world, const JoyAttachment *attachment) {
    for (uint32_t i = 0; i < world->attachments.count; i++) {
        if (world->attachments.items[i] == attachment) {
            return i;
        }
    }
    return NO_INDEX;
}

void *joy_attachment_at(JoyWorld *world, uint32_t index, const AttachmentKind *kind) {
    if (index < world->attachments.count &&
        (!kind || kind_of(world->attachments.items[index]) == kind)) {
        return world->attachments.items[index];
    }
    joy_fail(&world->error, JOY_UNKNOWN_HANDLE, "", "that is not attached to this world");
    return NULL;
}

bool joy_end_attachments_step(JoyWorld *world) {
    for (uint32_t i = 0; i < world->attachments.count; i++) {
        JoyAttachment *attachment = world->attachments.items[i];
        if (kind_of(attachment)->end_step && !kind_of(attachment)->end_step(world, attachment)) {
            return false;
        }
    }
    return true;
}

void joy_shift_attachments(JoyWorld *world, JoyVec3 origin) {
    for (uint32_t i = 0; i < world->attachments.count; i++) {
        kind_of(world->attachments.items[i])->shift_origin(world->attachments.items[i], origin);
    }
}

JoyStatus joy_load_attachments(JoyWorld *world, JoyError *error) {
    JoyStatus status = JOY_OK;
    for (uint32_t i = 0; i < world->attachments.count && status == JOY_OK; i++) {
        JoyAttachment *attachment = world->attachments.items[i];
        status = kind_of(attachment)->finish_load(world, attachment, error);
    }
    return status;
}

JoyStatus joy_check_attachments_can_return(JoyWorld *world, const JoyCheckpoint *checkpoint) {
    JoyAttachedState attached;
    for (uint32_t i = 0; joy_attached_state(NULL, checkpoint, i, &attached); i++) {
        const JoyStateful *subject = attached.attachment->subject;
        if (subject->attachment && subject->attachment->host != world) {
            return joy_fail(&world->error, JOY_CONFLICT, "checkpoint",
                            "holds a %s that is now part of another world", subject->kind->noun);
        }
    }
    return JOY_OK;
}
