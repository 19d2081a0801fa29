#include "ops/context.h"
#include "ops/input.h"
#include "ops/records/records.h"

typedef struct {
    const char *log;
} Input;

static const Member FIELDS[] = {
    MEMBER(Input, log, "log", &OUT_FILE_SHAPE, "the journal (default: each of the run's)",
           .optional = true),
};
static const Shape INPUT = {OBJECT_OF(Input, FIELDS)};

static const Member JOURNAL_MEMBERS[] = {
    MEMBER(RepairedJournal, log, "log", &TEXT_SHAPE, "the journal"),
    MEMBER(RepairedJournal, repair.recovered, "recovered", &BOOL_SHAPE,
           "whether an unfinished append was cleared"),
    MEMBER(RepairedJournal, repair.kept_in, "keptIn", &TEXT_OR_NULL_SHAPE,
           "the file that its cut-off end was moved to"),
};
static const Shape JOURNAL = {OBJECT_OF(RepairedJournal, JOURNAL_MEMBERS)};
static const Member MEMBERS[] = {
    MEMBER(RepairResult, journals, "journals", LIST_SHAPE_OF(&JOURNAL), "each that was looked at"),
};
static const Shape RESULT = {OBJECT_OF(RepairResult, MEMBERS)};

static void repair_one(OpCall *call, const char *log, RepairResult *result) {
    Repair repair = {0};
    bool done = run_check_format_beside(log, call->problems) &&
                journal_repair(log, &repair, call->problems);
    OP_OWN(call, repair.kept_in, g_free);
    if (done)
        *LIST_ADD(call->arena, result->journals) = (RepairedJournal){log, repair};
}

static bool run(OpCall *call, const void *given, void *result) {
    const Input *input = given;
    if (input->log) {
        repair_one(call, input->log, result);
        return true;
    }
    if (!op_open_run(call))
        return false;
    FOR_EACH (file, RUN_FILES)
        if (file->journal && fs_exists(run_path(call->run, file->name)))
            repair_one(call, run_path(call->run, file->name), result);
    return true;
}

const Operation OPERATION_REPAIR = {
    "repair",
    "Move a journal's cut-off last line aside",
    "geoloop undoes its own unfinished appends by itself. This is for a line that another program "
    "left half written. Nothing is deleted: the piece goes to a file beside the journal.",
    .input = &INPUT,
    .result = &RESULT,
    .role = ROLE_OWNER,
    .writes = true,
    .run = run,
};
