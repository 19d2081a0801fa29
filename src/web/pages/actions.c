/* Actions: the weak questions, and each action's next step. */
#include "workflow/run/actions.h"
#include "base/text.h"
#include "measure/weakness.h"
#include "render/report/documents.h"
#include "web/http/request.h"

enum { WEAK_SHOWN = 8 };

static json_t *describe_question(const WebRequest *request, const Weakness *weakness,
                                 size_t place) {
    const Rate *rates = weakness->tally.rates;
    bool chosen = text_list_has(request_texts(request, "prompt"), weakness->prompt->id);
    return json_pack(
        "{s:o, s:o, s:s, s:i, s:i, s:b, s:i, s:b, s:b}", "id", template_text(weakness->prompt->id),
        "text", template_text(weakness->prompt->text), "answers",
        request_address(request, "answers?promptId=%s&subjectId=%s&metric=mention&part=of",
                        request_escape(request, weakness->prompt->id),
                        request_escape(request, roster_client_id(request->open_run->roster))),
        "mentioned", rates[METRIC_MENTION].count, "of", rates[METRIC_MENTION].of, "commercial",
        rates[METRIC_RECOMMENDATION].of > 0, "recommended", rates[METRIC_RECOMMENDATION].count,
        "chosen", chosen, "weak", place < WEAK_SHOWN || chosen);
}

static json_t *describe_outcomes(const WebRequest *request, const Action *action) {
    json_t *outcomes = json_array();
    DecisionOutcome first = action->status == ACTION_RETESTED ? DECIDED_KEEP : DECIDED_ABANDONED;
    for (const char *const *name = DECISION_NAMES + first; *name; name++)
        json_array_append_new(outcomes,
                              json_pack("{s:s, s:b}", "name", *name, "chosen",
                                        text_equal(request_text(request, "outcome"), *name)));
    return outcomes;
}

static json_t *describe_open(const WebRequest *request, const Action *action) {
    return json_pack(
        "{s:o, s:o, s:s, s:b, s:b, s:b, s:b, s:o}", "id", template_text(action->id), "change",
        template_text(action->proposed_change), "status", ACTION_STATUS_NAMES[action->status],
        "planned", action->status == ACTION_PLANNED, "implemented",
        action->status == ACTION_IMPLEMENTED, "retested", action->status == ACTION_RETESTED,
        "typed", text_equal(request_text(request, "id"), action->id), "outcomes",
        describe_outcomes(request, action));
}

static void get(WebRequest *request) {
    const OpenRun *open_run = request->open_run;
    g_autoptr(ActionLog) log =
        actions_load(run_path(open_run->run, RUN_ACTIONS), open_run->panel, NULL, request->job);
    if (!log)
        return;
    json_t *open = json_array();
    json_t *questions = json_array();
    for (size_t i = 0; i < action_log_count(log); i++)
        if (action_log_get(log, i)->status != ACTION_CLOSED)
            json_array_append_new(open, describe_open(request, action_log_get(log, i)));
    const Tracked *client = roster_client(open_run->roster);
    Weaknesses weak = client ? weaknesses_of(open_run->attempts, client->subject.id, request->arena)
                             : (Weaknesses){0};
    for (size_t i = 0; i < weak.count; i++)
        json_array_append_new(questions, describe_question(request, &weak.items[i], i));
    g_autoptr(GString) table = g_string_new("");
    if (action_log_count(log))
        render_action_list(log, MEDIUM_HTML, table);
    request_show(request, "actions", "Actions",
                 json_pack("{s:o, s:o, s:o, s:b, s:b, s:o, s:o}", "table",
                           template_text(table->str), "open", open, "questions", questions,
                           "hasQuestions", weak.count > 0, "hasMore", weak.count > WEAK_SHOWN,
                           "client", template_text(client ? client->subject.name : NULL), "domain",
                           template_text(client ? client->domain : NULL)));
}

/* The time comes from a field with no zone, which the page labels as UTC. */
static bool read_time(WebRequest *request, Moment *moment) {
    const char *typed = request_text(request, "at");
    if (!typed)
        return true;
    moment->text = arena_printf(request->arena, "%s%sZ", typed,
                                strlen(typed) == strlen("2026-09-10T10:00") ? ":00" : "");
    return time_parse(moment->text, &moment->at) ||
           problems_add(request->problems, RULE_TIMESTAMP, NOWHERE,
                        "%s is not a date and time.\nChoose one, or leave it empty for now.",
                        QUOTE(typed));
}

static void post(WebRequest *request) {
    int to = request_choice(request, "to", ACTION_STATUS_NAMES);
    int outcome = request_choice(request, "outcome", DECISION_NAMES);
    const char *patch = request_text(request, "patch");
    ActionStep step = {(ActionStatus)to,
                       request_text(request, "id"),
                       .prompt_ids = request_texts(request, "prompt"),
                       .client_id = roster_client_id(request->open_run->roster),
                       .url = request_text(request, "url"),
                       .change = request_text(request, "change"),
                       .patch_refs = {&patch, patch != NULL},
                       .outcome = (DecisionOutcome)outcome,
                       .note = request_text(request, "note")};
    if (to < 0 || (to != ACTION_PLANNED && !step.id) || (to == ACTION_CLOSED && outcome < 0))
        problems_add(request->problems, RULE_USAGE, NOWHERE,
                     "The form does not say which step to take.\nLoad the page again.");
    else if (to == ACTION_PLANNED && !step.prompt_ids.count)
        problems_add(request->problems, RULE_USAGE, NOWHERE,
                     "No question is chosen.\nTick the questions that the change is for.");
    if (problems_errors(request->problems) || !read_time(request, &step.at))
        return;
    const Action *action =
        actions_take_step(request->open_run->run, &step, request->arena, request->job);
    if (action)
        request_redirect(request, request_address(request, "actions"),
                         arena_printf(request->arena, "The action %s is %s.", action->id,
                                      ACTION_STATUS_NAMES[action->status]));
}

const Route ROUTE_ACTIONS = {"actions", "Actions", .get = get, .post = post};
