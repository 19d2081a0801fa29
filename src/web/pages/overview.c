/* Overview: where a run stands, and what to do next. */
#include "base/text.h"
#include "ops/input.h"
#include "ops/plan/plan.h"
#include "render/report/day_words.h"
#include "render/report/documents.h"
#include "web/http/buttons.h"
#include "web/http/call.h"
#include "web/pages/collecting.h"
#include "web/pages/next_cycle.h"
#include "web/parts/collection_offer.h"
#include "workflow/report/best_basis.h"
#include "workflow/review/audit.h"
#include "workflow/review/review.h"
#include "workflow/review/sample.h"
#include "workflow/setup/next_step.h"

enum { FAILURES_SHOWN = 5 };

/* How far the review has come, on the run's best basis. */
typedef struct {
    size_t pending;
    size_t drawn; /* of those, the ones in the random sample */
} ReviewState;

static const char *name_step(NextStep step, const Progress *progress, ReviewState review) {
    static const char *const NAMES[] = {
        [NEXT_SUBJECT] = "subject",     [NEXT_COLLECT] = "collect",
        [NEXT_CAPTURE] = "capture",     [NEXT_REVIEW] = "review",
        [NEXT_PLAN] = "plan",           [NEXT_COLLECT_AGAIN] = "collect",
        [NEXT_CAPTURE_AGAIN] = "retry", [NEXT_WAIT] = "wait",
        [NEXT_REPORT] = "handover"};
    if (step.kind == NEXT_REVIEW && !review.drawn && review.pending > SAMPLE_LEAST &&
        !progress->later.count)
        return "sample";
    return NAMES[step.kind];
}

static size_t count_for_engines(const OpenRun *open_run, PlannedList attempts) {
    size_t count = 0;
    FOR_EACH (planned, attempts)
        count += engines_owner(open_run->settings->engines, planned->surface) != NULL;
    return count;
}

/* A sentence is null where it would count nothing. */
static json_t *describe_work(const OpenRun *open_run, const Progress *progress, ReviewState review,
                             bool offers_review) {
    size_t by_hand = progress->due.count - count_for_engines(open_run, progress->due);
    json_t *work = json_pack(
        "{s:s?, s:s?, s:s?}", "byHand",
        by_hand ? TR_COUNT(by_hand, "%s answer is due by hand", "%s answers are due by hand")
                : NULL,
        "pending",
        review.pending
            ? TR_COUNT(review.pending, "%s answer awaits review", "%s answers await review")
            : NULL,
        "drawn",
        review.drawn ? TR_COUNT(review.drawn, "%s answer of the random sample awaits review",
                                "%s answers of the random sample await review")
                     : NULL);
    if (offers_review)
        json_object_set(work, "toReview",
                        json_object_get(work, review.drawn ? "drawn" : "pending"));
    return work;
}

static json_t *describe_row(const char *name, Work work) {
    return json_pack("{s:s, s:I, s:I, s:s?, s:s, s:s?, s:s, s:s}", "name", name, "most",
                     (json_int_t)work.planned, "done", (json_int_t)work.captured, "planned",
                     work.planned ? NUMBER((size_t)work.planned) : NULL, "captured",
                     NUMBER((size_t)work.captured), "extra",
                     work.extra ? NUMBER((size_t)work.extra) : NULL, "due",
                     NUMBER((size_t)work.due), "failed", NUMBER((size_t)work.failed));
}

static json_t *describe_progress(const Progress *progress) {
    if (!progress->surfaces.count)
        return json_null();
    json_t *rows = json_array();
    FOR_EACH (work, progress->surfaces)
        json_array_append_new(rows, describe_row(surface_label(work->surface), work->questions));
    if (progress->controls.planned || progress->controls.extra)
        json_array_append_new(
            rows, describe_row(TR("Questions about the brand, apart"), progress->controls));
    return json_pack("{s:o}", "rows", rows);
}

static json_t *describe_failure(const WebRequest *request, const CaptureEntry *entry) {
    const OpenRun *open_run = request->open_run;
    const Capture *capture = open_run_read_capture(open_run, entry, request->arena);
    SessionAttempts tries = captures_session_attempts(open_run->captures, entry->prompt->id,
                                                      entry->surface, entry->session_number);
    return json_pack(
        "{s:s, s:o, s:s, s:o, s:s, s:b}", "address",
        request_address(request, "answer/%s", request_escape(request, entry->id)), "question",
        template_text(entry->prompt->text), "surface", surface_label(entry->surface), "reason",
        template_text(capture ? capture->reason : NULL), "day",
        day_words_with_year(entry->observed_at, request->arena), "mended", tries.valid != NULL);
}

