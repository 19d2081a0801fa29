#include "workflow/capture/intake.h"

#include "base/encoding.h"
#include "base/text.h"
#include "workflow/capture/keys.h"
#include "workflow/review/review.h"

void circumstances_apply(const Circumstances *circumstances, Capture *capture) {
    if (circumstances->surface)
        capture->conditions.surface = circumstances->surface;
    if (circumstances->at.text)
        capture->observed_at = circumstances->at;
    if (circumstances->model && text_equal(capture->conditions.model, MODEL_NOT_DISCLOSED))
        capture->conditions.model = circumstances->model;
    if (circumstances->context)
        capture->conditions.context = *circumstances->context;
    if (circumstances->country || circumstances->location) {
        capture->context.confirmed.country = circumstances->country;
        capture->conditions.location = circumstances->location;
    }
}

static void add_evidence(Filing *filing, const char *bytes, size_t length, const char *ending,
                         Arena *arena) {
    *LIST_ADD(arena, filing->evidence) = evidence_of(bytes, length, ending, arena);
}

static bool read_service_reply(const Adapter *adapter, Reply reply, Filing *filing, Check *check) {
    g_autoptr(Keys) keys = keys_load(NULL, check->problems);
    g_autoptr(GString) clean = g_string_new_len(reply.bytes, (gssize)reply.length);
    keys_scrub(keys, clean, reply.http_status >= 300);
    if (adapter->scrub)
        adapter->scrub(clean);
    g_autoptr(GString) text = encoding_decode(clean->str, clean->len);
    add_evidence(filing, arena_strndup(check->arena, clean->str, clean->len), clean->len,
                 text->str[strspn(text->str, " \t\r\n")] == '{' ? "json" : "txt", check->arena);
    reply.bytes = text->str;
    reply.length = text->len;
    if (adapter->admits && !adapter->admits(&reply, check))
        return false;
    Capture capture = capture_blank();
    adapter->read(&(Exchange){NULL, reply.prompt, reply.surface, {&reply, 1}}, &capture,
                  check->arena);
    capture.source.adapter = adapter->name;
    filing->capture = *(Capture *)shape_copy(&CAPTURE_SHAPE, &capture, check->arena);
    return true;
}

static const Adapter *recognise(Reply reply) {
    g_autoptr(GString) text = encoding_decode(reply.bytes, reply.length);
    return adapter_recognise(&(Reply){text->str, text->len});
}

static bool read_answer(const Intake *intake, const Prompt *prompt, Filing *filing, Check *check) {
    Reply reply = {intake->file.bytes, intake->file.length, prompt, intake->circumstances.surface,
                   intake->http_status};
    if (!reply.bytes)
        return check_report(
            check, RULE_CAPTURE_INCOMPLETE, NULL,
            "There is no answer to file.\nGive " NAME_FIELD("file") ", or say with " NAME_FIELD(
                "outcome") " that the attempt gave none.");
    if (reply.bytes[strspn(reply.bytes, TEXT_BOM " \t\r\n")] == '{' &&
        json_has_too_many_values(reply.bytes, reply.length))
        return check_report(check, RULE_LIMIT, NULL,
                            "The reply holds more than %s values.\nSave one reply in each file.",
                            NUMBER(JSON_VALUES_MAX));
    const Adapter *adapter = intake->format ? adapter_named(intake->format) : recognise(reply);
    if (adapter)
        return read_service_reply(adapter, reply, filing, check);
    /* Read as a paste, a proxy's error page would pass for an answer. */
    if (reply.http_status)
        return check_report(
            check, RULE_CAPTURE_INCOMPLETE, NULL,
            NAME_FIELD("httpStatus") " is for a service's reply, and nothing says whose this is.\n"
                                     "Name the service with " NAME_FIELD("from") ": one of %s.",
            arena_take(check->arena, text_list_join(text_list_from(ADAPTER_NAMES), ", ")));
    const Format *format = format_choose(intake->format, &reply, check);
    if (!format || !format->read(&reply, &filing->capture, check))
        return false;
    filing->capture.source.adapter = format->name;
    add_evidence(filing, reply.bytes, reply.length, format->ending, check->arena);
    return true;
}

