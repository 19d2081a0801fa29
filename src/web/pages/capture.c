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

static Position position_of(const Visit *visit) {
    const char *skipped = visit_text(visit, "skip");
    return (Position){(List)MAX(visit_choice(visit, "list", LIST_NAMES), 0),
                      visit_text(visit, "only"),
                      skipped ? MIN(g_ascii_strtoull(skipped, NULL, 10), INT32_MAX) : 0};
}

static const char *address_of(const Visit *visit, Position position) {
    return visit_address(visit, "capture?list=%s&only=%s&skip=%zu", LIST_NAMES[position.list],
                         position.only ? visit_escape(visit, position.only) : "", position.skipped);
}

static PlannedList by_hand(const Visit *visit, PlannedList attempts, const char *only) {
    PlannedList kept = {0};
    FOR_EACH (planned, attempts)
        if (!engines_owner(visit->study->settings->engines, planned->surface) &&
            (!only || text_equal(only, planned->surface)))
            *LIST_ADD(visit->arena, kept) = *planned;
    return kept;
}

/* The attempt that the form was filled in for. */
static bool read_attempt(const Visit *visit, Planned *attempt) {
    const char *id = visit_text(visit, "prompt");
    const char *surface = visit_text(visit, "surface");
    const char *session = visit_text(visit, "session");
    guint64 number = 0;
    if (!id || !surface || !surface_is_valid(surface) || !session ||
        !g_ascii_string_to_unsigned(session, 10, 1, PLAN_SESSIONS_MAX, &number, NULL))
        return false;
    *attempt = (Planned){panel_find_prompt(visit->study->panel, id), surface, (uint32_t)number};
    return attempt->prompt != NULL;
}

static json_t *describe_attempt(const Visit *visit, const Planned *attempt) {
    const Prompt *prompt = attempt->prompt;
    Tries tries = captures_tries(visit->study->captures, prompt->id, attempt->surface,
                                 attempt->session_number);
    bool filled = false;
    const char *link = capture_link(visit, attempt->surface, prompt, &filled);
    return json_pack("{s:o, s:o, s:s, s:s, s:i, s:s?, s:b, s:b, s:i, s:b, s:b, s:o}", "prompt",
                     template_text(prompt->id), "question", template_text(prompt->text), "surface",
                     attempt->surface, "label", surface_label(attempt->surface), "session",
                     attempt->session_number, "link", link, "filled", filled, "overviews",
                     text_equal(attempt->surface, SURFACE_OVERVIEWS), "failures", tries.failures,
                     "failedBefore", tries.failures > 0, "taken", tries.valid != NULL, "conditions",
                     capture_describe_conditions(visit, attempt->surface));
}

static json_t *describe_filter(const Visit *visit, PlannedList attempts, const char *surface) {
    Position here = position_of(visit);
    return json_pack("{s:s, s:s, s:s, s:b}", "label", surface ? surface_label(surface) : "All",
                     "count", NUMBER(by_hand(visit, attempts, surface).count), "address",
                     address_of(visit, (Position){here.list, surface}), "current",
                     text_equal(surface, here.only));
}

static json_t *describe_filters(const Visit *visit, const Progress *progress,
                                PlannedList attempts) {
    json_t *filters = json_array();
    json_array_append_new(filters, describe_filter(visit, attempts, NULL));
    FOR_EACH (work, progress->surfaces)
        if (by_hand(visit, attempts, work->surface).count)
            json_array_append_new(filters, describe_filter(visit, attempts, work->surface));
    return filters;
}

