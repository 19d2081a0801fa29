#include "ops/capture/capture.h"

#include "cli/args.h"
#include "cli/operation.h"
#include "cli/output.h"
#include "workflow/capture/chatgpt_files.h"
#include "workflow/capture/reply_files.h"

#define EXPORT_FORMAT "chatgpt-export"

extern const Command COMMAND_CHATGPT_IMPORT, COMMAND_REPLIES_IMPORT;

/* The operation's, with a hyphen. */
static const char *const OUTCOMES[] = {"no-overview", "failed", "unavailable", NULL};

#define SESSION_OPTIONS                                               \
    {"context", "CONTEXT"}, {"model", "NAME"}, {"country", "CODE"}, { \
        "location-method", "METHOD"                                   \
    }

static void say_capture(Call *call, const Capture *capture) {
    say(call, "Filed %s: %s on %s", capture->id, capture->prompt_id,
        surface_label(capture->conditions.surface));
    if (capture->session_number)
        say(call, ", session %s", NUMBER((size_t)capture->session_number));
    say(call, ", %s\n", submission_describe(capture, call->arena));
}

static void say_next(Call *call) {
    say_if_sample(call);
    say(call, "Next: geoloop status%s\n", dir_flag(call));
}

static void say_filed(Call *call, const void *value) {
    const Capture *capture = ((const CaptureResult *)value)->captures.items->capture;
    say_capture(call, capture);
    FOR_EACH (limitation, capture->limitations)
        say(call, "Note: %s\n", *limitation);
    if (capture_sources_are_unknown(capture) && !capture->sources.count)
        say(call, "If the answer showed no source, void it and file it with --no-sources-shown.\n");
    say_next(call);
}

static void say_imported(Call *call, const void *value) {
    const ChatgptResult *result = value;
    FOR_EACH (filed, result->captures)
        say_capture(call, filed->capture);
    say(call, "Read %s, and filed %s. Nothing else was copied.\n",
        COUNTED((size_t)result->conversations, "conversation"),
        COUNTED(result->captures.count, "answer"));
    if (result->already_held)
        say(call, "Passed over %s that the run has, or has voided.\n",
            COUNTED((size_t)result->already_held, "answer"));
    if (result->too_early)
        say(call, "Passed over %s from before %s; --since takes an earlier day.\n",
            COUNTED((size_t)result->too_early, "answer"), TIME_TEXT(result->since));
    say_next(call);
}

static void say_surface(Call *call, const char *surface, Filings filings) {
    g_autoptr(GHashTable) questions = g_hash_table_new(g_str_hash, g_str_equal);
    size_t valid = 0, failed = 0, no_overview = 0;
    Micros first = INT64_MAX, last = INT64_MIN;
    FOR_EACH (filing, filings) {
        const Capture *capture = &filing->capture;
        if (!text_equal(capture->conditions.surface, surface))
            continue;
        g_hash_table_add(questions, (char *)capture->prompt_id);
        ++*(outcome_status(capture->outcome) == STATUS_VALID ? &valid : &failed);
        no_overview += capture->outcome == OUTCOME_NO_OVERVIEW;
        first = MIN(first, capture->observed_at.at);
        last = MAX(last, capture->observed_at.at);
    }
    say(call, "  %s, %s to %s, %s: %s answered", surface_label(surface), DAY_TEXT(time_day(first)),
        DAY_TEXT(time_day(last)), COUNTED(g_hash_table_size(questions), "question"),
        NUMBER(valid - no_overview));
    if (no_overview)
        say(call, ", %s with no Overview", NUMBER(no_overview));
    if (failed)
        say(call, ", %s failed or unavailable", NUMBER(failed));
    say(call, ".\n");
}

#define REPLIES(count) (text_count((size_t)(count), "reply", "replies").text)

static void say_replies(Call *call, const void *value) {
    const RepliesResult *result = value;
    const ReplyImport *import = result->import;
    say(call, "Read %s, and %s %s.\n", REPLIES(result->replies.count),
        import->is_dry_run ? "would file" : "filed", COUNTED(import->filed.count, "attempt"));
    TextList surfaces = {0};
    FOR_EACH (filing, import->filed)
        *LIST_ADD(call->arena, surfaces) = filing->capture.conditions.surface;
    surfaces = text_list_distinct(surfaces, call->arena);
    FOR_EACH (surface, surfaces)
        say_surface(call, *surface, import->filed);
    if (result->already_held)
        say(call, "Passed over %s already filed, voided or given twice.\n",
            REPLIES(result->already_held));
    if (result->too_early)
        say(call, "Passed over %s from before %s.\n", REPLIES(result->too_early),
            TIME_TEXT(import->since));
    if (result->left_out)
        say(call, "Left out %s, each named with the reason.\n", REPLIES(result->left_out));
    if (import->other_files)
        say(call, "Did not read %s with another ending than .json, .jsonl or .ndjson.\n",
            COUNTED(import->other_files, "file"));
    if (import->is_dry_run)
        say(call, "Nothing was written. To file them, leave out --dry-run.\n");
    else
        say_next(call);
}

static bool is_vendor(const char *format) {
    const Adapter *adapter = adapter_named(format);
    return adapter && adapter->surfaces;
}

