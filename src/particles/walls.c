// Adding and moving walls.
#include "particles/edit.h"

// The choice says whether it sweeps.
static JoyStatus apply_wall(JoyParticleWorld *world, Edit *edit, JoyError *error) {
    const JoyParticleWall *given = edit->records;
    bool sweeps = edit->choice != 0 && edit->slot != NO_INDEX;
    if (!joy_check_wall(error, given) ||
        joy_settle_slot(world, JOY_THING_WALL, edit, &world->walls.untyped, sizeof(Wall)) !=
            JOY_OK) {
        return error->status;
    }
    Wall *wall = &world->walls.items[edit->slot];
    *wall = (Wall){sweeps ? wall->now : *given, given->from, given->to};
    wall->now.radius = given->radius;
    world->is_wall_tree_fresh = false;
    return JOY_OK;
}

static const JoyLayout WALL_LAYOUT =
    LAYOUT(JoyParticleWall, FIELD(JoyParticleWall, from, FIELD_F32, "from"),
           FIELD(JoyParticleWall, to, FIELD_F32, "to"),
           FIELD(JoyParticleWall, radius, FIELD_F32, "radius"));

const EditType JOY_EDIT_WALL = {"WALL", &WALL_LAYOUT, .apply = apply_wall};

JoyStatus joy_particles_add_wall(JoyParticleWorld *world, const JoyParticleWall *wall,
                                 JoyParticleHandle *handle) {
    return joy_add_thing(world, JOY_THING_WALL, &(Edit){&JOY_EDIT_WALL, wall, 1}, handle);
}

JoyStatus joy_particles_set_wall(JoyParticleWorld *world, JoyParticleHandle handle,
                                 const JoyParticleWall *wall, bool sweep) {
    Edit edit = {&JOY_EDIT_WALL, wall, 1, joy_find_thing(world, JOY_THING_WALL, handle, "wall"),
                 sweep};
    return edit.slot == NO_INDEX ? JOY_UNKNOWN_HANDLE : joy_submit_edit(world, &edit);
}

JoyStatus joy_particles_wall_state(JoyParticleWorld *world, JoyParticleHandle handle,
                                   JoyParticleWall *wall) {
    uint32_t slot = joy_find_thing(world, JOY_THING_WALL, handle, "wall");
    if (slot == NO_INDEX) {
        return JOY_UNKNOWN_HANDLE;
    }
    const Wall *record = &world->walls.items[slot];
    *wall = (JoyParticleWall){record->next_from, record->next_to, record->now.radius};
    return JOY_OK;
}
