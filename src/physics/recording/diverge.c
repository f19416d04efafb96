// Where two recordings first part. It compares what they hold and runs no step, so it also explains
// results that another machine got.
#include <stdio.h>

#include "core/attachment.h"
#include "core/number_text.h"
#include "joysim/recording.h"
#include "physics/command.h"
#include "physics/recording/timeline.h"

// Arrays of two are A's and B's.
typedef struct Comparison {
    Timeline timelines[2];
    JoyWorld *worlds[2];
    JoyArena storage[2];
    JoyDivergence found;
    JoyBuffer detail; // the end of the message
    JoyError *error;
} Comparison;

static bool succeeded(Comparison *c, int side, JoyStatus status) {
    if (status == JOY_INVALID_SAVE) {
        snprintf(c->error->path, sizeof c->error->path, "%s", side == 0 ? "a" : "b");
    }
    return status == JOY_OK;
}

static bool make_world(Comparison *c, int side) {
    return c->worlds[side] ||
           succeeded(c, side, joy_timeline_world(&c->timelines[side], &c->worlds[side], c->error));
}

// Describes the first field in which two records differ, if there is one.
static bool note_field(Comparison *c, const JoyLayout *layout, const void *a, const void *b) {
    const JoyField *field = layout ? joy_layout_compare(layout, a, b) : NULL;
    if (field) {
        snprintf(c->found.field, sizeof c->found.field, "%s", field->name);
        joy_buffer_print(&c->detail, "%s is ", field->name);
        joy_field_print(field, a, &c->detail);
        joy_buffer_print(&c->detail, " in A and ");
        joy_field_print(field, b, &c->detail);
        joy_buffer_print(&c->detail, " in B");
    }
    return field;
}

static void blame(Comparison *c, uint32_t slot) {
    c->found.slot = slot < MAX_SLOTS ? (int32_t)slot : -1;
}

static bool note_start_entry(Comparison *c, uint32_t index) {
    const JoyStateEntry *entry = &JOY_WORLD_STATE.entries[index];
    JoyRecords a = joy_state_records(&JOY_WORLD_STATE, index, c->worlds[0], NULL);
    JoyRecords b = joy_state_records(&JOY_WORLD_STATE, index, c->worlds[1], NULL);
    for (uint32_t i = 0; i < a.count && i < b.count; i++) {
        size_t offset = (size_t)i * entry->record_size;
        if (note_field(c, entry->layout, a.flat + offset, b.flat + offset)) {
            if (entry->offset == offsetof(JoyWorld, bodies)) {
                blame(c, i);
            } else if (entry->layout == &JOY_MOTION_LAYOUT) {
                blame(c, c->worlds[0]->motions.items[i].slot);
            }
            return true;
        }
    }
    return false;
}

// Names the first structure or terrain that differs, if one does.
static bool note_start_attachment(Comparison *c) {
    const JoyAttachments *a = &c->worlds[0]->attachments;
    const JoyAttachments *b = &c->worlds[1]->attachments;
    for (uint32_t i = 0; i < a->count || i < b->count; i++) {
        JoyAttachment *first = i < a->count ? a->items[i] : b->items[i];
        if (i >= a->count || i >= b->count ||
            joy_attachment_hash(0, first, NULL) != joy_attachment_hash(0, b->items[i], NULL)) {
            joy_buffer_print(&c->detail, "the bodies are alike, but a %s is not",
                             first->subject->kind->noun);
            return true;
        }
    }
    return false;
}

static bool explain_start(Comparison *c) {
    c->found.kind = JOY_DIVERGENCE_START;
    if (!make_world(c, 0) || !make_world(c, 1)) {
        return false;
    }
    for (uint32_t i = 0; i < JOY_WORLD_STATE.entry_count; i++) {
        if (JOY_WORLD_STATE.entries[i].kind == KIND_STATE && note_start_entry(c, i)) {
            return true;
        }
    }
    if (!note_start_attachment(c)) {
        joy_buffer_print(&c->detail, "the bodies are alike, but their contacts are not");
    }
    return true;
}

static void explain_values(Comparison *c, const Command *a, const Command *b) {
    const JoyLayout *items = a->type->item_layout;
    joy_buffer_print(&c->detail, "in %s, ", a->type->name);
    if (a->body.slot != b->body.slot || a->body.generation != b->body.generation) {
        joy_buffer_print(&c->detail, "B names another body, in slot %u", b->body.slot);
        return;
    }
    if (note_field(c, a->type->layout, a->values, b->values)) {
        return;
    }
    for (size_t i = 0; i < a->item_count && i < b->item_count; i++) {
        if (note_field(c, items, (const uint8_t *)a->items + i * items->record_size,
                       (const uint8_t *)b->items + i * items->record_size)) {
            joy_buffer_print(&c->detail, ", for item %zu", i);
            return;
        }
    }
    if (a->item_count == b->item_count) {
        joy_buffer_print(&c->detail, "A and B give different %s",
                         a->type->gives_attachment ? "structures, terrains or options" : "shapes");
    } else {
        joy_buffer_print(&c->detail, "A has %u items and B has %u", a->item_count, b->item_count);
    }
}

