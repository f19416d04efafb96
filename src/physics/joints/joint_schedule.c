// Finds the joints of awake bodies, strings them into strands, and deals those into bundles.
#include "physics/joints/lanes.h"

// A strand with no colour left goes into one more, whose bundles hold one strand each.
enum { COLOURS = 32, LENGTH_CLASSES = 16, BUCKETS = (COLOURS + 1) * LENGTH_CLASSES };

// By joint index.
typedef struct Ticket {
    uint32_t motions[2];
    bool is_pushed[2]; // that body is dynamic and awake
    bool is_dealt, has_rows;
} Ticket;

typedef struct Strand {
    uint32_t first, length; // in the list of links
    uint32_t bucket;
} Strand;

typedef struct Schedule {
    Solver *solver;
    JointedBody *bodies;
    Ticket *tickets;
    uint32_t *links; // strand by strand; each names the end of its joint that comes first
    Strand *strands;
    uint32_t link_count, strand_count;
} Schedule;

static uint32_t opposite(uint32_t link) { return ((link - 1) ^ 1) + 1; }

static JointedBody unmoved_body(void) {
    return (JointedBody){.rotation = wide_make(0.0f, 0.0f, 0.0f, 1.0f), .share = 1.0f};
}

// A joint between two awake dynamic bodies is taken from B's list.
static void take_joint(Schedule *schedule, uint32_t motion, uint32_t link, uint32_t other) {
    JointSolver *joints = &schedule->solver->joints;
    const JoyWorld *world = schedule->solver->world;
    bool other_is_awake = is_awake(world, other);
    bool other_is_pushed = other_is_awake && world->motions.items[other].inverse_mass > 0.0f;
    uint32_t side = side_of_link(link);
    if (other_is_pushed && side == SIDE_A) {
        return;
    }
    if (!other_is_awake) {
        joy_load_resting_body(schedule->solver, other);
        schedule->bodies[other] = unmoved_body();
    }
    const Joint *joint = joint_of_link(world, link);
    Ticket *ticket = &schedule->tickets[index_of_link(link)];
    ticket->motions[side] = motion;
    ticket->motions[1 - side] = other;
    ticket->is_pushed[side] = true;
    ticket->is_pushed[1 - side] = other_is_pushed;
    ticket->is_dealt = false;
    ticket->has_rows =
        joint->type != JOY_JOINT_BALL || (joint->flags & ~(uint32_t)JOINT_COLLIDES) != JOINT_LIVE;
    joints->indices[joints->count++] = index_of_link(link);
}

// Joints sag a little differently in different strands, so strands that followed every change of
// load would pump a net full of energy. A grade stays until the tension is far from it.
static float regrade(JointLoad *load) {
    if (load->tension > GRADE_REACH * load->grade || GRADE_REACH * load->tension < load->grade) {
        uint32_t bits;
        memcpy(&bits, &load->tension, sizeof bits);
        bits &= 0x7f000000; // all but the last bit of the exponent
        memcpy(&load->grade, &bits, sizeof bits);
    }
    return load->grade;
}

// A joint that a strand could pass through a body by.
typedef struct Candidate {
    uint32_t link, neighbour;
    float grade;
} Candidate;

// Keeps the most loaded, in falling order. Returns the new count. The first two need no grades
// until there is a third.
static uint32_t rank_candidate(JointLoad *loads, Candidate *ranked, uint32_t count,
                               Candidate candidate) {
    ranked[count] = candidate;
    for (uint32_t next = count == 2 ? 0 : count; count >= 2 && next <= count; next++) {
        candidate = ranked[next];
        candidate.grade = regrade(&loads[index_of_link(candidate.link)]);
        uint32_t at = next;
        for (; at > 0 && ranked[at - 1].grade < candidate.grade; at--) {
            ranked[at] = ranked[at - 1];
        }
        ranked[at] = candidate;
    }
    return count + (count < PAIRED_LINKS);
}

