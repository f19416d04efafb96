// Which of a world's members are state, and the calls that hash, copy and restore them.
#include "physics/attachments.h"
#include "physics/body_store.h"
#include "physics/events.h"
#include "physics/recording/recorder.h"
#include "physics/views.h"

// These layouts are the save format: see docs/save-format.md before changing one.

static const JoyLayout SETTINGS_LAYOUT =
    LAYOUT(Settings, FIELD(Settings, gravity, FIELD_F32, "gravity"),
           FIELD(Settings, fixed_step, FIELD_F32, "fixedStep"),
           FIELD(Settings, solver_substeps, FIELD_U32, "solverSubsteps"),
           FIELD(Settings, max_contacts, FIELD_U32, "maxContacts"),
           FIELD(Settings, sleep, FIELD_U32, "sleep"));

static const JoyLayout COUNTERS_LAYOUT =
    LAYOUT(Counters, FIELD(Counters, tick, FIELD_F64, "tickCount"),
           FIELD(Counters, next_serial, FIELD_F64, "bodiesEverMade"),
           FIELD(Counters, free_slot, FIELD_U32, "freeSlot"),
           FIELD(Counters, moving_count, FIELD_U32, "movingBodies"),
           FIELD(Counters, awake_count, FIELD_U32, "awakeBodies"));

const JoyLayout JOY_BODY_LAYOUT = LAYOUT(
    Body, FIELD(Body, shape.type, FIELD_U32, "shape"), FIELD(Body, asset, FIELD_U32, "shape"),
    FIELD(Body, shape.size, FIELD_F32, "size"), FIELD(Body, shape.radius, FIELD_F32, "radius"),
    FIELD(Body, pose.position, FIELD_F32, "position"),
    FIELD(Body, pose.quaternion, FIELD_F32, "quaternion"), FIELD(Body, kind, FIELD_U32, "kind"),
    FIELD(Body, motion, FIELD_U32, "motion"), FIELD(Body, flags, FIELD_U32, "flags"),
    FIELD(Body, surface.is_sensor, FIELD_U32, "sensor"),
    FIELD(Body, surface.category, FIELD_U32, "category"),
    FIELD(Body, surface.mask, FIELD_U32, "mask"), FIELD(Body, group, FIELD_U32, "group"),
    FIELD(Body, surface.friction, FIELD_F32, "friction"),
    FIELD(Body, surface.restitution, FIELD_F32, "restitution"),
    FIELD(Body, mass, FIELD_F32, "mass"), FIELD(Body, density, FIELD_F32, "density"),
    FIELD(Body, linear_damping, FIELD_F32, "linearDamping"),
    FIELD(Body, angular_damping, FIELD_F32, "angularDamping"),
    FIELD(Body, gravity_scale, FIELD_F32, "gravityScale"),
    FIELD(Body, centre, FIELD_F32, "centerOfMass"), FIELD(Body, revision, FIELD_U32, "revision"),
    FIELD(Body, joint_link, FIELD_U32, "firstJoint"),
    FIELD(Body, generation, FIELD_U32, "generation"), FIELD(Body, next_free, FIELD_U32, "nextFree"),
    FIELD(Body, key, FIELD_F64, "key"), FIELD(Body, serial, FIELD_F64, "serial"));

const JoyLayout JOY_MOTION_LAYOUT = LAYOUT(
    Motion, FIELD(Motion, pose.position, FIELD_F32, "position"),
    FIELD(Motion, pose.quaternion, FIELD_F32, "quaternion"), FIELD(Motion, slot, FIELD_U32, "slot"),
    FIELD(Motion, velocity, FIELD_F32, "velocity"),
    FIELD(Motion, angular_velocity, FIELD_F32, "angularVelocity"),
    FIELD(Motion, force, FIELD_F32, "force"), FIELD(Motion, torque, FIELD_F32, "torque"),
    FIELD(Motion, target, FIELD_F32, "target"), FIELD(Motion, has_target, FIELD_U32, "hasTarget"),
    FIELD(Motion, remainder, FIELD_F32, "remainder"),
    FIELD(Motion, still_seconds, FIELD_F32, "stillSeconds"));

