/* Actions: the weak questions, and each action's next step. */
#include "base/text.h"
#include "measure/weak_questions.h"
#include "ops/action/action.h"
#include "ops/context.h"
#include "render/report/action_list.h"
#include "web/http/call.h"
#include "web/parts/action_card.h"

enum { WEAK_SHOWN = 8 };

static json_t *describe_question(const WebRequest *request, const WeakQuestion *weak_question,
                                 size_t place) {
    const Rate *rates = weak_question->tally.rates;
    bool chosen = text_list_has(request_texts(request, "prompt"), weak_question->prompt->id);
    return json_pack(
        "{s:o, s:o, s:s, s:i, s:i, s:b, s:i, s:b, s:b}", "id",
        template_text(weak_question->prompt->id), "text",
        template_text(weak_question->prompt->text), "answers",
        request_address(request, "answers?promptId=%s&subjectId=%s&metric=mention&part=of",
                        request_escape(request, weak_question->prompt->id),
                        request_escape(request, roster_client_id(request->open_run->roster))),
        "mentioned", rates[METRIC_MENTION].count, "of", rates[METRIC_MENTION].of, "commercial",
        rates[METRIC_RECOMMENDATION].of > 0, "recommended", rates[METRIC_RECOMMENDATION].count,
        "chosen", chosen, "weak", place < WEAK_SHOWN || chosen);
}

static void add_questions(const WebRequest *request, json_t *values) {
    const OpenRun *open_run = request->open_run;
    const Tracked *client = roster_client(open_run->roster);
    WeakQuestions weak =
        client ? weak_questions_of(open_run->attempts, client->subject.id, request->arena)
               : (WeakQuestions){0};
    json_t *questions = json_array();
    for (size_t i = 0; i < weak.count; i++)
        json_array_append_new(questions, describe_question(request, &weak.items[i], i));
    json_object_update_new(
        values, json_pack("{s:o, s:b, s:b, s:o, s:o, s:b}", "questions", questions, "hasQuestions",
                          weak.count > 0, "hasMore", weak.count > WEAK_SHOWN, "client",
                          template_text(client ? client->subject.name : NULL), "domain",
                          template_text(client ? client->domain : NULL), "planning",
                          text_equal(request_text(request, "to"), "planned")));
}

static void show(WebRequest *request, const ActionListResult *list) {
    json_t *open = json_array(), *decided = json_array();
    for (size_t i = 0; i < list->actions.count; i++) {
        const Action *action = &list->actions.items[i];
        json_array_append_new(action->decision ? decided : open,
                              action_card_describe(request, action, &list->details.items[i]));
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
    request_show(request, "actions", "Actions", values);
}

/* After a refused form the request has errors, and under those no operation would run. */
static void get(WebRequest *request) {
    g_autoptr(Problems) found = problems_new();
    Job job = *request->job;
    job.problems = found;
    g_autoptr(OpCall) call = op_call_new(&OPERATION_ACTION_LIST, ROLE_VIEWER, &job);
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

static bool is_planned_by(const Action *action, const ActionStep *step, Arena *arena) {
    return !action->decision && text_equal(action->url, step->url) &&
           text_equal(action->proposed_change, step->change) &&
           !text_list_without(action->prompt_ids, step->prompt_ids, arena).count &&
           !text_list_without(step->prompt_ids, action->prompt_ids, arena).count;
}

/* A form that is sent again, after Back, leads to the open action that it made. */
static bool leads_to_existing(WebRequest *request, const ActionStep *step) {
    g_autoptr(Problems) ignored = problems_new();
    const Job job = {ignored};
    g_autoptr(AllActions) all = all_actions_read(request->open_run->run, NULL, &job);
    const char *subject =
        step->subject_id ? step->subject_id : roster_client_id(request->open_run->roster);
    for (size_t i = 0; all && i < all->states.count; i++) {
        const ActionState *state = &all->states.items[i];
        if (text_equal(state->action.subject_id, subject) &&
            is_planned_by(&state->action, step, request->arena)) {
            request_redirect(request, request_address(request, "actions"),
                             arena_printf(request->arena,
                                          "That is the action %s already, so no other was added.",
                                          state->ref));
            return true;
        }
    }
    return false;
}

static void post(WebRequest *request) {
    OpCall *call = prepare(request);
    if (call && call->operation == &OPERATION_ACTION_ADD && !op_given(call, "prompts"))
        op_refuse(call, "prompts",
                  "No question is chosen.\nTick the questions that the change is for.");
    if (!call ||
        (call->operation == &OPERATION_ACTION_ADD && leads_to_existing(request, call->input)) ||
        !op_run(call))
        return;
    const ChangedAction *changed = call->result;
    bool amended = call->operation == &OPERATION_ACTION_AMEND;
    if (amended)
        request_remember(request, "reviewer", request_text(request, "reviewer"));
    const char *notice =
        arena_printf(request->arena, "The action %s is %s.", changed->ref,
                     amended ? "corrected" : ACTION_STATUS_NAMES[changed->action.status]);
    request_redirect(request, request_address(request, "actions"), notice);
}

const Route ROUTE_ACTIONS = {"actions", "Actions", .get = get, .post = post};
