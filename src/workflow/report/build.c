#include "workflow/report/build.h"

#include "base/text.h"

static ResultsOwner *results_owner_new(ResultsOptions options, const Job *job) {
    ResultsOwner *owner = g_new0(ResultsOwner, 1);
    owner->periods = periods_new(options.pairs_unchanged, job);
    owner->reports = g_ptr_array_new();
    return owner;
}

void results_owner_free(ResultsOwner *owner) {
    if (!owner)
        return;
    citations_free(owner->results.citations);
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

/* 0 is the latest. */
static LoadedPeriod *period_back(const ResultsOwner *owner, size_t steps) {
    return owner->periods->list.items[owner->periods->list.count - 1 - steps];
}

static TextList observed_subjects(const Periods *periods) {
    TextList ids = {0};
    FOR_EACH (period, periods->list)
        for (uint32_t i = 0; i < observation_set_subject_conditions_count((*period)->attempts); i++)
            *LIST_ADD(periods->arena, ids) =
                observation_set_subject_conditions((*period)->attempts, i)->subject_id;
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
        return problems_add(owner->periods->job->problems, RULE_SUBJECT_UNKNOWN, NOWHERE,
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

static void add_trend(ResultsOwner *owner) {
    const Periods *periods = owner->periods;
    g_autoptr(Problems) unheard = problems_new();
    TrendCycles cycles = {0};
    FOR_EACH (period, periods->list) {
        g_autofree char *real = fs_real_path((*period)->name);
        bool same = cycles.count &&
                    panel_check_same(observation_set_panel((*period)->attempts),
                                     observation_set_panel(period[-1]->attempts), NULL, unheard);
        *LIST_ADD(periods->arena, cycles) = (TrendCycle){
            arena_take(periods->arena, g_path_get_basename(real)), report_on(owner, *period), same};
    }
    Trend *trend = ARENA_NEW(periods->arena, Trend, 1);
    *trend = trend_of(cycles, periods->arena);
    owner->results.trend = trend;
}

static bool add_comparison(ResultsOwner *owner, Problems *problems) {
    const LoadedPeriod *before = period_back(owner, 1), *after = period_back(owner, 0);
    if (periods_check_panels(owner->periods, before, after, problems))
        owner->results.comparison = owner->comparison =
            comparison_new((const ObservationSet *const[]){before->attempts, after->attempts},
                           (const char *const[]){before->name, after->name}, problems);
    return owner->comparison != NULL;
}

/* A report stands without it, so a refusal is only a warning. */
static void try_comparison(ResultsOwner *owner) {
    g_autoptr(Problems) refusals = problems_new();
    const OpenRun *open_run = period_back(owner, 0)->open_run;
    Uncompared *why = &owner->results.uncompared;
    if (owner->periods->list.count == 1) {
        *why = open_run && open_run->run->previous ? UNCOMPARED_UNREAD : UNCOMPARED_FIRST;
    } else if (!owner->results.report->totals.valid) {
        *why = UNCOMPARED_EMPTY;
    } else if (!add_comparison(owner, refusals)) {
        const Problem *refusal = problems_get(refusals, 0);
        *why = refusal->rule == RULE_PERIOD_EMPTY     ? UNCOMPARED_EMPTY
               : refusal->rule == RULE_PANEL_CONFLICT ? UNCOMPARED_PANEL
                                                      : UNCOMPARED_OVERLAP;
        problems_add(owner->periods->job->problems, RULE_CYCLE_LEFT_OUT,
                     IN_FILE(period_back(owner, 1)->name),
                     "The report is not compared with this cycle. %s\n%s", refusal->what,
                     refusal->remedy);
    }
}

static bool add_context(ResultsOwner *owner, Basis basis) {
    Periods *periods = owner->periods;
    Results *results = &owner->results;
    if (!periods_add_earlier(periods, basis == BASIS_SUGGESTED ? basis : BASIS_REVIEWED))
        return false;
    list_records(owner);
    try_comparison(owner);
    /* Two points say no more than their comparison. */
    if (periods->list.count > (owner->comparison ? 2U : 1U))
        add_trend(owner);
    return periods_follow_actions(periods, results) &&
           scan_answers(results, results->records.items, &owner->finder, periods->arena,
                        periods->job);
}

ResultsOwner *results_build_report(LoadedPeriod *period, ResultsOptions options, const Job *job) {
    g_autoptr(ResultsOwner) owner = results_owner_new(options, job);
    if (!periods_add(owner->periods, period) || !choose_client(owner, options.client_id))
        return NULL;
    /* A bare journal has no cycle before it to be held against. */
    if (period->loaded)
        observation_set_forget_samples(period->loaded);
    owner->results.report = report_on(owner, period);
    if (options.basis == BASIS_CORRECTED) {
        owner->audited = audit_estimate_new(period->open_run);
        if (!owner->audited)
            return NULL;
        owner->results.corrected = &owner->audited->corrected;
    }
    return options.rates_only || add_context(owner, options.basis) ? g_steal_pointer(&owner) : NULL;
}

ResultsOwner *results_build_comparison(LoadedPeriod *before, LoadedPeriod *after,
                                       ResultsOptions options, const Job *job) {
    g_autoptr(ResultsOwner) owner = results_owner_new(options, job);
    bool loaded = periods_add(owner->periods, before);
    loaded &= periods_add(owner->periods, after);
    if (!loaded || !choose_client(owner, options.client_id) ||
        !add_comparison(owner, job->problems) ||
        !periods_follow_actions(owner->periods, &owner->results))
        return NULL;
    list_records(owner);
    return g_steal_pointer(&owner);
}

ResultsOwner *results_build_trend(TextList dirs, ResultsOptions options, const Job *job) {
    g_autoptr(ResultsOwner) owner = results_owner_new(options, job);
    if (!periods_add_runs(owner->periods, dirs, options.basis))
        return NULL;
    if ((dirs.count == 1 && !periods_add_earlier(owner->periods, options.basis)) ||
        !choose_client(owner, options.client_id))
        return NULL;
    list_records(owner);
    add_trend(owner);
    return g_steal_pointer(&owner);
}
