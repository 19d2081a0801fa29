#include "ops/action/action.h"
#include "cli/args.h"
#include "cli/operation.h"
#include "cli/output.h"
#include "render/report/action_list.h"

#define JOURNALS_OPTION \
    { "observations", "FILE" }
#define PATCH_OPTION \
    { "patch", "REF", .field = "patches" }

static void say_step(Call *call, const Action *action, const char *id) {
    switch (action->status) {
    case ACTION_PLANNED:
        say(call, "Planned the action %s, on a baseline of %s.\n", id,
            COUNTED(action->before_ids.count, "observation"));
        break;
    case ACTION_IMPLEMENTED:
        say(call, "The action %s was implemented at %s.\n", id, action->implemented_at.text);
        break;
    case ACTION_RETESTED:
        say(call, "The action %s is retested by %s.\n", id,
            COUNTED(action->retest_ids.count, "observation"));
        break;
    case ACTION_CLOSED:
        say(call, "Closed the action %s: %s.\n", id, DECISION_NAMES[action->decision->outcome]);
        break;
    }
}

static void say_next(Call *call, ActionStatus status, const char *id) {
    g_autoptr(GString) place = g_string_new(dir_flag(call));
    TextList journals = args_list(call, "observations");
    FOR_EACH (journal, journals)
        g_string_append_printf(place, " --observations %s", shell_word(call, *journal));
    if (status == ACTION_PLANNED)
        say(call, "Next, once the change is live: geoloop action implement %s%s --patch REF\n", id,
            place->str);
    else if (status == ACTION_IMPLEMENTED)
        say(call, "Next, in the run that asks its questions again: geoloop action retest %s\n", id);
    else if (status == ACTION_RETESTED)
        say(call, "Next: geoloop action close %s%s --outcome OUTCOME --note TEXT\n", id,
            place->str);
}

static void say_changed(Call *call, const void *value) {
    const ChangedAction *changed = value;
    const char *id = shell_word(call, changed->ref);
    say_if_sample(call);
    if (args_has(call, "dry-run")) {
        say(call, "The action %s would have a baseline of %s. Nothing was saved.\n", id,
            COUNTED(changed->action.before_ids.count, "observation"));
        return;
    }
    if (call->op->operation == &OPERATION_ACTION_AMEND)
        say(call, "Corrected the action %s, which is %s.\n", id,
            ACTION_STATUS_NAMES[changed->action.status]);
    else
        say_step(call, &changed->action, id);
    say_next(call, changed->action.status, id);
}

static void say_list(Call *call, const void *value) {
    g_autoptr(GString) table = g_string_new("");
    render_action_list(((const ActionListResult *)value)->states, output_medium(), table);
    say_if_sample(call);
    say_rendered(call, table);
}

static void say_valid(Call *call, const void *value) {
    const ActionValidation *validation = value;
    say(call, "%s: %s, and no rule is broken.\n", fs_display_name(validation->path),
        COUNTED((size_t)validation->actions, "action"));
    say_if_sample(call);
}

const Command COMMAND_ACTION_ADD = {
    .operation = &OPERATION_ACTION_ADD,
    .example = "action add --prompt b2b-en-01 --url https://acme.example/pricing --change 'State "
               "the price'",
    .options = OPTIONS({"prompt", "ID", .field = "prompts"}, {"url", "URL"}, {"change"},
                       {"subject", "ID"}, {"before", "ID"}, {"id", "ID"}, {"at"}, {"keep-page"},
                       {"dry-run"}, JOURNALS_OPTION, DIR_OPTION),
    .say = say_changed,
};

const Command COMMAND_ACTION_IMPLEMENT = {
    .operation = &OPERATION_ACTION_IMPLEMENT,
    .example = "action implement a1 --patch 'commit 1a2b3c'",
    ONE_OPERAND("ID", "id"),
    .options = OPTIONS(PATCH_OPTION, {"at"}, {"keep-page"}, JOURNALS_OPTION, DIR_OPTION),
    .say = say_changed,
};

const Command COMMAND_ACTION_RETEST = {
    .operation = &OPERATION_ACTION_RETEST,
    .example = "action retest a1 --dir runs/2026-10",
    ONE_OPERAND("ID", "id"),
    .options = OPTIONS({"retest", "ID"}, JOURNALS_OPTION, DIR_OPTION),
    .say = say_changed,
};

const Command COMMAND_ACTION_CLOSE = {
    .operation = &OPERATION_ACTION_CLOSE,
    .example = "action close a1 --outcome inconclusive --note 'Too few answers to tell'",
    ONE_OPERAND("ID", "id"),
    .options = OPTIONS({"outcome", "OUTCOME"}, {"note"}, {"at"}, JOURNALS_OPTION, DIR_OPTION),
    .say = say_changed,
};

const Command COMMAND_ACTION_AMEND = {
    .operation = &OPERATION_ACTION_AMEND,
    .example = "action amend a1 --live-since 2026-09-10T10:00:00Z --reviewer 'Your Name' --reason "
               "'Wrong year'",
    ONE_OPERAND("ID", "id"),
    .options = OPTIONS({"url", "URL"}, {"change"}, {"planned-at"}, {"live-since"}, PATCH_OPTION,
                       {"decided-at"}, {"note"}, {"reviewer", "NAME"}, {"reason"}, JOURNALS_OPTION,
                       DIR_OPTION),
    .say = say_changed,
};

const Command COMMAND_ACTION_LIST = {
    .operation = &OPERATION_ACTION_LIST,
    .example = "action list --dir runs/2026-09",
    .say = say_list,
};

const Command COMMAND_VALIDATE_ACTIONS = {
    "validate-actions",
    .operation = &OPERATION_ACTION_VALIDATE,
    .example = "validate-actions --input actions.jsonl --observations before.jsonl --observations "
               "after.jsonl",
    .options = OPTIONS({"input", "FILE"}, JOURNALS_OPTION, DIR_OPTION, PANEL_OPTION),
    .say = say_valid,
};
