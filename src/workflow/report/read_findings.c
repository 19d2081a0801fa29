#include "workflow/report/read_findings.h"

#include "base/text.h"
#include "workflow/claims/course.h"
#include "workflow/steps/find.h"

static bool has_wrong(ClaimChecks checks) {
    FOR_EACH (check, checks)
        if (check->fact->verdict == VERDICT_INCORRECT && !check->lapsed_at.text)
            return true;
    return false;
}

/* Grouping is slow, so `groups` stays NULL where no claim is wrong. */
static bool read_claims(const Periods *periods, Results *results, ClaimGroups **groups,
                        const Job *job) {
    ClaimChecks checks = {0};
    if (!claim_checks_read(periods->history, results->client_id, &checks, periods->arena, job))
        return false;
    if (!has_wrong(checks) && !results->claim_count)
        return true;
    g_autoptr(ClaimGroups) read = claim_groups_new(periods->history, job);
    if (!read || !text_equal(read->subject_id, results->client_id))
        return read != NULL;
    FOR_EACH (group, read->all)
        if ((*group)->check && (*group)->state == CLAIM_INCORRECT)
            *LIST_ADD(periods->arena, results->checked_wrong) =
                claim_wrong_in(read, *group, results->report->attempts, periods->arena);
    *groups = g_steal_pointer(&read);
    return true;
}

/* The refusal to warn of, or NULL where the work must stop. */
static const Problem *bearable_refusal(const Job *job, const Problems *found, bool are_needed) {
    if (are_needed)
        problems_copy(job->problems, found);
    return !are_needed && job_may_go_on(job) && problems_pass_failures(job->problems, found)
               ? problems_get(found, 0)
               : NULL;
}

static bool try_claims(const Periods *periods, Results *results, ClaimGroups **groups,
                       bool are_needed) {
    g_autoptr(Problems) found = problems_new();
    Job job = job_with_problems(periods->job, found);
    if (!periods->history || read_claims(periods, results, groups, &job))
        return true;
    const Problem *refusal = bearable_refusal(periods->job, found, are_needed);
    if (refusal)
        problems_add(periods->job->problems, RULE_CYCLE_LEFT_OUT, refusal->place,
                     "The brief leaves out the claims that were checked once. %s\n%s",
                     refusal->what, refusal->remedy);
    return refusal != NULL;
}

static bool try_steps(const Periods *periods, Results *results, const ClaimGroups *groups,
                      bool are_needed) {
    g_autoptr(Problems) found = problems_new();
    Job job = job_with_problems(periods->job, found);
    if (steps_find(results, periods->history, groups, periods->arena, &job))
        return true;
    const Problem *refusal = bearable_refusal(periods->job, found, are_needed);
    if (refusal)
        problems_add(periods->job->problems, RULE_CYCLE_LEFT_OUT, refusal->place,
                     "The next steps are left out. %s\n%s", refusal->what, refusal->remedy);
    return refusal != NULL;
}

bool read_findings(const Periods *periods, Results *results, bool are_needed) {
    g_autoptr(ClaimGroups) groups = NULL;
    if (!results->client_id)
        return true;
    if (results->comparison) {
        results->earlier_citations =
            loaded_period_citations(periods_back(periods, 1)->loaded, results->client_id);
        if (!results->earlier_citations)
            return false;
    }
    return try_claims(periods, results, &groups, are_needed) &&
           try_steps(periods, results, groups, are_needed);
}
