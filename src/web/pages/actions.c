/* Actions: the weak questions, and each action's next step. */
#include "base/text.h"
#include "measure/weak_questions.h"
#include "ops/action/action.h"
#include "ops/context.h"
#include "render/report/action_list.h"
#include "web/http/call.h"
#include "web/parts/action_baseline.h"
#include "web/parts/action_card.h"
#include "web/parts/action_figures.h"
#include "web/parts/action_repeat.h"
#include "web/parts/fetched_view.h"
#include "workflow/action/evidence.h"
#include "workflow/review/review.h"

enum { WEAK_SHOWN = 8 };

static bool is_planning(const WebRequest *request) {
    return text_equal(request_text(request, "to"), "planned");
}

/* Names the questions that are ticked, so that cautions are accepted only for those. */
static const char *ticked(const WebRequest *request) {
    return arena_take(
        request->arena,
        text_list_join(text_list_sorted(request_texts(request, "prompt"), request->arena), " "));
}

static json_t *describe_question(const WebRequest *request, const WeakQuestion *weak_question,
                                 size_t place, Basis basis) {
    const Rate *rates = weak_question->tally.rates;
    bool chosen = is_planning(request) &&
                  text_list_has(request_texts(request, "prompt"), weak_question->prompt->id);
    return json_pack(
        "{s:o, s:o, s:s, s:i, s:i, s:b, s:i, s:b, s:b}", "id",
        template_text(weak_question->prompt->id), "text",
        template_text(weak_question->prompt->text), "answers",
        request_address(request, "answers?promptId=%s&subjectId=%s&metric=mention&part=of%s",
                        request_escape(request, weak_question->prompt->id),
                        request_escape(request, roster_client_id(request->open_run->roster)),
                        basis == BASIS_SUGGESTED ? "&basis=suggested" : ""),
        "mentioned", rates[METRIC_MENTION].count, "of", rates[METRIC_MENTION].of, "commercial",
        rates[METRIC_RECOMMENDATION].of > 0, "recommended", rates[METRIC_RECOMMENDATION].count,
        "chosen", chosen, "weak", place < WEAK_SHOWN || chosen);
}

/* Unreviewed answers count by their suggestions: the reviewed ones alone may be few, or none. */
static void add_questions(const WebRequest *request, json_t *values) {
    OpenRun *open_run = request->open_run;
    size_t pending = review_count_pending(open_run);
    Basis basis = pending ? BASIS_SUGGESTED : BASIS_REVIEWED;
    g_autoptr(ObservationSet) attempts = review_attempts_new(open_run, basis);
    const Tracked *client = roster_client(open_run->roster);
    WeakQuestions weak = client && attempts
                             ? weak_questions_of(attempts, client->subject.id, request->arena)
                             : (WeakQuestions){0};
    json_t *questions = json_array();
    for (size_t i = 0; i < weak.count; i++)
        json_array_append_new(questions, describe_question(request, &weak.items[i], i, basis));
    json_object_update_new(
        values,
        json_pack("{s:o, s:b, s:b, s:o, s:o, s:b}", "questions", questions, "hasQuestions",
                  weak.count > 0, "hasMore", weak.count > WEAK_SHOWN, "client",
                  template_text(client ? client->subject.name : NULL), "domain",
                  template_text(client ? client->domain : NULL), "planning", is_planning(request)));
    json_object_update_new(
        values,
        json_pack("{s:o, s:o, s:o}", "pending",
                  template_text(pending ? TR_COUNT(pending, "%s answer", "%s answers") : NULL),
                  "ticked", template_text(ticked(request)), "preview",
                  is_planning(request) && !problems_errors(request->problems)
                      ? action_baseline_preview(request)
                      : json_null()));
}

/* NULL where there is no action, or the journals cannot be read. */
static ObservationSet *load_baselines(const WebRequest *request, const ActionListResult *list) {
    const OpenRun *open_run = request->open_run;
    g_autoptr(Problems) ignored = problems_new();
    Job job = job_with_problems(request->job, ignored);
    return list->actions.count
               ? action_evidence_load((EvidenceSources){open_run->run, open_run->panel}, true, &job)
               : NULL;
}

