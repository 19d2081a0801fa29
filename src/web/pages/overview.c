/* Overview: where a run stands, and what to do next. */
#include "web/pages/overview.h"

#include "base/text.h"
#include "ops/client/client.h"
#include "ops/input.h"
#include "ops/plan/plan.h"
#include "render/report/documents.h"
#include "render/run/panel_views.h"
#include "render/run/run_views.h"
#include "web/http/call.h"
#include "web/parts/plan_form.h"
#include "workflow/review/review.h"
#include "workflow/run/given_up.h"
#include "workflow/setup/next_step.h"
#include "workflow/setup/subjects.h"

enum { FAILURES_SHOWN = 5 };

static json_t *describe_step(NextStep step) {
    static const char *const NAMES[] = {
        [NEXT_SUBJECT] = "subject",     [NEXT_COLLECT] = "collect",
        [NEXT_CAPTURE] = "capture",     [NEXT_REVIEW] = "review",
        [NEXT_PLAN] = "plan",           [NEXT_COLLECT_AGAIN] = "collect",
        [NEXT_CAPTURE_AGAIN] = "retry", [NEXT_WAIT] = "wait",
        [NEXT_REPORT] = "report"};
    return json_pack("{s:b, s:s?}", NAMES[step.kind], true, "day",
                     step.attempt ? DAY_TEXT(step.attempt->day) : NULL);
}

static size_t count_for_engines(const OpenRun *open_run, PlannedList attempts) {
    size_t count = 0;
    FOR_EACH (planned, attempts)
        count += engines_owner(open_run->settings->engines, planned->surface) != NULL;
    return count;
}

/* Null for none, so that a template can leave the sentence out. */
static json_t *counted(size_t count, const char *one, const char *many) {
    return count ? json_string(text_count(count, one, many).text) : json_null();
}

static json_t *describe_work(const OpenRun *open_run, const Progress *progress, Arena *arena) {
    size_t due = count_for_engines(open_run, progress->due);
    size_t given_up = given_up_among(open_run, progress->retries, NULL, arena).count;
    size_t retries = count_for_engines(open_run, progress->retries) - given_up;
    return json_pack("{s:o, s:o, s:o, s:o, s:b, s:o}", "givenUp",
                     counted(given_up, "sample was", "samples were"), "byHand",
                     counted(progress->due.count - due, "attempt is", "attempts are"), "byEngine",
                     counted(due, "attempt is", "attempts are"), "retries",
                     counted(retries, "failed attempt", "failed attempts"), "collectable",
                     due + retries > 0, "pending",
                     counted(review_count_pending(open_run), "answer awaits", "answers await"));
}

static json_t *describe_failure(const WebRequest *request, const CaptureEntry *entry) {
    const OpenRun *open_run = request->open_run;
    const Capture *capture = open_run_read_capture(open_run, entry, request->arena);
    SessionAttempts tries = captures_session_attempts(open_run->captures, entry->prompt->id,
                                                      entry->surface, entry->session_number);
    return json_pack("{s:s, s:o, s:s, s:s, s:o, s:s, s:b}", "address",
                     request_address(request, "answer/%s", request_escape(request, entry->id)),
                     "question", template_text(entry->prompt->text), "surface",
                     surface_label(entry->surface), "outcome", OUTCOME_NAMES[entry->outcome],
                     "reason", template_text(capture ? capture->reason : NULL), "day",
                     DAY_TEXT(time_day(entry->observed_at)), "mended", tries.valid != NULL);
}

static json_t *describe_failures(const WebRequest *request) {
    const Captures *captures = request->open_run->captures;
    json_t *latest = json_array();
    size_t count = 0;
    for (size_t i = captures_count(captures); i-- > 0;)
        if (outcome_status(captures_get(captures, i)->outcome) != STATUS_VALID &&
            count++ < FAILURES_SHOWN)
            json_array_append_new(latest, describe_failure(request, captures_get(captures, i)));
    return json_pack("{s:o, s:o, s:b}", "count", counted(count, "attempt", "attempts"), "latest",
                     latest, "more", count > FAILURES_SHOWN);
}

/* Takes what the page has written so far. */
static void put_html(json_t *values, const char *name, GString *html) {
    json_object_set_new(values, name, template_text(html->str));
    g_string_truncate(html, 0);
}

static void put_tables(const WebRequest *request, const Progress *progress, json_t *values) {
    const OpenRun *open_run = request->open_run;
    g_autoptr(GString) html = g_string_new("");
    g_autoptr(Page) page = page_new(MEDIUM_HTML, html);
    run_views_put_progress(page, progress);
    put_html(values, "progress", html);
    if (open_run->roster->subjects.count)
        run_views_put_roster(page, open_run->roster);
    put_html(values, "roster", html);
    panel_views_put_questions(page, open_run->panel);
    put_html(values, "questions", html);
    g_autoptr(ObservationSet) attempts = review_attempts_new(request->open_run, BASIS_REVIEWED);
    g_autoptr(Report) report = attempts ? report_new(attempts) : NULL;
    if (report && report->totals.valid)
        render_client_rates(report, request->handle->base, html);
    put_html(values, "rates", html);
}

