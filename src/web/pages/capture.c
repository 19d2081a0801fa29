/* Capture: the next attempt that is planned for a person to make. The address says which list is
 * being worked through, on which surface, and how many at its head were skipped. It may also name
 * an attempt, so that a reload finds the one that something was pasted for. */
#include "web/pages/capture.h"

#include "base/text.h"
#include "ops/capture/capture.h"
#include "render/report/day_words.h"
#include "web/http/call.h"
#include "workflow/review/review.h"
#include "workflow/setup/next_step.h"

#include <stdlib.h>

typedef enum { DUE, FAILED, LATER } List;
static const char *const LIST_NAMES[] = {"due", "failed", "later", NULL};

/* Each has a button, and a digit for its key. */
static const struct {
    const char *name;
    const char *outcome;
    const char *reason;
} USUAL_REASONS[] = {
    {"error", "failed", TR_LATER("It showed an error")},
    {"timeout", "failed", TR_LATER("It timed out")},
    {"captcha", "failed", TR_LATER("It asked for a captcha")},
    {"limit", "failed", TR_LATER("A usage limit was reached")},
    {"region", "unavailable", TR_LATER("It is not offered here")},
};

typedef struct {
    List list;
    const char *only; /* a surface, or NULL */
    size_t skipped;
} Position;

static Position position_of(const WebRequest *request) {
    const char *skipped = request_text(request, "skip");
    return (Position){(List)MAX(request_choice(request, "list", LIST_NAMES), 0),
                      request_text(request, "only"),
                      skipped ? MIN(g_ascii_strtoull(skipped, NULL, 10), INT32_MAX) : 0};
}

static const char *address_of(const WebRequest *request, Position position) {
    return request_address(request, "capture?list=%s&only=%s&skip=%zu", LIST_NAMES[position.list],
                           position.only ? request_escape(request, position.only) : "",
                           position.skipped);
}

static PlannedList by_hand(const WebRequest *request, PlannedList attempts, const char *only) {
    PlannedList kept = {0};
    FOR_EACH (planned, attempts)
        if (!engines_owner(request->open_run->settings->engines, planned->surface) &&
            (!only || text_equal(only, planned->surface)))
            *LIST_ADD(request->arena, kept) = *planned;
    return kept;
}

/* The attempt that the form was filled in for. */
static bool read_attempt(const WebRequest *request, Planned *attempt) {
    const char *id = request_text(request, "prompt");
    const char *surface = request_text(request, "surface");
    const char *session = request_text(request, "session");
    guint64 number = 0;
    if (!id || !surface || !surface_is_valid(surface) || !session ||
        !g_ascii_string_to_unsigned(session, 10, 1, PLAN_SESSIONS_MAX, &number, NULL))
        return false;
    *attempt =
        (Planned){panel_find_prompt(request->open_run->panel, id), surface, (uint32_t)number};
    return attempt->prompt != NULL;
}

static json_t *describe_attempt(const WebRequest *request, const Planned *attempt) {
    const Prompt *prompt = attempt->prompt;
    SessionAttempts tries = captures_session_attempts(request->open_run->captures, prompt->id,
                                                      attempt->surface, attempt->session_number);
    bool filled = false;
    const char *link = capture_link(request, attempt->surface, prompt, &filled);
    return json_pack("{s:o, s:o, s:s, s:s, s:i, s:s?, s:b, s:b, s:i, s:b, s:b, s:o}", "prompt",
                     template_text(prompt->id), "question", template_text(prompt->text), "surface",
                     attempt->surface, "label", surface_label(attempt->surface), "session",
                     attempt->session_number, "link", link, "filled", filled, "overviews",
                     text_equal(attempt->surface, SURFACE_OVERVIEWS), "failures", tries.failures,
                     "failedBefore", tries.failures > 0, "taken", tries.valid != NULL, "conditions",
                     capture_describe_conditions(request, attempt->surface));
}

