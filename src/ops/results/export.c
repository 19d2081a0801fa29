#include "ops/results/export.h"

#include "ops/results/results.h"
#include "workflow/report/exports.h"
#include "workflow/report/save_tables.h"
#include "workflow/review/sample.h"

static const Member FIELDS[] = {
    MEMBER(ResultsInput, format, "format", CHOICE_OF(EXPORT_FORMAT_NAMES), "what to write"),
    RESULTS_FIELD(
        out, "out", &PATH_SHAPE,
        "the file to make, or - to print it; for csv, the folder (default: in the latest run)"),
    RUNS_FIELD,
    JOURNAL_FIELD,
    LABEL_BASIS_FIELD,
    CLIENT_FIELD,
};
static const Shape INPUT = {OBJECT_OF(ResultsInput, FIELDS)};

#define ROWS_OF(table, name) MEMBER(TableRows, counts[table], name, &TALLY_SHAPE, "its rows")
static const Member TABLES[] = {
    ROWS_OF(TABLE_OBSERVATIONS, "observations"), ROWS_OF(TABLE_RATES, "rates"),
    ROWS_OF(TABLE_CHANGES, "changes"),           ROWS_OF(TABLE_SOURCES, "sources"),
    ROWS_OF(TABLE_SEARCHES, "searches"),         ROWS_OF(TABLE_CLAIMS, "claims"),
    ROWS_OF(TABLE_DASHBOARD, "dashboard"),
};
G_STATIC_ASSERT(G_N_ELEMENTS(TABLES) == EXPORT_TABLES);
static const Shape ROWS = {OBJECT_OF(TableRows, TABLES), .nullable = true};

static const Member MEMBERS[] = {
    MEMBER(Exported, out, "out", &TEXT_SHAPE, "the file or folder that was made",
           .label = "Saved as"),
    MEMBER(Exported, records, "records", &COUNT_OR_NULL_SHAPE, "how many it holds",
           .optional = true),
    MEMBER(Exported, rows, "rows", &ROWS, "the size of each table", .optional = true),
};
static const Shape RESULT = {OBJECT_OF(Exported, MEMBERS)};

/* What `out` must be depends on the format. */
static bool check_out(OpCall *call, const char *out, const Shape *shape) {
    return !out || op_check_output(call, "out", shape, out);
}

static bool add_period(OpCall *call, ResultsOptions options, Tables *tables, LoadedPeriod *period) {
    const char *name = period ? period->name : NULL;
    g_autoptr(ResultsOwner) owner = results_build_report(period, options, call->job);
    return owner && tables_add(tables, &owner->results, name);
}

/* Of several runs on the audited basis, only the latest needs a sample. */
static bool check_latest_sample(OpCall *call, TextList dirs) {
    g_autoptr(Periods) runs = periods_new(BASIS_REVIEWED, false, call->job);
    return periods_add_runs(runs, dirs) &&
           sample_require_reviewed(periods_back(runs, 0)->loaded->open_run, call->problems);
}

static bool add_periods(OpCall *call, const ResultsInput *input, Tables *tables) {
    ResultsOptions options = results_options_of(input);
    options.needs_session_ids = true;
    if (input->journal && input->runs.count)
        return op_refuse(call, "input",
                         "Both " NAME_FIELD("input") " and a run are named.\nLeave one out.");
    if (input->journal)
        return op_open(call, PATHS(input->journal)) &&
               add_period(call, options, tables,
                          loaded_period_of_journal(input->journal, call->panel, input->basis, false,
                                                   call->job));
    TextList dirs = results_run_dirs(call, input);
    options.needs_no_sample = input->basis == BASIS_AUDITED && dirs.count > 1;
    if (options.needs_no_sample && !check_latest_sample(call, dirs))
        return false;
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    FOR_EACH (dir, dirs)
        if (g_hash_table_add(seen, fs_real_path(*dir)) &&
            !add_period(call, options, tables, loaded_period_of_dir(*dir, input->basis, call->job)))
            return false;
    return dirs.count && op_open_run_at(call, dirs.items[dirs.count - 1]);
}

static bool export_tables(OpCall *call, const ResultsInput *input, Exported *result) {
    bool is_workbook = input->format == EXPORT_XLSX;
    g_autoptr(Tables) tables = tables_new(is_workbook, call->problems);
    if (!check_out(call, input->out, is_workbook ? &OUT_FILE_SHAPE : &OUT_FOLDER_SHAPE) ||
        !add_periods(call, input, tables))
        return false;
    TableRows *rows = ARENA_NEW(call->arena, TableRows, 1);
    for (ExportTable table = 0; table < EXPORT_TABLES; table++)
        rows->counts[table] = (int64_t)tables_count(tables, table);
    *result = (Exported){is_workbook ? op_output_path(call, input->out, "exports", ".xlsx")
                                     : results_choose_folder(call, input->out, "exports"),
                         .rows = rows};
    return result->out && tables_save(tables, result->out);
}

static bool refuse_table_fields(OpCall *call) {
    static const char *const ONLY_CSV[] = {"input", "panel", "basis", "subject", NULL};
    for (const char *const *name = ONLY_CSV; *name; name++)
        if (op_field(call->operation, *name) ? op_given(call, *name) : call->named_panel != NULL)
            op_refuse(call, *name,
                      NAME_FIELD("%s") " is only for " NAME_FIELD_AS(
                          "format", "csv") " or xlsx.\nLeave it out.",
                      *name);
    return !problems_errors(call->problems);
}

static bool export_records(OpCall *call, const ResultsInput *input, Exported *result) {
    const ExportFormat *format = &EXPORT_FORMATS[input->format];
    bool is_printed = input->out && fs_is_stdin(input->out);
    if (!refuse_table_fields(call) ||
        (!is_printed && !check_out(call, input->out, &OUT_FILE_SHAPE)))
        return false;
    const Periods *runs = results_load_runs(call, input);
    const Export *export = runs ? OP_OWN(call, export_new(runs, format), export_free) : NULL;
    if (!export)
        return false;
    *result = (Exported){op_output_path(call, input->out, "exports", format->ending),
                         (int64_t) export->records, .unsaved = is_printed ? export->bytes : NULL};
    return is_printed || spool_publish(export->bytes, result->out, FS_CREATE, call->problems);
}

static bool run(OpCall *call, const void *value, void *result) {
    const ResultsInput *input = value;
    return (input->format >= EXPORT_CSV ? export_tables : export_records)(call, input, result);
}

const Operation OPERATION_EXPORT = {
    "export",
    "Write a run's records for other programs",
    "csv is a folder of tidy tables: observations, rates, changes, sources, searches and claims, "
    "and one small table of all cycles for a dashboard. "
    "xlsx is one workbook of them. "
    "serp is one record for each Google search, keyword one for each subject's history on a "
    "question, and evidence one for each capture with its sources.",
    .input = &INPUT,
    .result = &RESULT,
    .role = ROLE_REVIEWER,
    .needs = NEEDS_NOTHING,
    .writes = true,
    .is_long = true,
    .run = run,
};
