#include "workflow/report/build.h"

#include "base/text.h"
#include "workflow/report/check_sample.h"
#include "workflow/report/follow_actions.h"
#include "workflow/report/follow_sources.h"
#include "workflow/report/read_findings.h"
#include "workflow/report/read_tones.h"
#include "workflow/setup/panel_lint.h"

static ResultsOwner *results_owner_new(ResultsOptions options, const Job *job) {
    ResultsOwner *owner = g_new0(ResultsOwner, 1);
    owner->periods = periods_new(basis_counts_all(options.basis) ? options.basis : BASIS_REVIEWED,
                                 options.pairs_unchanged, job);
    owner->reports = g_ptr_array_new();
    return owner;
}

void results_owner_free(ResultsOwner *owner) {
    if (!owner)
        return;
    citations_free(owner->results.citations);
    citations_free(owner->results.earlier_citations);
    searching_free(owner->results.searching);
    name_finder_free(owner->finder);
    audit_estimate_free(owner->audited);
    comparison_free(owner->comparison);
    for (guint i = 0; i < owner->reports->len; i++)
        report_free(owner->reports->pdata[i]);
    g_ptr_array_unref(owner->reports);
    periods_free(owner->periods);
    g_free(owner);
}

/* 0 is the latest. NULL when that one is not loaded. */
static LoadedPeriod *period_back(const ResultsOwner *owner, size_t steps) {
    return periods_back(owner->periods, steps)->loaded;
}

static void add_observed_subjects(TextList *ids, const PeriodEntry *entry, Arena *arena) {
    if (entry->cached) {
        FOR_EACH (counted, entry->cached->summary.rows)
            *LIST_ADD(arena, *ids) = counted->group.key.subject_conditions->subject_id;
        return;
    }
    const ObservationSet *attempts = entry->loaded->attempts;
    for (uint32_t i = 0; i < observation_set_subject_conditions_count(attempts); i++)
        *LIST_ADD(arena, *ids) = observation_set_subject_conditions(attempts, i)->subject_id;
}

static TextList observed_subjects(const Periods *periods) {
    TextList ids = {0};
    FOR_EACH (entry, periods->list)
        add_observed_subjects(&ids, entry, periods->arena);
    return text_list_distinct(ids, periods->arena);
}

static bool choose_client(ResultsOwner *owner, const char *wanted) {
    const ObservationSet *attempts = period_back(owner, 0)->attempts;
    const Roster *roster = observation_set_run_context(attempts)->roster;
    const Tracked *client = roster_client(roster);
    const Subject *usual =
        client ? &client->subject : observation_set_panel(attempts)->identity_subject;
    TextList known = observed_subjects(owner->periods);
    for (size_t i = 0; roster && i < roster->subjects.count; i++)
        if (!text_list_has(known, roster->subjects.items[i].subject.id))
            *LIST_ADD(owner->periods->arena, known) = roster->subjects.items[i].subject.id;
    if (wanted && !text_list_has(known, wanted))
        return problems_add(owner->periods->job->problems, RULE_SUBJECT_UNKNOWN,
                            AT_FIELD("subject"),
                            "There is no subject %s here.\n%sName one by its id%s%s.",
                            QUOTE(wanted), DID_YOU_MEAN(wanted, known),
                            known.count ? ", like " : "", known.count ? QUOTE(known.items[0]) : "");
    if (!wanted && usual && text_list_has(known, usual->id))
        wanted = usual->id;
    owner->results.client_id = !wanted && known.count == 1 ? known.items[0] : wanted;
    return true;
}

/* The latest first. */
static void list_records(ResultsOwner *owner) {
    for (size_t i = 0; i < owner->periods->list.count; i++)
        if (period_back(owner, i))
            *LIST_ADD(owner->periods->arena, owner->results.records) =
                loaded_period_records(period_back(owner, i));
}

static const Report *report_on(ResultsOwner *owner, const LoadedPeriod *period) {
    if (owner->results.report && owner->results.report->attempts == period->attempts)
        return owner->results.report;
    Report *report = report_new(period->attempts);
    g_ptr_array_add(owner->reports, report);
    return report;
}

static void add_cycles(ResultsOwner *owner) {
    const Periods *periods = owner->periods;
    g_autoptr(Problems) ignored = problems_new();
    TrendCycles cycles = {0};
    FOR_EACH (entry, periods->list) {
        const Run *run = entry->run;
        g_autofree char *real = fs_real_path(run->dir);
        bool same =
            cycles.count && panel_check_same(run->panel, entry[-1].run->panel, NULL, ignored);
        const CycleSummary *summary =
            entry->loaded ? cycle_summary_of(report_on(owner, entry->loaded), periods->arena)
                          : &entry->cached->summary;
        *LIST_ADD(periods->arena, cycles) =
            (TrendCycle){arena_take(periods->arena, g_path_get_basename(real)), summary, same,
                         entry->follows_unread, run->dir};
    }
    owner->results.cycles = cycles;
}