static json_t *describe_filter(const WebRequest *request, PlannedList attempts,
                               const char *surface) {
    Position here = position_of(request);
    return json_pack("{s:s, s:s, s:s, s:b}", "label", surface ? surface_label(surface) : TR("All"),
                     "count", NUMBER(by_hand(request, attempts, surface).count), "address",
                     address_of(request, (Position){here.list, surface}), "current",
                     text_equal(surface, here.only));
}

static json_t *describe_filters(const WebRequest *request, const Progress *progress,
                                PlannedList attempts) {
    json_t *filters = json_array();
    json_array_append_new(filters, describe_filter(request, attempts, NULL));
    FOR_EACH (work, progress->surfaces)
        if (by_hand(request, attempts, work->surface).count)
            json_array_append_new(filters, describe_filter(request, attempts, work->surface));
    return filters;
}

static json_t *describe_rest(const WebRequest *request, const Progress *progress) {
    size_t due = by_hand(request, progress->due, NULL).count;
    size_t failed = by_hand(request, progress->retries, NULL).count;
    PlannedList later = by_hand(request, progress->later, NULL);
    return json_pack(
        "{s:s?, s:s?, s:s?, s:b, s:b}", "due", due ? NUMBER(due) : NULL, "failed",
        failed ? NUMBER(failed) : NULL, "laterDay",
        later.count ? day_words_with_year(later.items[0].day * MICROS_A_DAY, request->arena) : NULL,
        "pending", review_count_pending(request->open_run) > 0, "planned",
        request->open_run->settings->plan != NULL);
}

static json_t *describe_usual_reasons(void) {
    json_t *reasons = json_array();
    for (size_t i = 0; i < G_N_ELEMENTS(USUAL_REASONS); i++)
        json_array_append_new(reasons,
                              json_pack("{s:s, s:s, s:i}", "name", USUAL_REASONS[i].name, "reason",
                                        TR(USUAL_REASONS[i].reason), "digit", (int)i + 1));
    return reasons;
}

/* One that fails again stays in its list, and goes behind those that were tried longer ago. */
static int compare_last_tries(const void *left, const void *right, void *captures) {
    const Planned *pair[] = {left, right};
    size_t places[2];
    for (size_t i = 0; i < 2; i++)
        places[i] = captures_session_attempts(captures, pair[i]->prompt->id, pair[i]->surface,
                                              pair[i]->session_number)
                        .latest->position;
    return ORDER(places[0], places[1]);
}

/* Sends the form again as the button that was pressed did, and with no question asked. */
static const char *address_to_confirm(const WebRequest *request, Position here) {
    static const char *const BUTTONS[] = {"outcome", "usual", "insist", "orFailure"};
    const char *address = arena_printf(request->arena, "%s&sure=yes", address_of(request, here));
    for (size_t i = 0; i < G_N_ELEMENTS(BUTTONS); i++) {
        const char *value = request_text(request, BUTTONS[i]);
        if (value)
            address = arena_printf(request->arena, "%s&%s=%s", address, BUTTONS[i],
                                   request_escape(request, value));
    }
    return address;
}

static void get(WebRequest *request) {
    Progress progress = next_step_progress(request->open_run, request->arena);
    Position here = position_of(request);
    PlannedList all = (PlannedList[]){progress.due, progress.retries, progress.later}[here.list];
    PlannedList queue = by_hand(request, all, here.only);
    if (here.list == FAILED && queue.count)
        g_qsort_with_data(queue.items, (int)queue.count, sizeof *queue.items, compare_last_tries,
                          request->open_run->captures);
    Planned attempt = {0};
    here.skipped = here.skipped < queue.count ? here.skipped : 0;
    if (!read_attempt(request, &attempt) && queue.count)
        attempt = queue.items[here.skipped];
    Position after = {here.list, here.only, here.skipped + 1};
    request_show(
        request, "capture", TR("Capture"),
        json_pack(
            "{s:o, s:o, s:s, s:o, s:o, s:o, s:o, s:b, s:s, s:s?, s:b}", "last",
            capture_describe_last(request), "runId", template_text(request->open_run->run->id),
            "confirm", address_to_confirm(request, here), "attempt",
            attempt.prompt ? describe_attempt(request, &attempt) : json_null(), "filters",
            describe_filters(request, &progress, all), "rest", describe_rest(request, &progress),
            "usualReasons", describe_usual_reasons(), "hasFormat",
            request_text(request, "from") != NULL, "here", address_of(request, here), "skip",
            queue.count > 1 ? address_of(request, after) : NULL, LIST_NAMES[here.list], true));
}

