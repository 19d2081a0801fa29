#include "workflow/report/period.h"

#include "base/text.h"
#include "workflow/review/review.h"
#include "workflow/run/observations.h"

/* The run whose own journal this is, if it is on this very panel. */
static Run *open_owner(const char *journal, const Panel *panel, Problems *unheard) {
    g_autofree char *dir = fs_is_stdin(journal) ? NULL : run_locate(journal);
    if (!dir || !text_equal(run_journal_named(dir, journal), RUN_OBSERVATIONS))
        return NULL;
    g_autoptr(Run) run = run_open(dir, unheard);
    return run && panel_check_same(panel, run->panel, dir, unheard) ? g_steal_pointer(&run) : NULL;
}

Measured *measured_of_study(Study *study, Basis basis) {
    const Attempts *attempts = review_attempts(study, basis);
    return attempts ? g_memdup2(&(Measured){attempts, study, study->run->dir, study->job},
                                sizeof(Measured))
                    : NULL;
}

/* It takes over the run. */
static Measured *load_run(Run *run, const Panel *panel, Basis basis, const Job *job) {
    Study *study = study_open_on(run, panel, job);
    Measured *measured = study ? measured_of_study(study, basis) : NULL;
    if (!measured) {
        study_free(study);
        run_free(run);
        return NULL;
    }
    measured->run = run;
    measured->own_study = study;
    return measured;
}

Measured *measured_open_run(const char *dir, Basis basis, const Job *job) {
    Run *run = run_open(dir, job->problems);
    return run ? load_run(run, run->panel, basis, job) : NULL;
}

Measured *measured_load(const char *journal, const Panel *panel, Basis basis, const Job *job) {
    g_autoptr(Problems) unheard = problems_new();
    Run *run = open_owner(journal, panel, unheard);
    if (run)
        return load_run(run, panel, basis, job);
    if (!problems_pass_failures(job->problems, unheard))
        return NULL;
    if (basis != BASIS_REVIEWED) {
        problems_add(job->problems, RULE_USAGE, IN_FILE(fs_display_name(journal)),
                     "The basis \"%s\" needs a run's captures, and this is a bare journal.\n"
                     "Name a run, or leave out --basis.",
                     BASIS_NAMES[basis]);
        return NULL;
    }
    g_autoptr(Measured) measured = g_new(Measured, 1);
    *measured = (Measured){.name = journal,
                           job,
                           .source = source_open_input(journal, job->problems),
                           g_array_new(FALSE, FALSE, sizeof(FileRange))};
    measured->attempts = measured->loaded =
        observations_read(measured->source, panel, measured->ranges, job);
    return measured->attempts ? g_steal_pointer(&measured) : NULL;
}

void measured_free(Measured *measured) {
    if (!measured)
        return;
    attempts_free(measured->loaded);
    source_free(measured->source);
    if (measured->ranges)
        g_array_unref(measured->ranges);
    study_free(measured->own_study);
    run_free(measured->run);
    g_free(measured);
}

static const Observation *read_observation(const void *context, const Attempt *attempt,
                                           Arena *arena) {
    const Measured *measured = context;
    if (measured->study)
        return study_read_observation(measured->study, attempt, arena);
    FileRange range =
        g_array_index(measured->ranges, FileRange, attempts_position(measured->attempts, attempt));
    return source_read_record(measured->source,
                              observation_shape(attempts_panel(measured->attempts)), range, arena,
                              measured->job->problems);
}

static const Capture *read_capture(const void *context, const Attempt *attempt, Arena *arena) {
    const Study *study = ((const Measured *)context)->study;
    const CaptureEntry *entry =
        study ? captures_find(study->captures, review_capture_id(attempt->id, arena)) : NULL;
    if (entry)
        return study_read_capture(study, entry, arena);
    const Observation *observation = read_observation(context, attempt, arena);
    return observation ? review_capture_of(observation, arena) : NULL;
}

Records measured_records(const Measured *measured) {
    return (Records){measured->attempts,
                     measured->study ? measured->study->run->dir : NULL,
                     NULL,
                     read_capture,
                     read_observation,
                     measured};
}
