// Recordings: a save, and then a section for each edit, with hashes along the way.
#include "core/number_text.h"
#include "particles/edit.h"

static const JoyArchiveKind RECORDING = {"PREC", "particle recording"};
static const char SAVE_TAG[] = "SAVE";
static const char HASH_TAG[] = "HASH";

enum { STEPS_BETWEEN_HASHES = 16 };

static const EditType *const EDIT_TYPES[] = {
    &JOY_EDIT_STEP,          &JOY_EDIT_GRAVITY,  &JOY_EDIT_BOUNDS,  &JOY_EDIT_MATERIAL,
    &JOY_EDIT_NEW_PARTICLES, &JOY_EDIT_PARTICLE, &JOY_EDIT_FORCES,  &JOY_EDIT_LINK,
    &JOY_EDIT_GROUP,         &JOY_EDIT_WALL,     &JOY_EDIT_REMOVAL, NULL};

static uint64_t hash_of(JoyParticleWorld *world) {
    return joy_state_hash(&JOY_PARTICLE_WORLD_KIND.table, world, NULL);
}

static void record_hash(JoyParticleWorld *world) {
    uint64_t hash = hash_of(world);
    joy_put_section(&world->journal, HASH_TAG, &hash, sizeof hash);
}

// The slot, the choice, and then the records.
static void record_edit(JoyParticleWorld *world, const Edit *edit) {
    const EditType *type = edit->type;
    uint32_t start = joy_section_begin(&world->journal, type->tag);
    joy_buffer_append(&world->journal, (uint32_t[]){edit->slot, edit->choice},
                      2 * sizeof(uint32_t));
    for (size_t i = 0; i < edit->count; i++) {
        joy_layout_write(type->layout,
                         (const uint8_t *)edit->records + i * type->layout->record_size,
                         &world->journal);
    }
    joy_section_end(&world->journal, start);
    if (type == &JOY_EDIT_STEP && fmod(world->settings.tick, STEPS_BETWEEN_HASHES) == 0.0) {
        record_hash(world);
    }
}

JoyStatus joy_submit_edit(JoyParticleWorld *world, Edit *edit) {
    Edit given = *edit;
    JoyStatus status = edit->type->apply(world, edit, &world->stateful.error);
    if (status == JOY_OK) {
        world->are_presented_fresh = world->are_link_views_fresh = false;
    }
    if (status == JOY_OK && world->is_recording) {
        record_edit(world, &given);
    }
    return status;
}

void joy_record_particle_state(JoyParticleWorld *world) {
    JoyBytes saved = {0};
    if (world->is_recording) {
        world->journal.failed |= joy_particles_save(world, NULL, &saved) != JOY_OK;
        joy_put_section(&world->journal, SAVE_TAG, saved.data, saved.size);
        joy_bytes_free(&saved);
    }
}

JoyStatus joy_particles_start_recording(JoyParticleWorld *world) {
    if (world->is_recording) {
        return joy_fail(&world->stateful.error, JOY_CONFLICT, "",
                        "the particle world is recording already");
    }
    world->is_recording = true;
    joy_archive_begin(&world->journal, &RECORDING);
    joy_record_particle_state(world);
    if (world->journal.failed) {
        world->is_recording = false;
        joy_buffer_free(&world->journal);
        return joy_fail_out_of_memory(&world->stateful.error);
    }
    return JOY_OK;
}

JoyStatus joy_particles_stop_recording(JoyParticleWorld *world, JoyBytes *recording) {
    if (!world->is_recording) {
        return joy_fail(&world->stateful.error, JOY_CONFLICT, "",
                        "the particle world is not recording");
    }
    world->is_recording = false;
    record_hash(world);
    return joy_archive_finish(&world->journal, recording, &world->stateful.error);
}

bool joy_is_particle_recording(const uint8_t *data, size_t size) {
    return joy_archive_is(data, size, &RECORDING);
}

