// A runtime's saves. This is their format: see docs/save-format.md before changing it.
#include <math.h>

#include "gameplay/entities/description.h"
#include "gameplay/entities/revive.h"
#include "gameplay/entities/store.h"
#include "gameplay/entities/systems.h"
#include "gameplay/entities/update.h"
#include "gameplay/runtime/runtime.h"
#include "physics/world.h"

static const JoyArchiveKind ARCHIVE = {"RUNT", "save of a runtime"};

typedef enum Section {
    SECTION_PHYSICS,
    SECTION_HEAD,
    SECTION_ENVIRONMENT,
    SECTION_CONTROLLERS,
    SECTION_ENTITIES,
    SECTION_DEPARTED,
    SECTION_REQUESTS,
    SECTION_SYSTEMS,
    SECTION_COUNT,
} Section;

static const char TAGS[SECTION_COUNT][5] = {"PHYS", "HEAD", "ENVR", "CTRL",
                                            "ENTS", "GONE", "RQST", "SYST"};

static const JoyLayout RECORD_LAYOUT =
    LAYOUT(EntityRecord, FIELD(EntityRecord, place.position, FIELD_F32, "position"),
           FIELD(EntityRecord, place.turn, FIELD_F32, "rotation"),
           FIELD(EntityRecord, place.is_quaternion, FIELD_U32, "isQuaternion"),
           FIELD(EntityRecord, place.scale, FIELD_F32, "scale"),
           FIELD(EntityRecord, controller, FIELD_U32, "controller"),
           FIELD(EntityRecord, body, FIELD_U32, "body"));

static const JoyLayout DEPARTED_LAYOUT =
    LAYOUT(EntityRecord, FIELD(EntityRecord, body, FIELD_U32, "body"),
           FIELD(EntityRecord, serial, FIELD_F64, "tick"));

static const void *record_in(JoyRecords records, uint32_t slot, size_t size) {
    return records.frozen ? frozen_record(records.frozen, slot, size) : records.flat + slot * size;
}

static void write_chain(const JoyRecords *view, Chain chain, const JoyLayout *layout,
                        JoyBuffer *buffer) {
    for (uint32_t slot = chain.first; slot != NO_INDEX;) {
        const EntityRecord *record = record_in(view[ENTRY_RECORDS], slot, sizeof *record);
        const Holding *holding = record_in(view[ENTRY_HOLDINGS], slot, sizeof *holding);
        const Blob *extras = holding->extras;
        joy_layout_write(layout, record, buffer);
        uint32_t start = joy_begin_piece(buffer);
        joy_write_description(holding->description, buffer);
        joy_end_piece(buffer, start);
        joy_put_piece(buffer, extras ? extras->bytes : NULL, extras ? extras->size : 0);
        slot = record->next;
    }
}

static void write_section(const JoyRuntime *runtime, const JoyRecords *view, JoyBytes physics,
                          Section section, JoyBuffer *buffer) {
    const Ledger *ledger = (const Ledger *)view[ENTRY_LEDGER].flat;
    const uint32_t *controllers = (const uint32_t *)view[ENTRY_CONTROLLERS].flat;
    Reader states = {view[ENTRY_SYSTEM_STATES].flat, view[ENTRY_SYSTEM_STATES].count};
    switch (section) {
    case SECTION_PHYSICS:
        joy_buffer_append(buffer, physics.data, physics.size);
        break;
    case SECTION_HEAD:
        joy_put_number(buffer, runtime->entities.build != NULL);
        joy_put_number(buffer, ((const JoyRandom *)view[ENTRY_RANDOM].flat)->state);
        break;
    case SECTION_ENVIRONMENT:
        joy_layout_write(&JOY_ENVIRONMENT_LAYOUT, view[ENTRY_ENVIRONMENT].flat, buffer);
        break;
    case SECTION_CONTROLLERS:
        for (uint32_t i = 0; i < view[ENTRY_CONTROLLERS].count; i++) {
            joy_put_number(buffer, controllers[i] == RELEASED_CONTROLLER);
        }
        break;
    case SECTION_ENTITIES:
        write_chain(view, ledger->listed, &RECORD_LAYOUT, buffer);
        break;
    case SECTION_DEPARTED:
        write_chain(view, ledger->departed, &DEPARTED_LAYOUT, buffer);
        break;
    case SECTION_REQUESTS:
        joy_buffer_append(buffer, view[ENTRY_REQUESTS].flat, view[ENTRY_REQUESTS].count);
        break;
    default:
        while (states.size > 0) {
            joy_take_number(&states);
            Reader state = joy_take_piece(&states);
            joy_put_piece(buffer, state.data, state.size);
        }
    }
}

static JoyStatus write_sections(JoyRuntime *runtime, const JoyRecords *view, JoyBytes physics,
                                JoyBytes *saved) {
    JoyBuffer buffer = {0};
    joy_archive_begin(&buffer, &ARCHIVE);
    for (Section section = 0; section < SECTION_COUNT; section++) {
        uint32_t start = joy_section_begin(&buffer, TAGS[section]);
        write_section(runtime, view, physics, section, &buffer);
        joy_section_end(&buffer, start);
    }
    return joy_archive_finish(&buffer, saved, &runtime->entities.error);
}