static const char *ending_of(const Upload *file) {
    const char *picture = evidence_picture_ending(file->bytes, file->length);
    g_autofree char *start = g_ascii_strdown(file->bytes, (gssize)strnlen(file->bytes, 2048));
    return picture                                                ? picture
           : strstr(start, "<html") || strstr(start, "<!doctype") ? "html"
                                                                  : "txt";
}

/* The evidence of a failure is a log of the attempt, as the person told it. */
static void add_log(const Intake *intake, Filing *filing, Arena *arena) {
    g_autoptr(GString) log = g_string_new("");
    JsonWriter json = json_writer(log, JSON_INDENTED);
    json_open_object(&json, NULL);
    json_put_text(&json, "promptId", intake->prompt_id);
    json_put_text(&json, "surface", intake->circumstances.surface);
    json_put_text(&json, "attemptedAt", intake->circumstances.at.text);
    json_put_text(&json, "outcome", OUTCOME_NAMES[intake->outcome]);
    json_put_text(&json, "reason", intake->reason);
    json_put_text(&json, "source", "Reported by the person who made the attempt.");
    json_close_object(&json);
    add_evidence(filing, arena_strdup(arena, log->str), log->len, "json", arena);
}

/* A picture, or a page as browsers save it. Words that anyone could have typed prove nothing, and
 * nor does a paste, which has no name. */
static bool shows_page(const Upload *file) {
    if (!file->length || !file->name)
        return false;
    g_autoptr(GString) text = encoding_decode(file->bytes, file->length);
    return !text_equal(ending_of(file), "txt") || text->str[strspn(text->str, " \t\r\n")] == '<' ||
           g_str_has_prefix(file->bytes, "From: <Saved by") ||
           g_str_has_prefix(file->bytes, "bplist00");
}

static bool note_no_answer(const Intake *intake, Filing *filing, Check *check) {
    filing->capture.outcome = intake->outcome;
    filing->capture.reason = intake->reason;
    if (intake->file.length)
        add_evidence(filing, intake->file.bytes, intake->file.length, ending_of(&intake->file),
                     check->arena);
    if (intake->outcome != OUTCOME_NO_OVERVIEW) {
        add_log(intake, filing, check->arena);
        return true;
    }
    filing->capture.conditions.surface = SURFACE_OVERVIEWS;
    return shows_page(&intake->file) || intake->screenshots.count ||
           problems_add(
               check->problems, RULE_CAPTURE_INCOMPLETE,
               (Place){check->place.file, .field = "screenshot"},
               "\"No Overview\" counts against every subject, and there is no proof of it.\n"
               "Add a screenshot of the results, or the saved page.");
}

static bool add_screenshots(const Intake *intake, Filing *filing, Check *check) {
    FOR_EACH (shot, intake->screenshots) {
        const char *ending = evidence_picture_ending(shot->bytes, shot->length);
        if (!ending)
            return problems_add(
                check->problems, RULE_CAPTURE_UNREADABLE,
                (Place){shot->name, .field = "screenshot"},
                "This screenshot is not a picture.\nSave it as PNG, JPEG, WebP or PDF.");
        add_evidence(filing, shot->bytes, shot->length, ending, check->arena);
    }
    return true;
}

static bool check_recorded(const Capture *capture, Check *check) {
    if (!capture->conditions.surface)
        check_report(check, RULE_CAPTURE_INCOMPLETE, NULL,
                     "Nothing says where the question was asked.\n"
                     "Give " NAME_FIELD("surface") ", like chatgpt_search.");
    if (!capture->observed_at.text)
        check_report(
            check, RULE_CAPTURE_INCOMPLETE, NULL,
            "Nothing says when the question was asked, and a time is never guessed.\n"
            "Give " NAME_FIELD_AS(
                "at", "now") " if you have just asked it, or a time like 2026-09-10T10:00:00Z.");
    return !check->errors;
}