// `records` is scratch.
static JoyStatus replay_edit(JoyParticleWorld *world, const EditType *type,
                             const JoySection *section, JoyArray *records, JoyError *error) {
    uint32_t head[2];
    size_t each = type->layout ? joy_layout_stored_size(type->layout) : 0;
    size_t count = type->has_many && each > 0 && section->size >= sizeof head
                       ? (section->size - sizeof head) / each
                       : each > 0;
    if (section->size != sizeof head + count * each) {
        return joy_fail_damaged(error, "a %s entry has the wrong length", type->tag);
    }
    if (count > 0 && !array_reserve(records, (uint64_t)count * type->layout->record_size, 1)) {
        return joy_fail_out_of_memory(error);
    }
    for (size_t i = 0; i < count; i++) {
        const JoyField *fault =
            joy_layout_read(type->layout, section->data + sizeof head + i * each,
                            (uint8_t *)records->items + i * type->layout->record_size);
        if (fault) {
            return joy_fail_damaged(error, "the %s of a %s entry is not valid", fault->name,
                                    type->tag);
        }
    }
    memcpy(head, section->data, sizeof head);
    world->breaks.count = type == &JOY_EDIT_STEP ? 0 : world->breaks.count;
    JoyStatus status =
        joy_submit_edit(world, &(Edit){type, records->items, (uint32_t)count, head[0], head[1]});
    return status == JOY_OK              ? JOY_OK
           : status == JOY_OUT_OF_MEMORY ? joy_fail_out_of_memory(error)
                                         : joy_fail_damaged(error, "in a %s entry, %s", type->tag,
                                                            world->stateful.error.message);
}

typedef struct ParticleReplay {
    JoyParticleWorld *world;
    JoyReplayReport report;
    JoyArray records;
} ParticleReplay;

static JoyStatus replay_section(ParticleReplay *replay, const JoySection *section,
                                JoyError *error) {
    if (joy_section_is(section, SAVE_TAG)) {
        joy_particles_destroy(replay->world);
        replay->world = NULL;
        return joy_particles_load(section->data, section->size, &replay->world, error);
    }
    if (!replay->world) {
        return joy_fail_damaged(error, "it does not begin with a save");
    }
    if (joy_section_is(section, HASH_TAG)) {
        uint64_t hash = hash_of(replay->world);
        bool agrees =
            section->size == sizeof hash && memcmp(section->data, &hash, sizeof hash) == 0;
        return agrees || !replay->report.verified
                   ? JOY_OK
                   : joy_fail(error, JOY_INVALID_SAVE, "",
                              "the replay has left the recorded state by tick %s",
                              joy_double_text(replay->world->settings.tick).text);
    }
    for (const EditType *const *type = EDIT_TYPES; *type; type++) {
        if (joy_section_is(section, (*type)->tag)) {
            replay->report.steps += *type == &JOY_EDIT_STEP;
            return replay_edit(replay->world, *type, section, &replay->records, error);
        }
    }
    return joy_fail_damaged(error, "it has an entry of the unknown kind %s", section->tag);
}

JoyStatus joy_particles_replay(const uint8_t *recording, size_t size, JoyParticleWorld **world,
                               JoyReplayReport *report, JoyError *error) {
    JoyArchive archive = {0};
    JoyStatus status = joy_archive_open(recording, size, &RECORDING, &archive, error);
    ParticleReplay replay = {.report = {0.0, archive.simulation_version,
                                        archive.simulation_version == JOY_SIMULATION_VERSION}};
    for (JoySection section; status == JOY_OK && joy_archive_next(&archive, &section);) {
        status = replay_section(&replay, &section, error);
    }
    joy_free(replay.records.items);
    if (status != JOY_OK || !replay.world) {
        joy_particles_destroy(replay.world);
        return status != JOY_OK ? status : joy_fail_damaged(error, "it is empty");
    }
    *world = replay.world;
    if (report) {
        *report = replay.report;
    }
    return JOY_OK;
}