JoyStatus joy_runtime_save(JoyRuntime *runtime, const JoyCheckpoint *at, JoyBytes *saved) {
    JoyEntityWorld *world = &runtime->entities;
    JoyRecords view[ENTRY_COUNT];
    JoyBytes physics = {0};
    if (joy_view_runtime(runtime, at, view) != JOY_OK ||
        joy_as_physics_did(
            world, joy_world_save(world->physics, joy_inner_checkpoint(at), &physics)) != JOY_OK) {
        return world->error.status;
    }
    JoyStatus status = write_sections(runtime, view, physics, saved);
    joy_bytes_free(&physics);
    return status;
}

JoyStatus joy_save_entities(JoyRuntime *runtime, JoyBytes *saved) {
    JoyRecords view[ENTRY_COUNT];
    JoyStatus status = joy_view_runtime(runtime, NULL, view);
    status = status == JOY_OK ? joy_check_loadable(&runtime->entities) : status;
    return status == JOY_OK ? write_sections(runtime, view, (JoyBytes){0}, saved) : status;
}

static JoyStatus fail_malformed(JoyError *error, Section section) {
    return joy_fail_damaged(error, "section %s is malformed", TAGS[section]);
}

static JoyStatus find_sections(const uint8_t *saved, size_t size, Reader *sections,
                               JoyError *error) {
    JoyArchive archive;
    JoySection found;
    JoyStatus status = joy_archive_open(saved, size, &ARCHIVE, &archive, error);
    for (Section section = 0; section < SECTION_COUNT && status == JOY_OK; section++) {
        if (!joy_archive_next(&archive, &found) || !joy_section_is(&found, TAGS[section])) {
            return joy_fail_damaged(error, "section %s is missing", TAGS[section]);
        }
        sections[section] = (Reader){found.data, found.size};
    }
    return status == JOY_OK && joy_archive_next(&archive, &found)
               ? joy_fail_damaged(error, "there is a section too many")
               : status;
}

JoyStatus joy_join_runtime_save(const uint8_t *entities, size_t size, JoyBytes physics,
                                JoyBytes *saved, JoyError *error) {
    Reader sections[SECTION_COUNT] = {0};
    if (find_sections(entities, size, sections, error) != JOY_OK) {
        return error->status;
    }
    sections[SECTION_PHYSICS] = (Reader){physics.data, (uint32_t)physics.size};
    JoyBuffer buffer = {0};
    joy_archive_begin(&buffer, &ARCHIVE);
    for (Section section = 0; section < SECTION_COUNT; section++) {
        joy_put_section(&buffer, TAGS[section], sections[section].data, sections[section].size);
    }
    return joy_archive_finish(&buffer, saved, error);
}

// False if the bytes run out or a number is not finite.
static bool take_record(Reader *reader, const JoyLayout *layout, void *record) {
    uint32_t size = joy_layout_stored_size(layout);
    if (size > reader->size || joy_layout_read(layout, reader->data, record)) {
        return false;
    }
    *reader = (Reader){reader->data + size, reader->size - size};
    return true;
}

// All but the entities, which need the registries.
static JoyStatus read_surroundings(JoyRuntime *runtime, Reader *sections) {
    JoyEntityWorld *world = &runtime->entities;
    JoyError *error = &world->error;
    Reader *rest = &sections[SECTION_ENVIRONMENT];
    if (!take_record(rest, &JOY_ENVIRONMENT_LAYOUT, &runtime->environment.state) ||
        rest->size > 0) {
        return fail_malformed(error, SECTION_ENVIRONMENT);
    }
    rest = &sections[SECTION_CONTROLLERS];
    if (!ARRAY_RESERVE(world->controllers, rest->size / sizeof(uint32_t))) {
        return joy_fail_out_of_memory(error);
    }
    while (rest->size > 0) {
        uint32_t is_released = joy_take_number(rest);
        if (rest->failed || is_released > 1) {
            return fail_malformed(error, SECTION_CONTROLLERS);
        }
        ARRAY_PUSH(world->controllers) = is_released ? RELEASED_CONTROLLER : NO_INDEX;
    }
    rest = &sections[SECTION_REQUESTS];
    if (!joy_are_stored_requests(*rest)) {
        return fail_malformed(error, SECTION_REQUESTS);
    }
    joy_buffer_append(&world->requests, rest->data, rest->size);
    rest = &sections[SECTION_SYSTEMS];
    for (uint32_t key = LOADED_STATE; rest->size > 0; key++) {
        Reader state = joy_take_piece(rest);
        if (rest->failed) {
            return fail_malformed(error, SECTION_SYSTEMS);
        }
        joy_put_number(&world->system_states, key);
        joy_put_piece(&world->system_states, state.data, state.size);
    }
    return world->requests.failed || world->system_states.failed
               ? joy_fail_out_of_memory(error)
               : joy_environment_validate(&runtime->environment.state, error);
}

