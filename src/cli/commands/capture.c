#include "cli/args.h"
#include "cli/context.h"
#include "cli/output.h"
#include "sources/common/format.h"
#include "workflow/capture/chatgpt_files.h"
#include "workflow/capture/chatgpt_import.h"

#define EXPORT_FORMAT "chatgpt-export"

static const char *const OUTCOMES[] = {"no-overview", "failed", "unavailable", NULL};

static bool read_circumstances(Call *call, Circumstances *circumstances) {
    SessionContext *context = ARENA_NEW(call->arena, SessionContext, 1);
    const char *country = args_text(call, "country");
    *context = args_choice(call, "context", CONTEXT_UNKNOWN);
    *circumstances =
        (Circumstances){.surface = args_text(call, "surface"),
                        .model = args_text(call, "model"),
                        .context = args_has(call, "context") ? context : NULL,
                        .country = country_code(country, call->arena),
                        .location = args_choice(call, "location-method", LOCATION_UNAVAILABLE)};
    if (country && !args_has(call, "location-method"))
        return args_refuse(call, "--country needs --location-method.\nSay how the country was "
                                 "seen: account_setting, explicit_ui or other_recorded. ");
    return args_time(call, "at", &circumstances->at);
}

static bool read_upload(Call *call, const char *path, Upload *upload) {
    g_autoptr(GString) bytes = fs_read_file(path, REPLY_BYTES_MAX, call->problems);
    if (bytes)
        *upload = (Upload){fs_display_name(path),
                           arena_strndup(call->arena, bytes->str, bytes->len), bytes->len};
    return bytes != NULL;
}

static bool read_intake(Call *call, Intake *intake) {
    static const Outcome STATED[] = {OUTCOME_NO_OVERVIEW, OUTCOME_FAILED, OUTCOME_UNAVAILABLE,
                                     OUTCOME_ANSWERED};
    int64_t status = 0;
    intake->prompt_id = args_text(call, "prompt");
    intake->outcome = STATED[args_choice(call, "outcome", G_N_ELEMENTS(STATED) - 1)];
    intake->reason = args_text(call, "reason");
    intake->format = args_text(call, "from");
    if (!intake->prompt_id)
        return args_refuse(
            call,
            "`geoloop capture` needs --prompt ID.\n`geoloop status` names the next question. ");
    if (args_has(call, "since"))
        return args_refuse(call, "--since is for an export, and this is one answer.\n"
                                 "Give its time with --at. ");
    if ((outcome_status(intake->outcome) == STATUS_VALID) == (intake->reason != NULL))
        return args_refuse(
            call, "--reason goes with --outcome failed or unavailable.\nGive both, or neither. ");
    if (!args_number(call, "session", 1, PLAN_SESSIONS_MAX, &intake->session_number) ||
        !args_number(call, "http-status", 100, 599, &status))
        return false;
    if (status && args_has(call, "outcome"))
        return args_refuse(
            call,
            "With --http-status, the reply itself gives the outcome.\nLeave out one of the two. ");
    intake->http_status = (int)status;
    TextList screenshots = args_list(call, "screenshot");
    FOR_EACH (path, screenshots)
        if (!read_upload(call, *path, LIST_ADD(call->arena, intake->screenshots)))
            return false;
    return !call->operands.count || read_upload(call, call->operands.items[0], &intake->file);
}

static void announce(Call *call, const Capture *capture) {
    json_open_object(&call->result, NULL);
    json_put_text(&call->result, "id", capture->id);
    json_put_text(&call->result, "promptId", capture->prompt_id);
    json_put_text(&call->result, "outcome", OUTCOME_NAMES[capture->outcome]);
    json_close_object(&call->result);
    say(call, "Filed %s: %s on %s", capture->id, capture->prompt_id,
        surface_label(capture->conditions.surface));
    if (capture->session_number)
        say(call, ", session %s", NUMBER((size_t)capture->session_number));
    say(call, ", %s\n", intake_describe(capture, call->arena));
}

static bool file_one(Call *call, Circumstances circumstances) {
    Intake intake = {.circumstances = circumstances};
    const Capture *capture =
        read_intake(call, &intake) ? intake_file(call->open_run, &intake, call->arena) : NULL;
    if (!capture)
        return false;
    json_open_list(&call->result, "captures");
    announce(call, capture);
    json_close_list(&call->result);
    FOR_EACH (limitation, capture->limitations)
        say(call, "Note: %s\n", *limitation);
    return true;
}

static bool read_since(Call *call, Micros *since) {
    int32_t day = 0;
    Moment moment = call->run->created_at;
    if (time_parse_day(args_text_or(call, "since", ""), &day))
        moment = moment_from(day * MICROS_A_DAY, call->arena);
    else if (!args_time(call, "since", &moment))
        return false;
    *since = moment.at;
    return moment.text ||
           args_refuse(call, "The run does not say when it began.\nGive --since DAY. ");
}