// Strands pass through a body by its most loaded joints, and so follow the weight. A strand cannot
// go back to the body that it came from, as it would on a plank with a joint at each corner.
static void take_joints_of(Schedule *schedule, uint32_t motion, uint32_t link) {
    const JoyWorld *world = schedule->solver->world;
    JointedBody *body = &schedule->bodies[motion];
    Candidate ranked[PAIRED_LINKS + 1];
    uint32_t count = 0;
    for (const Joint *joint = NULL; link != 0; link = joint->next[side_of_link(link)]) {
        joint = joint_of_link(world, link);
        uint32_t slot = joint->slots[1 - side_of_link(link)];
        if (slot != NO_INDEX && !is_enabled(&world->bodies.items[slot])) {
            continue;
        }
        uint32_t other = motion_in_slot(world, slot);
        take_joint(schedule, motion, link, other);
        body->joint_count++;
        if (joins_strands(joint)) {
            count =
                rank_candidate(world->joints.loads.items, ranked, count, (Candidate){link, other});
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        body->pairs[i] = ranked[i].link;
    }
    if (count > 2 && ranked[0].neighbour == ranked[1].neighbour) {
        body->pairs[1] = ranked[2].link;
        body->pairs[2] = ranked[1].link;
    }
}

static void take_joints(Schedule *schedule) {
    JointSolver *joints = &schedule->solver->joints;
    const JoyWorld *world = schedule->solver->world;
    for (uint32_t rank = 0; rank < world->counters.awake_count; rank++) {
        uint32_t index = world->motion_order.items[rank];
        const Motion *motion = &world->motions.items[index];
        uint32_t link = world->bodies.items[motion->slot].joint_link;
        if (link != 0) {
            schedule->bodies[index] = unmoved_body();
            joints->motions[joints->motion_count++] = index;
            take_joints_of(schedule, index, motion->inverse_mass > 0.0f ? link : 0);
        }
    }
}

// The body at one end of a joint, or NULL if nothing can push it.
static JointedBody *pushed_body(const Schedule *schedule, uint32_t link) {
    const Ticket *ticket = &schedule->tickets[index_of_link(link)];
    uint32_t side = side_of_link(link);
    return ticket->is_pushed[side] ? &schedule->bodies[ticket->motions[side]] : NULL;
}

// 0 for none.
static uint32_t partner_of(const JointedBody *body, uint32_t link) {
    for (uint32_t i = 0; i < PAIRED_LINKS; i++) {
        if (body->pairs[i] == link) {
            return body->pairs[i ^ 1];
        }
    }
    return 0;
}

// Appends the joints beyond one end of a joint, each by its nearer end. It stops short of a body
// that the strand has already. Returns the colours of the bodies that it took in.
static uint32_t extend(Schedule *schedule, uint32_t end) {
    uint32_t colours = 0;
    for (JointedBody *body = pushed_body(schedule, end); body;) {
        body->strand = schedule->strand_count;
        colours |= body->colours;
        uint32_t next = partner_of(body, end);
        if (next == 0 || schedule->tickets[index_of_link(next)].is_dealt) {
            break;
        }
        end = opposite(next);
        body = pushed_body(schedule, end);
        if (body && body->strand == schedule->strand_count) {
            break;
        }
        schedule->tickets[index_of_link(next)].is_dealt = true;
        schedule->links[schedule->link_count++] = next;
    }
    return colours;
}

static void reverse(uint32_t *links, uint32_t count) {
    for (uint32_t low = 0, high = count; low < high--; low++) {
        uint32_t link = links[low];
        links[low] = opposite(links[high]);
        links[high] = opposite(link);
    }
}

static void paint(const Schedule *schedule, uint32_t link, uint32_t colour) {
    JointedBody *body = pushed_body(schedule, link);
    if (body) {
        body->colours |= colour;
    }
}

// A bundle costs as much as its longest strand, so like lengths go together, the longest first.
static uint32_t length_class(uint32_t length) {
    uint32_t size = length < 8 ? length : 36U - (uint32_t)__builtin_clz(length);
    return size < LENGTH_CLASSES ? LENGTH_CLASSES - size : 0;
}

static void grow_strand(Schedule *schedule, uint32_t index) {
    Strand *strand = &schedule->strands[schedule->strand_count++];
    uint32_t first = schedule->link_count;
    uint32_t *links = schedule->links + first;
    schedule->tickets[index].is_dealt = true;
    JointedBody *body_b = pushed_body(schedule, link_to(index, SIDE_B));
    if (body_b) {
        body_b->strand = schedule->strand_count;
    }
    uint32_t used = extend(schedule, link_to(index, SIDE_A));
    reverse(links, schedule->link_count - first);
    schedule->links[schedule->link_count++] = link_to(index, SIDE_A);
    used |= extend(schedule, link_to(index, SIDE_B));

    uint32_t length = schedule->link_count - first;
    uint32_t taken = ~used & (used + 1);
    paint(schedule, links[0], taken);
    for (uint32_t i = 0; i < length; i++) {
        paint(schedule, opposite(links[i]), taken);
    }
    uint32_t colour = taken ? (uint32_t)__builtin_ctz(taken) : COLOURS;
    *strand = (Strand){first, length, colour * LENGTH_CLASSES + length_class(length)};
}

static void sort_strands(Schedule *schedule, Strand *sorted) {
    uint32_t starts[BUCKETS + 1] = {0};
    for (uint32_t i = 0; i < schedule->strand_count; i++) {
        starts[schedule->strands[i].bucket + 1]++;
    }
    for (uint32_t bucket = 0; bucket < BUCKETS; bucket++) {
        starts[bucket + 1] += starts[bucket];
    }
    for (uint32_t i = 0; i < schedule->strand_count; i++) {
        sorted[starts[schedule->strands[i].bucket]++] = schedule->strands[i];
    }
    schedule->strands = sorted;
}

typedef struct Bundle {
    const Strand *strands;
    uint32_t width, length;
} Bundle;

static Bundle bundle_from(const Schedule *schedule, uint32_t first) {
    const Strand *strands = schedule->strands + first;
    uint32_t colour = strands[0].bucket / LENGTH_CLASSES;
    Bundle bundle = {strands, 1, strands[0].length};
    while (bundle.width < 4 && first + bundle.width < schedule->strand_count && colour < COLOURS &&
           strands[bundle.width].bucket / LENGTH_CLASSES == colour) {
        uint32_t length = strands[bundle.width++].length;
        bundle.length = length > bundle.length ? length : bundle.length;
    }
    return bundle;
}

static uint32_t motion_at(const Schedule *schedule, uint32_t link) {
    return link != 0 ? schedule->tickets[index_of_link(link)].motions[side_of_link(link)] : 0;
}

static void deal_bundle(const Schedule *schedule, Bundle bundle, JointBlock *head,
                        RowLanes **rows) {
    head->length = bundle.length;
    head->rows = NULL;
    for (uint32_t i = 0; i < bundle.length; i++) {
        JointBlock *block = head + 1 + i;
        bool has_rows = false;
        for (uint32_t lane = 0; lane < 4; lane++) {
            bool is_filled = lane < bundle.width && i < bundle.strands[lane].length;
            uint32_t link = is_filled ? schedule->links[bundle.strands[lane].first + i] : 0;
            block->links[lane] = link;
            block->node.motions[lane] = is_filled ? motion_at(schedule, opposite(link)) : 0;
            has_rows = has_rows || (is_filled && schedule->tickets[index_of_link(link)].has_rows);
        }
        block->rows = has_rows ? (*rows)++ : NULL;
    }
    for (uint32_t lane = 0; lane < 4; lane++) {
        head->node.motions[lane] = motion_at(schedule, head[1].links[lane]);
    }
}

static bool deal(const Schedule *schedule) {
    JointSolver *joints = &schedule->solver->joints;
    uint32_t blocks = 0;
    for (uint32_t first = 0; first < schedule->strand_count;) {
        Bundle bundle = bundle_from(schedule, first);
        blocks += bundle.length + 1;
        first += bundle.width;
    }
    uint32_t with_rows = 0;
    for (uint32_t i = 0; i < joints->count; i++) {
        with_rows += schedule->tickets[joints->indices[i]].has_rows;
    }
    with_rows = with_rows < blocks ? with_rows : blocks;
    JoyArena *arena = &schedule->solver->world->joints.lane_arena;
    if (!joy_arena_begin(arena,
                         ARENA_BYTES(JointBlock, blocks) + ARENA_BYTES(RowLanes, with_rows))) {
        return false;
    }
    joints->blocks = joints->blocks_end = ARENA_TAKE(arena, JointBlock, blocks);
    RowLanes *rows = ARENA_TAKE(arena, RowLanes, with_rows);
    for (uint32_t first = 0; first < schedule->strand_count;) {
        Bundle bundle = bundle_from(schedule, first);
        deal_bundle(schedule, bundle, joints->blocks_end, &rows);
        joints->blocks_end += bundle.length + 1;
        first += bundle.width;
    }
    return true;
}

bool joy_schedule_joints(Solver *solver) {
    JoyWorld *world = solver->world;
    JointSolver *joints = &solver->joints;
    uint32_t count = world->joints.count;
    uint32_t motions = world->motions.count;
    uint32_t records = world->joints.records.count;
    if (count == 0) {
        return true;
    }
    JoyArena *arena = &world->joints.schedule_arena;
    if (!joy_arena_begin(arena,
                         ARENA_BYTES(JointedBody, motions) + ARENA_BYTES(uint32_t, motions + 3) +
                             ARENA_BYTES(Ticket, records) + 2 * ARENA_BYTES(uint32_t, count) +
                             2 * ARENA_BYTES(Strand, count))) {
        return false;
    }
    joints->bodies = ARENA_TAKE(arena, JointedBody, motions);
    joints->motions = ARENA_TAKE(arena, uint32_t, motions + 3);
    joints->indices = ARENA_TAKE(arena, uint32_t, count);
    Schedule schedule = {solver, joints->bodies};
    schedule.tickets = ARENA_TAKE(arena, Ticket, records);
    schedule.links = ARENA_TAKE(arena, uint32_t, count);
    schedule.strands = ARENA_TAKE(arena, Strand, count);

    joints->bodies[0] = unmoved_body();
    take_joints(&schedule);
    if (joints->count == 0) {
        joints->motion_count = 0;
        return true;
    }
    // Motion 0 fills up the last four.
    memset(joints->motions + joints->motion_count, 0, 3 * sizeof *joints->motions);
    for (uint32_t i = 0; i < joints->count; i++) {
        if (!schedule.tickets[joints->indices[i]].is_dealt) {
            grow_strand(&schedule, joints->indices[i]);
        }
    }
    sort_strands(&schedule, ARENA_TAKE(arena, Strand, count));
    return deal(&schedule);
}