// At least one of the entries is a command; the other may be a step.
static bool explain_input(Comparison *c, const JoySection *const *entries) {
    c->found.kind = JOY_DIVERGENCE_INPUT;
    Command commands[2] = {0};
    for (int side = 1; side >= 0; side--) {
        if (!is_result_entry(entries[side])) {
            if (!succeeded(c, side,
                           joy_read_command(entries[side], &c->storage[side], &commands[side],
                                            c->error))) {
                return false;
            }
            blame(c, commands[side].body.slot);
        }
    }
    const CommandType *a = commands[0].type;
    const CommandType *b = commands[1].type;
    if (a && a == b) {
        explain_values(c, &commands[0], &commands[1]);
    } else {
        joy_buffer_print(&c->detail, "A calls %s where B calls %s", a ? a->name : "tick",
                         b ? b->name : "tick");
    }
    return true;
}

static void explain_step(Comparison *c, const JoySection *a, const JoySection *b) {
    c->found.kind = JOY_DIVERGENCE_RESULT;
    uint32_t size = joy_layout_stored_size(&JOY_MOTION_LAYOUT);
    for (uint32_t at = sizeof(uint64_t); at < a->size && at < b->size; at += size) {
        Motion motions[2] = {0};
        joy_layout_read(&JOY_MOTION_LAYOUT, a->data + at, &motions[0]);
        joy_layout_read(&JOY_MOTION_LAYOUT, b->data + at, &motions[1]);
        if (note_field(c, &JOY_MOTION_LAYOUT, &motions[0], &motions[1])) {
            blame(c, motions[0].slot);
            return;
        }
    }
    bool are_detailed = a->size > sizeof(uint64_t) && b->size > sizeof(uint64_t);
    joy_buffer_print(&c->detail, are_detailed ? "the bodies move alike, but their digests differ"
                                              : "record both with `detailed` to learn the body");
}

static const JoySection *peek(const Timeline *timeline) {
    return timeline->next < timeline->entries.count ? &timeline->entries.items[timeline->next]
                                                    : NULL;
}

static bool is_at(const Timeline *timeline, const char *tag) {
    return peek(timeline) && joy_section_is(peek(timeline), tag);
}

// At the start this is the state entry.
static const JoySection *last_passed(const Timeline *timeline) {
    return &timeline->entries.items[timeline->next - 1];
}

static bool follows_command(const Timeline *timeline) {
    return timeline->next > timeline->first + 1 && !is_result_entry(last_passed(timeline));
}

// Stops at the step that follows `tick`, or at the end.
static void skip_to_step(Timeline *timeline, double tick) {
    for (double now = timeline->start.tick; peek(timeline); timeline->next++) {
        if (is_at(timeline, STEP_TAG) && now++ == tick) {
            return;
        }
    }
}

static bool same_result(const JoySection *a, const JoySection *b) {
    return memcmp(a->data, b->data, sizeof(uint64_t)) == 0;
}

// Full hashes are not taken equally often. Those at the same point must agree.
static bool pass_hashes(Timeline *a, Timeline *b) {
    bool agree = !is_at(a, HASH_TAG) || !is_at(b, HASH_TAG) || same_result(peek(a), peek(b));
    for (Timeline *side = a; side; side = side == a ? b : NULL) {
        while (is_at(side, HASH_TAG)) {
            side->next++;
        }
    }
    return agree;
}

static bool compare_entries(Comparison *c) {
    Timeline *a = &c->timelines[0];
    Timeline *b = &c->timelines[1];
    for (;; a->next++, b->next++) {
        bool follows_step = joy_section_is(last_passed(a), STEP_TAG);
        if (!pass_hashes(a, b)) {
            c->found.kind = JOY_DIVERGENCE_RESULT;
            c->found.tick -= follows_step;
            joy_buffer_print(
                &c->detail,
                "the bodies move alike, but their contacts, wheels, structures or terrains differ");
            return true;
        }
        const JoySection *entries[2] = {peek(a), peek(b)};
        if (!entries[0] || !entries[1]) {
            c->found.kind = entries[0] || entries[1] ? JOY_DIVERGENCE_LENGTH : JOY_DIVERGENCE_NONE;
            joy_buffer_print(&c->detail, "%s",
                             entries[0]   ? "A goes on"
                             : entries[1] ? "B goes on"
                                          : "");
            return true;
        }
        if (is_at(a, STEP_TAG) && is_at(b, STEP_TAG)) {
            if (!same_result(entries[0], entries[1])) {
                explain_step(c, entries[0], entries[1]);
                return true;
            }
            c->found.tick++;
        } else if (!joy_section_is(entries[0], entries[1]->tag) ||
                   entries[0]->size != entries[1]->size ||
                   memcmp(entries[0]->data, entries[1]->data, entries[0]->size) != 0) {
            return explain_input(c, entries);
        }
    }
}

