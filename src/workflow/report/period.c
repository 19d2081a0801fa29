#include "workflow/report/period.h"

#include "base/text.h"
#include "store/kept_lists.h"
#include "store/outside_changes.h"
#include "workflow/report/capture_stream.h"
#include "workflow/review/review.h"
#include "workflow/run/observations.h"

/* The run whose own journal this is, if it is on this very panel. */
static Run *open_owner(const char *journal, const Panel *panel, Problems *ignored) {
    g_autofree char *dir = fs_is_stdin(journal) ? NULL : run_locate(journal);
    if (!dir || !text_equal(run_journal_named(dir, journal), RUN_OBSERVATIONS))
        return NULL;
    g_autoptr(Run) run = run_open(dir, ignored);
    return run && panel_check_same(panel, run->panel, dir, ignored) ? g_steal_pointer(&run) : NULL;
}

LoadedPeriod *loaded_period_of_run(OpenRun *open_run, Basis basis) {
    run_warn_of_copies(open_run->run, open_run->job->problems);
    ObservationSet *attempts = review_attempts_new(open_run, basis);
    return attempts ? g_memdup2(&(LoadedPeriod){attempts, open_run, open_run->run->dir,
                                                open_run->job, .counted = attempts},
                                sizeof(LoadedPeriod))
                    : NULL;
}

LoadedPeriod *loaded_period_on_panel(const Run *run, const Panel *panel, Basis basis,
                                     const Job *job) {
    g_autoptr(OpenRun) open_run = open_run_new_on(run, panel, job);
    LoadedPeriod *period = open_run ? loaded_period_of_run(open_run, basis) : NULL;
    if (period)
        period->own_open_run = g_steal_pointer(&open_run);
    return period;
}

/* It takes over the run. */
static LoadedPeriod *load_run(Run *run, const Panel *panel, Basis basis, const Job *job) {
    LoadedPeriod *period = loaded_period_on_panel(run, panel, basis, job);
    if (period)
        period->run = run;
    else
        run_free(run);
    return period;
}

LoadedPeriod *loaded_period_of_dir(const char *dir, Basis basis, const Job *job) {
    Run *run = run_open(dir, job->problems);
    return run ? load_run(run, run->panel, basis, job) : NULL;
}

static void note_record(const Record *record, void *context) {
    LoadedPeriod *period = context;
    record_ranges_add(period->ranges, (FileRange){record->line.offset, record->line.length});
    if (period->links)
        kept_links_add(period->links, record->value);
}

LoadedPeriod *loaded_period_of_journal(const char *journal, const Panel *panel, Basis basis,
                                       bool counts_sources, const Job *job) {
    g_autoptr(Problems) ignored = problems_new();
    Run *run = open_owner(journal, panel, ignored);
    if (run)
        return load_run(run, panel, basis, job);
    if (!problems_pass_failures(job->problems, ignored))
        return NULL;
    if (basis != BASIS_REVIEWED) {
        problems_add(job->problems, RULE_USAGE, IN_FILE(fs_display_name(journal)),
                     "The basis \"%s\" needs a run's captures, and this is a bare journal.\n"
                     "Name a run, or leave out " NAME_FIELD("basis") ".",
                     BASIS_NAMES[basis]);
        return NULL;
    }
    g_autoptr(LoadedPeriod) period = g_new(LoadedPeriod, 1);
    *period = (LoadedPeriod){.name = journal,
                             job,
                             .source = record_input_open_input(journal, job->problems),
                             record_ranges_new(),
                             counts_sources ? kept_links_new() : NULL};
    period->attempts = period->loaded =
        observations_read(period->source, panel, &(AttemptWatcher){note_record, period}, job);
    return period->attempts ? g_steal_pointer(&period) : NULL;
}

void loaded_period_free(LoadedPeriod *period) {
    if (!period)
        return;
    observation_set_free(period->counted);
    observation_set_free(period->loaded);
    record_input_free(period->source);
    record_ranges_free(period->ranges);
    kept_links_free(period->links);
    open_run_free(period->own_open_run);
    run_free(period->run);
    g_free(period);
}

