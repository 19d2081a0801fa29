#include "workflow/notify/digest.h"

#include "workflow/report/best_basis.h"
#include "workflow/report/build.h"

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