// Recordings that start at different ticks are lined up on the first step that both have, with as
// many of the calls before it as both have. If that step differs, so did the states.
static bool compare_timelines(Comparison *c) {
    Timeline *a = &c->timelines[0];
    Timeline *b = &c->timelines[1];
    double first_tick = a->start.tick > b->start.tick ? a->start.tick : b->start.tick;
    c->found.tick = first_tick;
    if (a->start.tick == b->start.tick) {
        return a->start.hash == b->start.hash ? compare_entries(c) : explain_start(c);
    }
    skip_to_step(a, first_tick);
    skip_to_step(b, first_tick);
    if (!peek(a) || !peek(b)) {
        c->found.kind = JOY_DIVERGENCE_START;
        joy_buffer_print(&c->detail, "they have no step in common");
        return true;
    }
    while (follows_command(a) && follows_command(b)) {
        a->next--;
        b->next--;
    }
    bool is_done = compare_entries(c);
    if (c->found.kind == JOY_DIVERGENCE_RESULT && c->found.tick == first_tick) {
        c->found.kind = JOY_DIVERGENCE_START;
    }
    return is_done;
}

static bool write_message(Comparison *c) {
    static const char *const OPENINGS[] = {
        [JOY_DIVERGENCE_NONE] = "the recordings agree up to",
        [JOY_DIVERGENCE_START] = "the recordings start from different states at",
        [JOY_DIVERGENCE_INPUT] = "an input differs at",
        [JOY_DIVERGENCE_RESULT] = "the same inputs give different results at",
        [JOY_DIVERGENCE_LENGTH] = "the recordings agree until one ends at"};
    JoyDivergence *found = &c->found;
    JoyBuffer text = {0};
    joy_buffer_print(&text, "%s tick %s", OPENINGS[found->kind], joy_double_text(found->tick).text);
    if (found->slot >= 0) {
        joy_buffer_print(&text, ": the body in slot %d", found->slot);
    }
    if (found->key != JOY_NO_KEY) {
        joy_buffer_print(&text, " (key %s)", joy_double_text(found->key).text);
    }
    if (c->detail.bytes.count > 0) {
        joy_buffer_print(&text, ": %s", (const char *)c->detail.bytes.items);
    }
    if (c->timelines[0].simulation_version != c->timelines[1].simulation_version) {
        joy_buffer_print(&text, "; A is of simulation version %u and B of %u",
                         c->timelines[0].simulation_version, c->timelines[1].simulation_version);
    }
    bool is_whole = !text.failed && !c->detail.failed;
    if (is_whole) {
        snprintf(found->message, sizeof found->message, "%s", (const char *)text.bytes.items);
    }
    joy_buffer_free(&text);
    return is_whole || succeeded(c, 0, joy_fail_out_of_memory(c->error));
}

static bool find_key(Comparison *c) {
    if (c->found.slot < 0) {
        return true;
    }
    if (!make_world(c, 0)) {
        return false;
    }
    const JoyWorld *world = c->worlds[0];
    uint32_t slot = (uint32_t)c->found.slot;
    if (slot < world->bodies.count && world->bodies.items[slot].kind != BODY_FREE) {
        c->found.key = world->bodies.items[slot].key;
    }
    return true;
}

JoyStatus joy_diverge(const uint8_t *a, size_t a_size, const uint8_t *b, size_t b_size,
                      JoyDivergence *divergence, JoyError *error) {
    Comparison c = {.found = {.slot = -1, .key = JOY_NO_KEY}, .error = error};
    bool is_done = succeeded(&c, 0, joy_read_timeline(a, a_size, &c.timelines[0], error)) &&
                   succeeded(&c, 1, joy_read_timeline(b, b_size, &c.timelines[1], error)) &&
                   compare_timelines(&c) && find_key(&c) && write_message(&c);
    if (is_done) {
        *divergence = c.found;
    }
    for (int side = 0; side < 2; side++) {
        joy_free(c.timelines[side].entries.items);
        joy_world_destroy(c.worlds[side]);
        joy_free(c.storage[side].block.items);
    }
    joy_buffer_free(&c.detail);
    return is_done ? JOY_OK : error->status;
}
