#include "physics/command.h"

#include "physics/attachments.h"
#include "physics/body_options.h"
#include "physics/destructibles/destructible.h"
#include "physics/terrain/colliders.h"

static const CommandType *const COMMAND_TYPES[] = {&JOY_CREATE_BODY,
                                                   &JOY_UPDATE_BODY,
                                                   &JOY_REMOVE_BODY,
                                                   &JOY_SET_TRANSFORM,
                                                   &JOY_MOVE_KINEMATIC,
                                                   &JOY_SET_VELOCITY,
                                                   &JOY_SET_ANGULAR_VELOCITY,
                                                   &JOY_APPLY_FORCE,
                                                   &JOY_APPLY_IMPULSE,
                                                   &JOY_APPLY_TORQUE,
                                                   &JOY_APPLY_ANGULAR_IMPULSE,
                                                   &JOY_CREATE_VEHICLE,
                                                   &JOY_SET_VEHICLE_INPUT,
                                                   &JOY_SET_VEHICLE_TUNING,
                                                   &JOY_WAKE_BODY,
                                                   &JOY_SLEEP_BODY,
                                                   &JOY_SET_GRAVITY,
                                                   &JOY_SHIFT_ORIGIN,
                                                   &JOY_SET_STEP_RATE,
                                                   &JOY_APPLY_MUTATIONS,
                                                   &JOY_ATTACH,
                                                   &JOY_DETACH,
                                                   &JOY_QUEUE_DAMAGE,
                                                   &JOY_COMMIT_STRUCTURE,
                                                   &JOY_RESET_STRUCTURE,
                                                   &JOY_BUILD_TILE,
                                                   &JOY_DROP_TILE,
                                                   &JOY_ADD_CRATER,
                                                   &JOY_LOAD_TILE,
                                                   &JOY_UNLOAD_TILE,
                                                   JOINT_COMMAND_TYPES CHARACTER_COMMAND_TYPES};

static uint32_t stored_size(const JoyLayout *layout) {
    return layout ? joy_layout_stored_size(layout) : 0;
}

// An entry holds the body and the values, then a shape or attachment if it has one, then the items.
static uint32_t front_size(const CommandType *type) {
    return (type->names_body ? (uint32_t)sizeof(SlotReference) : 0) + stored_size(type->layout);
}

static bool write_entry(JoyJournal *journal, const Command *command, const JoyBuffer *piece) {
    const CommandType *type = command->type;
    uint64_t items_size = (uint64_t)command->item_count * stored_size(type->item_layout);
    if (!journal_reserve(journal, SECTION_HEADER_BYTES + front_size(type) + items_size +
                                      piece->bytes.count)) {
        return false;
    }
    uint32_t start = journal_begin_entry(journal, type->tag);
    if (type->names_body) {
        joy_buffer_append(&journal->buffer, &command->body, sizeof command->body);
    }
    if (type->layout) {
        joy_layout_write(type->layout, command->values, &journal->buffer);
    }
    joy_buffer_append(&journal->buffer, piece->bytes.items, piece->bytes.count);
    for (size_t i = 0; type->item_layout && i < command->item_count; i++) {
        joy_layout_write(type->item_layout,
                         (const uint8_t *)command->items + i * type->item_layout->record_size,
                         &journal->buffer);
    }
    joy_section_end(&journal->buffer, start);
    return true;
}

// A shape's bytes enter the journal when it enters the world.
static bool write_command(JoyWorld *world, const Command *command) {
    JoyBuffer piece = {0};
    if (command->type->gives_body) {
        const GivenBody *given = command->values;
        bool is_new = given->asset && !joy_find_asset(&world->assets, given->asset);
        joy_write_asset(is_new ? &given->options.shared->asset : NULL, &piece);
    } else if (command->type->gives_attachment) {
        joy_write_attachment(command->attachment, NULL, &piece);
    }
    bool is_written = !piece.failed && write_entry(&world->journal, command, &piece);
    joy_buffer_free(&piece);
    return is_written;
}

JoyStatus joy_submit(JoyWorld *world, Command *command) {
    const CommandType *type = command->type;
    if (world->is_poisoned) {
        return joy_world_check_whole(world);
    }
    if (world->is_locked) {
        return joy_fail(&world->error, JOY_BUSY, "",
                        "%s cannot be called while its runtime is saved or restored", type->name);
    }
    if (world->journal.is_shut) {
        return joy_refuse_as_durable(world, type->name);
    }
    if (type->names_body && !body_at(world, command->body)) {
        return joy_fail(&world->error, JOY_UNKNOWN_HANDLE, "body", "given to %s %s", type->name,
                        command->body.slot == NO_INDEX ? "is not a handle of this world"
                                                       : "has been removed");
    }
    JoyStatus status = type->prepare ? type->prepare(world, command) : JOY_OK;
    if (status != JOY_OK) {
        return status;
    }
    if (world->journal.is_open && !write_command(world, command)) {
        return joy_fail_out_of_memory(&world->error);
    }
    world->journal.changes++;
    if (type->names_body && world->watch_command) {
        world->watch_command(world->watcher, command->body.slot);
    }
    type->apply(world, command);
    return JOY_OK;
}

