#include "measure/scope.h"

#include "base/text.h"

static bool passes(const char *wanted, const char *value) {
    return !wanted || text_equal(wanted, value);
}

bool scope_narrows(Scope scope) {
    return scope.surface || scope.topic || scope.tag || scope.country || scope.language;
}

bool scope_has_prompt(Scope scope, const Prompt *prompt) {
    return !prompt_is_control(prompt) && passes(scope.topic, prompt->cohort) &&
           (!scope.tag || text_list_has(prompt->tags, scope.tag)) &&
           passes(scope.country, prompt->market) && passes(scope.language, prompt->language);
}

bool scope_has_surface(Scope scope, const char *surface) {
    return passes(scope.surface, surface);
}

bool scope_has_attempt(Scope scope, const ObservationSet *attempts,
                       const ObservationEntry *attempt) {
    const SubjectConditions *key =
        observation_set_subject_conditions(attempts, attempt->subject_conditions);
    return scope_has_surface(scope, key->conditions.surface) &&
           scope_has_prompt(scope, observation_set_prompt(attempts, attempt));
}

ObservationEntries scope_select(Scope scope, const ObservationSet *attempts, ObservationEntries all,
                                Arena *arena) {
    ObservationEntries selected = {0};
    FOR_EACH (attempt, all)
        if (scope_has_attempt(scope, attempts, *attempt))
            *LIST_ADD(arena, selected) = *attempt;
    return selected;
}

CountedList scope_rank(Scope scope, const ObservationSet *attempts, const Counter *counter,
                       Arena *arena) {
    CountedList all = counter_rank(counter, arena), ranked = {0};
    /* No counter holds an answer to a control question. */
    if (!scope_narrows(scope))
        return all;
    FOR_EACH (counted, all) {
        ObservationEntries kept =
            scope_select(scope, attempts, counted_answers(*counted, arena), arena);
        if (kept.count)
            *LIST_ADD(arena, ranked) = counted_with_only(*counted, kept, arena);
    }
    counted_list_sort(ranked);
    return ranked;
}

Grid scope_grid(Scope scope, const Grid *grid, Arena *arena) {
    Grid kept = *grid;
    if (scope.surface) {
        kept.attempted = (TextList){ARENA_NEW(arena, const char *, 1),
                                    text_list_search(grid->attempted, scope.surface)};
        kept.attempted.items[0] = scope.surface;
        kept = grid_on_surfaces(&kept, kept.attempted, arena);
    }
    bool *is_hidden = ARENA_NEW(arena, bool, grid->panel->prompts.count);
    for (size_t i = 0; i < grid->panel->prompts.count; i++)
        is_hidden[i] = !scope_has_prompt(scope, &grid->panel->prompts.items[i]);
    kept.is_hidden = is_hidden;
    return kept;
}

Grids scope_grids(Scope scope, Grids grids, Arena *arena) {
    Grids kept = {0};
    FOR_EACH (grid, grids) {
        Grid narrowed = scope_grid(scope, grid, arena);
        if (narrowed.attempted.count)
            *LIST_ADD(arena, kept) = narrowed;
    }
    return kept;
}