/* Null when there is only one, and so nothing to choose. */
static json_t *describe_kinds(const WebRequest *request) {
    TextList kinds = subjects_kinds(request->open_run->panel, request->arena);
    if (kinds.count < 2)
        return json_null();
    json_t *options = json_array();
    FOR_EACH (kind, kinds)
        json_array_append_new(options,
                              json_pack("{s:o, s:b}", "name", template_text(*kind), "chosen",
                                        text_equal(*kind, request_text(request, "kind"))));
    return json_pack("{s:o}", "options", options);
}

static void get(WebRequest *request) {
    const OpenRun *open_run = request->open_run;
    const char *sent = request->is_post ? request_text(request, "do") : NULL;
    /* First, so that a collection is never said to have ended beside figures from before its end.
     */
    json_t *values = json_pack("{s:o}", "collection", overview_describe_collection(request));
    if (!open_run_refresh(request->open_run)) {
        json_decref(values);
        return;
    }
    const Tracked *client = roster_client(open_run->roster);
    next_step_warn(open_run);
    Progress progress = next_step_progress(open_run, request->arena);
    g_autoptr(History) history = history_of_run(open_run->run, request->job);
    NextStep step = next_step_of(open_run, &progress);
    json_object_update_new(
        values,
        json_pack("{s:o, s:o, s:o, s:o, s:o, s:o, s:b, s:b, s:b, s:b, s:s}", "client",
                  template_text(client ? client->subject.name : NULL), "next", describe_step(step),
                  "work", describe_work(open_run, &progress, request->arena), "failures",
                  describe_failures(request), "plan",
                  plan_form_describe(request, open_run->settings->plan), "kinds",
                  describe_kinds(request), "planned", open_run->settings->plan != NULL,
                  "hasPrevious", history_before(history) != NULL, "subjectsOpen",
                  step.kind == NEXT_SUBJECT || text_equal(sent, "subject"), "planOpen",
                  step.kind == NEXT_PLAN || text_equal(sent, "plan"), "panel",
                  COUNTED(open_run->panel->prompts.count, "question")));
    put_tables(request, &progress, values);
    request_show(request, "overview", "Overview", values);
}

static void add_subject(WebRequest *request) {
    OpCall *call = request_prepare(request, &OPERATION_SUBJECT_ADD, FORM_NAMES("aliases", NULL));
    const char *aliases = request_text(request, "aliases");
    g_auto(GStrv) names = g_strsplit(aliases ? aliases : "", ",", -1);
    for (char **name = names; *name; name++)
        op_set_text(call, "aliases", *name);
    if (op_run(call))
        request_redirect(
            request, request_address(request, "%s", ""),
            arena_printf(request->arena, "The run now tracks %s.", request_text(request, "name")));
}

static void save_plan(WebRequest *request) {
    OpCall *call = request_prepare(request, &OPERATION_PLAN, FORM_NAMES("surfaces", "surface"));
    /* A form with no box ticked sends nothing, which the operation takes for no change. */
    if (!op_given(call, "surfaces"))
        op_refuse(call, "surfaces", "The plan has nowhere to ask.\nTick at least one surface.");
    if (op_run(call))
        request_redirect(request, request_address(request, "%s", ""), "The plan is saved.");
}

static void start_next_cycle(WebRequest *request) {
    const StartedRun *next = request_call(request, &OPERATION_RUN_NEXT, NULL);
    if (!next)
        return;
    const char *notice = next->existed
                             ? "The next cycle had already been started. This is it."
                             : arena_printf(request->arena,
                                            "The next cycle has started, with the same questions, "
                                            "companies and plan, and %s.",
                                            COUNTED((size_t)next->carried_actions, "open action"));
    const RunHandle *handle = workspace_add(request->workspace, next->dir);
    request_redirect(request, arena_printf(request->arena, "%s/", handle->base), notice);
}

static void post(WebRequest *request) {
    static const char *const NAMES[] = {"subject", "plan", "next", "collect", "stop", NULL};
    static void (*const STEPS[])(WebRequest *) = {add_subject, save_plan, start_next_cycle,
                                                  overview_collect, overview_stop_collecting};
    int step = request_choice(request, "do", NAMES);
    if (step < 0)
        problems_add(request->problems, RULE_USAGE, NOWHERE,
                     "The form does not say what to do.\nLoad the page again.");
    else
        STEPS[step](request);
}

const Route ROUTE_OVERVIEW = {"", "Overview", .get = get, .post = post};
