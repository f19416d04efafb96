#include "gameplay/durable/stored.h"

#include <string.h>

#include "core/hash.h"
#include "core/layout.h"

enum { FRAME_FORMAT = 1 };

static const char HEAD_TAG[] = "HEAD";

// These layouts are the stored format: see docs/save-format.md before changing one.

#define IN_HEAD(member, type) FIELD(Head, member, type, #member)

static const JoyLayout HEAD_LAYOUT = LAYOUT(
    Head, IN_HEAD(options.ephemeral, FIELD_BOOL), IN_HEAD(options.body_rows, FIELD_BOOL),
    IN_HEAD(options.tick.tier_count, FIELD_U32), IN_HEAD(options.tick.max_catch_up, FIELD_U32),
    IN_HEAD(options.tick.slow_speed, FIELD_F32), IN_HEAD(options.tick.slow_steps, FIELD_U32),
    IN_HEAD(options.tick.quiet_steps, FIELD_U32), IN_HEAD(clock.last, FIELD_F64),
    IN_HEAD(clock.latest, FIELD_F64), IN_HEAD(clock.owed, FIELD_F64),
    IN_HEAD(clock.tier, FIELD_U32), IN_HEAD(clock.slow_count, FIELD_U32),
    IN_HEAD(clock.quiet_count, FIELD_U32), IN_HEAD(log.chain, FIELD_U32),
    IN_HEAD(log.version, FIELD_U32), IN_HEAD(log.entries, FIELD_U32),
    IN_HEAD(log.busy_steps, FIELD_U32), IN_HEAD(log.base_bytes, FIELD_U32),
    IN_HEAD(log.bytes, FIELD_U32));

static const JoyLayout TIER_LAYOUT =
    LAYOUT(JoyTickTier, FIELD(JoyTickTier, fixed_step, FIELD_F64, "fixedStep"),
           FIELD(JoyTickTier, solver_substeps, FIELD_U32, "solverSubsteps"));

void joy_begin_frame(JoyBuffer *buffer) {
    buffer->bytes.count = 0;
    joy_buffer_append(buffer, &(FrameHeader){0}, sizeof(FrameHeader));
}

static uint64_t checksum_of(const uint8_t *frame, uint32_t size) {
    return joy_hash_bytes(frame + sizeof(uint64_t), size - sizeof(uint64_t));
}

uint64_t joy_seal_frame(JoyBuffer *buffer) {
    FrameHeader header = {0, FRAME_FORMAT, buffer->bytes.count};
    memcpy(buffer->bytes.items, &header, sizeof header);
    header.checksum = checksum_of(buffer->bytes.items, header.size);
    memcpy(buffer->bytes.items, &header, sizeof header);
    return header.checksum;
}

JoyStatus joy_take_frame(JoyBytes *frames, JoyArchive *sections, uint64_t *checksum,
                         JoyError *error) {
    FrameHeader header = {0};
    if (frames->size >= sizeof header) {
        memcpy(&header, frames->data, sizeof header);
    }
    if (header.size < sizeof header || header.size > frames->size) {
        return joy_fail_damaged(error, "a record is cut short");
    }
    if (header.checksum != checksum_of(frames->data, header.size)) {
        return joy_fail_damaged(error, "a record does not match its checksum");
    }
    if (header.format != FRAME_FORMAT) {
        return joy_fail(error, JOY_INVALID_SAVE, "",
                        "it is of format %u, and this version of joysim reads %d", header.format,
                        FRAME_FORMAT);
    }
    *sections =
        (JoyArchive){.next = frames->data + sizeof header, .end = frames->data + header.size};
    *checksum = header.checksum;
    *frames = (JoyBytes){frames->data + header.size, frames->size - header.size};
    JoyArchive rest = *sections;
    for (JoySection section; joy_archive_next(&rest, &section);) {
    }
    return rest.next == rest.end ? JOY_OK : joy_fail_damaged(error, "a record is malformed");
}

void joy_write_head(const Head *head, JoyBuffer *buffer) {
    joy_begin_frame(buffer);
    uint32_t start = joy_section_begin(buffer, HEAD_TAG);
    joy_layout_write(&HEAD_LAYOUT, head, buffer);
    for (uint32_t i = 0; i < head->options.tick.tier_count; i++) {
        joy_layout_write(&TIER_LAYOUT, &head->options.tick.tiers[i], buffer);
    }
    joy_section_end(buffer, start);
}

static bool read_fields(const JoySection *section, Head *head) {
    uint32_t front = joy_layout_stored_size(&HEAD_LAYOUT);
    size_t each = joy_layout_stored_size(&TIER_LAYOUT);
    JoyTickPolicy *policy = &head->options.tick;
    bool is_whole = section->size >= front && !joy_layout_read(&HEAD_LAYOUT, section->data, head) &&
                    policy->tier_count <= JOY_MAX_TICK_TIERS &&
                    section->size == front + policy->tier_count * each;
    for (uint32_t i = 0; is_whole && i < policy->tier_count; i++) {
        is_whole =
            !joy_layout_read(&TIER_LAYOUT, section->data + front + i * each, &policy->tiers[i]);
    }
    return is_whole;
}

JoyStatus joy_read_head(JoyBytes stored, Head *head, JoyError *error) {
    JoyArchive sections = {0};
    JoySection section;
    uint64_t checksum;
    JoyError cause;
    *head = (Head){0};
    if (joy_take_frame(&stored, &sections, &checksum, error) != JOY_OK) {
        return error->status;
    }
    if (stored.size > 0 || !joy_archive_next(&sections, &section) ||
        !joy_section_is(&section, HEAD_TAG) || !read_fields(&section, head)) {
        return joy_fail_damaged(error, "its head is malformed");
    }
    return joy_check_tick_policy(&cause, &head->options.tick) &&
                   joy_check_clock(&cause, &head->clock, &head->options.tick)
               ? JOY_OK
               : joy_fail_damaged(error, "in its head, %s", cause.message);
}

JoyStatus joy_durable_check(const JoyBytes *head, const JoyBytes *log, JoyError *error) {
    Head read;
    JoyStatus status = joy_read_head(*head, &read, error);
    uint64_t chain = 0;
    for (JoyBytes rest = *log; status == JOY_OK && rest.size > 0;) {
        JoyArchive sections;
        uint64_t checksum = 0;
        status = joy_take_frame(&rest, &sections, &checksum, error);
        chain = hash_combine(chain, checksum);
    }
    return status != JOY_OK || chain == read.log.chain
               ? status
               : joy_fail_damaged(error, "its log lacks an entry, or has one that is not its own");
}
