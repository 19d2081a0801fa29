#include "ops/step/step.h"
#include "cli/args.h"
#include "cli/operation.h"
#include "cli/output.h"
#include "render/report/step_words.h"

enum { COUNTS_SHOWN = 3 };

static void say_counts(Call *call, const char *label, StepCounts counts) {
    for (size_t i = 0; i < MIN(counts.count, COUNTS_SHOWN); i++)
        say(call, "    %s: %s (%lld)\n", label, counts.items[i].text,
            (long long)counts.items[i].answers);
}

static void say_step(Call *call, size_t place, const ListedStep *step) {
    say(call, "%2zu. %s\n    %s\n", place, step->title, step->reason);
    if (step->shown_by)
        say(call, "    > %s\n", step->shown_by);
    say_counts(call, "Cited", step->pages);
    say_counts(call, "Searched", step->searches);
    say(call, "    %s, %s%s%s\n\n", step->id, COUNTED(step->prompt_ids.count, "question"),
        step->action ? ", open as the action " : "", step->action ? step->action : "");
}

static void say_lacks(Call *call, StepLacks lacks) {
    static const char *const COMMANDS[] = {[LACK_RIVALS] = "subject add NAME --domain HOST",
                                           [LACK_SOURCES] = "collect",
                                           [LACK_SITE_CHECK] = "site check",
                                           [LACK_TRAFFIC] = "traffic import FILE"};
    if (lacks.count)
        say(call, "\nEvidence that is missing:\n");
    FOR_EACH (lack, lacks)
        say(call, "  %s %s\n    geoloop %s%s\n", step_lack_title(*lack), step_lack_reason(*lack),
            COMMANDS[*lack], dir_flag(call));
}

static void say_list(Call *call, const void *value) {
    const StepListResult *result = value;
    bool lists_dismissed = args_has(call, "dismissed");
    say_if_sample(call);
    FOR_EACH (step, result->steps)
        say_step(call, (size_t)(step - result->steps.items) + 1, step);
    if (result->total)
        say(call, "%zu of %s. Next: geoloop step %s ID%s\n", result->steps.count,
            COUNTED((size_t)result->total, "step"), lists_dismissed ? "restore" : "plan",
            dir_flag(call));
    else
        say(call, "%s\n",
            lists_dismissed       ? "No step is dismissed."
            : result->lacks.count ? "No step shows yet."
                                  : "The evidence shows no step.");
    if (result->dismissed && !lists_dismissed)
        say(call, "%lld dismissed: geoloop step list --dismissed%s\n", (long long)result->dismissed,
            dir_flag(call));
    if (result->sources_unknown)
        say(call, "The sources of %s are unknown, and count for no citation.\n",
            COUNTED((size_t)result->sources_unknown, "answer"));
    if (result->basis == BASIS_SUGGESTED)
        say(call, "This is provisional: answers that await review count by their suggestions.\n");
    say_lacks(call, result->lacks);
}

static void say_planned(Call *call, const void *value) {
    const PlannedStep *planned = value;
    const Action *action = &planned->changed.action;
    const char *ref = shell_word(call, planned->changed.ref);
    say_if_sample(call);
    if (planned->is_held_back)
        say(call, "Nothing was saved.\n");
    else if (!planned->is_new)
        say(call, "That is the action %s already, so no other was added.\n", ref);
    else
        say(call,
            "Planned the action %s for %s, on a baseline of %s.\n"
            "Next, once the change is live: geoloop action implement %s%s --patch REF\n",
            ref, COUNTED(action->prompt_ids.count, "question"),
            COUNTED(action->before_ids.count, "observation"), ref, dir_flag(call));
}

static void say_dismissed(Call *call, const void *value) {
    const StepDecisionResult *result = value;
    say(call, "The step is dismissed. To bring it back: geoloop step restore %s%s\n", result->id,
        dir_flag(call));
}

static void say_restored(Call *call, const void *value) {
    say(call, "The step %s is no longer dismissed.\n", ((const StepDecisionResult *)value)->id);
}

const Command COMMAND_STEP_LIST = {
    .operation = &OPERATION_STEP_LIST,
    .example = "step list --dir clients/acme",
    .options = OPTIONS({"dismissed"}, {"limit", "N"}, {"basis", "BASIS"}, DIR_OPTION),
    .say = say_list,
};

const Command COMMAND_STEP_PLAN = {
    .operation = &OPERATION_STEP_PLAN,
    .example = "step plan s3f9a01c27be4 --dir clients/acme",
    ONE_OPERAND("ID", "id"),
    .options = OPTIONS({"url", "URL"}, {"change", "TEXT"}, {"strict"}, {"keep-page"},
                       {"reviewer", "NAME"}, {"basis", "BASIS"}, DIR_OPTION),
    .say = say_planned,
};

const Command COMMAND_STEP_DISMISS = {
    .operation = &OPERATION_STEP_DISMISS,
    .example = "step dismiss s3f9a01c27be4 --note 'They list only paying partners'",
    ONE_OPERAND("ID", "id"),
    .options = OPTIONS({"note", "TEXT"}, {"reviewer", "NAME"}, {"basis", "BASIS"}, DIR_OPTION),
    .say = say_dismissed,
};

const Command COMMAND_STEP_RESTORE = {
    .operation = &OPERATION_STEP_RESTORE,
    .example = "step restore s3f9a01c27be4",
    ONE_OPERAND("ID", "id"),
    .options = OPTIONS({"reviewer", "NAME"}, DIR_OPTION),
    .say = say_restored,
};
