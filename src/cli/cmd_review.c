#include "cli/args.h"
#include "cli/context.h"
#include "cli/output.h"
#include "workflow/review_sheet.h"

enum { SHEET_BYTES_MAX = 1 << 30 };

static const char *const DIALECT_NAMES[] = {"spreadsheet", "csv", NULL};

static void save_sheet(Call *call, const GString *bytes, SheetSize size) {
    const char *out = context_output(call, "reviews", ".csv");
    if (!fs_publish_bytes(out, FS_CREATE, bytes->str, bytes->len, call->problems))
        return;
    json_put_text(&call->result, "out", out);
    say(call, "Wrote %s: %s, one for each answer and subject.\n", out, COUNTED(size.rows, "row"));
    if (size.unsure)
        say(call, "Unsure, and so at the top: %s.\n", COUNTED(size.unsure, "row"));
    say(call, "Open it, correct the suggested labels, and put an x under \"checked\" on each row "
              "that you have read.\n");
    say(call, "Next: geoloop review import %s --reviewer 'Your Name'%s\n", shell_word(call, out),
        context_dir_flag(call));
}

static void export(Call *call) {
    if (!context_open_study(call))
        return;
    SheetSize size;
    g_autoptr(GString) bytes =
        review_sheet_export(call->study, args_choice(call, "format", CSV_FOR_SPREADSHEETS), &size);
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
        call->study->roster->subjects.count ? "Nothing awaits review" : "The run has no subject",
        context_dir_flag(call));
}

static void import(Call *call) {
    const char *file = call->operands.items[0];
    g_autofree char *home = args_has(call, "dir") || fs_is_stdin(file) ? NULL : run_locate(file);
    if (!(home ? context_use_study(call, home) : context_open_study(call)))
        return;
    g_autoptr(GString) bytes = fs_read_file(file, SHEET_BYTES_MAX, call->problems);
    ReviewBatch batch = {.reviewer = args_text(call, "reviewer"), .file = fs_display_name(file)};
    size_t unchecked = 0;
    if (!bytes || !review_sheet_import(call->study, bytes->str, bytes->len, &batch, &unchecked))
        return;
    size_t pending = review_count_pending(call->study);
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
    say(call, "Next: geoloop %s%s\n", pending ? "review export" : "report", context_dir_flag(call));
}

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