static json_t *describe_failures(const WebRequest *request) {
    const Captures *captures = request->open_run->captures;
    json_t *latest = json_array();
    size_t count = 0;
    for (size_t i = captures_count(captures); i-- > 0;)
        if (outcome_status(captures_get(captures, i)->outcome) != STATUS_VALID &&
            count++ < FAILURES_SHOWN)
            json_array_append_new(latest, describe_failure(request, captures_get(captures, i)));
    return json_pack(
        "{s:s?, s:o, s:b}", "count",
        count ? TR_COUNT(count, "%s attempt gave no answer.", "%s attempts gave no answer.") : NULL,
        "latest", latest, "more", count > FAILURES_SHOWN);
}

/* Gives whether a reviewed sample vouches for all that awaits review. */
static bool put_rates(const WebRequest *request, json_t *values) {
    Basis basis = best_basis_alone(request->open_run);
    g_autoptr(ObservationSet) attempts = review_attempts_new(request->open_run, basis);
    bool is_provisional = attempts && observation_set_run_context(attempts)->provisional;
    g_autoptr(Report) report = attempts ? report_new(attempts) : NULL;
    g_autoptr(GString) html = g_string_new("");
    if (report && report->totals.valid)
        render_client_rates(report, request->handle->base, html);
    json_object_update_new(values, json_pack("{s:{s:b}, s:b, s:o}", "basis", BASIS_NAMES[basis],
                                             true, "provisional", is_provisional, "rates",
                                             template_text(html->str)));
    return basis == BASIS_AUDITED && !is_provisional;
}

static void get(WebRequest *request) {
    const OpenRun *open_run = request->open_run;
    /* First, so that a collection is never said to have ended beside figures from before its end.
     */
    json_t *values = json_pack("{s:o}", "collection", collecting_describe(request));
    if (!open_run_refresh(request->open_run)) {
        json_decref(values);
        return;
    }
    /* This reads the plan and the brands anew, so nothing may point into them yet. */
    bool is_vouched = put_rates(request, values);
    const Tracked *client = roster_client(open_run->roster);
    next_step_warn(open_run);
    Progress progress = next_step_progress(open_run, request->arena);
    g_autoptr(History) history = history_of_run(open_run->run, request->job);
    NextStep step = next_step_of(open_run, &progress);
    ReviewState review = {review_count_pending(open_run), audit_count_pending(open_run)};
    const char *next = name_step(step, &progress, review);
    bool offers_review = client && !is_vouched && !text_equal(next, "sample");
    json_object_update_new(
        values,
        json_pack(
            "{s:o, s:{s:b, s:s?}, s:o, s:o, s:o, s:o, s:b, s:b}", "client",
            template_text(client ? client->subject.name : NULL), "next", next, true, "day",
            progress.later.count
                ? day_words_with_year(progress.later.items->day * MICROS_A_DAY, request->arena)
                : NULL,
            "work", describe_work(open_run, &progress, review, offers_review), "progress",
            describe_progress(&progress), "failures", describe_failures(request), "offer",
            collection_offer_describe(request, &progress), "hasPrevious",
            history_before(history) != NULL, "hasClient", history->client != NULL));
    request_show(request, "overview", TR("Overview"), values);
}

/* This page has no form for a brand or a plan, but takes one that is sent to its address. */
static void add_subject(WebRequest *request) {
    OpCall *call = request_prepare(request, &OPERATION_SUBJECT_ADD, FORM_NAMES("aliases", NULL));
    const char *aliases = request_text(request, "aliases");
    g_auto(GStrv) names = g_strsplit(aliases ? aliases : "", ",", -1);
    for (char **name = names; *name; name++)
        op_set_text(call, "aliases", *name);
    if (op_run(call))
        request_redirect(
            request, request_address(request, "%s", ""),
            arena_printf(request->arena, TR("%s is now tracked."), request_text(request, "name")));
    else
        request_show_trouble(request);
}

static void save_plan(WebRequest *request) {
    OpCall *call = request_prepare(request, &OPERATION_PLAN, FORM_NAMES("surfaces", "surface"));
    /* A form with no box ticked sends nothing, which the operation takes for no change. */
    if (!op_given(call, "surfaces"))
        op_refuse(call, "surfaces", "The plan has nowhere to ask.\nTick at least one engine.");
    if (op_run(call))
        request_redirect(request, request_address(request, "%s", ""), TR("The plan is saved."));
    else
        request_show_trouble(request);
}

static void post(WebRequest *request) {
    static const Button BUTTONS[] = {{"subject", add_subject},   {"plan", save_plan},
                                     {"next", next_cycle_start}, {"collect", collecting_start},
                                     {"stop", collecting_stop},  {NULL}};
    buttons_press(request, BUTTONS);
}

const Route ROUTE_OVERVIEW = {"", TR_LATER("Overview"), .role = ROLE_REVIEWER, .get = get,
                              .post = post};
