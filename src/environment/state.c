// Hashes, checkpoints and saves of an environment. docs/save-format.md gives the stored bytes.
#include "core/state_save.h"
#include "environment/environment.h"

_Static_assert(sizeof(JoyEnvironmentState) == 13 * sizeof(double), "the layout must list it all");

#define NUMBER(member, name) FIELD(JoyEnvironmentState, member, FIELD_F64, name)

const JoyLayout JOY_ENVIRONMENT_LAYOUT =
    LAYOUT(JoyEnvironmentState, NUMBER(options, "options"), NUMBER(time_of_day, "timeOfDay"),
           NUMBER(elapsed_seconds, "elapsedSeconds"));

static const JoyStateEntry ENTRY = {KIND_STATE, STATE_RECORD(JoyEnvironment, state), .tag = "CLOK",
                                    .layout = &JOY_ENVIRONMENT_LAYOUT};
static const JoyStateTable TABLE = {.entries = &ENTRY, .entry_count = 1};
static const JoyArchiveKind ARCHIVE = {"ENVI", "save of an environment"};

static bool check_own(JoyEnvironment *environment, const JoyCheckpoint *checkpoint) {
    return joy_check_checkpoint(&environment->error, checkpoint, environment->identity);
}

JoyStatus joy_environment_hash(JoyEnvironment *environment, const JoyCheckpoint *at,
                               uint64_t *hash) {
    if (at && !check_own(environment, at)) {
        return JOY_INVALID_ARGUMENT;
    }
    *hash = joy_state_hash(&TABLE, environment, at);
    return JOY_OK;
}

JoyStatus joy_environment_checkpoint(JoyEnvironment *environment, JoyCheckpoint **checkpoint) {
    return joy_state_checkpoint(&TABLE, environment, environment->identity, checkpoint,
                                &environment->error);
}

JoyStatus joy_environment_restore(JoyEnvironment *environment, const JoyCheckpoint *checkpoint) {
    if (!check_own(environment, checkpoint)) {
        return JOY_INVALID_ARGUMENT;
    }
    joy_state_restore(&TABLE, environment, checkpoint);
    return JOY_OK;
}

JoyStatus joy_environment_save(JoyEnvironment *environment, const JoyCheckpoint *at,
                               JoyBytes *saved) {
    if (at && !check_own(environment, at)) {
        return JOY_INVALID_ARGUMENT;
    }
    return joy_state_save(&TABLE, environment, at, &ARCHIVE, saved, &environment->error);
}

JoyStatus joy_environment_load(const uint8_t *saved, size_t size, JoyEnvironment **environment,
                               JoyError *error) {
    JoyEnvironment stored = {0};
    bool has_caches;
    if (joy_state_load(&TABLE, &stored, saved, size, &ARCHIVE, &has_caches, error) != JOY_OK ||
        joy_environment_validate(&stored.state, error) != JOY_OK ||
        joy_environment_create(&stored.state.options, environment, error) != JOY_OK) {
        return error->status;
    }
    (*environment)->state = stored.state;
    return JOY_OK;
}