static const JoyLayout VEHICLE_LAYOUT = LAYOUT(Vehicle, FIELD(Vehicle, slot, FIELD_U32, "slot"),
                                               FIELD(Vehicle, wheel_count, FIELD_U32, "wheelCount"),
                                               FIELD(Vehicle, tuning, FIELD_F32, "tuning"),
                                               FIELD(Vehicle, engine_force, FIELD_F32, "throttle"),
                                               FIELD(Vehicle, steer_angle, FIELD_F32, "steer"),
                                               FIELD(Vehicle, brake_impulse, FIELD_F32, "brake"));

static const JoyLayout WHEEL_LAYOUT = LAYOUT(
    Wheel, FIELD(Wheel, mount, FIELD_F32, "position"), FIELD(Wheel, radius, FIELD_F32, "radius"),
    FIELD(Wheel, roles, FIELD_U32, "roles"),
    FIELD(Wheel, rest_length, FIELD_F32, "suspensionRestLength"),
    FIELD(Wheel, stiffness, FIELD_F32, "suspensionStiffness"),
    FIELD(Wheel, damping_compression, FIELD_F32, "dampingCompression"),
    FIELD(Wheel, damping_relaxation, FIELD_F32, "dampingRelaxation"),
    FIELD(Wheel, max_travel, FIELD_F32, "maxSuspensionTravel"),
    FIELD(Wheel, max_force, FIELD_F32, "maxSuspensionForce"),
    FIELD(Wheel, friction_slip, FIELD_F32, "frictionSlip"),
    FIELD(Wheel, roll_influence, FIELD_F32, "rollInfluence"),
    FIELD(Wheel, length, FIELD_F32, "length"), FIELD(Wheel, spin, FIELD_F32, "spin"),
    FIELD(Wheel, spin_step, FIELD_F32, "spinStep"),
    FIELD(Wheel, side_stretch, FIELD_F32, "sideStretch"),
    FIELD(Wheel, forward_stretch, FIELD_F32, "forwardStretch"),
    FIELD(Wheel, slip, FIELD_F32, "slip"), FIELD(Wheel, point, FIELD_F32, "point"),
    FIELD(Wheel, normal, FIELD_F32, "normal"), FIELD(Wheel, ground_slot, FIELD_U32, "groundSlot"),
    FIELD(Wheel, ground_generation, FIELD_U32, "groundGeneration"),
    FIELD(Wheel, ground_revision, FIELD_U32, "groundRevision"));

// NOLINTBEGIN(bugprone-macro-parentheses)
#define EVENT_FIELDS(Record, event)                                                                \
    FIELD(Record, event type, FIELD_U32, "type"), FIELD(Record, event tick, FIELD_F64, "tick"),    \
        FIELD(Record, event a, FIELD_U32, "a"), FIELD(Record, event b, FIELD_U32, "b"),            \
        FIELD(Record, event key_a, FIELD_F64, "keyA"),                                             \
        FIELD(Record, event key_b, FIELD_F64, "keyB"),                                             \
        FIELD(Record, event point, FIELD_F32, "point"),                                            \
        FIELD(Record, event normal, FIELD_F32, "normal"),                                          \
        FIELD(Record, event speed, FIELD_F32, "speed"),                                            \
        FIELD(Record, event strength, FIELD_F32, "strength")
// NOLINTEND(bugprone-macro-parentheses)

static const JoyLayout EVENT_LAYOUT = LAYOUT(Event, EVENT_FIELDS(Event, ));

static const JoyLayout TOUCH_LAYOUT =
    LAYOUT(Touch, EVENT_FIELDS(Touch, start.), FIELD(Touch, has_started, FIELD_U32, "hasStarted"));

static const JoyLayout PREVIOUS_POSE_LAYOUT =
    LAYOUT(JoyPose, FIELD(JoyPose, position, FIELD_F32, "position"),
           FIELD(JoyPose, quaternion, FIELD_F32, "quaternion"));

