#include "workflow/track/finish.h"

#include "base/text.h"
#include "store/agency.h"
#include "workflow/notify/notify.h"
#include "workflow/report/best_basis.h"
#include "workflow/report/build.h"
#include "workflow/report/save.h"
#include "workflow/site/check.h"

/* The name is fixed and the folder appears whole, so its being there means that it is saved. */
#define REPORT_FOLDER "reports/tracked"

static bool has_answer(const OpenRun *open_run) {
    for (size_t i = 0; i < captures_count(open_run->captures); i++)
        if (outcome_status(captures_get(open_run->captures, i)->outcome) == STATUS_VALID)
            return true;
    for (size_t i = 0; i < observation_set_count(open_run->attempts); i++)
        if (observation_set_get(open_run->attempts, i)->status == STATUS_VALID)
            return true;
    return false;
}

/* A damaged file must not hold back the report and its digest. False when the machine failed. */
static bool add_agency(Pass *pass, const Run *run, Presentation *presentation) {
    g_autoptr(Problems) found = problems_new();
    const Agency *agency = agency_read_for_run(run->dir, pass->arena, found);
    if (!problems_pass_failures(pass->job.problems, found))
        return false;
    if (agency)
        presentation_add_agency(presentation, agency);
    else
        PASS_SAY(pass, "The report does not name the agency, since " AGENCY_FILE " is faulty. %s",
                 problems_get(found, 0)->what);
    return true;
}

/* It comes before the report, whose next steps draw on it, and never holds that back. */
static void check_site(Pass *pass, const OpenRun *open_run) {
    if (!client_checks_site(pass->history->client) || open_run->panel->sample)
        return;
    if (pass->options.dry_run) {
        PASS_SAY(pass, "Would check the site.");
        return;
    }
    g_autoptr(Problems) found = problems_new();
    Job job = job_with_problems(&pass->job, found);
    SiteCheck check;
    if (site_check(open_run->run, open_run->panel, (SiteCheckOptions){USUAL_TARGET_LIMITS}, &check,
                   pass->arena, &job))
        PASS_SAY(pass, "Checked the site, and read %s of %s.", NUMBER((size_t)check.read),
                 COUNTED(check.pages.count, "page"));
    else if (!job_is_stopped(&job))
        PASS_SAY(pass, "The site was not checked. %s",
                 problems_get(found, problems_count(found) - 1)->what);
}

static bool save_report(Pass *pass, OpenRun *open_run, const char *dir, const char *name) {
    const Job *job = &pass->job;
    if (fs_exists(dir))
        return fs_sync_parent(dir, job->problems);
    check_site(pass, open_run);
    ResultsOptions options = {best_basis(open_run)};
    g_autoptr(ResultsOwner) owner =
        results_build_report(loaded_period_of_run(open_run, options.basis), options, job);
    Presentation presentation = {0};
    if (!owner || !add_agency(pass, open_run->run, &presentation) || !job_may_go_on(job) ||
        !results_save(&owner->results, presentation, dir, FORMAT_ALL, job->problems))
        return false;
    *LIST_ADD(pass->arena, pass->outcome->reports) = dir;
    PASS_SAY(pass, "Saved the report of %s, on the %s basis, in %s.", name,
             BASIS_NAMES[options.basis], dir);
    return true;
}

void finish_cycle(Pass *pass, TrackedCycle *tracked, OpenRun *open_run, const char *name) {
    const char *dir = arena_strdup(pass->arena, run_path(open_run->run, REPORT_FOLDER));
    if (!has_answer(open_run)) {
        PASS_SAY(pass, "The cycle %s has no answer, and so gets no report.", name);
        tracked->finished = true;
    } else if (pass->options.dry_run) {
        check_site(pass, open_run);
        PASS_SAY(pass, "Would save the report of %s, and send its digest.", name);
        tracked->finished = true;
    } else {
        tracked->finished =
            save_report(pass, open_run, dir, name) &&
            notify_queue_digest(pass->outcome->dir, open_run->run->dir, dir, &pass->job);
    }
}
