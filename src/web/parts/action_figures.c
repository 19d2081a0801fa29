#include "web/parts/action_figures.h"

#include "base/text.h"
#include "render/report/documents.h"
#include "workflow/report/results_cache.h"

static bool awaits_decision(const Action *action) {
    return action->implemented_at.text && !action->decision;
}

static const char *run_address(const char *dir, void *workspace) {
    return workspace_add(workspace, dir)->base;
}

/* Those that the report of the run at `dir` has, and `figures` does not have yet. */
static void add_figures(const WebRequest *request, const char *dir, const Job *job,
                        json_t *figures) {
    g_autoptr(LentResults) lent =
        results_cache_borrow(workspace_results(request->workspace), dir, NULL, job);
    if (!lent)
        return;
    results_set_addresses(lent->owner, run_address, request->workspace);
    const Results *results = &lent->owner->results;
    FOR_EACH (movement, results->action_movements) {
        if (!awaits_decision(movement->action) || movement->retested_later ||
            json_object_get(figures, movement->ref))
            continue;
        g_autoptr(GString) html = g_string_new("");
        render_action_figures(results, movement, html);
        json_object_set_new(figures, movement->ref,
                            json_pack("{s:o, s:b}", "html", template_text(html->str), "provisional",
                                      movement->rows.count && lent->basis == BASIS_SUGGESTED));
    }
}

json_t *action_figures_describe(const WebRequest *request, ActionStates states) {
    size_t wanted = 0;
    FOR_EACH (state, states)
        wanted += awaits_decision(&state->action);
    json_t *figures = json_object();
    if (!wanted)
        return figures;
    g_autoptr(Problems) ignored = problems_new();
    Job job = job_with_problems(request->job, ignored);
    g_autoptr(History) history = history_of_run(request->open_run->run, &job);
    /* An action may have been planned or retested in a later cycle than the one that is shown. */
    for (size_t i = history->position;
         i < history->cycles.count && json_object_size(figures) < wanted; i++)
        if (!history->cycles.items[i].missing)
            add_figures(request, history->cycles.items[i].dir, &job, figures);
    return figures;
}