static void add_trend(ResultsOwner *owner) {
    const Periods *periods = owner->periods;
    TrendCycles cycles = owner->results.cycles;
    Trend *trend = ARENA_NEW(periods->arena, Trend, 1);
    *trend = trend_of(cycles, periods->arena);
    owner->results.trend = trend;
    owner->results.overall_lines = overall_lines_of(cycles, (Scope){0}, periods->arena);
}

static bool add_comparison(ResultsOwner *owner, LateAnswers late, Problems *problems) {
    const LoadedPeriod *before = period_back(owner, 1), *after = period_back(owner, 0);
    if (periods_check_panels(owner->periods, before, after, problems))
        owner->results.comparison = owner->comparison =
            comparison_new((const ObservationSet *const[]){before->attempts, after->attempts},
                           (const char *const[]){before->name, after->name},
                           loaded_period_rereader(before), late, problems);
    if (!owner->comparison)
        return false;
    /* A run's actions may name the records of a bare journal. */
    loaded_period_shrink(before, KEEP_FINDING);
    loaded_period_shrink(after, KEEP_FINDING);
    comparison_measure(owner->comparison);
    return true;
}

/* A report is useful without its comparison, so a refusal is only a warning. */
static void try_comparison(ResultsOwner *owner) {
    g_autoptr(Problems) refusals = problems_new();
    Uncompared *why = &owner->results.uncompared;
    if (periods_back(owner->periods, 0)->follows_unread) {
        *why = UNCOMPARED_UNREAD;
    } else if (owner->periods->list.count == 1) {
        *why = UNCOMPARED_FIRST;
    } else if (!owner->results.report->totals.valid) {
        *why = UNCOMPARED_EMPTY;
    } else if (!add_comparison(owner, LATE_LEFT_OUT, refusals)) {
        const Problem *refusal = problems_get(refusals, 0);
        *why = refusal->rule == RULE_PERIOD_EMPTY     ? UNCOMPARED_EMPTY
               : refusal->rule == RULE_PANEL_CONFLICT ? UNCOMPARED_PANEL
                                                      : UNCOMPARED_OVERLAP;
        problems_add(owner->periods->job->problems, RULE_CYCLE_LEFT_OUT,
                     IN_FILE(period_back(owner, 1)->name),
                     "The report is not compared with this cycle. %s\n%s", refusal->what,
                     refusal->remedy);
    } else if (owner->comparison->late_answers) {
        problems_add(owner->periods->job->problems, RULE_CYCLE_LEFT_OUT,
                     IN_FILE(period_back(owner, 1)->name),
                     "The comparison leaves out %s of this cycle, given after the next cycle "
                     "began.\nFile each answer in the latest cycle.",
                     COUNTED(owner->comparison->late_answers, "late answer"));
    }
}

static void add_branded_questions(ResultsOwner *owner) {
    const ObservationSet *attempts = period_back(owner, 0)->attempts;
    const Roster *roster = observation_set_run_context(attempts)->roster;
    const Tracked *client = roster ? roster_find(roster, owner->results.client_id) : NULL;
    if (client)
        owner->results.branded = panel_find_branded(observation_set_panel(attempts),
                                                    &client->subject, owner->periods->arena);
}

static bool add_context(ResultsOwner *owner, bool needs_steps) {
    Periods *periods = owner->periods;
    Results *results = &owner->results;
    if (!periods_add_earlier(periods, true))
        return false;
    try_comparison(owner);
    add_branded_questions(owner);
    /* This may load further periods, whose answers the page can then show. */
    if (!follow_actions(periods, results))
        return false;
    list_records(owner);
    if (periods_back(periods, 0)->run)
        add_cycles(owner);
    /* A trend of two cycles would only repeat their comparison. */
    if (periods->list.count > (owner->comparison ? 2U : 1U))
        add_trend(owner);
    return scan_answers(results, period_back(owner, 0), &owner->finder, periods->arena,
                        periods->job) &&
           read_findings(periods, results, needs_steps);
}

/* They take a second reading of the journal, which would be most of the time for a large one. */
static bool add_rivals_and_sources(ResultsOwner *owner, const LoadedPeriod *period) {
    if (!period->open_run && observation_set_count(period->attempts) > BARE_SCAN_MAX)
        return true;
    return scan_answers(&owner->results, period, NULL, owner->periods->arena, owner->periods->job);
}