static json_t *describe_rest(const Visit *visit, const Progress *progress) {
    size_t due = by_hand(visit, progress->due, NULL).count;
    size_t failed = by_hand(visit, progress->retries, NULL).count;
    PlannedList later = by_hand(visit, progress->later, NULL);
    return json_pack("{s:s?, s:s?, s:s?, s:b, s:b}", "due", due ? NUMBER(due) : NULL, "failed",
                     failed ? NUMBER(failed) : NULL, "laterDay",
                     later.count ? DAY_TEXT(later.items[0].day) : NULL, "pending",
                     review_count_pending(visit->study) > 0, "planned",
                     visit->study->settings->plan != NULL);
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

static void get(Visit *visit) {
    Progress progress = next_step_progress(visit->study, visit->arena);
    Position here = position_of(visit);
    PlannedList all = (PlannedList[]){progress.due, progress.retries, progress.later}[here.list];
    PlannedList queue = by_hand(visit, all, here.only);
    if (here.list == FAILED && queue.count)
        g_qsort_with_data(queue.items, (int)queue.count, sizeof *queue.items, compare_last_tries,
                          visit->study->captures);
    Planned attempt = {0};
    here.skipped = here.skipped < queue.count ? here.skipped : 0;
    if (!(visit->is_post && read_attempt(visit, &attempt)) && queue.count)
        attempt = queue.items[here.skipped];
    Position after = {here.list, here.only, here.skipped + 1};
    visit_show(visit, "capture", "Capture",
               json_pack("{s:o, s:o, s:o, s:s, s:s?, s:b}", "attempt",
                         attempt.prompt ? describe_attempt(visit, &attempt) : json_null(),
                         "filters", describe_filters(visit, &progress, all), "rest",
                         describe_rest(visit, &progress), "here", address_of(visit, here), "skip",
                         queue.count > 1 ? address_of(visit, after) : NULL, LIST_NAMES[here.list],
                         true));
}

static void read_uploads(const Visit *visit, Intake *intake) {
    const Field *html = visit_field(visit, "html");
    const Field *answer = html && html->length ? html : visit_field(visit, "answer");
    FOR_EACH (field, visit->fields)
        if (text_equal(field->name, "screenshot") && field->length)
            *LIST_ADD(visit->arena, intake->screenshots) =
                (Upload){field->file_name, field->value, field->length};
    /* Text left in the box is no proof that there was no Overview. */
    if (!answer || text_is_blank(answer->value) ||
        (intake->outcome == OUTCOME_NO_OVERVIEW && !intake->screenshots.count))
        return;
    intake->file = (Upload){NULL, answer->value, answer->length};
    intake->format = answer == html ? "html" : NULL;
}

static bool read_outcome(Visit *visit, Intake *intake) {
    static const char *const NAMES[] = {"answered", "no_overview", "failed", "unavailable", NULL};
    static const Outcome OUTCOMES[] = {OUTCOME_ANSWERED, OUTCOME_NO_OVERVIEW, OUTCOME_FAILED,
                                       OUTCOME_UNAVAILABLE};
    const char *reason = visit_text(visit, "reason");
    intake->outcome = OUTCOMES[MAX(visit_choice(visit, "outcome", NAMES), 0)];
    if (outcome_status(intake->outcome) != STATUS_VALID)
        intake->reason = reason ? reason : "no reason was given";
    read_uploads(visit, intake);
    return intake->outcome != OUTCOME_ANSWERED || intake->file.bytes ||
           problems_add(visit->problems, RULE_CAPTURE_INCOMPLETE, NOWHERE,
                        "There is no answer to save.\nPaste it, or say that the attempt failed.");
}

static const char *describe_filed(const Capture *capture, Arena *arena) {
    g_autofree char *limitations = text_list_join(capture->limitations, " ");
    return arena_printf(arena, "Saved for %s: %s %s", surface_label(capture->conditions.surface),
                        intake_describe(capture, arena), limitations);
}

static void post(Visit *visit) {
    Planned attempt = {0};
    int64_t failures = 0;
    if (!read_attempt(visit, &attempt)) {
        problems_add(visit->problems, RULE_USAGE, NOWHERE,
                     "The form does not say which attempt it is for.\nLoad the page again.");
        return;
    }
    Intake intake = {attempt.prompt->id,
                     {attempt.surface, moment_from(visit->job->now, visit->arena)}};
    if (!visit_text(visit, "further")) {
        intake.session_number = attempt.session_number;
        intake.failures_seen = &failures;
    }
    if (!visit_number(visit, "failures", "The count of failures", 0, INT32_MAX, &failures) ||
        !capture_read_conditions(visit, &intake.circumstances) || !read_outcome(visit, &intake))
        return;
    const Capture *capture = intake_file(visit->study, &intake, visit->arena);
    if (!capture)
        return;
    capture_remember_conditions(visit, attempt.surface);
    visit_redirect(visit, address_of(visit, position_of(visit)),
                   describe_filed(capture, visit->arena));
}

const Route ROUTE_CAPTURE = {"capture", "Capture", .get = get, .post = post};
