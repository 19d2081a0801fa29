#include "ops/context.h"
#include "ops/input.h"
#include "ops/records/records.h"
#include "workflow/report/exports.h"
#include "workflow/run/observations.h"

typedef struct {
    InputFile file;
    int kind;
} Input;

static const char *const KINDS[] = {"observation", "serp", "keyword", "evidence", NULL};

static const Member FIELDS[] = {
    MEMBER(Input, file, "input", &FILE_SHAPE, "the records (default: the run's journal)",
           .optional = true, .label = "Records"),
    MEMBER(Input, kind, "kind", CHOICE_OF(KINDS), "what the records are (default: observation)",
           .optional = true),
};
static const Shape INPUT = {OBJECT_OF(Input, FIELDS)};

static const Member MEMBERS[] = {
    MEMBER(ValidateResult, records, "records", &TALLY_SHAPE, "the records that were checked"),
    MEMBER(ValidateResult, samples, "samples", &TALLY_SHAPE, "those that are sample data"),
    MEMBER(ValidateResult, sample, "sample", &MAYBE_SHAPE, "whether any is", .optional = true),
};
static const Shape RESULT = {OBJECT_OF(ValidateResult, MEMBERS)};

static bool validate_responses(OpCall *call, InputFile file, const ResponseKind *kind,
                               ValidateResult *result) {
    if (!input_file_is_given(file))
        return op_refuse(
            call, "input",
            NAME_FIELD_AS("kind", "%s") " needs " NAME_FIELD("input") ".\nName the file to check.",
            kind->name);
    /* Such a record says for itself whether it is sample data. */
    call->panel = NULL;
    const RecordInput *source = op_open_records(call, file);
    ResponseCount count = {0};
    if (!source || !responses_validate(kind, source, call->job, &count))
        return false;
    *result = (ValidateResult){(int64_t)count.records, (int64_t)count.samples,
                               MAYBE_FROM(count.samples), source->name, kind->name};
    return true;
}

static bool validate_observations(OpCall *call, InputFile file, ValidateResult *result) {
    if (!op_open(call, PATHS(file.path)))
        return false;
    if (!file.bytes)
        file.path = op_path_or_run_file(call, file.path, "input", RUN_OBSERVATIONS);
    if (!input_file_is_given(file))
        return false;
    const RecordInput *source = op_open_records(call, file);
    g_autoptr(ObservationSet) attempts = observations_read(source, call->panel, NULL, call->job);
    if (!attempts)
        return false;
    int64_t records = (int64_t)observation_set_count(attempts);
    *result = (ValidateResult){records, call->panel->sample ? records : 0, .input = source->name};
    return true;
}

static bool run(OpCall *call, const void *given, void *result) {
    const Input *input = given;
    const ResponseKind *kind = response_kind_named(KINDS[input->kind]);
    return kind ? validate_responses(call, input->file, kind, result)
                : validate_observations(call, input->file, result);
}

const Operation OPERATION_VALIDATE = {
    "validate",
    "Check observations, or exported records, against every rule",
    "The file may hold one record a line, or be one JSON object or list, in UTF-8 or UTF-16. "
    "This cannot tell whether the evidence is genuine: that is the reviewer's part.",
    .input = &INPUT,
    .result = &RESULT,
    .role = ROLE_REVIEWER,
    .is_long = true,
    .run = run,
};
