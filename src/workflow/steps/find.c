#include "workflow/steps/find.h"

#include "base/text.h"
#include "workflow/steps/decisions.h"
#include "workflow/steps/parts.h"

/* Each answer as the attempt that the citations have for it, whether its sources are known or not.
 */
static ObservationEntries all_answers(const Citations *citations, Arena *arena) {
    if (!citations->unsourced.count)
        return citations->sourced;
    ObservationEntries all = {0};
    FOR_EACH (answer, citations->sourced)
        *LIST_ADD(arena, all) = *answer;
    FOR_EACH (answer, citations->unsourced)
        *LIST_ADD(arena, all) = *answer;
    return all;
}

static void apply_decisions(const Results *results, RankedSteps steps, StepRecords records) {
    FOR_EACH (step, steps) {
        step->dismissal = step_find_dismissal(records, step->id);
        FOR_EACH (movement, results->action_movements)
            if (step_is_taken_by(step, movement->action, records))
                step->action_ref = movement->ref;
    }
}

bool steps_find(Results *results, const History *history, const ClaimGroups *claims, Arena *arena,
                const Job *job) {
    const ObservationSet *attempts = results->report->attempts;
    StepSearch search = {results,
                         attempts,
                         observation_set_panel(attempts),
                         observation_set_run_context(attempts)->roster,
                         all_answers(results->citations, arena),
                         claims,
                         .arena = arena};
    StepRecords records = {0};
    /* What is stored is the client's, and says nothing of a rival that stands in its place. */
    bool is_own =
        history && search.roster && text_equal(roster_client_id(search.roster), results->client_id);
    if (is_own &&
        (!step_decisions_read(history, &records, arena, job) ||
         !site_findings_read(history, search.roster, results->citations, &search.site, arena, job)))
        return false;
    steps_find_site_faults(&search);
    steps_find_wrong_claims(&search);
    steps_find_listings(&search);
    steps_find_topics(&search);
    steps_find_losses(&search);
    apply_decisions(results, search.steps, records);
    steps_rank(search.steps);
    if (!search.steps.count)
        LIST_SET_EMPTY(arena, search.steps);
    results->steps = search.steps;
    results->site_checked_at = search.site.checked_at;
    return true;
}