static void show(WebRequest *request, const ActionListResult *list) {
    json_t *open = json_array(), *decided = json_array();
    g_autoptr(ObservationSet) baselines = load_baselines(request, list);
    g_autoptr(json_t) figures = action_figures_describe(request, list->states);
    Fetches fetches = list->actions.count ? fetched_view_fetches(request) : (Fetches){0};
    const ActionPage *pages = action_pages_of(request->handle->dir, &fetches, list->actions.items,
                                              list->actions.count, request->arena);
    for (size_t i = 0; i < list->actions.count; i++) {
        const Action *action = &list->actions.items[i];
        json_t *card = action_card_describe(request, action, &list->details.items[i]);
        action_baseline_add_to_card(request, action, baselines, card);
        json_object_set(card, "figures", json_object_get(figures, list->details.items[i].ref));
        json_object_set_new(card, "copies", fetched_view_action(request, &pages[i]));
        json_array_append_new(action->decision ? decided : open, card);
    }
    g_autoptr(GString) table = g_string_new("");
    if (list->states.count)
        render_action_list(list->states, MEDIUM_HTML, table);
    const char *typed = request_text(request, "reviewer");
    json_t *values =
        json_pack("{s:o, s:o, s:o, s:b, s:o}", "table", template_text(table->str), "open", open,
                  "decided", decided, "hasDecided", json_array_size(decided) > 0, "reviewer",
                  template_text(typed ? typed : request_recall(request, "reviewer")));
    add_questions(request, values);
    request_show(request, "actions", TR("Actions"), values);
}

/* After a refused form the request has errors, and under those no operation would run. */
static void get(WebRequest *request) {
    g_autoptr(Problems) found = problems_new();
    Job job = *request->job;
    job.problems = found;
    g_autoptr(OpCall) call = op_call_new(&OPERATION_ACTION_LIST, request->role, &job);
    op_lend_run(call, request->open_run);
    bool listed = op_run(call);
    /* A form's own warnings have told of the same dates and cycles. */
    if (!request->is_post && !(listed && request_recall(request, "warning")))
        problems_copy(request->problems, found);
    if (listed)
        show(request, call->result);
}

static OpCall *prepare(WebRequest *request) {
    static const Operation *const STEPS[] = {&OPERATION_ACTION_ADD, &OPERATION_ACTION_IMPLEMENT,
                                             &OPERATION_ACTION_RETEST, &OPERATION_ACTION_CLOSE};
    int to = request_choice(request, "to", ACTION_STATUS_NAMES);
    if (to >= 0)
        return request_prepare(request, STEPS[to],
                               FORM_NAMES("prompts", "prompt", "patches", "patch"));
    if (text_equal(request_text(request, "to"), "amended"))
        return action_card_prepare_amendment(request);
    problems_add(request->problems, RULE_USAGE, NOWHERE,
                 "The form does not say which step to take.\nLoad the page again.");
    return NULL;
}

/* The page's own form is shown again with any cautions, until they are accepted. A form with no
 * `check` saves at once, and is warned afterwards. */
static bool stops_for_cautions(const WebRequest *request, ActionStep *step) {
    if (!request_field(request, "check") || problems_errors(request->problems))
        return false;
    step->is_baseline_accepted = true;
    if (text_equal(request_text(request, "accepted"), ticked(request)))
        return false;
    g_autoptr(json_t) preview = action_baseline_preview(request);
    return !json_is_null(preview);
}

static void post(WebRequest *request) {
    OpCall *call = prepare(request);
    if (call && call->operation == &OPERATION_ACTION_ADD && !op_given(call, "prompts"))
        op_refuse(call, "prompts",
                  "No question is chosen.\nTick the questions that the change is for.");
    if (!call || action_repeat_redirects(request, call) ||
        (call->operation == &OPERATION_ACTION_ADD && stops_for_cautions(request, call->input)) ||
        !op_run(call))
        return;
    const ChangedAction *changed = call->result;
    bool amended = call->operation == &OPERATION_ACTION_AMEND;
    if (amended)
        request_remember(request, "reviewer", request_text(request, "reviewer"));
    ActionStatus status = changed->action.status;
    const char *notice =
        arena_printf(request->arena,
                     amended                        ? TR("The action %s is corrected.")
                     : status == ACTION_PLANNED     ? TR("The action %s is planned.")
                     : status == ACTION_IMPLEMENTED ? TR("The action %s is implemented.")
                     : status == ACTION_RETESTED    ? TR("The action %s is retested.")
                                                    : TR("The action %s is closed."),
                     changed->ref);
    request_redirect(request, request_address(request, "actions"), notice);
}

const Route ROUTE_ACTIONS = {"actions", TR_LATER("Actions"), .role = ROLE_REVIEWER, .get = get,
                             .post = post};
