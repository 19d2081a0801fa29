#include "workflow/track/judge_cycle.h"

#include "base/text.h"
#include "workflow/judge/judging.h"

void judge_cycle_foresee(Pass *pass, const OpenRun *open_run, int64_t answers) {
    int64_t left = monthly_use_left(pass->outcome->monthly_use) - pass->outcome->requests;
    int64_t requests = open_run->settings->judge ? MIN(answers, left) : 0;
    if (requests <= 0)
        return;
    pass->outcome->requests += requests;
    PASS_SAY(pass, "Would send up to %s to the judge.", COUNTED((size_t)requests, "answer"));
}

/* Whether nothing is left to judge. */
static bool ask_judge(Pass *pass, OpenRun *open_run, int64_t reserved) {
    g_autoptr(Keys) keys = keys_load_private(pass->options.keys_file, open_run->job->problems);
    g_autoptr(Judging) judging = keys ? judging_begin(open_run, (CaseSelection){0}, keys) : NULL;
    if (!judging)
        return false;
    RunnerOptions options = RUNNER_DEFAULTS;
    options.requests_max = MAX(request_budget_left(judging->collection->budget) - reserved, 0);
    bool filed = judging_run(open_run, judging, &options);
    const EngineTally *tally = &judging->workload->tally;
    pass->job.now = time_now();
    pass->outcome->requests += (int64_t)tally->requests;
    MonthlyUse *use = request_budget_use(judging->collection->budget, pass->arena);
    pass->outcome->monthly_use = use ? use : pass->outcome->monthly_use;
    if (tally->requests)
        PASS_SAY(pass, "%s", judging_account(judging, pass->arena));
    return filed && tally->answered == judging->cases.due.count;
}

static void hand_on_as_warnings(const Problems *found, Problems *problems) {
    for (size_t i = 0; i < problems_count(found); i++) {
        const Problem *problem = problems_get(found, i);
        bool stands = rule_gravity(problem->rule) == GRAVITY_WARNING || problem->rule == RULE_IO ||
                      problem->rule == RULE_INTERRUPTED;
        problems_add(problems, stands ? problem->rule : RULE_UNANSWERED, problem->place, "%s\n%s",
                     problem->what, problem->remedy);
    }
}

void judge_cycle(Pass *pass, TrackedCycle *tracked, OpenRun *open_run, int64_t reserved) {
    Problems *problems = pass->job.problems;
    tracked->unjudged = MAYBE_UNKNOWN;
    if (!open_run->settings->judge)
        return;
    g_autoptr(Problems) found = problems_new();
    pass->job.problems = found;
    if (pass->options.dry_run) {
        g_autoptr(Judging) judging = judging_new(open_run, (CaseSelection){0});
        size_t due = judging ? judging->cases.due.count : 0;
        judge_cycle_foresee(pass, open_run,
                            (int64_t)due +
                                (open_run == pass->open_run ? pass->outcome->requests : 0));
    } else if (!ask_judge(pass, open_run, reserved)) {
        tracked->unjudged = MAYBE_YES;
    }
    pass->job.problems = problems;
    hand_on_as_warnings(found, problems);
}
