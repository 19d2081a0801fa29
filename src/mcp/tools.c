#include "mcp/tools.h"

#include "base/text.h"
#include "mcp/clients.h"
#include "mcp/explain.h"

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

/* An action's words may have come from a step, and so from a claim. */
#define ACTION_TEXTS                   \
    .quoted = NAMES("proposedChange"), \
    .omitted = NAMES("beforeObservationIds", "retestObservationIds", "corrections", "overruled")

static const Tool TOOLS[] = {
    {"list_clients", &LIST_CLIENTS,
     "Which clients are there? Gives each one's id, name and cycles of measurement. Start here.",
     .is_paged = true, .needs_no_client = true},
    {"get_standing", &OPERATION_FIGURES_STANDING,
     "How is this client doing? Two points of the trend compare only where `join` is continued.",
     .is_paged = true},
    {"get_changes", &OPERATION_FIGURES_CHANGES,
     "What moved since the cycle before? Call a change real only where `clear` is true.",
     .is_paged = true},
    {"rank_brands", &OPERATION_FIGURES_BRANDS, "Who wins, overall or on this topic?",
     .is_paged = true},
    {"list_topics", &OPERATION_FIGURES_TOPICS, "Which topics are there, and who leads each?",
     .is_paged = true},
    {"list_questions", &OPERATION_FIGURES_QUESTIONS, "On which questions is the client missing?",
     .is_paged = true},
    {"list_answers", &OPERATION_ANSWER_LIST,
     "Show me those answers. With a figure's arguments and its label, `total` is its `count`.",
     NAMES("snippet")},
    {"get_answer", &OPERATION_ANSWER_SHOW, "What does this answer say in full?",
     NAMES("text", "sources"), .is_paged = true},
    {"list_claims", &OPERATION_CLAIM_LIST,
     "What is said about the client that is wrong? Set `state` to incorrect for what a person "
     "found wrong. An unchecked claim is neither right nor wrong.",
     NAMES("claim", "sources", "factCheck"), .is_paged = true},
    {"get_claim", &OPERATION_CLAIM_SHOW, "Where and when is this claim made?",
     NAMES("claim", "wordings"), .is_paged = true},
    {"list_next_steps", &OPERATION_STEP_LIST, "What should be done next?",
     NAMES("title", "reason", "about", "shownBy", "source", "pages", "searches"),
     NAMES("observationIds"), .is_paged = true},
    {"list_sources", &OPERATION_FIGURES_SOURCES, "Which sites and pages do the engines rely on?",
     NAMES("name"), .is_paged = true},
    {"get_tone", &OPERATION_FIGURES_TONE, "How is each brand spoken of, and for what reasons?",
     NAMES("quote"), .is_paged = true},
    {"get_site_check", &OPERATION_SITE_SHOW, "Can the engines' crawlers read the client's site?",
     NAMES("rule", "evidence", "url", "urls"), NAMES("copy"), .is_paged = true},
    {"get_traffic", &OPERATION_TRAFFIC_SHOW, "How many visits did assistants send?",
     NAMES("landingPages", "pages", "queries"), .is_paged = true},
    {"list_actions", &OPERATION_ACTION_LIST, "Which changes to the site are planned or made?",
     ACTION_TEXTS, .is_paged = true},
    {"explain_result", &EXPLAIN_RESULT,
     "What does a member of a tool's result mean? Ask before you report one that you are unsure "
     "of.",
     .needs_no_client = true},

    {"add_action", &OPERATION_ACTION_ADD, "Plan a change to a page.", ACTION_TEXTS,
     .needs_leave = true},
    {"plan_next_step", &OPERATION_STEP_PLAN, "Take up one of the next steps.", ACTION_TEXTS,
     .needs_leave = true},
    {"implement_action", &OPERATION_ACTION_IMPLEMENT, "The user says that the change is live.",
     ACTION_TEXTS, .needs_leave = true},
    {"retest_action", &OPERATION_ACTION_RETEST,
     "Move an action on to its retest. It asks no engine anything.", ACTION_TEXTS,
     .needs_leave = true},
    {"close_action", &OPERATION_ACTION_CLOSE, "The user has decided about an action.", ACTION_TEXTS,
     .needs_leave = true},
    {"dismiss_next_step", &OPERATION_STEP_DISMISS, "The user does not want a next step.",
     .needs_leave = true},
    {"draft_questions", &OPERATION_PANEL_DRAFT, "Suggest questions to track. It saves nothing.",
     .is_paged = true, .needs_no_client = true, .needs_leave = true},
};

Tools tools_offered(bool allows_writes) {
    Tools tools = {TOOLS};
    while (tools.count < G_N_ELEMENTS(TOOLS) && (allows_writes || !TOOLS[tools.count].needs_leave))
        tools.count++;
    return tools;
}

const Tool *tool_named(const char *name, bool allows_writes) {
    Tools tools = tools_offered(allows_writes);
    FOR_EACH (tool, tools)
        if (text_equal(tool->name, name))
            return tool;
    return NULL;
}
