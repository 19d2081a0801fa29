#include "ops/capture/capture.h"

#include "cli/args.h"
#include "cli/operation.h"
#include "cli/output.h"
#include "workflow/capture/chatgpt_files.h"

#define EXPORT_FORMAT "chatgpt-export"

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

static bool is_given_export(const Call *call) {
    if (args_has(call, "from"))
        return text_equal(args_text(call, "from"), EXPORT_FORMAT);
    return call->operands.count && !args_has(call, "prompt") && !args_has(call, "outcome") &&
           chatgpt_files_recognise(call->operands.items[0]);
}

static void run_for_export(Call *call) {
    static const char *const FOR_ONE_ANSWER[] = {
        "prompt",  "at",         "surface",     "session",
        "outcome", "screenshot", "http-status", "no-sources-shown"};
    for (size_t i = 0; i < G_N_ELEMENTS(FOR_ONE_ANSWER); i++) {
        if (args_has(call, FOR_ONE_ANSWER[i])) {
            args_refuse(call,
                        "An export holds many answers, each with its own question and time.\n"
                        "Leave out --%s.",
                        FOR_ONE_ANSWER[i]);
            return;
        }
    }
    Command *command = ARENA_NEW(call->arena, Command, 1);
    *command = *call->command;
    command->operation = &OPERATION_CHATGPT_IMPORT;
    command->say = say_imported;
    call->command = command;
    command_run_operation(call);
}

/* `capture` stands for two operations, and the file says which. */
static void run(Call *call) {
    FOR_EACH (given, call->given)
        if (text_equal(given->option->name, "outcome"))
            given->value = g_strdelimit(arena_strdup(call->arena, given->value), "-", '_');
    if (is_given_export(call))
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
               "input. A model, place or time that nobody recorded stays unknown.",
    .example = "capture --prompt b2b-en-01 --surface chatgpt_search --at now answer.md",
    .operands = "[FILE]",
    .operands_most = 1,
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
        {"since", "DAY", "for an export: pass over earlier answers (default: when the run began)",
         .field = "since"},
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
