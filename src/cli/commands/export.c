#include "cli/args.h"
#include "cli/context.h"
#include "cli/output.h"
#include "cli/report_options.h"
#include "workflow/report/exports.h"
#include "workflow/report/save_tables.h"

#include <errno.h>
#include <unistd.h>

static void save(Call *call, const Export *export, const char *out) {
    if (!spool_publish(export->bytes, out, FS_CREATE, call->problems))
        return;
    json_put_text(&call->result, "out", out);
    json_put_int(&call->result, "records", (int64_t) export->records);
    say(call, "Wrote %s: %s.\n", out, COUNTED(export->records, "record"));
    say_if_sample(call);
}

static bool add_period(Call *call, Tables *tables, LoadedPeriod *period) {
    ResultsOptions options = {args_choice(call, "basis", BASIS_REVIEWED),
                              args_text(call, "subject")};
    const char *name = period ? period->name : NULL;
    g_autoptr(ResultsOwner) owner = results_build_report(period, options, &call->job);
    return owner && tables_add(tables, &owner->results, name);
}

static bool add_periods(Call *call, Tables *tables) {
    Basis basis = args_choice(call, "basis", BASIS_REVIEWED);
    const char *input = args_text(call, "input");
    if (input && call->operands.count)
        return args_refuse(call, "Both --input and a run are named.\nLeave one out. ");
    if (input)
        return context_open(call, PATHS(input)) &&
               add_period(call, tables,
                          loaded_period_of_journal(input, call->panel, basis, &call->job));
    TextList dirs = context_run_dirs(call);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    FOR_EACH (dir, dirs)
        if (g_hash_table_add(seen, fs_real_path(*dir)) &&
            !add_period(call, tables, loaded_period_of_dir(*dir, basis, &call->job)))
            return false;
    return dirs.count && context_use_run(call, dirs.items[dirs.count - 1]);
}

static void export_tables(Call *call) {
    g_autoptr(Tables) tables = tables_new(call->problems);
    const char *out = add_periods(call, tables) ? report_options_folder(call, "exports") : NULL;
    if (!out || !tables_save(tables, out))
        return;
    json_put_text(&call->result, "out", out);
    json_open_object(&call->result, "rows");
    say(call, "Wrote in %s:\n", out);
    for (TidyTable table = 0; table < TIDY_TABLES; table++) {
        json_put_int(&call->result, TIDY_NAMES[table], (int64_t)tables_count(tables, table));
        say(call, "  %s.csv: %s\n", TIDY_NAMES[table], COUNTED(tables_count(tables, table), "row"));
    }
    json_close_object(&call->result);
    say_if_sample(call);
}

static void export_records(Call *call) {
    const ExportFormat *format = &EXPORT_FORMATS[args_choice(call, "format", 0)];
    bool printed = fs_is_stdin(args_text_or(call, "out", ""));
    if (printed && call->json) {
        args_refuse(call, "--out - and --json both need standard output.\nLeave one out. ");
        return;
    }
    g_autoptr(Periods) runs =
        printed || args_check_file(call, "out") ? context_open_runs(call) : NULL;
    g_autoptr(Export) export = runs ? export_new(runs, format) : NULL;
    if (!export)
        return;
    if (!printed)
        save(call, export, context_output(call, "exports", format->ending));
    else if (!spool_write_to(export->bytes, STDOUT_FILENO) && errno != EPIPE)
        fs_fail(call->problems, "write to", "standard output");
}

static void run(Call *call) {
    static const char *const ONLY_CSV[] = {"input", "panel", "basis", "subject", NULL};
    if (args_choice(call, "format", 0) == EXPORT_CSV) {
        export_tables(call);
        return;
    }
    FOR_EACH (given, call->given)
        if (g_strv_contains(ONLY_CSV, given->option->name))
            args_refuse(call, "--%s is only for --format csv.\nLeave it out. ",
                        given->option->name);
    if (!problems_errors(call->problems))
        export_records(call);
}

const Command COMMAND_EXPORT = {
    "export",
    "Write a run's records for other programs",
    "csv is a folder of tidy tables: observations, rates, changes, sources, searches and claims. "
    "serp is one record for each Google search, keyword one for each subject's history on a "
    "question, and evidence one for each capture with its sources. `geoloop schema` describes "
    "them.",
    "export --format keyword runs/2026-09 runs/2026-10",
    .operands = "[RUN…]",
    .operands_most = SIZE_MAX,
    .options = OPTIONS(
        {"format", "FORMAT", "what to write", OPTION_REQUIRED, EXPORT_FORMAT_NAMES},
        {"out", "FILE",
         "the file to make, or - to print it; for csv, the folder (default: in the latest run)",
         OPTION_PATH},
        DIR_OPTION, INPUT_OPTION, LABEL_BASIS_OPTION, SUBJECT_OPTION, PANEL_OPTION),
    .run = run,
};
