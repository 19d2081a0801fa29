#include "workflow/notify/digest.h"

#include "workflow/claims/course.h"
#include "workflow/report/best_basis.h"
#include "workflow/report/build.h"

/* A damaged earlier cycle does not hold back the figures. False after a failure of the machine. */
static bool add_wrong_claims(DigestedCycle *cycle, const History *history, Arena *arena,
                             const Job *job) {
    g_autoptr(Problems) found = problems_new();
    Job apart = job_with_problems(job, found);
    g_autoptr(ClaimGroups) groups = claim_groups_new(history, &apart);
    cycle->are_claims_unread = !groups;
    ClaimGroupList wrong = groups ? claims_newly_wrong(groups, arena) : (ClaimGroupList){0};
    FOR_EACH (group, wrong)
        *LIST_ADD(arena, cycle->newly_wrong) =
            (DigestedClaim){arena_strdup(arena, (*group)->id), arena_strdup(arena, (*group)->words),
                            claim_in_latest_cycle(groups, *group)};
    return problems_pass_failures(job->problems, found);
}

static bool write_with(const Client *client, const Run *run, const char *report_dir, Notice *notice,
                       Arena *arena, const Job *job) {
    g_autoptr(OpenRun) open_run = open_run_new(run, job);
    if (!open_run || !open_run_refresh(open_run))
        return false;
    ResultsOptions options = {best_basis(open_run)};
    g_autoptr(ResultsOwner) owner =
        results_build_report(loaded_period_of_run(open_run, options.basis), options, job);
    if (!owner)
        return false;
    const char *dir = arena_take(arena, fs_real_path(run->dir));
    DigestedCycle cycle = {client->name, arena_take(arena, g_path_get_basename(dir)), dir,
                           report_dir ? arena_take(arena, fs_real_path(report_dir)) : NULL,
                           &owner->results};
    if (!add_wrong_claims(&cycle, owner->periods->history, arena, job))
        return false;
    *notice = notice_of_digest(&cycle, job->now, arena);
    return true;
}

/* The warnings would only repeat the report's own. */
bool digest_write(const Client *client, const Run *run, const char *report_dir, Notice *notice,
                  Arena *arena, const Job *job) {
    g_autoptr(Problems) found = problems_new();
    Job quiet = job_with_problems(job, found);
    if (write_with(client, run, report_dir, notice, arena, &quiet) && !problems_errors(found))
        return true;
    problems_copy(job->problems, found);
    return false;
}
