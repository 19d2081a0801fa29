/* Capture: the next attempt that is planned for a person to make. The address says which list is
 * being worked through, on which surface, and how many at its head were skipped. */
#include "web/pages/capture.h"

#include "base/text.h"
#include "workflow/review/review.h"
#include "workflow/setup/next_step.h"

#include <stdlib.h>

typedef enum { DUE, FAILED, LATER } List;
static const char *const LIST_NAMES[] = {"due", "failed", "later", NULL};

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
    Tries tries = captures_tries(request->open_run->captures, prompt->id, attempt->surface,
                                 attempt->session_number);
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
    return json_pack("{s:s, s:s, s:s, s:b}", "label", surface ? surface_label(surface) : "All",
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
    return json_pack("{s:s?, s:s?, s:s?, s:b, s:b}", "due", due ? NUMBER(due) : NULL, "failed",
                     failed ? NUMBER(failed) : NULL, "laterDay",
                     later.count ? DAY_TEXT(later.items[0].day) : NULL, "pending",
                     review_count_pending(request->open_run) > 0, "planned",
                     request->open_run->settings->plan != NULL);
}

/* One that fails again stays in its list, and goes behind those that were tried longer ago. */
static int compare_last_tries(const void *left, const void *right, void *captures) {
    const Planned *pair[] = {left, right};
    size_t places[2];
    for (size_t i = 0; i < 2; i++)
        places[i] =
            captures_tries(captures, pair[i]->prompt->id, pair[i]->surface, pair[i]->session_number)
                .latest->position;
    return ORDER(places[0], places[1]);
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
    if (!(request->is_post && read_attempt(request, &attempt)) && queue.count)
        attempt = queue.items[here.skipped];
    Position after = {here.list, here.only, here.skipped + 1};
    request_show(request, "capture", "Capture",
                 json_pack("{s:o, s:o, s:o, s:s, s:s?, s:b}", "attempt",
                           attempt.prompt ? describe_attempt(request, &attempt) : json_null(),
                           "filters", describe_filters(request, &progress, all), "rest",
                           describe_rest(request, &progress), "here", address_of(request, here),
                           "skip", queue.count > 1 ? address_of(request, after) : NULL,
                           LIST_NAMES[here.list], true));
}

static void read_uploads(const WebRequest *request, Intake *intake) {
    const Field *html = request_field(request, "html");
    const Field *answer = html && html->length ? html : request_field(request, "answer");
    FOR_EACH (field, request->fields)
        if (text_equal(field->name, "screenshot") && field->length)
            *LIST_ADD(request->arena, intake->screenshots) =
                (Upload){field->file_name, field->value, field->length};
    /* Text left in the box is no proof that there was no Overview. */
    if (!answer || text_is_blank(answer->value) ||
        (intake->outcome == OUTCOME_NO_OVERVIEW && !intake->screenshots.count))
        return;
    intake->file = (Upload){NULL, answer->value, answer->length};
    intake->format = answer == html ? "html" : NULL;
}

static bool read_outcome(WebRequest *request, Intake *intake) {
    static const char *const NAMES[] = {"answered", "no_overview", "failed", "unavailable", NULL};
    static const Outcome OUTCOMES[] = {OUTCOME_ANSWERED, OUTCOME_NO_OVERVIEW, OUTCOME_FAILED,
                                       OUTCOME_UNAVAILABLE};
    const char *reason = request_text(request, "reason");
    intake->outcome = OUTCOMES[MAX(request_choice(request, "outcome", NAMES), 0)];
    if (outcome_status(intake->outcome) != STATUS_VALID)
        intake->reason = reason ? reason : "no reason was given";
    read_uploads(request, intake);
    return intake->outcome != OUTCOME_ANSWERED || intake->file.bytes ||
           problems_add(request->problems, RULE_CAPTURE_INCOMPLETE, NOWHERE,
                        "There is no answer to save.\nPaste it, or say that the attempt failed.");
}

static const char *describe_filed(const Capture *capture, Arena *arena) {
    g_autofree char *limitations = text_list_join(capture->limitations, " ");
    return arena_printf(arena, "Saved for %s: %s %s", surface_label(capture->conditions.surface),
                        intake_describe(capture, arena), limitations);
}

static void post(WebRequest *request) {
    Planned attempt = {0};
    int64_t failures = 0;
    if (!read_attempt(request, &attempt)) {
        problems_add(request->problems, RULE_USAGE, NOWHERE,
                     "The form does not say which attempt it is for.\nLoad the page again.");
        return;
    }
    Intake intake = {attempt.prompt->id,
                     {attempt.surface, moment_from(request->job->now, request->arena)}};
    if (!request_text(request, "further")) {
        intake.session_number = attempt.session_number;
        intake.failures_seen = &failures;
    }
    if (!request_number(request, "failures", "The count of failures", 0, INT32_MAX, &failures) ||
        !capture_read_conditions(request, &intake.circumstances) || !read_outcome(request, &intake))
        return;
    const Capture *capture = intake_file(request->open_run, &intake, request->arena);
    if (!capture)
        return;
    capture_remember_conditions(request, attempt.surface);
    request_redirect(request, address_of(request, position_of(request)),
                     describe_filed(capture, request->arena));
}

const Route ROUTE_CAPTURE = {"capture", "Capture", .get = get, .post = post};
