#include "gameplay/entities/store.h"

#include <string.h>

#include "core/hash.h"
#include "core/sort.h"
#include "gameplay/entities/bytes.h"
#include "gameplay/entities/description.h"
#include "physics/world.h"

// A handle is a slot, and above it the serial of one spawn.
#define LAST_SPAWN_SERIAL 0x7fffffffU

void joy_start_store(JoyEntityWorld *world) {
    Chain empty = {NO_INDEX, NO_INDEX};
    world->ledger = (Ledger){.listed = empty, .departed = empty, .free = empty};
    world->holdings.untyped.pages.holds_assets = true;
    world->slots_by_id.has_values = world->slots_by_body.has_values = true;
    // Far from any other world's, so that a foreign handle is a stale one.
    world->next_spawn = (uint32_t)hash_combine(0, joy_next_identity());
}

void joy_free_store(JoyEntityWorld *world) {
    for (uint32_t slot = 0; slot < world->holdings.count; slot++) {
        joy_release_blob(world->holdings.items[slot].description);
        joy_release_blob(world->holdings.items[slot].extras);
    }
    for (uint32_t slot = 0; slot < world->residents.count; slot++) {
        joy_buffer_free(&resident_at(world, slot)->intent);
    }
    for (Mark mark = 0; mark < MARK_COUNT; mark++) {
        joy_free(world->marked[mark].items);
    }
    for (Duty duty = 0; duty < DUTY_COUNT; duty++) {
        joy_free(world->rosters[duty].entries.items);
    }
    joy_paged_free(&world->records.untyped);
    joy_paged_free(&world->holdings.untyped);
    joy_free(world->residents.items);
    joy_map_free(&world->slots_by_id);
    joy_map_free(&world->slots_by_body);
}

JoyEntity joy_entity_at(const JoyEntityWorld *world, uint32_t slot) {
    if (slot == NO_INDEX) {
        return (JoyEntity){0};
    }
    int64_t serial = joy_blob_serial(world->holdings.items[slot].description, 0);
    return (JoyEntity){(double)(serial << HANDLE_SLOT_BITS | slot)};
}

uint32_t joy_entity_slot(const JoyEntityWorld *world, JoyEntity entity) {
    int64_t bits = entity.id > 0.0 && entity.id < 0x1p53 ? (int64_t)entity.id : 0;
    uint32_t slot = (uint32_t)(bits & (MAX_SLOTS - 1));
    uint32_t phase = slot < world->records.count ? record_at(world, slot)->phase : PHASE_FREE;
    bool is_live = phase == PHASE_LISTED || phase == PHASE_LEAVING;
    return is_live && joy_entity_at(world, slot).id == entity.id ? slot : NO_INDEX;
}

uint32_t joy_listed_slot(const JoyEntityWorld *world, JoyEntity entity) {
    uint32_t slot = joy_entity_slot(world, entity);
    return slot != NO_INDEX && record_at(world, slot)->phase == PHASE_LISTED ? slot : NO_INDEX;
}

uint64_t joy_id_key(const char *id) { return joy_hash_bytes(id, strlen(id)) | 1U; }

uint32_t joy_slot_with_id(const JoyEntityWorld *world, const char *id) {
    uint32_t slot = id ? map_find(&world->slots_by_id, short_id_key(id)) : NO_INDEX;
    while (slot != NO_INDEX && strcmp(id_at(world, slot), id) != 0) {
        slot = resident_at(world, slot)->next_with_key;
    }
    return slot;
}

static void add_id(JoyEntityWorld *world, uint32_t slot) {
    uint64_t key = short_id_key(id_at(world, slot));
    uint32_t first = map_find(&world->slots_by_id, key);
    if (first != NO_INDEX) {
        joy_map_remove(&world->slots_by_id, key);
    }
    resident_at(world, slot)->next_with_key = first;
    joy_map_add(&world->slots_by_id, key, slot);
}

static void remove_id(JoyEntityWorld *world, uint32_t slot) {
    JoyMap *map = &world->slots_by_id;
    uint64_t key = short_id_key(id_at(world, slot));
    uint32_t *first = &map->values.items[map_cell(map, key)];
    uint32_t *link = first;
    while (*link != slot) {
        link = &resident_at(world, *link)->next_with_key;
    }
    *link = resident_at(world, slot)->next_with_key;
    if (*first == NO_INDEX) {
        joy_map_remove(map, key);
    }
}

static uint64_t body_key(SlotReference body) {
    return ((uint64_t)body.slot + 1) << 32 | body.generation;
}

uint32_t joy_slot_with_body(const JoyEntityWorld *world, SlotReference body) {
    return body.slot == NO_INDEX ? NO_INDEX : map_find(&world->slots_by_body, body_key(body));
}