void loaded_period_shrink(const LoadedPeriod *period, unsigned kept) {
    if (period->loaded)
        observation_set_shrink(period->loaded, kept);
}

static const Observation *read_bare(const LoadedPeriod *period, const ObservationEntry *attempt,
                                    Arena *arena, Problems *problems) {
    FileRange range =
        record_ranges_get(period->ranges, observation_set_position(period->attempts, attempt));
    return record_input_read_record(period->source,
                                    observation_shape(observation_set_panel(period->attempts)),
                                    range, arena, problems);
}

static const Observation *read_observation(const void *context, const ObservationEntry *attempt,
                                           Arena *arena) {
    const LoadedPeriod *period = context;
    return period->open_run ? open_run_read_observation(period->open_run, attempt, arena)
                            : read_bare(period, attempt, arena, period->job->problems);
}

static const Observation *reread(const void *context, const ObservationEntry *attempt,
                                 Arena *arena) {
    const LoadedPeriod *period = context;
    g_autoptr(Problems) found = problems_new();
    const Observation *observation = read_bare(period, attempt, arena, found);
    if (!observation)
        problems_copy(period->job->problems, found);
    return observation;
}

Rereader loaded_period_rereader(const LoadedPeriod *period) {
    return (Rereader){reread, period};
}

static const Capture *read_capture(const void *context, const ObservationEntry *attempt,
                                   Arena *arena) {
    const OpenRun *open_run = ((const LoadedPeriod *)context)->open_run;
    const CaptureEntry *entry =
        open_run ? captures_find(open_run->captures, review_capture_id(attempt->id, arena)) : NULL;
    if (entry)
        return open_run_read_capture(open_run, entry, arena);
    const Observation *observation = read_observation(context, attempt, arena);
    return observation ? review_capture_of(observation, arena) : NULL;
}

const Capture *loaded_period_read_capture(const LoadedPeriod *period,
                                          const ObservationEntry *attempt, Arena *arena,
                                          Problems *problems) {
    /* The readers tell their problems to the job, so they are lent copies with another. */
    Job job = job_with_problems(period->job, problems);
    OpenRun open_run = period->open_run ? *period->open_run : (OpenRun){0};
    open_run.job = &job;
    LoadedPeriod apart = *period;
    apart.job = &job;
    apart.open_run = period->open_run ? &open_run : NULL;
    return read_capture(&apart, attempt, arena);
}

const Capture *loaded_period_read_sources(const LoadedPeriod *period, const ObservationEntry *valid,
                                          LinksWindow *window, Arena *arena) {
    if (!period->links)
        return NULL;
    const ObservationSet *attempts = period->attempts;
    Observation observation = {
        .status = STATUS_VALID,
        .conditions =
            observation_set_subject_conditions(attempts, valid->subject_conditions)->conditions,
        .overview_present = valid->marks & MARK_OVERVIEW_SOUGHT
                                ? MAYBE_FROM(valid->marks & MARK_OVERVIEW_SHOWN)
                                : MAYBE_UNKNOWN};
    return kept_links_read(period->links, observation_set_position(attempts, valid), window,
                           &observation, arena)
               ? review_capture_of(&observation, arena)
               : NULL;
}

Records loaded_period_records(const LoadedPeriod *period) {
    return (Records){period->attempts,
                     period->open_run ? period->open_run->run->dir : NULL,
                     NULL,
                     read_capture,
                     read_observation,
                     period,
                     kept_lists_shorten};
}

static void add_sources(const StreamedAnswer *answer, Arena *scratch, void *context) {
    citations_add(context, answer->attempts, answer->capture, scratch);
}

Citations *loaded_period_citations(const LoadedPeriod *period, const char *client_id) {
    g_autoptr(Citations) citations = citations_new(period->attempts, client_id);
    g_autoptr(Arena) arena = arena_new();
    Answers answers = answers_of(period->attempts, arena);
    CaptureStream stream = {period, &answers, "Reading the sources", add_sources, citations};
    return capture_stream_run(&stream, period->job) ? g_steal_pointer(&citations) : NULL;
}
