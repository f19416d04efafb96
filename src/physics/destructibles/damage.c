// Damage to an attached structure: its own calls as commands, and the impacts of a step.
#include "physics/body_store.h"
#include "physics/destructibles/destructible.h"

// A slower meeting is a push, however heavy the body, m/s.
static const float MIN_IMPACT_SPEED = 1.0f;

// Each of these commands begins with the attachment's place.
typedef struct QueuedHit {
    uint32_t attachment;
    JoyRadialDamage hit;
} QueuedHit;

static const JoyLayout PLACE_LAYOUT =
    LAYOUT(uint32_t, {"structure", 0, sizeof(uint32_t), FIELD_U32});

static const JoyLayout HIT_LAYOUT =
    LAYOUT(QueuedHit, FIELD(QueuedHit, attachment, FIELD_U32, "structure"),
           FIELD(QueuedHit, hit.center, FIELD_F64, "center"),
           FIELD(QueuedHit, hit.radius, FIELD_F64, "radius"),
           FIELD(QueuedHit, hit.damage, FIELD_F64, "damage"));

static Destructible *commanded(JoyWorld *world, const Command *command) {
    return joy_attachment_at(world, *(const uint32_t *)command->values, &JOY_DESTRUCTIBLE_KIND);
}

static JoyStatus prepare_hit(JoyWorld *world, const Command *command) {
    const Destructible *destructible = commanded(world, command);
    const QueuedHit *queued = command->values;
    return destructible
               ? joy_prepare_damage(structure_of(destructible), &queued->hit, &world->error)
               : world->error.status;
}

static void apply_hit(JoyWorld *world, Command *command) {
    const QueuedHit *queued = command->values;
    JoyStructure *structure = structure_of(commanded(world, command));
    ARRAY_PUSH(structure->queue) = queued->hit;
}

const CommandType JOY_QUEUE_DAMAGE = {"DHIT", "queueDamage", .layout = &HIT_LAYOUT,
                                      .prepare = prepare_hit, .apply = apply_hit};

static JoyStatus prepare_commit(JoyWorld *world, const Command *command) {
    Destructible *destructible = commanded(world, command);
    if (!destructible) {
        return world->error.status;
    }
    return joy_reserve_debris(world, destructible) ? JOY_OK : joy_fail_out_of_memory(&world->error);
}

static JoyChunkChangeSet commit_hits(JoyWorld *world, Destructible *destructible, Hits hits) {
    JoyChunkChangeSet changes = joy_commit_hits(structure_of(destructible), hits.items, hits.count);
    for (uint32_t i = 0; i < changes.removed_count; i++) {
        joy_drop_chunk_body(world, destructible, changes.removed[i]);
    }
    if (changes.detached_count > 0) {
        joy_make_debris(world, destructible,
                        changes.removed + changes.removed_count - changes.detached_count,
                        changes.detached_count, hits);
    }
    return changes;
}

static void apply_commit(JoyWorld *world, Command *command) {
    Destructible *destructible = commanded(world, command);
    JoyStructure *structure = structure_of(destructible);
    commit_hits(world, destructible, (Hits){structure->queue.items, structure->queue.count});
    structure->queue.count = 0;
}

const CommandType JOY_COMMIT_STRUCTURE = {"DCOM", "commit", .layout = &PLACE_LAYOUT,
                                          .prepare = prepare_commit, .apply = apply_commit};

static JoyStatus prepare_reset(JoyWorld *world, const Command *command) {
    const Destructible *destructible = commanded(world, command);
    if (!destructible) {
        return world->error.status;
    }
    uint32_t missing = 0;
    for (uint32_t chunk = 0; chunk < destructible->bodies.count; chunk++) {
        missing += !is_standing(destructible, chunk) || !chunk_body(world, destructible, chunk);
    }
    return joy_prepare_fixed_bodies(world, missing);
}

static void apply_reset(JoyWorld *world, Command *command) {
    Destructible *destructible = commanded(world, command);
    joy_drop_oldest_debris(world, destructible, destructible->debris.count);
    joy_mend_structure(structure_of(destructible));
    joy_add_standing_bodies(world, destructible);
}

