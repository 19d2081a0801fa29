#include "workflow/capture/submission.h"

#include "base/encoding.h"
#include "base/text.h"
#include "sources/common/unknown_sources.h"
#include "sources/paste/no_answer.h"
#include "sources/paste/paste_join.h"
#include "workflow/capture/slips.h"
#include "workflow/review/review.h"

void stated_conditions_apply(const StatedConditions *stated, Capture *capture) {
    if (stated->surface)
        capture->conditions.surface = stated->surface;
    if (stated->at.text)
        capture->observed_at = stated->at;
    if (stated->model && text_equal(capture->conditions.model, MODEL_NOT_DISCLOSED))
        capture->conditions.model = stated->model;
    if (stated->context)
        capture->conditions.context = *stated->context;
    if (stated->country || stated->location) {
        capture->context.confirmed.country = stated->country;
        capture->conditions.location = stated->location;
    }
}

static void add_evidence(Filing *filing, const char *bytes, size_t length, const char *ending,
                         Arena *arena) {
    *LIST_ADD(arena, filing->evidence) = evidence_of(bytes, length, ending, arena);
}

/* Keeps the reply, without its credentials, as evidence. The caller frees its text. */
static GString *keep_reply(const Adapter *adapter, const Keys *keys, Reply reply, Filing *filing,
                           Arena *arena) {
    g_autoptr(GString) clean = g_string_new_len(reply.bytes, (gssize)reply.length);
    keys_scrub(keys, clean, reply.http_status >= 300);
    if (adapter->scrub)
        adapter->scrub(clean);
    GString *text = encoding_decode(clean->str, clean->len);
    add_evidence(filing, arena_strndup(arena, clean->str, clean->len), clean->len,
                 text->str[strspn(text->str, " \t\r\n")] == '{' ? "json" : "txt", arena);
    return text;
}

bool submission_read_replies(const Adapter *adapter, const Keys *keys, const Reply *replies,
                             size_t count, Filing *filing, Check *check) {
    g_autoptr(Arena) scratch = arena_new();
    Exchange exchange = {NULL, replies->prompt, replies->surface};
    for (size_t i = 0; i < count; i++) {
        g_autoptr(GString) text = keep_reply(adapter, keys, replies[i], filing, check->arena);
        Reply *reply = LIST_ADD(scratch, exchange.replies);
        *reply = replies[i];
        reply->bytes = arena_strndup(scratch, text->str, text->len);
        reply->length = text->len;
    }
    if (adapter->admits && !adapter->admits(exchange.replies.items, check))
        return false;
    Capture capture = capture_blank();
    adapter->read(&exchange, &capture, scratch);
    capture.source.adapter = adapter->name;
    filing->capture = *(Capture *)shape_copy(&CAPTURE_SHAPE, &capture, check->arena);
    return true;
}

static const Adapter *recognise(Reply reply) {
    g_autoptr(GString) text = encoding_decode(reply.bytes, reply.length);
    return adapter_recognise(&(Reply){text->str, text->len});
}

/* What did not answer the question would count as a miss for every subject. */
static bool settle_no_answer(const Submission *submission, const Panel *panel, const Prompt *prompt,
                             Capture *capture, Check *check) {
    if (submission->insists) {
        *LIST_ADD(check->arena, capture->limitations) =
            "The person who filed this insisted that it is the answer.";
        return true;
    }
    if (capture->outcome != OUTCOME_ANSWERED)
        return true;
    Notice notice = no_answer_find_notice(capture->text, prompt, check->arena);
    if (!notice.reason)
        return no_answer_check_text(capture->text, panel, check);
    if (!submission->or_failure)
        return no_answer_refuse_notice(notice, check);
    Capture failure = capture_blank();
    failure.conditions = capture->conditions;
    failure.outcome = notice.outcome;
    failure.reason = notice.reason;
    *capture = failure;
    return true;
}

static bool read_more(const Submission *submission, const Prompt *prompt, Filing *filing,
                      Check *check) {
    FOR_EACH (paste, submission->more) {
        Reply reply = {paste->bytes, paste->length, prompt, submission->stated.surface};
        bool is_html = paste->name && g_str_has_suffix(paste->name, ".html");
        const Format *format = format_choose(is_html ? "html" : NULL, &reply, check);
        Capture next = capture_blank();
        if (!format || !format->read(&reply, &next, check) ||
            !paste_join(&filing->capture, &next, check))
            return false;
        add_evidence(filing, paste->bytes, paste->length, format->ending, check->arena);
    }
    return true;
}