static bool is_valid_place(const EntityPlace *place) {
    JoyQuat turn = place->turn;
    float norm = turn.x * turn.x + turn.y * turn.y + turn.z * turn.z + turn.w * turn.w;
    return place->is_quaternion == 1 ? fabsf(norm - 1.0f) < 0.01f
                                     : place->is_quaternion == 0 && turn.w == 0.0f;
}

// A body that has gone may still be named, as it may in a live world.
static bool has_valid_links(const JoyEntityWorld *world, const EntityRecord *record) {
    uint32_t controller = record->controller;
    return joy_slot_with_body(world, record->body) == NO_INDEX &&
           (controller == 0 || (controller <= world->controllers.count &&
                                world->controllers.items[controller - 1] == NO_INDEX));
}

// Its slot, or NO_INDEX and the error.
static uint32_t list_described(JoyEntityWorld *world, Reader text, Section section) {
    cJSON *json;
    JoyEntityDefinition definition = {0};
    uint32_t slot = NO_INDEX;
    JoyStatus status =
        joy_parse_definition(text.data, text.size, &json, &definition, &world->error);
    if (status == JOY_OK && joy_slot_with_id(world, definition.id) == NO_INDEX) {
        slot = joy_list_entity(world, &definition);
    } else if (status != JOY_OUT_OF_MEMORY) {
        fail_malformed(&world->error, section);
    }
    cJSON_Delete(json);
    return slot;
}

static JoyStatus read_entity(JoyEntityWorld *world, Reader *rest, Section section) {
    bool is_departed = section == SECTION_DEPARTED;
    EntityRecord stored = {0};
    bool is_whole = take_record(rest, is_departed ? &DEPARTED_LAYOUT : &RECORD_LAYOUT, &stored);
    Reader description = joy_take_piece(rest);
    Reader extras = joy_take_piece(rest);
    if (!is_whole || rest->failed || !is_valid_place(&stored.place) ||
        !has_valid_links(world, &stored) || (is_departed && extras.size > 0)) {
        return fail_malformed(&world->error, section);
    }
    if (!joy_map_reserve(&world->slots_by_body, world->slots_by_body.count + 1)) {
        return joy_fail_out_of_memory(&world->error);
    }
    uint32_t slot = list_described(world, description, section);
    if (slot == NO_INDEX) {
        return world->error.status;
    }
    joy_link_body(world, slot, stored.body);
    if (is_departed) {
        joy_unlist_entity(world, slot);
        joy_retire_entity(world, slot, true);
        joy_edit_record(world, slot)->serial = stored.serial;
        return JOY_OK;
    }
    EntityRecord *record = joy_edit_record(world, slot);
    record->place = stored.place;
    record->controller = stored.controller;
    if (stored.controller != 0) {
        world->controllers.items[stored.controller - 1] = slot;
    }
    return joy_load_extras(world, slot, extras);
}

static JoyStatus read_entities(JoyEntityWorld *world, Reader *sections, Section section) {
    JoyStatus status = JOY_OK;
    while (status == JOY_OK && sections[section].size > 0) {
        status = read_entity(world, &sections[section], section);
    }
    return status;
}

// The departed come first, since a listed entity may have the id that one of them had.
static JoyStatus fill(JoyRuntime *runtime, Reader *sections, const JoyRuntimeOptions *options) {
    JoyEntityWorld *world = &runtime->entities;
    if (read_surroundings(runtime, sections) != JOY_OK ||
        joy_set_up_runtime(runtime, options) != JOY_OK ||
        read_entities(world, sections, SECTION_DEPARTED) != JOY_OK ||
        read_entities(world, sections, SECTION_ENTITIES) != JOY_OK ||
        joy_revive_runtime(runtime) != JOY_OK) {
        joy_drop_all_parts(world);
        return world->error.status;
    }
    return JOY_OK;
}

JoyStatus joy_runtime_load(const uint8_t *saved, size_t size, const JoyRuntimeOptions *options,
                           JoyRuntime **runtime, JoyError *error) {
    Reader sections[SECTION_COUNT] = {0};
    if (find_sections(saved, size, sections, error) != JOY_OK) {
        return error->status;
    }
    Reader *head = &sections[SECTION_HEAD];
    uint32_t is_level = joy_take_number(head);
    JoyRandom random = {joy_take_number(head)};
    if (head->failed || head->size > 0 || is_level > 1) {
        return fail_malformed(error, SECTION_HEAD);
    }
    JoyWorld *physics = NULL;
    Reader world = sections[SECTION_PHYSICS];
    if (joy_world_load(world.data, world.size, &physics, error) != JOY_OK) {
        return error->status;
    }
    JoyRuntime *made = joy_allocate_runtime(physics, is_level);
    if (!made) {
        return joy_fail_out_of_memory(error);
    }
    made->random = random;
    return joy_deliver_runtime(made, fill(made, sections, options), runtime, error);
}
