// What particles, links, groups and walls have in common: handles, slots and removal.
#include "particles/edit.h"

static const char *const NOUNS[THING_KINDS] = {"particle", "link", "rigid group", "wall"};
static const char *const PLURALS[THING_KINDS] = {"particles", "links", "rigid groups", "walls"};

_Static_assert(THING_KINDS << THING_SLOT_BITS == MAX_SLOTS, "a handle's slot holds the kind too");

JoyParticleHandle joy_thing_handle(const JoyParticleWorld *world, JoyParticleThing kind,
                                   SlotReference reference) {
    SlotReference marked = {(uint32_t)kind << THING_SLOT_BITS | reference.slot,
                            reference.generation};
    return reference.slot == NO_INDEX ? 0.0 : handle_make(world->stateful.identity, marked);
}

JoyParticleHandle joy_particles_at(const JoyParticleWorld *world, JoyParticleThing kind,
                                   uint32_t slot) {
    return (uint32_t)kind < THING_KINDS && is_alive(world, kind, slot)
               ? joy_thing_handle(world, kind, pool_reference(&world->pools[kind], slot))
               : 0.0;
}

int32_t joy_particles_slot_of(const JoyParticleWorld *world, JoyParticleHandle handle) {
    uint32_t marked = handle_read(world->stateful.identity, handle).slot;
    uint32_t slot = marked & (JOY_MAX_PARTICLE_THINGS - 1);
    return marked != NO_INDEX && joy_particles_at(world, marked >> THING_SLOT_BITS, slot) == handle
               ? (int32_t)slot
               : -1;
}

uint32_t joy_find_thing(JoyParticleWorld *world, JoyParticleThing kind, JoyParticleHandle handle,
                        const char *path) {
    uint32_t slot = (uint32_t)joy_particles_slot_of(world, handle);
    if (slot != NO_INDEX && joy_particles_at(world, kind, slot) == handle) {
        return slot;
    }
    joy_fail(&world->stateful.error, JOY_UNKNOWN_HANDLE, path, "is not a live %s of this world",
             NOUNS[kind]);
    return NO_INDEX;
}

bool joy_check_alive(JoyParticleWorld *world, JoyParticleThing kind, uint32_t slot) {
    bool is_there = is_alive(world, kind, slot);
    if (!is_there) {
        joy_fail(&world->stateful.error, JOY_UNKNOWN_HANDLE, "", "there is no %s in slot %u",
                 NOUNS[kind], slot);
    }
    return is_there;
}

uint32_t joy_particles_count(const JoyParticleWorld *world, JoyParticleThing kind) {
    if (kind != JOY_THING_LINK) {
        return (uint32_t)kind < THING_KINDS ? world->pools[kind].live_count : 0;
    }
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < world->links.count; slot++) {
        count += is_alive(world, kind, slot);
    }
    return count;
}

JoyStatus joy_settle_slot(JoyParticleWorld *world, JoyParticleThing kind, Edit *edit,
                          JoyArray *array, size_t record_size) {
    JoyError *error = &world->stateful.error;
    if (edit->slot != NO_INDEX) {
        return joy_check_alive(world, kind, edit->slot) ? JOY_OK : error->status;
    }
    uint32_t count = 0;
    if (joy_pool_reserve(&world->pools[kind], 1, PLURALS[kind], &count, error) != JOY_OK) {
        return error->status;
    }
    if (!array_reserve(array, count, record_size)) {
        return joy_fail_out_of_memory(error);
    }
    array->count = count;
    edit->slot = joy_pool_take(&world->pools[kind]);
    return JOY_OK;
}

JoyStatus joy_add_thing(JoyParticleWorld *world, JoyParticleThing kind, Edit *edit,
                        JoyParticleHandle *handle) {
    edit->slot = NO_INDEX;
    JoyStatus status = joy_submit_edit(world, edit);
    if (status == JOY_OK && handle) {
        *handle = joy_particles_at(world, kind, edit->slot);
    }
    return status;
}

static void clear_particle(JoyParticleWorld *world, uint32_t slot) {
    world->positions.items[slot] = world->previous_positions.items[slot] = VEC2_ZERO;
    world->velocities.items[slot] = VEC2_ZERO;
    world->radii.items[slot] = world->masses.items[slot] = 0.0f;
    world->material_indices.items[slot] = 0;
    world->locks.items[slot] = false;
    if (slot < world->forces.count) {
        world->forces.items[slot] = VEC2_ZERO;
    }
}

void joy_drop_thing(JoyParticleWorld *world, JoyParticleThing kind, uint32_t slot) {
    joy_pool_give_back(&world->pools[kind], slot);
    switch (kind) {
    case JOY_THING_PARTICLE:
        clear_particle(world, slot);
        break;
    case JOY_THING_LINK:
        world->links.items[slot] = (Link){0};
        break;
    case JOY_THING_GROUP:
        world->group_stiffnesses.items[slot] = 0.0f;
        break;
    case JOY_THING_WALL:
        world->walls.items[slot] = (Wall){0};
        world->is_wall_tree_fresh = false;
    }
}

static JoyStatus apply_removal(JoyParticleWorld *world, Edit *edit, JoyError *error) {
    if (!joy_check_count(error, "kind", edit->choice, 0, THING_KINDS - 1) ||
        !joy_check_alive(world, edit->choice, edit->slot)) {
        return error->status;
    }
    if (!ARRAY_RESERVE_EXTRA(world->pools[edit->choice].free, 1)) {
        return joy_fail_out_of_memory(error);
    }
    joy_drop_thing(world, edit->choice, edit->slot);
    return JOY_OK;
}

const EditType JOY_EDIT_REMOVAL = {"DROP", .apply = apply_removal};

JoyStatus joy_particles_remove(JoyParticleWorld *world, JoyParticleThing kind,
                               JoyParticleHandle handle) {
    if (!joy_check_count(&world->stateful.error, "kind", kind, 0, THING_KINDS - 1)) {
        return JOY_INVALID_ARGUMENT;
    }
    Edit edit = {&JOY_EDIT_REMOVAL, .slot = joy_find_thing(world, kind, handle, "handle"),
                 .choice = kind};
    return edit.slot == NO_INDEX ? JOY_UNKNOWN_HANDLE : joy_submit_edit(world, &edit);
}
