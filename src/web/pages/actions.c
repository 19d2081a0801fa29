/* Actions: the weak questions, and each action's next step. */
#include "workflow/run/actions.h"
#include "base/text.h"
#include "measure/weakness.h"
#include "render/report/documents.h"
#include "web/http/request.h"

enum { WEAK_SHOWN = 8 };

static json_t *describe_question(const Visit *visit, const Weakness *weakness, size_t place) {
    const Rate *rates = weakness->tally.rates;
    bool chosen = text_list_has(visit_texts(visit, "prompt"), weakness->prompt->id);
    return json_pack(
        "{s:o, s:o, s:s, s:i, s:i, s:b, s:i, s:b, s:b}", "id", template_text(weakness->prompt->id),
        "text", template_text(weakness->prompt->text), "answers",
        visit_address(visit, "answers?promptId=%s&subjectId=%s&metric=mention&part=of",
                      visit_escape(visit, weakness->prompt->id),
                      visit_escape(visit, roster_client_id(visit->study->roster))),
        "mentioned", rates[METRIC_MENTION].count, "of", rates[METRIC_MENTION].of, "commercial",
        rates[METRIC_RECOMMENDATION].of > 0, "recommended", rates[METRIC_RECOMMENDATION].count,
        "chosen", chosen, "weak", place < WEAK_SHOWN || chosen);
}

static json_t *describe_outcomes(const Visit *visit, const Action *action) {
    json_t *outcomes = json_array();
    DecisionOutcome first = action->status == ACTION_RETESTED ? DECIDED_KEEP : DECIDED_ABANDONED;
    for (const char *const *name = DECISION_NAMES + first; *name; name++)
        json_array_append_new(outcomes, json_pack("{s:s, s:b}", "name", *name, "chosen",
                                                  text_equal(visit_text(visit, "outcome"), *name)));
    return outcomes;
}

static json_t *describe_open(const Visit *visit, const Action *action) {
    return json_pack(
        "{s:o, s:o, s:s, s:b, s:b, s:b, s:b, s:o}", "id", template_text(action->id), "change",
        template_text(action->proposed_change), "status", ACTION_STATUS_NAMES[action->status],
        "planned", action->status == ACTION_PLANNED, "implemented",
        action->status == ACTION_IMPLEMENTED, "retested", action->status == ACTION_RETESTED,
        "typed", text_equal(visit_text(visit, "id"), action->id), "outcomes",
        describe_outcomes(visit, action));
}

static void get(Visit *visit) {
    const Study *study = visit->study;
    g_autoptr(ActionLog) log =
        actions_load(run_path(study->run, RUN_ACTIONS), study->panel, NULL, visit->job);
    if (!log)
        return;
    json_t *open = json_array();
    json_t *questions = json_array();
    for (size_t i = 0; i < action_log_count(log); i++)
        if (action_log_get(log, i)->status != ACTION_CLOSED)
            json_array_append_new(open, describe_open(visit, action_log_get(log, i)));
    const Tracked *client = roster_client(study->roster);
    Weaknesses weak =
        client ? weaknesses_of(study->attempts, client->subject.id, visit->arena) : (Weaknesses){0};
    for (size_t i = 0; i < weak.count; i++)
        json_array_append_new(questions, describe_question(visit, &weak.items[i], i));
    g_autoptr(GString) table = g_string_new("");
    if (action_log_count(log))
        render_action_list(log, MEDIUM_HTML, table);
    visit_show(visit, "actions", "Actions",
               json_pack("{s:o, s:o, s:o, s:b, s:b, s:o, s:o}", "table", template_text(table->str),
                         "open", open, "questions", questions, "hasQuestions", weak.count > 0,
                         "hasMore", weak.count > WEAK_SHOWN, "client",
                         template_text(client ? client->subject.name : NULL), "domain",
                         template_text(client ? client->domain : NULL)));
}

/* The time comes from a field with no zone, which the page labels as UTC. */
static bool read_time(Visit *visit, Moment *moment) {
    const char *typed = visit_text(visit, "at");
    if (!typed)
        return true;
    moment->text = arena_printf(visit->arena, "%s%sZ", typed,
                                strlen(typed) == strlen("2026-09-10T10:00") ? ":00" : "");
    return time_parse(moment->text, &moment->at) ||
           problems_add(visit->problems, RULE_TIMESTAMP, NOWHERE,
                        "%s is not a date and time.\nChoose one, or leave it empty for now.",
                        QUOTE(typed));
}

static void post(Visit *visit) {
    int to = visit_choice(visit, "to", ACTION_STATUS_NAMES);
    int outcome = visit_choice(visit, "outcome", DECISION_NAMES);
    const char *patch = visit_text(visit, "patch");
    ActionStep step = {(ActionStatus)to,
                       visit_text(visit, "id"),
                       .prompt_ids = visit_texts(visit, "prompt"),
                       .client_id = roster_client_id(visit->study->roster),
                       .url = visit_text(visit, "url"),
                       .change = visit_text(visit, "change"),
                       .patch_refs = {&patch, patch != NULL},
                       .outcome = (DecisionOutcome)outcome,
                       .note = visit_text(visit, "note")};
    if (to < 0 || (to != ACTION_PLANNED && !step.id) || (to == ACTION_CLOSED && outcome < 0))
        problems_add(visit->problems, RULE_USAGE, NOWHERE,
                     "The form does not say which step to take.\nLoad the page again.");
    else if (to == ACTION_PLANNED && !step.prompt_ids.count)
        problems_add(visit->problems, RULE_USAGE, NOWHERE,
                     "No question is chosen.\nTick the questions that the change is for.");
    if (problems_errors(visit->problems) || !read_time(visit, &step.at))
        return;
    const Action *action = actions_take_step(visit->study->run, &step, visit->arena, visit->job);
    if (action)
        visit_redirect(visit, visit_address(visit, "actions"),
                       arena_printf(visit->arena, "The action %s is %s.", action->id,
                                    ACTION_STATUS_NAMES[action->status]));
}

const Route ROUTE_ACTIONS = {"actions", "Actions", .get = get, .post = post};