/* The clipboard's HTML is the better form of the answer, unless the form names another. */
static void set_answer(const WebRequest *request, OpCall *call) {
    const Field *html = request_field(request, "html");
    const char *format = request_text(request, "from");
    bool is_html = html && html->length && (!format || text_equal(format, "html"));
    const Field *answer = is_html ? html : request_field(request, "answer");
    if (!answer || text_is_blank(answer->value))
        return;
    OP_SET(call, "file", InputFile) = (InputFile){NULL, answer->value, answer->length};
    if (is_html)
        op_set_text(call, "from", "html");
}

/* The box for a reason belongs to the buttons that report a failure. */
static void set_reason(const WebRequest *request, OpCall *call) {
    const char *typed = request_text(request, "reason");
    const char *outcome = request_text(request, "outcome");
    if (typed && (text_equal(outcome, "failed") || text_equal(outcome, "unavailable")))
        op_set_text(call, "reason", typed);
    for (size_t i = 0; i < G_N_ELEMENTS(USUAL_REASONS); i++) {
        const char *usual = USUAL_REASONS[i].reason;
        if (!text_equal(request_text(request, "usual"), USUAL_REASONS[i].name))
            continue;
        op_set_text(call, "outcome", USUAL_REASONS[i].outcome);
        op_set_text(call, "reason",
                    typed ? arena_printf(request->arena, "%s: %s", usual, typed) : usual);
    }
}

static OpCall *prepare(WebRequest *request) {
    /* A further session takes whichever number is free, so nothing can have been filed for it. */
    bool is_planned = !request_text(request, "further");
    OpCall *call = request_prepare(
        request, &OPERATION_CAPTURE,
        FORM_NAMES("locationMethod", "location", "session", is_planned ? "session" : NULL,
                   "failuresSeen", is_planned ? "failures" : NULL, "file", NULL, "reason", NULL,
                   "at", NULL, "httpStatus", NULL, "careful",
                   request_text(request, "sure") ? NULL : "careful"));
    if (is_planned && !op_given(call, "failuresSeen"))
        OP_SET(call, "failuresSeen", int64_t) = 0;
    op_set_text(call, "at", "now");
    set_answer(request, call);
    set_reason(request, call);
    return call;
}

static void post(WebRequest *request) {
    const char *here = address_of(request, position_of(request));
    if (request_field(request, "undo")) {
        capture_undo(request, here);
        return;
    }
    Planned attempt = {0};
    if (!read_attempt(request, &attempt)) {
        problems_add(request->problems, RULE_USAGE, NOWHERE, "%s",
                     TR("The form does not say which attempt it is for.\nLoad the page again."));
        return;
    }
    OpCall *call = prepare(request);
    if (!op_run(call))
        return;
    const Capture *capture = ((const CaptureResult *)call->result)->captures.items->capture;
    capture_remember_conditions(request, attempt.surface);
    request_redirect(request, here, capture_note_filed(request, capture));
    /* A script cannot see where a redirect leads, and must not take any other for success. */
    if (request_field(request, "scripted"))
        request->status = 204;
}

const Route ROUTE_CAPTURE = {"capture",        TR_LATER("Capture"), .role = ROLE_REVIEWER,
                             .corrects = true, .get = get,          .post = post};
