#include "ops/context.h"
#include "ops/review/review.h"
#include "workflow/review/sheet.h"

/* In the order of SheetFormat. */
static const char *const FORMAT_NAMES[] = {"spreadsheet", "csv", "xlsx", NULL};

typedef struct {
    const char *out;
    SheetFormat format;
    bool all;
    TextList prompt_ids;
} SheetExportInput;

static const Member FIELDS[] = {
    MEMBER(SheetExportInput, out, "out", &OUT_FILE_SHAPE,
           "the file to make (default: in the run's reviews/)", .optional = true),
    MEMBER(SheetExportInput, format, "format", CHOICE_OF(FORMAT_NAMES),
           "the file's form (default: xlsx for a name that ends so, else spreadsheet)",
           .optional = true),
    MEMBER(SheetExportInput, all, "all", &BOOL_SHAPE,
           "every answer that awaits review, even while a random sample does", .optional = true),
    MEMBER(SheetExportInput, prompt_ids, "prompts", &TEXTS_SHAPE,
           "a question's id, to take only the answers to those given", .optional = true,
           .label = "Questions"),
};
static const Shape INPUT = {OBJECT_OF(SheetExportInput, FIELDS)};

static const Member RESULT_MEMBERS[] = {
    MEMBER(SheetExportResult, rows, "rows", &TALLY_SHAPE, "one for each answer and subject"),
    MEMBER(SheetExportResult, unsure, "unsure", &TALLY_SHAPE, "those whose suggestion is unsure"),
    MEMBER(SheetExportResult, out, "out", &TEXT_OR_NULL_SHAPE,
           "the file, or null when nothing awaits review"),
};
static const Shape RESULT = {OBJECT_OF(SheetExportResult, RESULT_MEMBERS)};

static bool run(OpCall *call, const void *given, void *result) {
    const SheetExportInput *input = given;
    FOR_EACH (id, input->prompt_ids)
        if (!panel_check_prompt(call->panel, *id, RULE_PANEL_MISMATCH, NULL,
                                &(Check){call->problems, AT_FIELD("prompts"), call->arena}))
            return false;
    SheetSize size;
    SheetFormat format =
        !op_given(call, "format") && path_names_workbook(input->out) ? SHEET_XLSX : input->format;
    g_autoptr(SheetWriter) writer = sheet_writer_new(format, call->problems);
    if (!review_sheet_export(call->open_run, writer, input->all, input->prompt_ids, &size))
        return false;
    const char *out = size.rows ? op_output_path(call, input->out, "reviews",
                                                 format == SHEET_XLSX ? ".xlsx" : ".csv")
                                : NULL;
    *(SheetExportResult *)result =
        (SheetExportResult){(int64_t)size.rows, (int64_t)size.unsure, out, size.only_drawn};
    return !out || sheet_writer_publish(writer, out);
}

const Operation OPERATION_REVIEW_EXPORT = {
    "review.export",
    "Write the answers that await review as a spreadsheet",
    "It has a row for each answer and subject, unsure ones first, with the suggested labels filled "
    "in. The default form, UTF-16 with tabs, is the one that Excel splits into columns in any "
    "language; csv is UTF-8 with commas, for other programs; xlsx is a workbook.",
    .input = &INPUT,
    .result = &RESULT,
    .role = ROLE_REVIEWER,
    .needs = NEEDS_JOURNALS,
    .writes = true,
    .is_long = true,
    .run = run,
};