static bool is_given_replies(const Call *call) {
    const char *from = args_text(call, "from");
    if (call->operands.count > 1 || args_has(call, "dry-run"))
        return true;
    if (!call->operands.count || args_has(call, "prompt") || args_has(call, "outcome"))
        return false;
    return from ? is_vendor(from) : reply_files_recognise(call->operands.items[0]);
}

static bool is_given_export(const Call *call) {
    if (args_has(call, "from"))
        return text_equal(args_text(call, "from"), EXPORT_FORMAT);
    return call->operands.count && !args_has(call, "prompt") && !args_has(call, "outcome") &&
           chatgpt_files_recognise(call->operands.items[0]);
}

/* Refuses the first of the NULL-terminated `options` that was given. */
static bool check_absent(Call *call, const char *const *options, const char *why) {
    for (; *options; options++)
        if (args_has(call, *options))
            return args_refuse(call, "%s\nLeave out --%s.", why, *options);
    return true;
}

static const char *const FOR_ONE_ANSWER[] = {
    "prompt",     "at",          "surface",          "session", "outcome",
    "screenshot", "http-status", "no-sources-shown", NULL};

/* Runs the operation of `other` on this command's options. */
static void run_as(Call *call, const Command *other) {
    Command *command = ARENA_NEW(call->arena, Command, 1);
    *command = *call->command;
    command->operation = other->operation;
    command->operand_field = other->operand_field;
    command->say = other->say;
    call->command = command;
    command_run_operation(call);
}

static void run_for_replies(Call *call) {
    static const char *const STATED[] = {"reason",          "context",    "model",  "country",
                                         "location-method", "or-failure", "insist", NULL};
    const char *why = "Several files, a folder and --dry-run are for vendors' replies, which each "
                      "name their own question and conditions.";
    if (args_has(call, "from") && !is_vendor(args_text(call, "from")))
        check_absent(call, (const char *[]){"from", NULL}, why);
    else if (check_absent(call, FOR_ONE_ANSWER, why) && check_absent(call, STATED, why))
        run_as(call, &COMMAND_REPLIES_IMPORT);
}

static void run_for_export(Call *call) {
    if (check_absent(call, FOR_ONE_ANSWER,
                     "An export holds many answers, each with its own question and time."))
        run_as(call, &COMMAND_CHATGPT_IMPORT);
}

/* `capture` stands for three operations, and the files say which. */
static void run(Call *call) {
    FOR_EACH (given, call->given)
        if (text_equal(given->option->name, "outcome"))
            given->value = g_strdelimit(arena_strdup(call->arena, given->value), "-", '_');
    if (is_given_replies(call))
        run_for_replies(call);
    else if (is_given_export(call))
        run_for_export(call);
    else if (args_has(call, "since"))
        args_refuse(call, "--since is for an export, and this is one answer.\n"
                          "Give its time with --at.");
    else
        command_run_operation(call);
}

const Command COMMAND_CAPTURE = {
    .operation = &OPERATION_CAPTURE,
    .details = "FILE is a paste, a saved page or reply, a ChatGPT data export, or - for standard "
               "input. Without --prompt, any number of files or folders of SerpApi's and "
               "DataForSEO's replies are each filed under the question that they name. A model, "
               "place or time that nobody recorded stays unknown.",
    .example = "capture --prompt b2b-en-01 --surface chatgpt_search --at now answer.md",
    .operands = "[FILE…]",
    .operands_most = SIZE_MAX,
    .operand_field = "file",
    .options = OPTIONS(
        {"prompt", "ID", .flags = OPTION_OPTIONAL}, {"surface", "SURFACE"}, {"at"}, {"screenshot"},
        {"no-sources-shown"}, {"outcome", "OUTCOME", .choices = OUTCOMES}, {"reason"},
        SESSION_OPTIONS, {"session"},
        {"from", "FORMAT",
         "the file's form: markdown, html, text, " EXPORT_FORMAT
         ", or the reply of openai, anthropic, perplexity, xai, openrouter, chat, serpapi or "
         "dataforseo (default: told from the file)"},
        {"http-status"}, {"or-failure"}, {"insist"},
        {"since", "DAY",
         "for an export or many replies: pass over earlier answers (an export's default: when the "
         "run began)",
         .field = "since"},
        {"dry-run", NULL, "for many replies: say what would be filed, and file nothing",
         .field = "dryRun"},
        DIR_OPTION),
    .run = run,
    .say = say_filed,
};

const Command COMMAND_CHATGPT_IMPORT = {
    .operation = &OPERATION_CHATGPT_IMPORT,
    .example = "chatgpt import export.zip --since 2026-09-01",
    ONE_OPERAND("FILE", "file"),
    .options = OPTIONS({"since", "DAY"}, SESSION_OPTIONS, DIR_OPTION),
    .say = say_imported,
};

const Command COMMAND_REPLIES_IMPORT = {
    .operation = &OPERATION_REPLIES_IMPORT,
    .example = "replies import replies/ --dry-run",
    .operands = "FILE…",
    .operands_least = 1,
    .operands_most = SIZE_MAX,
    .operand_field = "files",
    .options = OPTIONS({"since", "DAY"}, {"dry-run"}, DIR_OPTION),
    .say = say_replies,
};
