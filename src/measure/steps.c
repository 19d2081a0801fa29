#include "measure/steps.h"

#include "base/os/digest.h"
#include "base/text.h"

#include <stdlib.h>

const char *const STEP_KIND_NAMES[] = {
    "unblock_crawler", "unblock_page", "redirect", "correct_claim",
    "get_listed",      "answer_topic", "win_back", NULL};
const char *const STEP_LACK_NAMES[] = {"rivals", "sources", "site_check", "traffic", NULL};
const char *const STEP_FAULT_NAMES[] = {"noindex",   "challenge", "error", "nosnippet",
                                        "canonical", "thin",      NULL};

RankedStep *steps_add(RankedSteps *steps, StepKind kind, const char *key, const char *about,
                      Arena *arena) {
    g_autofree char *name = g_strdup_printf("%s %s", STEP_KIND_NAMES[kind], key);
    RankedStep *step = LIST_ADD(arena, *steps);
    *step = (RankedStep){arena_printf(arena, "s%.12s", digest_of_bytes(name, strlen(name)).hex),
                         kind, arena_strdup(arena, about)};
    return step;
}

void step_touch(RankedStep *step, const ObservationSet *attempts, ObservationEntries answers,
                const Panel *panel, Arena *arena) {
    TextList ids = {0};
    FOR_EACH (answer, answers) {
        const Prompt *prompt = panel_find_alike(panel, observation_set_prompt(attempts, *answer));
        if (prompt)
            *LIST_ADD(arena, ids) = prompt->id;
    }
    step->attempts = attempts;
    step->answers = answers;
    step->prompt_ids = text_list_distinct(ids, arena);
}

int step_tier(const RankedStep *step) {
    switch (step->kind) {
    case STEP_UNBLOCK_CRAWLER:
        return step->answers.count ? 1 : 3;
    case STEP_UNBLOCK_PAGE:
        return step->fault <= STEP_FAULT_ERROR ? 1 : step->answers.count < STEP_ANSWERS_MIN ? 3 : 2;
    case STEP_REDIRECT:
        return step->answers.count < STEP_ANSWERS_MIN ? 3 : 2;
    case STEP_CORRECT_CLAIM:
        return 2;
    default:
        return 3;
    }
}

static int compare_steps(const void *left, const void *right) {
    const RankedStep *a = left, *b = right;
    int order = ORDER(step_tier(a), step_tier(b));
    order = order ? order : ORDER(b->answers.count, a->answers.count);
    order = order ? order : ORDER(a->kind, b->kind);
    order = order ? order : strcmp(a->about, b->about);
    return order ? order : strcmp(a->id, b->id);
}

void steps_rank(RankedSteps steps) {
    if (steps.count)
        qsort(steps.items, steps.count, sizeof(RankedStep), compare_steps);
}

RankedSteps steps_standing(RankedSteps steps, Scope scope, Arena *arena) {
    RankedSteps standing = {0};
    bool narrows = scope_narrows(scope);
    FOR_EACH (step, steps) {
        RankedStep own = *step;
        if (narrows)
            own.answers = scope_select(scope, step->attempts, step->answers, arena);
        if (!step->dismissal && (!narrows || own.answers.count))
            *LIST_ADD(arena, standing) = own;
    }
    steps_rank(standing);
    return standing;
}

RankedSteps steps_dismissed(RankedSteps steps, Arena *arena) {
    RankedSteps dismissed = {0};
    FOR_EACH (step, steps)
        if (step->dismissal)
            *LIST_ADD(arena, dismissed) = *step;
    return dismissed;
}