static bool file_export(Call *call, Circumstances circumstances) {
    static const char *const FOR_ONE_ANSWER[] = {"prompt",  "at",         "surface",    "session",
                                                 "outcome", "screenshot", "http-status"};
    for (size_t i = 0; i < G_N_ELEMENTS(FOR_ONE_ANSWER); i++)
        if (args_has(call, FOR_ONE_ANSWER[i]))
            return args_refuse(call,
                               "An export holds many answers, each with its own question and "
                               "time.\nLeave out --%s. ",
                               FOR_ONE_ANSWER[i]);
    if (!call->operands.count)
        return args_refuse(
            call, "There is no export to read.\nName its ZIP, folder or conversations.json. ");
    ExportIntake intake = {call->operands.items[0], .circumstances = circumstances};
    if (!read_since(call, &intake.since) ||
        !export_intake_file(call->open_run, &intake, call->arena))
        return false;
    json_open_list(&call->result, "captures");
    FOR_EACH (filing, intake.filed)
        announce(call, &filing->capture);
    json_close_list(&call->result);
    json_put_int(&call->result, "conversations", (int64_t)intake.conversations);
    json_put_int(&call->result, "tooEarly", (int64_t)intake.too_early);
    json_put_int(&call->result, "alreadyHeld", (int64_t)intake.already_held);
    say(call, "Read %s, and filed %s. Nothing else was copied.\n",
        COUNTED(intake.conversations, "conversation"), COUNTED(intake.filed.count, "answer"));
    if (intake.already_held)
        say(call, "Passed over %s that the run has, or has voided.\n",
            COUNTED(intake.already_held, "answer"));
    if (intake.too_early)
        say(call, "Passed over %s from before %s; --since takes an earlier day.\n",
            COUNTED(intake.too_early, "answer"), TIME_TEXT(intake.since));
    return true;
}

static bool check_format(Call *call, const char *format) {
    TextList known = format_names(call->arena);
    if (!format || text_equal(format, EXPORT_FORMAT) || text_list_has(known, format))
        return true;
    g_autofree char *names = text_list_join(known, ", ");
    return args_refuse(call, "--from is %s, but must be one of %s, " EXPORT_FORMAT ".\n%s",
                       QUOTE(format), names, DID_YOU_MEAN(format, known));
}

static void run(Call *call) {
    const char *format = args_text(call, "from");
    const char *file = call->operands.count ? call->operands.items[0] : NULL;
    Circumstances circumstances;
    if (!check_format(call, format) || !read_circumstances(call, &circumstances) ||
        !context_load_run(call))
        return;
    bool is_export = format ? text_equal(format, EXPORT_FORMAT)
                            : file && !args_has(call, "prompt") && !args_has(call, "outcome") &&
                                  chatgpt_files_recognise(file);
    if (!(is_export ? file_export : file_one)(call, circumstances))
        return;
    say_if_sample(call);
    say(call, "Next: geoloop status%s\n", context_dir_flag(call));
}

const Command COMMAND_CAPTURE = {
    "capture",
    "File an answer with its evidence, or an attempt that gave none",
    "FILE is a paste, a saved page or reply, a ChatGPT data export, or - for standard input. A "
    "model, place or time that nobody recorded stays unknown.",
    "capture --prompt b2b-en-01 --surface chatgpt_search --at now answer.md",
    .operands = "[FILE]",
    .operands_most = 1,
    .options = OPTIONS(
        {"prompt", "ID", "the question that was asked"},
        {"surface", "SURFACE",
         "where: chatgpt_search, perplexity, google_ai_mode, google_ai_overviews, claude_search, "
         "gemini, copilot, or api/PROVIDER/CONFIGURATION"},
        {"at", "TIME", "when: now, or like 2026-09-10T10:00:00Z (default: the reply's own time)"},
        {"screenshot", "FILE", "a picture of the answer", OPTION_PATH | OPTION_REPEATS},
        {"outcome", "OUTCOME", "for an attempt with no answer", .choices = OUTCOMES},
        {"reason", "TEXT", "why it failed or was unavailable"},
        {"context", "CONTEXT", "the state of the session (default: unknown)",
         .choices = CONTEXT_NAMES},
        {"model", "NAME", "the model that the page showed"},
        {"country", "CODE", "the country that the service was seen to use, like FR"},
        {"location-method", "METHOD", "how it was seen", .choices = LOCATION_NAMES},
        {"session", "N", "which repeat it is (default: the first with no answer)"},
        {"from", "FORMAT",
         "the file's form: markdown, html, text, " EXPORT_FORMAT
         ", or the reply of openai, anthropic, perplexity, xai, openrouter, chat, serpapi or "
         "dataforseo (default: told from the file)"},
        {"http-status", "N", "the status that came with a service's saved reply"},
        {"since", "DAY", "for an export: pass over earlier answers (default: when the run began)"},
        DIR_OPTION),
    .run = run,
};