void joy_link_body(JoyEntityWorld *world, uint32_t slot, SlotReference body) {
    uint32_t other = joy_slot_with_body(world, body);
    if (other != NO_INDEX) {
        joy_link_body(world, other, (SlotReference){NO_INDEX, 0});
    }
    EntityRecord *record = joy_edit_record(world, slot);
    if (record->body.slot != NO_INDEX) {
        joy_map_remove(&world->slots_by_body, body_key(record->body));
    }
    record->body = body;
    if (world->physics) {
        note_new_ownership(world->physics);
    }
    if (body.slot != NO_INDEX) {
        joy_map_add(&world->slots_by_body, body_key(body), slot);
        joy_mark(world, slot, MARK_MISPLACED);
    }
}

void joy_unindex_entity(JoyEntityWorld *world, uint32_t slot) {
    const EntityRecord *record = record_at(world, slot);
    if (record->phase == PHASE_LISTED) {
        remove_id(world, slot);
    }
    if (record->body.slot != NO_INDEX) {
        joy_map_remove(&world->slots_by_body, body_key(record->body));
    }
}

void joy_index_entity(JoyEntityWorld *world, uint32_t slot) {
    const EntityRecord *record = record_at(world, slot);
    if (record->phase == PHASE_LISTED) {
        add_id(world, slot);
    }
    if (record->body.slot != NO_INDEX) {
        joy_map_add(&world->slots_by_body, body_key(record->body), slot);
        joy_mark(world, slot, MARK_MISPLACED);
    }
}

void joy_mark(JoyEntityWorld *world, uint32_t slot, Mark mark) {
    Resident *resident = resident_at(world, slot);
    if (!(resident->marks & 1U << mark)) {
        resident->marks |= 1U << mark;
        ARRAY_PUSH(world->marked[mark]) = slot;
    }
}

void joy_clear_marks(JoyEntityWorld *world, Mark mark) {
    for (uint32_t i = 0; i < world->marked[mark].count; i++) {
        resident_at(world, world->marked[mark].items[i])->marks &= ~(1U << mark);
    }
    world->marked[mark].count = 0;
}

EntityRecord *joy_edit_record(JoyEntityWorld *world, uint32_t slot) {
    joy_mark(world, slot, MARK_CHANGED);
    return joy_paged_edit(&world->records.untyped, slot, sizeof(EntityRecord));
}

Holding *joy_edit_holding(JoyEntityWorld *world, uint32_t slot) {
    joy_mark(world, slot, MARK_CHANGED);
    return joy_paged_edit(&world->holdings.untyped, slot, sizeof(Holding));
}

static void join(JoyEntityWorld *world, Chain *chain, uint32_t previous, uint32_t next) {
    *(previous == NO_INDEX ? &chain->first : &joy_edit_record(world, previous)->next) = next;
    *(next == NO_INDEX ? &chain->last : &joy_edit_record(world, next)->previous) = previous;
}

static void append(JoyEntityWorld *world, Chain *chain, uint32_t slot) {
    join(world, chain, chain->last, slot);
    join(world, chain, slot, NO_INDEX);
}

static void take_out(JoyEntityWorld *world, Chain *chain, uint32_t slot) {
    join(world, chain, record_at(world, slot)->previous, record_at(world, slot)->next);
}

static void clear_slot(JoyEntityWorld *world, uint32_t slot) {
    *joy_edit_holding(world, slot) = (Holding){0};
    *joy_edit_record(world, slot) = (EntityRecord){.body.slot = NO_INDEX};
    append(world, &world->ledger.free, slot);
}

static void free_slot(JoyEntityWorld *world, uint32_t slot) {
    joy_unindex_entity(world, slot);
    joy_release_blob(world->holdings.items[slot].description);
    clear_slot(world, slot);
}

static bool add_free_slot(JoyEntityWorld *world) {
    uint32_t slot = world->records.count;
    if (!joy_paged_reserve(&world->records.untyped, slot + 1, sizeof(EntityRecord)) ||
        !joy_paged_reserve(&world->holdings.untyped, slot + 1, sizeof(Holding)) ||
        !ARRAY_RESERVE(world->residents, slot + 1) ||
        !ARRAY_RESERVE(world->marked[MARK_CHANGED], slot + 1) ||
        !ARRAY_RESERVE(world->marked[MARK_MISPLACED], slot + 1)) {
        return false;
    }
    if (slot == world->residents.count) {
        ARRAY_PUSH(world->residents) = (Resident){0};
    }
    world->records.count = world->holdings.count = slot + 1;
    clear_slot(world, slot);
    return true;
}