static const JoyLayout NUMBER_LAYOUT = LAYOUT(uint32_t, {"value", 0, sizeof(uint32_t), FIELD_U32});

#define RECORD(member) STATE_RECORD(JoyWorld, member)
#define ARRAY(member) STATE_ARRAY(JoyWorld, member)

enum { OWNERSHIP_ENTRY };

static const JoyStateEntry ENTRIES[] = {
    [OWNERSHIP_ENTRY] = {KIND_COPIED, RECORD(ownership)},

    {KIND_STATE, RECORD(settings), "OPTS", &SETTINGS_LAYOUT},
    {KIND_STATE, RECORD(counters), "CNTR", &COUNTERS_LAYOUT},
    {KIND_STATE, STATE_PAGED(JoyWorld, bodies), "BODY", &JOY_BODY_LAYOUT, joy_leave_body,
     joy_enter_body},
    {KIND_STATE, ARRAY(motions), "MOTN", &JOY_MOTION_LAYOUT},
    {KIND_STATE, ARRAY(motion_order), "ORDR", &NUMBER_LAYOUT},
    {KIND_STATE, ARRAY(vehicles), "VEHC", &VEHICLE_LAYOUT},
    {KIND_STATE, ARRAY(wheels), "WHEL", &WHEEL_LAYOUT},
    {KIND_STATE, ARRAY(touches), "TUCH", &TOUCH_LAYOUT},
    JOINT_STATE_ENTRIES CHARACTER_STATE_ENTRIES BACKEND_STATE_ENTRIES

    {KIND_STATE, ARRAY(envelopes), "ENVL"},
    {KIND_STATE, ARRAY(stirred), "STIR"},
    {KIND_STATE, ARRAY(near_pairs), "NEAR"},
    {KIND_STATE, ARRAY(manifolds), "MANI"},
    {KIND_STATE, ARRAY(parked), "PARK"},
    {KIND_STATE, ARRAY(parked_lists), "LIST"},
    {KIND_STATE, ARRAY(sensor_pairs), "SENS"},
    {KIND_STATE, ARRAY(sensor_searches), "SRCH"},

    {KIND_PRESENTATION, ARRAY(previous_poses), "PREV", &PREVIOUS_POSE_LAYOUT},
    {KIND_PRESENTATION, RECORD(max_sub_steps), "PACE", &NUMBER_LAYOUT},
    {KIND_PRESENTATION, ARRAY(events), "EVNT", &EVENT_LAYOUT},

    {KIND_COPIED, ARRAY(fell_asleep)},
    {KIND_COPIED, RECORD(sdf_effort)},
    {KIND_COPIED, ARRAY(touch_places.keys)},
    {KIND_COPIED, ARRAY(touch_places.values)},
    {KIND_COPIED, RECORD(touch_places.count)},
    {KIND_COPIED, ARRAY(pair_set.keys)},
    {KIND_COPIED, RECORD(pair_set.count)},
    {KIND_COPIED, ARRAY(moving_tree.nodes)},
    {KIND_COPIED, ARRAY(moving_tree.leaves)},
    {KIND_COPIED, ARRAY(moving_tree.pending)},
    {KIND_COPIED, RECORD(moving_tree.counts)},
    {KIND_COPIED, RECORD(journal.mark)},

    {KIND_REBUILT, ARRAY(moving_tree.scratch)},
    {KIND_REBUILT, ARRAY(fixed_tree.nodes)},
    {KIND_REBUILT, ARRAY(fixed_tree.leaves)},
    {KIND_REBUILT, ARRAY(fixed_tree.pending)},
    {KIND_REBUILT, ARRAY(fixed_tree.scratch)},
    {KIND_REBUILT, ARRAY(slots_by_key.keys)},
    {KIND_REBUILT, ARRAY(slots_by_key.values)},
    {KIND_REBUILT, ARRAY(planes)},
    {KIND_REBUILT, ARRAY(poses)},
    {KIND_REBUILT, ARRAY(presented_poses)},
    {KIND_REBUILT, ARRAY(slot_keys)},
    {KIND_REBUILT, ARRAY(moved_slots)},
    {KIND_REBUILT, ARRAY(shapes)},
    {KIND_REBUILT, ARRAY(contact_index.first_links.keys)},
    {KIND_REBUILT, ARRAY(contact_index.first_links.values)},
    {KIND_REBUILT, ARRAY(contact_index.links)},
    {KIND_REBUILT, ARRAY(contact_index.answer)},
    {KIND_REBUILT, ARRAY(found)},
    {KIND_REBUILT, ARRAY(answer)},
};