const CommandType JOY_RESET_STRUCTURE = {"DRST", "reset", .layout = &PLACE_LAYOUT,
                                         .prepare = prepare_reset, .apply = apply_reset};

// The caller used the structure, and so looks for the error there.
static JoyStatus submit(JoyAttachment *attachment, const CommandType *type, JoyRadialDamage hit) {
    JoyWorld *world = attachment->host;
    QueuedHit values = {joy_attachment_index(world, attachment), hit};
    JoyStatus status = joy_submit(world, &(Command){.type = type, .values = &values});
    if (status != JOY_OK) {
        attachment->subject->error = world->error;
    }
    return status;
}

static JoyStatus submit_hit(JoyAttachment *attachment, const JoyRadialDamage *hit) {
    return submit(attachment, &JOY_QUEUE_DAMAGE, *hit);
}

static JoyStatus submit_commit(JoyAttachment *attachment) {
    return submit(attachment, &JOY_COMMIT_STRUCTURE, (JoyRadialDamage){0});
}

static JoyStatus submit_reset(JoyAttachment *attachment) {
    return submit(attachment, &JOY_RESET_STRUCTURE, (JoyRadialDamage){0});
}

const JoyStructureCalls JOY_DESTRUCTIBLE_CALLS = {submit_hit, submit_commit, submit_reset};

// A hit of next to no radius at the chunk's centre spares its neighbours, and throws nothing.
static bool note_impact(Destructible *destructible, SlotReference body, double damage) {
    uint32_t chunk = chunk_of(destructible, body);
    if (chunk == NO_INDEX || !is_standing(destructible, chunk)) {
        return true;
    }
    if (!ARRAY_RESERVE_EXTRA(destructible->hits, 1)) {
        return false;
    }
    const double *centre = chunk_at(destructible, chunk)->center;
    ARRAY_PUSH(destructible->hits) =
        (JoyRadialDamage){{centre[0], centre[1], centre[2]}, DBL_MIN, damage};
    return true;
}

static bool gather_impacts(const JoyWorld *world, Destructible *destructible) {
    const DestructibleSettings *settings = &destructible->settings;
    uint32_t first = world->events.count;
    while (first > 0 && world->events.items[first - 1].tick + 1.0 == world->counters.tick) {
        first--;
    }
    destructible->hits.count = 0;
    for (uint32_t i = first; i < world->events.count; i++) {
        const Event *event = &world->events.items[i];
        double damage =
            ((double)event->strength - settings->impact_threshold) * settings->impact_damage;
        if (event->type == JOY_EVENT_CONTACT_START && event->speed >= MIN_IMPACT_SPEED &&
            damage > 0.0 &&
            !(note_impact(destructible, event->a, damage) &&
              note_impact(destructible, event->b, damage))) {
            return false;
        }
    }
    return true;
}

// Each break follows from an event of its own step, so it is stale once that event has gone.
static void forget_stale_breaks(const JoyWorld *world, Destructible *destructible) {
    if (destructible->breaks.count > 0 &&
        (world->events.count == 0 ||
         destructible->breaks.items[0].tick < world->events.items[0].tick)) {
        destructible->breaks.count = 0;
    }
}

bool joy_take_impacts(JoyWorld *world, Destructible *destructible) {
    forget_stale_breaks(world, destructible);
    if (destructible->settings.impact_damage == 0.0f) {
        return true;
    }
    if (!gather_impacts(world, destructible)) {
        return false;
    }
    if (destructible->hits.count == 0) {
        return true;
    }
    if (!joy_reserve_debris(world, destructible)) {
        return false;
    }
    world->journal.step_has_rebuilt = true;
    // What the user has queued waits for their own commit.
    JoyChunkChangeSet changes = commit_hits(
        world, destructible, (Hits){destructible->hits.items, destructible->hits.count});
    if (!ARRAY_RESERVE_EXTRA(destructible->breaks, changes.removed_count)) {
        return false;
    }
    for (uint32_t i = 0; i < changes.removed_count; i++) {
        ARRAY_PUSH(destructible->breaks) =
            (Break){world->counters.tick - 1.0, changes.removed[i],
                    i >= changes.removed_count - changes.detached_count};
    }
    return true;
}
