#include "base/text.h"
#include "ops/context.h"
#include "ops/input.h"
#include "ops/records/records.h"
#include "workflow/run/observations.h"

typedef struct {
    InputFile file;
    const char *log;
    bool skip_existing;
} Input;

static const Member FIELDS[] = {
    MEMBER(Input, file, "input", &FILE_SHAPE, "the records", .label = "Records"),
    MEMBER(Input, log, "log", &OUT_FILE_SHAPE, "the journal, made if missing (default: the run's)",
           .optional = true),
    MEMBER(Input, skip_existing, "skipExisting", &BOOL_SHAPE,
           "pass over records that the journal holds unchanged", .optional = true),
};
static const Shape INPUT = {OBJECT_OF(Input, FIELDS)};

static const Member MEMBERS[] = {
    MEMBER(ImportResult, imported, "imported", &TALLY_SHAPE, "the records that were added"),
    MEMBER(ImportResult, skipped, "skipped", &TALLY_SHAPE, "those that the journal already held"),
    MEMBER(ImportResult, total, "total", &TALLY_SHAPE, "the records that it holds now"),
};
static const Shape RESULT = {OBJECT_OF(ImportResult, MEMBERS)};

static bool run(OpCall *call, const void *given, void *value) {
    const Input *input = given;
    if (!op_open(call, PATHS(input->log, input->file.path)))
        return false;
    const char *log = op_path_or_run_file(call, input->log, "log", RUN_OBSERVATIONS);
    if (log && fs_is_folder(log))
        return op_refuse(
            call, "log",
            NAME_FIELD("log") " is %s, but must be a file.\nFor a run, use " NAME_FIELD("dir") ".",
            QUOTE(log));
    const RecordInput *source = log ? op_open_records(call, input->file) : NULL;
    Import import = {.skip_existing = input->skip_existing};
    if (!source || !observations_import(log, source, call->panel, &import, call->job))
        return false;
    *(ImportResult *)value = (ImportResult){(int64_t)import.imported, (int64_t)import.skipped,
                                            (int64_t)import.total, log};
    return true;
}

const Operation OPERATION_IMPORT = {
    "import",
    "Add reviewed observations to a journal",
    "They are checked together with the journal, and then all are added or none. A second "
    "import waits its turn, and an interrupted one leaves the journal as it was.",
    .input = &INPUT,
    .result = &RESULT,
    /* Its records name their own reviewers, whoever hands them in. */
    .role = ROLE_OWNER,
    .writes = true,
    .is_long = true,
    .run = run,
};
