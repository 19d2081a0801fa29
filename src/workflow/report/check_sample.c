#include "workflow/report/check_sample.h"

#include "base/text.h"
#include "workflow/review/sample.h"

static void warn_of_poor_agreement(const SubjectCheck *check, Place place, Problems *problems) {
    for (size_t i = 0; i < MAIN_METRIC_COUNT; i++)
        if (agreement_is_poor(check->agreements[i]))
            problems_add(
                problems, RULE_AGREEMENT_POOR, place,
                "For %s, the review differs from the suggested %s on %s of %s in the random "
                "sample.\n"
                "Review more of the answers before you rely on that rate: each review replaces a "
                "suggestion.",
                QUOTE(check->subject->name), metric_name(MAIN_METRICS[i]),
                NUMBER(agreement_differences(check->agreements[i])),
                COUNTED(agreement_size(check->agreements[i]), "answer"));
}

bool check_sample(const Periods *periods, bool needs_no_sample, Results *results) {
    if (periods->basis != BASIS_AUDITED)
        return true;
    const LoadedPeriod *latest = periods_back(periods, 0)->loaded;
    const RunContext *counted = observation_set_run_context(latest->attempts);
    Problems *problems = periods->job->problems;
    if (counted->basis != BASIS_AUDITED)
        return needs_no_sample || sample_require_reviewed(latest->open_run, problems);
    results->sample_check = sample_check_of(latest->open_run, counted, periods->arena);
    if (!results->sample_check)
        return false;
    FOR_EACH (subject, results->sample_check->subjects)
        warn_of_poor_agreement(subject, IN_FILE(latest->name), problems);
    if (counted->provisional)
        problems_add(problems, RULE_AUDIT_OUTDATED, IN_FILE(latest->name),
                     "Answers or subjects were added after the sample was drawn, so %s "
                     "provisional: another release of geoloop may label them differently.\n"
                     "Review them, or draw a new sample with " NAME_OPERATION("review.sample") ".",
                     text_count(counted->provisional, "answer is", "answers are").text);
    return true;
}
