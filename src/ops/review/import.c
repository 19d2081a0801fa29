#include "ops/context.h"
#include "ops/review/review.h"
#include "workflow/review/sheet.h"

typedef struct {
    InputFile file;
    const char *reviewer;
} SheetImportInput;

static const Member FIELDS[] = {
    MEMBER(SheetImportInput, file, "file", &FILE_SHAPE, "the review sheet", .label = "The sheet"),
    REVIEWER_FIELD(SheetImportInput, "the name of the person who read the answers"),
};
static const Shape INPUT = {OBJECT_OF(SheetImportInput, FIELDS)};

static const Member RESULT_MEMBERS[] = {
    MEMBER(SheetImportResult, recorded, "recorded", &TALLY_SHAPE, "the rows that were recorded"),
    MEMBER(SheetImportResult, unchanged, "unchanged", &TALLY_SHAPE,
           "those that the journal already held"),
    MEMBER(SheetImportResult, unchecked, "unchecked", &TALLY_SHAPE,
           "those that were not marked, and so left out"),
    MEMBER(SheetImportResult, pending, "pending", &TALLY_SHAPE, "the answers that await review"),
};
static const Shape RESULT = {OBJECT_OF(SheetImportResult, RESULT_MEMBERS)};

static bool run(OpCall *call, const void *given, void *result) {
    const SheetImportInput *input = given;
    if (!op_open(call, PATHS(input->file.path)) || !op_load_run(call))
        return false;
    g_autoptr(Spool) bytes = op_spool_file(call, &input->file, REVIEW_SHEET_BYTES_MAX);
    ReviewBatch batch = {.reviewer = input->reviewer, .file = input->file.name};
    size_t unchecked = 0;
    if (!bytes || !review_sheet_import(call->open_run, bytes, &batch, &unchecked))
        return false;
    *(SheetImportResult *)result =
        (SheetImportResult){(int64_t)batch.recorded, (int64_t)batch.unchanged, (int64_t)unchecked,
                            (int64_t)review_count_pending(call->open_run), input->reviewer};
    return true;
}

const Operation OPERATION_REVIEW_IMPORT = {
    "review.import",
    "Record the rows of a review sheet that are marked as checked",
    "All of them are recorded, or none. Rows may be sorted or deleted, and columns moved. "
    "Importing a sheet again, with more rows checked, adds only those.",
    .input = &INPUT,
    .result = &RESULT,
    .role = ROLE_REVIEWER,
    /* The run is by default the one that the sheet lies in. */
    .needs = NEEDS_NOTHING,
    .writes = true,
    .run = run,
};
