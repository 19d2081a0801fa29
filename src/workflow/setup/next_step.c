#include "workflow/setup/next_step.h"

#include "workflow/review/review.h"

Progress next_step_progress(const Study *study, Arena *arena) {
    return progress_of(study->settings->plan, study->panel, study->captures,
                       time_day(study->job->now), arena);
}

NextStep next_step_of(const Study *study, const Progress *progress) {
    Engines engines = study->settings->engines;
    if (!study->roster->subjects.count)
        return (NextStep){NEXT_SUBJECT};
    FOR_EACH (planned, progress->due)
        if (engines_owner(engines, planned->surface))
            return (NextStep){NEXT_COLLECT, planned};
    if (progress->due.count)
        return (NextStep){NEXT_CAPTURE, progress->due.items};
    if (review_count_pending(study))
        return (NextStep){NEXT_REVIEW};
    if (!study->settings->plan && !attempts_count(study->attempts))
        return (NextStep){NEXT_PLAN};
    FOR_EACH (retry, progress->retries)
        if (captures_tries(study->captures, retry->prompt->id, retry->surface,
                           retry->session_number)
                .failures == 1)
            return (NextStep){engines_owner(engines, retry->surface) ? NEXT_COLLECT_AGAIN
                                                                     : NEXT_CAPTURE_AGAIN,
                              retry};
    return progress->later.count ? (NextStep){NEXT_WAIT, progress->later.items}
                                 : (NextStep){NEXT_REPORT};
}
