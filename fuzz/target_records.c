/* A file of records, in any layout and encoding, read as each kind of record that it seems to hold,
 * and as one more. */
#include "model/action_log.h"
#include "model/amendment.h"
#include "model/response.h"
#include "model/step_record.h"
#include "properties.h"
#include "store/reader.h"

typedef struct {
    const Trial *trial;
    const Shape *shape;
    const ResponseKind *response;
    ObservationSet *attempts;
    ObservationSet *sound; /* those that an action may name */
    ActionLog *actions;
} Reading;

static void check_record(void *value, Check *check, const void *context) {
    const Reading *reading = context;
    const Panel *panel = reading->trial->panel;
    if (reading->response)
        reading->response->check(value, check);
    else if (reading->shape == observation_shape(panel))
        observation_check(value, panel, check);
    else if (reading->shape == &ACTION_SHAPE)
        action_check(value, panel, check);
    else if (reading->shape == &CAPTURE_SHAPE)
        capture_check(value, panel, check);
}

static void take_record(const Record *record, Check *check, void *context) {
    const Reading *reading = context;
    if (reading->shape == observation_shape(reading->trial->panel)) {
        observation_set_add(reading->attempts, record->value, check);
        if (!check->errors)
            observation_set_add(reading->sound, record->value, &(Check){.arena = check->arena});
    }
    if (reading->shape == &ACTION_SHAPE && record->well_shaped) {
        action_check_evidence(record->value, reading->sound, check);
        action_log_add(reading->actions, record->value, check);
    }
    if (record->well_shaped)
        expect_round_trip(reading->shape, record->value, reading->trial->arena);
}

static void read_as(Reading *reading, const RecordInput *source) {
    size_t errors = problems_errors(reading->trial->problems);
    Reader reader = {reading->shape, check_record, take_record, reading};
    expect_explained(reading->trial, reader_run(&reader, source, reading->trial->job), errors);
}

static bool holds(const RecordInput *source, const char *word, Arena *arena) {
    size_t length = (size_t)spool_length(source->lines);
    char *bytes = arena_alloc(arena, length);
    g_assert_cmpint(spool_read_at(source->lines, bytes, length, 0), ==, length);
    return memmem(bytes, length, word, strlen(word)) != NULL;
}

void fuzz_records(const Trial *trial) {
    g_autoptr(RecordInput) source = record_input_open_input(trial_file(trial), trial->problems);
    expect_explained(trial, source != NULL, 0);
    if (!source)
        return;
    g_autoptr(ObservationSet) attempts = observation_set_new(trial->panel);
    g_autoptr(ObservationSet) sound = observation_set_new(trial->panel);
    g_autoptr(ActionLog) actions = action_log_new();
    const struct {
        const char *sign;
        const Shape *shape;
        const char *response;
    } kinds[] = {
        {"sampleId", observation_shape(trial->panel)},
        {"patchRefs", &ACTION_SHAPE},
        {"outcome", &CAPTURE_SHAPE},
        {"amendedBy", &AMENDMENT_SHAPE},
        {"stepId", &STEP_RECORD_SHAPE},
        {"results", &SERP_SHAPE, "serp"},
        {"observations", &KEYWORD_SHAPE, "keyword"},
        {"claim_refs", &EVIDENCE_RECORD_SHAPE, "evidence"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        if (i == trial->length % G_N_ELEMENTS(kinds) || holds(source, kinds[i].sign, trial->arena))
            read_as(&(Reading){trial, kinds[i].shape, response_kind_named(kinds[i].response),
                               attempts, sound, actions},
                    source);
}
