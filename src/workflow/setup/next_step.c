#include "workflow/setup/next_step.h"

#include "model/plan_size.h"
#include "store/outside_changes.h"
#include "workflow/review/review.h"
#include "workflow/review/sample.h"
#include "workflow/run/given_up.h"

Progress next_step_progress(const OpenRun *open_run, Arena *arena) {
    return progress_of(open_run->settings->plan, open_run->panel, open_run->captures,
                       time_day(open_run->job->now), arena);
}

NextStep next_step_of(const OpenRun *open_run, const Progress *progress) {
    Engines engines = open_run->settings->engines;
    if (!open_run->roster->subjects.count)
        return (NextStep){NEXT_SUBJECT};
    FOR_EACH (planned, progress->due)
        if (engines_owner(engines, planned->surface))
            return (NextStep){NEXT_COLLECT, planned};
    if (progress->due.count)
        return (NextStep){NEXT_CAPTURE, progress->due.items};
    if (review_count_pending(open_run) &&
        (!sample_is_reviewed(open_run) || sample_count_later(open_run)))
        return (NextStep){NEXT_REVIEW};
    if (!open_run->settings->plan && !observation_set_count(open_run->attempts))
        return (NextStep){NEXT_PLAN};
    FOR_EACH (retry, progress->retries) {
        SessionAttempts tries = planned_attempts(open_run, retry);
        bool is_by_engine = engines_owner(engines, retry->surface) != NULL;
        if (is_by_engine ? !session_is_given_up(tries) : tries.failures == 1)
            return (NextStep){is_by_engine ? NEXT_COLLECT_AGAIN : NEXT_CAPTURE_AGAIN, retry};
    }
    return progress->later.count ? (NextStep){NEXT_WAIT, progress->later.items}
                                 : (NextStep){NEXT_REPORT};
}

void next_step_warn(const OpenRun *open_run) {
    Problems *problems = open_run->job->problems;
    run_warn_of_copies(open_run->run, problems);
    plan_check_size(open_run->settings->plan, open_run->panel, RULE_LIKELY_SLIP, problems);
}
