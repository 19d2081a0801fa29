#include "workflow/steps/find.h"

#include "base/text.h"
#include "workflow/steps/decisions.h"
#include "workflow/steps/parts.h"
#include "workflow/traffic/store.h"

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

/* `current` is NULL where a site check or an import would add nothing to this cycle. */
static StepLacks find_lacks(const StepSearch *search, const History *current) {
    StepLacks lacks = {0};
    g_autoptr(Arena) scratch = arena_new();
    if (search->roster->subjects.count < 2)
        *LIST_ADD(search->arena, lacks) = LACK_RIVALS;
    if (!counter_rank(search->results->citations->owners, scratch).count)
        *LIST_ADD(search->arena, lacks) = LACK_SOURCES;
    if (current && !search->site.checked_at.text)
        *LIST_ADD(search->arena, lacks) = LACK_SITE_CHECK;
    if (current && !traffic_has_any(current))
        *LIST_ADD(search->arena, lacks) = LACK_TRAFFIC;
    return lacks;
}

/* A page that was cut short and names nobody says nothing. */
static void add_read_gaps(Results *results, const StepSearch *search) {
    FOR_EACH (page, search->site.pages) {
        if (!counter_find(results->citations->gaps, page->name))
            continue;
        ReadGap gap = {page->name, page->fetch->at.at};
        FOR_EACH (tracked, search->roster->subjects)
            if (examined_page_names(page, tracked->subject.id) == MAYBE_YES)
                *LIST_ADD(search->arena, gap.names) = tracked->subject.name;
        if (gap.names.count || page->state == PAGE_READ)
            *LIST_ADD(search->arena, results->read_gaps) = gap;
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
    /* A later check belongs to a later cycle. */
    Micros end = is_own ? history_cycle_end(history, job->problems) : INT64_MAX;
    if (is_own && (!step_decisions_read(history, &records, arena, job) ||
                   !site_findings_read_before(history, end, search.roster, results->citations,
                                              &search.site, arena, job)))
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
    if (is_own)
        results->lacks =
            find_lacks(&search, end == INT64_MAX && !history->stands_alone ? history : NULL);
    add_read_gaps(results, &search);
    return true;
}