static JoyStatus read_shape(const uint8_t *data, size_t size, JoyAsset **asset, JoyError *error) {
    JoyShape *shape = NULL;
    JoyStatus status = joy_shape_read(data, size, &shape, error);
    *asset = (JoyAsset *)shape;
    return status;
}

const JoyStateTable JOY_WORLD_STATE = {ENTRIES,
                                       sizeof ENTRIES / sizeof *ENTRIES,
                                       offsetof(JoyWorld, assets),
                                       read_shape,
                                       .attachment_kinds = JOY_ATTACHMENT_KINDS,
                                       .attachments_offset = offsetof(JoyWorld, attachments)};

JoyStatus joy_world_check_readable(JoyWorld *world, const JoyCheckpoint *at) {
    if (!at) {
        return joy_world_check_whole(world);
    }
    return joy_check_checkpoint(&world->error, at, world->identity) ? JOY_OK : JOY_INVALID_ARGUMENT;
}

JoyStatus joy_world_hash(JoyWorld *world, const JoyCheckpoint *at, uint64_t *hash) {
    JoyStatus status = joy_world_check_readable(world, at);
    if (status == JOY_OK) {
        *hash = joy_state_hash(&JOY_WORLD_STATE, world, at);
    }
    return status;
}

JoyStatus joy_world_checkpoint(JoyWorld *world, JoyCheckpoint **checkpoint) {
    JoyStatus status = joy_world_check_whole(world);
    return status != JOY_OK ? status
                            : joy_state_checkpoint(&JOY_WORLD_STATE, world, world->identity,
                                                   checkpoint, &world->error);
}

JoyStatus joy_rewind_world(JoyWorld *world, const JoyCheckpoint *checkpoint) {
    JoyBytes saved = {0};
    if (world->journal.is_durable) {
        return joy_refuse_as_durable(world, "restore");
    }
    if (joy_check_attachments_can_return(world, checkpoint) != JOY_OK ||
        joy_prepare_restore_entry(world, checkpoint, &saved) != JOY_OK) {
        return world->error.status;
    }
    JoyJournalMark now = world->journal.mark;
    joy_state_restore(&JOY_WORLD_STATE, world, checkpoint);
    joy_publish_all_poses(world);
    joy_show_events_from(world, 0);
    world->is_poisoned = false;
    JoyJournalMark then = world->journal.mark;
    world->journal.mark = now;
    joy_record_restore(world, then, &saved);
    return JOY_OK;
}

JoyStatus joy_world_restore(JoyWorld *world, const JoyCheckpoint *checkpoint) {
    if (!joy_check_checkpoint(&world->error, checkpoint, world->identity)) {
        return JOY_INVALID_ARGUMENT;
    }
    if (world->is_locked) {
        return joy_fail(&world->error, JOY_BUSY, "",
                        "a world cannot be restored while its runtime is being saved or restored");
    }
    JoyRecords then = joy_state_records(&JOY_WORLD_STATE, OWNERSHIP_ENTRY, world, checkpoint);
    if (memcmp(then.flat, &world->ownership, sizeof world->ownership) != 0) {
        return joy_fail(&world->error, JOY_CONFLICT, "checkpoint",
                        "is from before an entity gained or lost a body: checkpoint and restore "
                        "the runtime instead");
    }
    return joy_rewind_world(world, checkpoint);
}
