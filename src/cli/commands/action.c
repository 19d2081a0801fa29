#include "cli/args.h"
#include "cli/context.h"
#include "cli/output.h"
#include "workflow/run/actions.h"

#define JOURNALS_OPTION                                                               \
    {                                                                                 \
        "observations", "FILE", "another journal or run that holds its observations", \
            OPTION_PATH | OPTION_REPEATS                                              \
    }
#define AT_OPTION(event) \
    { "at", "TIME", "when " event ", like 2026-09-10T10:00:00Z (default: now)" }
#define ONE_ID .operands = "ID", .operands_least = 1, .operands_most = 1

static void describe(const Call *call, const Action *action) {
    const char *id = shell_word(call, action->id);
    g_autoptr(GString) place = g_string_new(context_dir_flag(call));
    TextList journals = args_list(call, "observations");
    FOR_EACH (journal, journals)
        g_string_append_printf(place, " --observations %s", shell_word(call, *journal));
    const char *dir = place->str;
    switch (action->status) {
    case ACTION_PLANNED:
        say(call, "Planned the action %s, on a baseline of %s.\n", id,
            COUNTED(action->before_ids.count, "observation"));
        say(call, "Next, once the change is live: geoloop action implement %s%s --patch REF\n", id,
            dir);
        break;
    case ACTION_IMPLEMENTED:
        say(call, "The action %s was implemented at %s.\n", id, action->implemented_at.text);
        say(call, "Next, in the run that asks its questions again: geoloop action retest %s\n", id);
        break;
    case ACTION_RETESTED:
        say(call, "The action %s is retested by %s.\n", id,
            COUNTED(action->retest_ids.count, "observation"));
        say(call, "Next: geoloop action close %s%s --outcome OUTCOME --note TEXT\n", id, dir);
        break;
    case ACTION_CLOSED:
        say(call, "Closed the action %s: %s.\n", id, DECISION_NAMES[action->decision->outcome]);
        break;
    }
}

static void take_step(Call *call, ActionStep step) {
    step.id = call->operands.count ? call->operands.items[0] : args_text(call, "id");
    step.journals = args_list(call, "observations");
    if (!args_time(call, "at", &step.at) || !context_load_run(call))
        return;
    step.client_id = roster_client_id(call->open_run->roster);
    const Action *action = actions_take_step(call->run, &step, call->arena, &call->job);
    if (!action)
        return;
    shape_write(&call->result, "action", &ACTION_SHAPE, action);
    say_if_sample(call);
    describe(call, action);
}

static void add(Call *call) {
    take_step(call,
              (ActionStep){ACTION_PLANNED, .observation_ids = args_list(call, "before"),
                           .subject_id = args_text(call, "subject"),
                           .prompt_ids = args_list(call, "prompt"), .url = args_text(call, "url"),
                           .change = args_text(call, "change")});
}

static void implement(Call *call) {
    take_step(call, (ActionStep){ACTION_IMPLEMENTED, .patch_refs = args_list(call, "patch")});
}

static void retest(Call *call) {
    take_step(call, (ActionStep){ACTION_RETESTED, .observation_ids = args_list(call, "retest")});
}

static void close_action(Call *call) {
    take_step(call, (ActionStep){ACTION_CLOSED, .outcome = args_choice(call, "outcome", 0),
                                 .note = args_text(call, "note")});
}

static void list(Call *call) {
    if (!context_open_run(call))
        return;
    g_autoptr(ActionLog) log =
        actions_load(run_path(call->run, RUN_ACTIONS), call->panel, NULL, &call->job);
    if (!log)
        return;
    json_open_list(&call->result, "actions");
    for (size_t i = 0; i < action_log_count(log); i++)
        shape_write(&call->result, NULL, &ACTION_SHAPE, action_log_get(log, i));
    json_close_list(&call->result);
    g_autoptr(GString) table = g_string_new("");
    render_action_list(log, output_medium(), table);
    say_if_sample(call);
    say_rendered(call, table);
}

const Command COMMAND_ACTION_ADD = {
    "action add",
    "Plan a change to the site, on a measured baseline",
    "The baseline is every valid observation of the subject on those questions so far. An edit "
    "with no baseline is not an action.",
    "action add --prompt b2b-en-01 --url https://acme.example/pricing --change 'State the price'",
    .options = OPTIONS(
        {"prompt", "ID", "a question that the change is for", OPTION_REQUIRED | OPTION_REPEATS},
        {"url", "URL", "the page to change", OPTION_REQUIRED},
        {"change", "TEXT", "the change, in a sentence", OPTION_REQUIRED},
        {"subject", "ID", "whose site it is (default: the client's)"},
        {"before", "ID", "an observation for a baseline of your own choice", OPTION_REPEATS},
        {"id", "ID", "the action's id (default: a1, a2…)"}, AT_OPTION("it was planned"),
        JOURNALS_OPTION, DIR_OPTION),
    .run = add,
};

const Command COMMAND_ACTION_IMPLEMENT = {
    "action implement",
    "Record that the change is live",
    "Only answers collected after this moment can be its retest.",
    "action implement a1 --patch 'commit 1a2b3c'",
    ONE_ID,
    .options = OPTIONS({"patch", "REF", "a commit, ticket or saved copy that shows the change",
                        OPTION_REQUIRED | OPTION_REPEATS},
                       AT_OPTION("it went live"), JOURNALS_OPTION, DIR_OPTION),
    .run = implement,
};

const Command COMMAND_ACTION_RETEST = {
    "action retest",
    "Tie the answers collected since the change to the action",
    "The retest is every later attempt at its questions, failed ones included.",
    "action retest a1 --dir runs/2026-10",
    ONE_ID,
    .options =
        OPTIONS({"retest", "ID", "an observation for a retest of your own choice", OPTION_REPEATS},
                JOURNALS_OPTION, DIR_OPTION),
    .run = retest,
};

const Command COMMAND_ACTION_CLOSE = {
    "action close",
    "Record the decision",
    "keep, revert and iterate need a valid retest. Only abandoned closes an action before its "
    "retest.",
    "action close a1 --outcome inconclusive --note 'Too few answers to tell'",
    ONE_ID,
    .options = OPTIONS({"outcome", "OUTCOME", "what was decided", OPTION_REQUIRED, DECISION_NAMES},
                       {"note", "TEXT", "the reason", OPTION_REQUIRED}, AT_OPTION("it was decided"),
                       JOURNALS_OPTION, DIR_OPTION),
    .run = close_action,
};

const Command COMMAND_ACTION_LIST = {
    "action list",
    "Show each action and how far it has come",
    "With --json it gives each action's latest line.",
    "action list --dir runs/2026-09",
    .options = OPTIONS(DIR_OPTION),
    .run = list,
};
