#include "workflow/report/read_wrong_claims.h"

#include "base/text.h"
#include "workflow/claims/groups.h"

static bool has_wrong(ClaimChecks checks) {
    FOR_EACH (check, checks)
        if (check->fact->verdict == VERDICT_INCORRECT && !check->lapsed_at.text)
            return true;
    return false;
}

/* Those of the last cycle that the report counts, but for one whose own review says otherwise. */
static Saying sightings_of(const ClaimGroups *groups, const ClaimGroup *group,
                           const ObservationSet *attempts, Arena *arena) {
    Saying saying = {0};
    FOR_EACH (sighting, group->sightings) {
        const char *id = sighting->answer->id;
        if (sighting->cycle != &groups->cycles.items[groups->cycles.count - 1] ||
            (sighting->claim->is_reviewed && sighting->claim->verdict != VERDICT_INCORRECT))
            continue;
        const ObservationEntry *attempt =
            observation_set_find(attempts, review_observation_id(id, groups->subject_id, arena));
        attempt = attempt ? attempt : observation_set_find(attempts, id);
        if (attempt && attempt->marks & MARK_MENTIONED)
            *LIST_ADD(arena, saying) =
                (Utterance){attempt, arena_strdup(arena, sighting->claim->words)};
    }
    return saying;
}

static bool read_groups(const Periods *periods, Results *results, const Job *job) {
    ClaimChecks checks = {0};
    if (!claim_checks_read(periods->history, results->client_id, &checks, periods->arena, job))
        return false;
    if (!has_wrong(checks))
        return true;
    g_autoptr(ClaimGroups) groups = claim_groups_new(periods->history, job);
    if (!groups || !text_equal(groups->subject_id, results->client_id))
        return groups != NULL;
    FOR_EACH (group, groups->all)
        if ((*group)->check && (*group)->state == CLAIM_INCORRECT)
            *LIST_ADD(periods->arena, results->checked_wrong) =
                sightings_of(groups, *group, results->report->attempts, periods->arena);
    return true;
}

bool read_wrong_claims(const Periods *periods, Results *results) {
    g_autoptr(Problems) found = problems_new();
    Job job = *periods->job;
    job.problems = found;
    if (!periods->history || !results->client_id || read_groups(periods, results, &job))
        return true;
    if (!job_may_go_on(periods->job) || !problems_pass_failures(periods->job->problems, found))
        return false;
    const Problem *refusal = problems_get(found, 0);
    problems_add(periods->job->problems, RULE_CYCLE_LEFT_OUT, refusal->place,
                 "The brief leaves out the claims that were checked once. %s\n%s", refusal->what,
                 refusal->remedy);
    return true;
}