uint32_t joy_list_entity(JoyEntityWorld *world, const JoyEntityDefinition *definition) {
    Ledger *ledger = &world->ledger;
    bool is_full = ledger->free.last == NO_INDEX;
    if (is_full && world->records.count == MAX_SLOTS) {
        joy_fail(&world->error, JOY_LIMIT_EXCEEDED, "", "a world holds at most %d entities",
                 MAX_SLOTS);
        return NO_INDEX;
    }
    Blob *description =
        joy_describe_entity(world, definition, world->next_spawn++ % LAST_SPAWN_SERIAL + 1);
    if (!description || !joy_map_reserve(&world->slots_by_id, ledger->count + 1) ||
        (is_full && !add_free_slot(world))) {
        joy_release_blob(description);
        joy_fail_out_of_memory(&world->error);
        return NO_INDEX;
    }
    uint32_t slot = ledger->free.last;
    take_out(world, &ledger->free, slot);
    joy_edit_holding(world, slot)->description = description;
    *joy_edit_record(world, slot) = (EntityRecord){.place = place_of(&definition->transform),
                                                   .body.slot = NO_INDEX,
                                                   .phase = PHASE_LISTED,
                                                   .serial = ledger->next_serial++};
    append(world, &ledger->listed, slot);
    ledger->count++;
    add_id(world, slot);
    return slot;
}

void joy_unlist_entity(JoyEntityWorld *world, uint32_t slot) {
    take_out(world, &world->ledger.listed, slot);
    remove_id(world, slot);
    world->ledger.count--;
    world->ledger.hash_sum -= record_at(world, slot)->hash;
    joy_edit_record(world, slot)->phase = PHASE_LEAVING;
}

void joy_retire_entity(JoyEntityWorld *world, uint32_t slot, bool as_departed) {
    Holding *holding = joy_edit_holding(world, slot);
    joy_release_blob(holding->extras);
    holding->extras = NULL;
    emptied(&resident_at(world, slot)->intent);
    if (!as_departed) {
        free_slot(world, slot);
        return;
    }
    EntityRecord *record = joy_edit_record(world, slot);
    record->phase = PHASE_DEPARTED;
    record->serial = world->physics->counters.tick;
    append(world, &world->ledger.departed, slot);
}

// The last event that names a body comes in the first step after its removal.
void joy_forget_departed(JoyEntityWorld *world) {
    Chain *departed = &world->ledger.departed;
    while (departed->first != NO_INDEX) {
        const JoyWorld *physics = world->physics;
        double oldest_tick =
            physics->events.count > 0 ? physics->events.items[0].tick : physics->counters.tick;
        uint32_t slot = departed->first;
        if (record_at(world, slot)->serial >= oldest_tick) {
            return;
        }
        take_out(world, departed, slot);
        free_slot(world, slot);
    }
}

static bool has_duty(const JoyEntityWorld *world, uint32_t slot, Duty duty) {
    for (const Part *part = resident_at(world, slot)->parts; part; part = part->next) {
        if (duty == DUTY_UPDATE) {
            return part->is_behaviour && part->instance.update;
        }
        if (duty == DUTY_STATE ? part->instance.save || part->instance.restore
                               : !part->is_behaviour) {
            return true;
        }
    }
    return false;
}

static bool spawned_before(const void *a, const void *b) {
    return ((const RosterEntry *)a)->serial < ((const RosterEntry *)b)->serial;
}

const Roster *joy_tidy_roster(JoyEntityWorld *world, Duty duty) {
    Roster *roster = &world->rosters[duty];
    RosterEntry *entries = roster->entries.items;
    if (roster->is_shuffled) {
        joy_sort(entries, roster->entries.count, sizeof *entries, spawned_before);
        roster->is_shuffled = false;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < roster->entries.count; i++) {
        RosterEntry entry = entries[i];
        if (entry.slot < world->records.count &&
            record_at(world, entry.slot)->phase == PHASE_LISTED &&
            record_at(world, entry.slot)->serial == entry.serial &&
            has_duty(world, entry.slot, duty) &&
            (kept == 0 || entries[kept - 1].serial != entry.serial)) {
            entries[kept++] = entry;
        }
    }
    roster->entries.count = kept;
    return roster;
}

static bool enrol(JoyEntityWorld *world, uint32_t slot, Duty duty) {
    Roster *roster = &world->rosters[duty];
    if (roster->entries.count == roster->entries.capacity) {
        joy_tidy_roster(world, duty);
        if (!ARRAY_RESERVE_EXTRA(roster->entries, roster->entries.count + 1)) {
            return false;
        }
    }
    RosterEntry entry = {record_at(world, slot)->serial, slot};
    if (roster->entries.count > 0) {
        roster->is_shuffled |=
            spawned_before(&entry, &roster->entries.items[roster->entries.count - 1]);
    }
    ARRAY_PUSH(roster->entries) = entry;
    return true;
}

bool joy_enrol_entity(JoyEntityWorld *world, uint32_t slot) {
    for (Duty duty = 0; duty < DUTY_COUNT; duty++) {
        if (has_duty(world, slot, duty) && !enrol(world, slot, duty)) {
            return false;
        }
    }
    return true;
}

uint32_t joy_entity_world_count(const JoyEntityWorld *world) { return world->ledger.count; }

JoyEntity joy_entity_world_find(const JoyEntityWorld *world, const char *id) {
    return joy_entity_at(world, joy_slot_with_id(world, id));
}

bool joy_entity_world_contains(const JoyEntityWorld *world, JoyEntity entity) {
    return joy_listed_slot(world, entity) != NO_INDEX;
}