static bool read_answer(const Submission *submission, const Panel *panel, const Prompt *prompt,
                        Filing *filing, Check *check) {
    Reply reply = {submission->file.bytes, submission->file.length, prompt,
                   submission->stated.surface, submission->http_status};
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
    const Adapter *adapter =
        submission->format ? adapter_named(submission->format) : recognise(reply);
    if (adapter && submission->more.count)
        return check_report(check, RULE_CAPTURE_UNREADABLE, NULL,
                            "A service's reply is whole, and takes no further piece.\n"
                            "File the reply alone.");
    if (adapter) {
        g_autoptr(Keys) keys = keys_load(NULL, check->problems);
        return submission_read_replies(adapter, keys, &reply, 1, filing, check);
    }
    /* Read as a paste, a proxy's error page would pass for an answer. */
    if (reply.http_status)
        return check_report(
            check, RULE_CAPTURE_INCOMPLETE, NULL,
            NAME_FIELD("httpStatus") " is for a service's reply, and nothing says whose this is.\n"
                                     "Name the service with " NAME_FIELD("from") ": one of %s.",
            arena_take(check->arena, text_list_join(text_list_from(ADAPTER_NAMES), ", ")));
    if (!submission->insists && !no_answer_check_file(&reply, check))
        return false;
    const Format *format = format_choose(submission->format, &reply, check);
    if (!format || !format->read(&reply, &filing->capture, check))
        return false;
    add_evidence(filing, reply.bytes, reply.length, format->ending, check->arena);
    if (!read_more(submission, prompt, filing, check) ||
        !settle_no_answer(submission, panel, prompt, &filing->capture, check))
        return false;
    filing->capture.source.adapter = format->name;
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
static void add_log(const Submission *submission, Filing *filing, Arena *arena) {
    g_autoptr(GString) log = g_string_new("");
    JsonWriter json = json_writer(log, JSON_INDENTED);
    json_open_object(&json, NULL);
    json_put_text(&json, "promptId", submission->prompt_id);
    json_put_text(&json, "surface", submission->stated.surface);
    json_put_text(&json, "attemptedAt", submission->stated.at.text);
    json_put_text(&json, "outcome", OUTCOME_NAMES[submission->outcome]);
    json_put_text(&json, "reason", submission->reason);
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

static bool note_no_answer(const Submission *submission, Filing *filing, Check *check) {
    filing->capture.outcome = submission->outcome;
    filing->capture.reason = submission->reason;
    if (submission->file.length)
        add_evidence(filing, submission->file.bytes, submission->file.length,
                     ending_of(&submission->file), check->arena);
    FOR_EACH (paste, submission->more)
        add_evidence(filing, paste->bytes, paste->length, ending_of(paste), check->arena);
    if (submission->outcome != OUTCOME_NO_OVERVIEW) {
        add_log(submission, filing, check->arena);
        return true;
    }
    filing->capture.conditions.surface = SURFACE_OVERVIEWS;
    return shows_page(&submission->file) || submission->screenshots.count ||
           problems_add(
               check->problems, RULE_CAPTURE_INCOMPLETE,
               (Place){check->place.file, .field = "screenshot"},
               "\"No Overview\" counts against every subject, and there is no proof of it.\n"
               "Add a screenshot of the results, or the saved page.");
}

static bool add_screenshots(const Submission *submission, Filing *filing, Check *check) {
    FOR_EACH (shot, submission->screenshots) {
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

/* HTML from the clipboard may be what a Copy button made of the answer, without its links. */
static void judge_sources(const Submission *submission, Capture *capture, Arena *arena) {
    const char *format = capture->source.adapter;
    if (submission->no_sources_shown)
        unknown_sources_note_none_shown(capture, arena);
    if (!adapter_named(format))
        unknown_sources_judge_paste(capture, text_equal(format, "html") && submission->file.name,
                                    arena);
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
    const CaptureEntry *duplicate = captures_find_request(open_run->captures, capture->source);
    const CaptureEntry *alike = NULL;
    for (size_t i = 0; !duplicate && i < captures_count(open_run->captures); i++) {
        const CaptureEntry *entry = captures_get(open_run->captures, i);
        if (!text_equal(entry->evidence, filing->evidence.items[0].ref))
            continue;
        alike = entry;
        if (entry->observed_at == capture->observed_at.at &&
            text_equal(entry->prompt->id, capture->prompt_id) &&
            text_equal(entry->surface, capture->conditions.surface) && !capture->session_number)
            duplicate = entry;
    }
    if (duplicate)
        return check_report(
            check, RULE_CAPTURE_DUPLICATE, NULL,
            "This is already filed, as %s under %s.\n"
            "If that was a mistake, retract it with " NAME_OPERATION_ON("void", "%s") ".",
            duplicate->id, duplicate->prompt->id, duplicate->id);
    if (alike && outcome_status(capture->outcome) == STATUS_VALID)
        check_report(
            check, RULE_CAPTURE_REPEATED, NULL,
            "The same bytes are already filed, as %s under %s.\n"
            "If this was an old paste, retract the new capture with " NAME_OPERATION("void") ".",
            alike->id, alike->prompt->id);
    return true;
}

static bool check_untouched(const OpenRun *open_run, const Submission *submission, Check *check) {
    if (!submission->failures_seen)
        return true;
    SessionAttempts tries =
        captures_session_attempts(open_run->captures, submission->prompt_id,
                                  submission->stated.surface, (uint32_t)submission->session_number);
    const CaptureEntry *filed = tries.valid ? tries.valid : tries.latest;
    if (!filed || (!tries.valid && tries.failures <= *submission->failures_seen))
        return true;
    return check_report(check, RULE_SAMPLE_REPEATED, NULL,
                        "This attempt was filed from elsewhere in the meantime, as %s (%s).\n"
                        "Go on to the next, or save yours too if you did ask again.",
                        filed->id, OUTCOME_NAMES[filed->outcome]);
}

/* All are reported at once, since one confirmation covers them all. */
static bool check_slips(const OpenRun *open_run, const Submission *submission, const Prompt *prompt,
                        const Capture *as_read, const Filing *filing) {
    Problems *problems = open_run->job->problems;
    size_t errors = problems_errors(problems);
    g_autoptr(Arena) arena = arena_new();
    Check check = {problems, .arena = arena};
    if (submission->outcome == OUTCOME_ANSWERED)
        slips_check_engine(as_read, submission->stated.surface, &check);
    else
        slips_check_outcome(submission, prompt, &check);
    slips_check_repeat(open_run, filing, &check);
    return problems_errors(problems) == errors;
}

const Capture *submission_file(OpenRun *open_run, const Submission *submission, Arena *arena) {
    Check check = {open_run->job->problems, .arena = arena};
    const Prompt *prompt =
        panel_check_prompt(open_run->panel, submission->prompt_id, RULE_PANEL_MISMATCH, NULL,
                           &CHECK_AT_FIELD(&check, "prompt"));
    Filing *filing = ARENA_NEW(arena, Filing, 1);
    filing->capture = capture_blank();
    check.place = IN_FILE(submission->file.name);
    if (!prompt ||
        !(submission->outcome == OUTCOME_ANSWERED
              ? read_answer(submission, open_run->panel, prompt, filing, &check)
              : note_no_answer(submission, filing, &check)) ||
        !add_screenshots(submission, filing, &check))
        return NULL;
    const Capture as_read = filing->capture;
    filing->capture.prompt_id = prompt->id;
    filing->capture.session_number = submission->session_number;
    stated_conditions_apply(&submission->stated, &filing->capture);
    if (!check_recorded(&filing->capture, &check))
        return NULL;
    judge_sources(submission, &filing->capture, arena);
    g_autoptr(FolderLock) lock = open_run_lock(open_run);
    bool filed =
        lock && review_settle_failures(open_run) && check_untouched(open_run, submission, &check) &&
        (!submission->is_careful || check_slips(open_run, submission, prompt, &as_read, filing)) &&
        check_new(open_run, filing, &check) && filing_commit(open_run, (Filings){filing, 1}, arena);
    return filed ? &filing->capture : NULL;
}

const char *submission_describe(const Capture *capture, Arena *arena) {
    if (capture_sources_are_unknown(capture))
        return "answered, with unknown sources. It enters no citation rate.";
    if (capture->outcome == OUTCOME_ANSWERED)
        return arena_printf(arena, "answered with %s.",
                            COUNTED(capture_cited_urls(capture, arena).count, "cited link"));
    if (capture->outcome == OUTCOME_NO_OVERVIEW)
        return "no Overview.";
    return arena_printf(arena, "%s (%s). It enters no rate.", OUTCOME_NAMES[capture->outcome],
                        capture->reason);
}