JoyStatus joy_submit_to_body(JoyWorld *world, const CommandType *type, JoyBody body,
                             const void *values) {
    Command command = {
        .type = type, .body = handle_read(world->identity, body.id), .values = values};
    return joy_submit(world, &command);
}

JoyStatus joy_submit_creation(JoyWorld *world, Command command, JoyBody *body) {
    JoyStatus status = joy_submit(world, &command);
    if (status == JOY_OK && body) {
        *body = handle_of(world, command.body.slot);
    }
    return status;
}

void joy_remove_if_live(JoyWorld *world, SlotReference body) {
    if (body_at(world, body)) {
        JOY_REMOVE_BODY.apply(world, &(Command){.body = body});
    }
}

static const CommandType *type_of(const JoySection *entry) {
    for (size_t i = 0; i < sizeof COMMAND_TYPES / sizeof(const CommandType *); i++) {
        if (joy_section_is(entry, COMMAND_TYPES[i]->tag)) {
            return COMMAND_TYPES[i];
        }
    }
    return NULL;
}

static uint64_t room_for(const JoyLayout *layout, uint32_t count) {
    return layout ? ARENA_BYTES(uint8_t, (uint64_t)count * layout->record_size) : 0;
}

// Reads `count` records and moves past them. Notes a field that holds no finite value.
static const void *read_records(const JoyLayout *layout, uint32_t count, const uint8_t **stored,
                                JoyArena *storage, const JoyField **bad_field) {
    if (!layout) {
        return NULL;
    }
    uint8_t *records = joy_arena_take(storage, room_for(layout, count));
    memset(records, 0, (size_t)count * layout->record_size);
    for (size_t i = 0; i < count && !*bad_field; i++, *stored += stored_size(layout)) {
        *bad_field = joy_layout_read(layout, *stored, records + i * layout->record_size);
    }
    return records;
}

JoyStatus joy_read_command(const JoySection *entry, JoyArena *storage, Command *command,
                           JoyError *error) {
    const CommandType *type = type_of(entry);
    if (!type) {
        return joy_fail_damaged(error, "%s is no kind of entry", entry->tag);
    }
    uint32_t front = front_size(type);
    bool has_front = entry->size >= front;
    JoyStoredAssets rest = {entry->data + (has_front ? front : 0),
                            has_front ? entry->size - front : 0};
    JoyStoredAssets piece = {0};
    bool has_shape = !type->gives_body || joy_next_stored_asset(&rest, &piece);
    if (type->gives_attachment) {
        piece = rest;
        rest.size = 0;
    }
    uint32_t item_size = stored_size(type->item_layout);
    uint32_t count = item_size > 0 ? rest.size / item_size : 0;
    if (!has_front || !has_shape || rest.size != count * item_size) {
        return joy_fail_damaged(error, "a call of %s has the wrong length", type->name);
    }
    if (!joy_arena_begin(storage, room_for(type->layout, 1) + room_for(type->item_layout, count))) {
        return joy_fail_out_of_memory(error);
    }
    *command =
        (Command){.type = type, .body.slot = NO_INDEX, .item_count = count, .stored_piece = piece};
    const uint8_t *stored = entry->data;
    if (type->names_body) {
        memcpy(&command->body, stored, sizeof command->body);
        stored += sizeof command->body;
    }
    const JoyField *bad_field = NULL;
    command->values = read_records(type->layout, 1, &stored, storage, &bad_field);
    command->items = read_records(type->item_layout, count, &rest.data, storage, &bad_field);
    if (bad_field) {
        return joy_fail_damaged(error, "%s in a call of %s is not a value", bad_field->name,
                                type->name);
    }
    return JOY_OK;
}

static JoyStatus submit_recorded_attachment(JoyWorld *world, Command *command) {
    JoyStoredAssets stored = command->stored_piece;
    command->attachment =
        joy_read_attachment(JOY_ATTACHMENT_KINDS, stored.data, stored.size, &world->error);
    JoyStatus status = command->attachment ? joy_submit(world, command) : world->error.status;
    joy_attachment_release(command->attachment);
    return status;
}

JoyStatus joy_submit_recorded(JoyWorld *world, Command *command) {
    if (command->type->gives_attachment) {
        return submit_recorded_attachment(world, command);
    }
    if (!command->type->gives_body) {
        return joy_submit(world, command);
    }
    GivenBody *given = (GivenBody *)command->values;
    JoyStoredAssets stored = command->stored_piece;
    JoyShape *rebuilt = NULL;
    if (stored.size > 0 &&
        joy_shape_read(stored.data, stored.size, &rebuilt, &world->error) != JOY_OK) {
        return world->error.status;
    }
    given->options.shared =
        rebuilt ? rebuilt : (JoyShape *)joy_find_asset(&world->assets, given->asset);
    *given = joy_given_body(&given->options);
    JoyStatus status = joy_submit(world, command);
    joy_shape_release(rebuilt);
    return status;
}
