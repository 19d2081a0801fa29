#include "cli/args.h"
#include "cli/context.h"
#include "cli/output.h"
#include "workflow/review/audit.h"
#include "workflow/review/sheet.h"

enum { SHEET_BYTES_MAX = 1 << 30, SAMPLE_ADVISED = 50 };

static const char *const DIALECT_NAMES[] = {"spreadsheet", "csv", NULL};

static void save_sheet(Call *call, const GString *bytes, SheetSize size) {
    const char *out = context_output(call, "reviews", ".csv");
    if (!fs_publish_bytes(out, FS_CREATE, bytes->str, bytes->len, call->problems))
        return;
    json_put_text(&call->result, "out", out);
    say(call, "Wrote %s: %s, one for each answer and subject.\n", out, COUNTED(size.rows, "row"));
    if (size.only_drawn)
        say(call, "It holds the random sample alone. Check every row of it.\n");
    if (size.unsure)
        say(call, "Unsure, and so at the top: %s.\n", COUNTED(size.unsure, "row"));
    say(call, "Open it, correct the suggested labels, and put an x under \"checked\" on each row "
              "that you have read.\n");
    say(call, "Next: geoloop review import %s --reviewer 'Your Name'%s\n", shell_word(call, out),
        context_dir_flag(call));
}

static void export(Call *call) {
    if (!args_check_file(call, "out") || !context_load_run(call))
        return;
    SheetSize size;
    g_autoptr(GString) bytes =
        review_sheet_export(call->open_run, args_choice(call, "format", CSV_FOR_SPREADSHEETS),
                            args_has(call, "all"), &size);
    if (!bytes)
        return;
    json_put_int(&call->result, "rows", (int64_t)size.rows);
    json_put_int(&call->result, "unsure", (int64_t)size.unsure);
    say_if_sample(call);
    if (size.rows) {
        save_sheet(call, bytes, size);
        return;
    }
    json_put_null(&call->result, "out");
    say(call, "%s, so no sheet was written.\nNext: geoloop status%s\n",
        call->open_run->roster->subjects.count ? "Nothing awaits review" : "The run has no subject",
        context_dir_flag(call));
}

static const char *next_command(const OpenRun *open_run, size_t pending) {
    if (pending && open_run->audit->draw && !audit_count_pending(open_run))
        return "report --basis corrected";
    return pending ? "review export" : "report";
}

static void import(Call *call) {
    const char *file = call->operands.items[0];
    g_autofree char *home = args_has(call, "dir") || fs_is_stdin(file) ? NULL : run_locate(file);
    if (!(home ? context_load_run_at(call, home) : context_load_run(call)))
        return;
    g_autoptr(GString) bytes = fs_read_file(file, SHEET_BYTES_MAX, call->problems);
    ReviewBatch batch = {.reviewer = args_text(call, "reviewer"), .file = fs_display_name(file)};
    size_t unchecked = 0;
    if (!bytes || !review_sheet_import(call->open_run, bytes->str, bytes->len, &batch, &unchecked))
        return;
    size_t pending = review_count_pending(call->open_run);
    json_put_int(&call->result, "recorded", (int64_t)batch.recorded);
    json_put_int(&call->result, "unchanged", (int64_t)batch.unchanged);
    json_put_int(&call->result, "unchecked", (int64_t)unchecked);
    json_put_int(&call->result, "pending", (int64_t)pending);
    say_if_sample(call);
    say(call, "Recorded %s by %s.\n", COUNTED(batch.recorded, "review"), batch.reviewer);
    if (batch.unchanged)
        say(call, "Already in the journal: %s.\n", COUNTED(batch.unchanged, "row"));
    if (unchecked)
        say(call, "Not checked, and so left out: %s.\n", COUNTED(unchecked, "row"));
    if (pending)
        say(call, "Still awaiting review: %s.\n", COUNTED(pending, "answer"));
    say(call, "Next: geoloop %s%s\n", next_command(call->open_run, pending),
        context_dir_flag(call));
}

static void sample(Call *call) {
    guint64 size = 0;
    if (!g_ascii_string_to_unsigned(call->operands.items[0], 10, 1, INT32_MAX, &size, NULL)) {
        args_refuse(call, "%s is not a number of answers.\nGive a whole number, like 100. ",
                    QUOTE(call->operands.items[0]));
        return;
    }
    g_autoptr(GRand) dice = g_rand_new();
    if (!context_load_run(call) || !audit_draw(call->open_run, size, dice))
        return;
    const Audit *audit = call->open_run->audit;
    size_t drawn = interner_count(audit->drawn), pending = audit_count_pending(call->open_run);
    json_put_int(&call->result, "draw", audit->draw);
    json_put_int(&call->result, "answers", (int64_t)audit->entries.count);
    json_put_int(&call->result, "drawn", (int64_t)drawn);
    json_put_int(&call->result, "pending", (int64_t)pending);
    say_if_sample(call);
    say(call, "Drew %s of %s at random, and froze the suggestions for all of them.\n",
        NUMBER(drawn), COUNTED(audit->entries.count, "answer"));
    if (drawn < MIN(audit->entries.count, SAMPLE_ADVISED))
        say(call, "With fewer than %d, the ranges will be wide.\n", SAMPLE_ADVISED);
    if (pending)
        say(call,
            "Review every one that is left (%s): `geoloop serve` and the sheet offer them first.\n",
            NUMBER(pending));
    say(call, "Next: geoloop %s%s\n",
        next_command(call->open_run, review_count_pending(call->open_run)), context_dir_flag(call));
}

const Command COMMAND_REVIEW_SAMPLE = {
    "review sample",
    "Draw answers at random, to review in place of all of them",
    "The draw and the suggestions are recorded in audit.jsonl. Once every drawn answer is "
    "reviewed, `report --basis corrected` estimates the rates over all the answers. Draw after "
    "collection has ended, and at least 50.",
    "review sample 100",
    .operands = "N",
    .operands_least = 1,
    .operands_most = 1,
    .options = OPTIONS(DIR_OPTION),
    .run = sample,
};

const Command COMMAND_REVIEW_EXPORT = {
    "review export",
    "Write the answers that await review as a spreadsheet",
    "It has a row for each answer and subject, unsure ones first, with the suggested labels filled "
    "in. The default form, UTF-16 with tabs, is the one that Excel splits into columns in any "
    "language; csv is UTF-8 with commas, for other programs.",
    "review export --out review.csv",
    .options = OPTIONS(
        {"out", "FILE", "the file to make (default: in the run's reviews/)", OPTION_PATH},
        {"format", "FORMAT", "the file's form (default: spreadsheet)", .choices = DIALECT_NAMES},
        {"all", NULL, "every pending answer, even while a random sample awaits review"},
        DIR_OPTION),
    .run = export,
};

const Command COMMAND_REVIEW_IMPORT = {
    "review import",
    "Record the rows of a review sheet that are marked as checked",
    "All of them are recorded, or none. Rows may be sorted or deleted, and columns moved. "
    "Importing a sheet again, with more rows checked, adds only those.",
    "review import review.csv --reviewer 'Your Name'",
    .operands = "FILE",
    .operands_least = 1,
    .operands_most = 1,
    .options = OPTIONS({"reviewer", "NAME", "the person who read the answers", OPTION_REQUIRED},
                       DIR_OPTION),
    .run = import,
};
