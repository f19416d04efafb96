// Adding and changing links and rigid groups.
#include "core/sort.h"
#include "particles/edit.h"

JoyParticleLink joy_particle_link_defaults(void) {
    return (JoyParticleLink){
        .length = JOY_LENGTH_AS_IT_IS, .stiffness = INFINITY, .break_force = INFINITY};
}

static JoyStatus apply_link(JoyParticleWorld *world, Edit *edit, JoyError *error) {
    const Link *link = edit->records;
    if (!has_ends(world, link) || link->a.slot == link->b.slot) {
        return joy_fail(error, JOY_INVALID_ARGUMENT, "b", "must be another particle than a");
    }
    if (!joy_check_link(error, link) ||
        joy_settle_slot(world, JOY_THING_LINK, edit, &world->links.untyped, sizeof *link) !=
            JOY_OK) {
        return error->status;
    }
    world->links.items[edit->slot] = *link;
    return JOY_OK;
}

const EditType JOY_EDIT_LINK = {"LINK", &JOY_LINK_LAYOUT, .apply = apply_link};

static bool describe_link(JoyParticleWorld *world, const JoyParticleLink *given, Link *link) {
    uint32_t a = joy_find_thing(world, JOY_THING_PARTICLE, given->a, "a");
    if (a == NO_INDEX) {
        return false;
    }
    *link = (Link){pool_reference(POOL(world, PARTICLE), a),
                   {NO_INDEX},
                   given->anchor,
                   given->length,
                   stored_limit(given->stiffness),
                   given->damping,
                   stored_limit(given->break_force)};
    JoyVec2 end = given->anchor;
    if (given->b != 0.0) {
        uint32_t b = joy_find_thing(world, JOY_THING_PARTICLE, given->b, "b");
        if (b == NO_INDEX) {
            return false;
        }
        link->b = pool_reference(POOL(world, PARTICLE), b);
        link->anchor = VEC2_ZERO;
        end = world->positions.items[b];
    }
    if (link->length == JOY_LENGTH_AS_IT_IS) {
        link->length = vec2_length(vec2_sub(end, world->positions.items[a]));
    }
    return true;
}

JoyStatus joy_particles_add_link(JoyParticleWorld *world, const JoyParticleLink *link,
                                 JoyParticleHandle *handle) {
    Link record;
    return describe_link(world, link, &record)
               ? joy_add_thing(world, JOY_THING_LINK, &(Edit){&JOY_EDIT_LINK, &record, 1}, handle)
               : JOY_UNKNOWN_HANDLE;
}

JoyStatus joy_particles_set_link(JoyParticleWorld *world, JoyParticleHandle handle,
                                 const JoyParticleLink *link) {
    Link record;
    uint32_t slot = joy_find_thing(world, JOY_THING_LINK, handle, "link");
    if (slot == NO_INDEX || !describe_link(world, link, &record)) {
        return JOY_UNKNOWN_HANDLE;
    }
    record.force = world->links.items[slot].force;
    return joy_submit_edit(world, &(Edit){&JOY_EDIT_LINK, &record, 1, slot});
}

JoyStatus joy_particles_link_state(JoyParticleWorld *world, JoyParticleHandle handle,
                                   JoyParticleLink *link) {
    uint32_t slot = joy_find_thing(world, JOY_THING_LINK, handle, "link");
    if (slot == NO_INDEX) {
        return JOY_UNKNOWN_HANDLE;
    }
    const Link *record = &world->links.items[slot];
    *link = (JoyParticleLink){joy_thing_handle(world, JOY_THING_PARTICLE, record->a),
                              joy_thing_handle(world, JOY_THING_PARTICLE, record->b),
                              record->anchor,
                              record->length,
                              given_limit(record->stiffness),
                              record->damping,
                              given_limit(record->break_force),
                              record->force};
    return JOY_OK;
}

// The records are particle slots, ascending, and the choice holds the stiffness.
static JoyStatus apply_group(JoyParticleWorld *world, Edit *edit, JoyError *error) {
    const uint32_t *slots = edit->records;
    float stiffness;
    memcpy(&stiffness, &edit->choice, sizeof stiffness);
    if (!joy_check_or_unlimited(error, "stiffness", stiffness, MAX_STIFFNESS)) {
        return error->status;
    }
    bool are_distinct = edit->count >= 2;
    for (uint32_t i = 0; are_distinct && i < edit->count; i++) {
        are_distinct =
            pool_has(POOL(world, PARTICLE), slots[i]) && (i == 0 || slots[i - 1] < slots[i]);
    }
    if (!are_distinct) {
        return joy_fail(error, JOY_INVALID_ARGUMENT, "particles",
                        "must be at least two, and none may be named twice");
    }
    if (edit->count > JOY_MAX_PARTICLE_THINGS - world->members.count) {
        return joy_fail(error, JOY_LIMIT_EXCEEDED, "particles",
                        "would bring the members of all groups above %d", JOY_MAX_PARTICLE_THINGS);
    }
    if (!ARRAY_RESERVE_EXTRA(world->members, edit->count)) {
        return joy_fail_out_of_memory(error);
    }
    edit->slot = NO_INDEX;
    if (joy_settle_slot(world, JOY_THING_GROUP, edit, &world->group_stiffnesses.untyped,
                        sizeof(float)) != JOY_OK) {
        return error->status;
    }
    world->group_stiffnesses.items[edit->slot] = stiffness;
    for (uint32_t i = 0; i < edit->count; i++) {
        ARRAY_PUSH(world->members) =
            (Member){pool_reference(POOL(world, GROUP), edit->slot),
                     pool_reference(POOL(world, PARTICLE), slots[i]),
                     vec2_sub(world->positions.items[slots[i]], world->positions.items[slots[0]])};
    }
    return JOY_OK;
}

const EditType JOY_EDIT_GROUP = {"GRUP", &JOY_WORD_LAYOUT, true, apply_group};

JoyStatus joy_particles_add_rigid_group(JoyParticleWorld *world, const JoyParticleHandle *particles,
                                        uint32_t count, float stiffness,
                                        JoyParticleHandle *handle) {
    JoyError *error = &world->stateful.error;
    if (!ARRAY_RESERVE(world->places, count)) {
        return joy_fail_out_of_memory(error);
    }
    uint32_t *slots = world->places.items;
    for (uint32_t i = 0; i < count; i++) {
        slots[i] = joy_find_thing(world, JOY_THING_PARTICLE, particles[i], "");
        if (slots[i] == NO_INDEX) {
            return joy_fail(error, JOY_UNKNOWN_HANDLE, "particles",
                            "must be live particles of this world, and that at index %u is not", i);
        }
    }
    joy_sort_indices(slots, count);
    Edit edit = {&JOY_EDIT_GROUP, slots, count};
    stiffness = stored_limit(stiffness);
    memcpy(&edit.choice, &stiffness, sizeof stiffness);
    return joy_add_thing(world, JOY_THING_GROUP, &edit, handle);
}
