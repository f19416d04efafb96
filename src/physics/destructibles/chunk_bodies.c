// The bodies that stand for chunks.
#include "physics/body_store.h"
#include "physics/destructibles/destructible.h"
#include "physics/motion.h"

void joy_enter_chunk_body(void *owner, uint32_t chunk) {
    Destructible *destructible = owner;
    SlotReference body = destructible->bodies.items[chunk];
    if (body.slot != NO_INDEX) {
        joy_map_add(&destructible->chunks_by_body, reference_key(body), chunk);
    }
}

void joy_leave_chunk_body(void *owner, uint32_t chunk) {
    Destructible *destructible = owner;
    SlotReference body = destructible->bodies.items[chunk];
    if (body.slot != NO_INDEX) {
        joy_map_remove(&destructible->chunks_by_body, reference_key(body));
    }
}

static void link_body(Destructible *destructible, uint32_t chunk, SlotReference body) {
    joy_leave_chunk_body(destructible, chunk);
    *(SlotReference *)joy_paged_edit(&destructible->bodies.untyped, chunk, sizeof body) = body;
    joy_enter_chunk_body(destructible, chunk);
}

// In f64, so that an offset can bring chunks that are defined far away to the origin.
JoyVec3 joy_chunk_position(const Destructible *destructible, uint32_t chunk) {
    const double *c = chunk_at(destructible, chunk)->center;
    JoyVec3 offset = destructible->settings.pose.position;
    Frame axes = frame_of_quat(destructible->settings.pose.quaternion);
    return (JoyVec3){(float)(axes.x.x * c[0] + axes.y.x * c[1] + axes.z.x * c[2] + offset.x),
                     (float)(axes.x.y * c[0] + axes.y.y * c[1] + axes.z.y * c[2] + offset.y),
                     (float)(axes.x.z * c[0] + axes.y.z * c[1] + axes.z.z * c[2] + offset.z)};
}

JoyBodyOptions joy_chunk_options(const Destructible *destructible, uint32_t chunk) {
    const DestructibleSettings *settings = &destructible->settings;
    JoyBodyOptions options = joy_body_defaults();
    options.half_extents = chunk_half_extents(destructible, chunk);
    options.position = vec3_tame(joy_chunk_position(destructible, chunk), MAX_COORDINATE);
    options.quaternion = settings->pose.quaternion;
    options.friction = settings->friction;
    options.restitution = settings->restitution;
    options.category = settings->category;
    options.mask = settings->mask;
    options.group = settings->group;
    options.contacts = settings->contacts || settings->impact_damage > 0.0f;
    return options;
}

void joy_add_chunk_body(JoyWorld *world, Destructible *destructible, uint32_t chunk,
                        const JoyBodyOptions *options) {
    uint32_t slot = joy_add_body(world, options);
    link_body(destructible, chunk, (SlotReference){slot, world->bodies.items[slot].generation});
}

void joy_add_standing_bodies(JoyWorld *world, Destructible *destructible) {
    for (uint32_t chunk = 0; chunk < destructible->bodies.count; chunk++) {
        if (is_standing(destructible, chunk) && !chunk_body(world, destructible, chunk)) {
            JoyBodyOptions options = joy_chunk_options(destructible, chunk);
            joy_add_chunk_body(world, destructible, chunk, &options);
        }
    }
}

void joy_drop_chunk_body(JoyWorld *world, Destructible *destructible, uint32_t chunk) {
    joy_remove_if_live(world, destructible->bodies.items[chunk]);
    link_body(destructible, chunk, NO_CHUNK_BODY);
}