static void add_report(ResultsOwner *owner, const LoadedPeriod *period) {
    g_autoptr(Arena) scratch = arena_new();
    const Report *report = owner->results.report = report_on(owner, period);
    owner->results.overall = overall_rates(grids_of_rows(report->summary, report->panel, scratch),
                                           owner->results.client_id, owner->periods->arena);
}

ResultsOwner *results_build_report(LoadedPeriod *period, ResultsOptions options, const Job *job) {
    g_autoptr(ResultsOwner) owner = results_owner_new(options, job);
    if (!periods_add(owner->periods, period) || !choose_client(owner, options.client_id) ||
        !check_sample(owner->periods, options.needs_no_sample, &owner->results))
        return NULL;
    /* A bare journal has no cycle before it to be held against, and no actions. */
    loaded_period_shrink(period, options.needs_session_ids ? KEEP_SESSION_IDS : 0);
    add_report(owner, period);
    if (!read_tones(period, &owner->results.toned, owner->periods->arena))
        return NULL;
    if (options.basis == BASIS_CORRECTED || owner->results.sample_check) {
        owner->audited = audit_estimate_new(period->open_run, period->attempts);
        if (!owner->audited)
            return NULL;
        owner->results.corrected = &owner->audited->corrected;
    }
    bool is_whole = options.rates_only ? add_rivals_and_sources(owner, period)
                                       : add_context(owner, options.needs_steps);
    if (is_whole && options.follows_sources)
        is_whole = follow_sources(owner->periods, &owner->results);
    return is_whole ? g_steal_pointer(&owner) : NULL;
}

ResultsOwner *results_build_comparison(LoadedPeriod *before, LoadedPeriod *after,
                                       ResultsOptions options, const Job *job) {
    g_autoptr(ResultsOwner) owner = results_owner_new(options, job);
    bool loaded = periods_add(owner->periods, before);
    loaded &= periods_add(owner->periods, after);
    if (!loaded || !choose_client(owner, options.client_id) ||
        !check_sample(owner->periods, false, &owner->results) ||
        !add_comparison(owner, options.leaves_out_late ? LATE_LEFT_OUT : LATE_REFUSED,
                        job->problems) ||
        !follow_actions(owner->periods, &owner->results))
        return NULL;
    list_records(owner);
    return g_steal_pointer(&owner);
}

static bool has_audited_cycle(const Trend *trend) {
    FOR_EACH (cycle, trend->cycles)
        if (cycle->summary->whole.is_audited)
            return true;
    return false;
}

static bool finish_trend(ResultsOwner *owner, const char *client_id) {
    if (!choose_client(owner, client_id))
        return false;
    list_records(owner);
    add_cycles(owner);
    add_trend(owner);
    bool is_audited = has_audited_cycle(owner->results.trend);
    if (!check_sample(owner->periods, is_audited, &owner->results))
        return false;
    /* A result states the basis of its latest period, which may have no sample of its own. */
    if (is_audited)
        observation_set_run_context(period_back(owner, 0)->attempts)->basis = BASIS_AUDITED;
    return true;
}

ResultsOwner *results_build_trend_until(LoadedPeriod *latest, ResultsOptions options,
                                        const Job *job) {
    g_autoptr(ResultsOwner) owner = results_owner_new(options, job);
    return periods_add(owner->periods, latest) &&
                   periods_add_earlier(owner->periods, !options.rates_only) &&
                   finish_trend(owner, options.client_id)
               ? g_steal_pointer(&owner)
               : NULL;
}

ResultsOwner *results_build_trend(TextList dirs, ResultsOptions options, const Job *job) {
    if (dirs.count == 1)
        return results_build_trend_until(loaded_period_of_dir(dirs.items[0], options.basis, job),
                                         options, job);
    g_autoptr(ResultsOwner) owner = results_owner_new(options, job);
    Periods *periods = owner->periods;
    if (!periods_add_runs(periods, dirs))
        return NULL;
    bool shows_previous = !options.rates_only && periods->list.count > 1;
    if (shows_previous && !periods_load(periods, periods_back(periods, 1)))
        return NULL;
    return finish_trend(owner, options.client_id) ? g_steal_pointer(&owner) : NULL;
}

void results_set_addresses(ResultsOwner *owner, RunAddress address_of, void *context) {
    FOR_EACH (records, owner->results.records)
        records->address = address_of(records->dir, context);
    FOR_EACH (cycle, owner->results.cycles)
        cycle->address = address_of(cycle->dir, context);
}

size_t results_count_pending(const ResultsOwner *owner) {
    size_t pending = 0;
    FOR_EACH (entry, owner->periods->list)
        pending += entry->loaded ? observation_set_run_context(entry->loaded->attempts)->pending
                                 : entry->cached->summary.whole.pending;
    return pending;
}