static bool check_new(const OpenRun *open_run, const Filing *filing, Check *check) {
    const Capture *capture = &filing->capture;
    const CaptureEntry *twin = captures_find_request(open_run->captures, capture->source);
    const CaptureEntry *alike = NULL;
    for (size_t i = 0; !twin && i < captures_count(open_run->captures); i++) {
        const CaptureEntry *entry = captures_get(open_run->captures, i);
        if (!text_equal(entry->evidence, filing->evidence.items[0].ref))
            continue;
        alike = entry;
        if (entry->observed_at == capture->observed_at.at &&
            text_equal(entry->prompt->id, capture->prompt_id) &&
            text_equal(entry->surface, capture->conditions.surface) && !capture->session_number)
            twin = entry;
    }
    if (twin)
        return check_report(
            check, RULE_CAPTURE_DUPLICATE, NULL,
            "This is already filed, as %s under %s.\n"
            "If that was a mistake, retract it with " NAME_OPERATION_ON("void", "%s") ".",
            twin->id, twin->prompt->id, twin->id);
    if (alike && outcome_status(capture->outcome) == STATUS_VALID)
        check_report(
            check, RULE_CAPTURE_REPEATED, NULL,
            "The same bytes are already filed, as %s under %s.\n"
            "If this was an old paste, retract the new capture with " NAME_OPERATION("void") ".",
            alike->id, alike->prompt->id);
    return true;
}

static bool check_untouched(const OpenRun *open_run, const Intake *intake, Check *check) {
    if (!intake->failures_seen)
        return true;
    Tries tries = captures_tries(open_run->captures, intake->prompt_id,
                                 intake->circumstances.surface, (uint32_t)intake->session_number);
    const CaptureEntry *filed = tries.valid ? tries.valid : tries.latest;
    if (!filed || (!tries.valid && tries.failures <= *intake->failures_seen))
        return true;
    return check_report(check, RULE_SAMPLE_REPEATED, NULL,
                        "This attempt was filed from elsewhere in the meantime, as %s (%s).\n"
                        "Go on to the next, or save yours too if you did ask again.",
                        filed->id, OUTCOME_NAMES[filed->outcome]);
}

const Capture *intake_file(OpenRun *open_run, const Intake *intake, Arena *arena) {
    Check check = {open_run->job->problems, .arena = arena};
    const Prompt *prompt =
        panel_check_prompt(open_run->panel, intake->prompt_id, RULE_PANEL_MISMATCH, NULL, &check);
    Filing *filing = ARENA_NEW(arena, Filing, 1);
    filing->capture = capture_blank();
    check.place = IN_FILE(intake->file.name);
    if (!prompt ||
        !(intake->outcome == OUTCOME_ANSWERED ? read_answer(intake, prompt, filing, &check)
                                              : note_no_answer(intake, filing, &check)) ||
        !add_screenshots(intake, filing, &check))
        return NULL;
    filing->capture.prompt_id = prompt->id;
    filing->capture.session_number = intake->session_number;
    circumstances_apply(&intake->circumstances, &filing->capture);
    if (!check_recorded(&filing->capture, &check))
        return NULL;
    g_autoptr(FolderLock) lock = open_run_lock(open_run);
    bool filed = lock && review_settle_failures(open_run) &&
                 check_untouched(open_run, intake, &check) && check_new(open_run, filing, &check) &&
                 filing_commit(open_run, (Filings){filing, 1}, arena);
    return filed ? &filing->capture : NULL;
}

const char *intake_describe(const Capture *capture, Arena *arena) {
    if (capture->outcome == OUTCOME_ANSWERED)
        return arena_printf(arena, "answered with %s.",
                            COUNTED(capture_cited_urls(capture, arena).count, "cited link"));
    if (capture->outcome == OUTCOME_NO_OVERVIEW)
        return "no Overview.";
    return arena_printf(arena, "%s (%s). It enters no rate.", OUTCOME_NAMES[capture->outcome],
                        capture->reason);
}
