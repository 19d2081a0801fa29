#include "workflow/report/build.h"

#include "base/text.h"

static Gathered *gathered_new(Inquiry inquiry, const Job *job) {
    Gathered *gathered = g_new0(Gathered, 1);
    gathered->history = history_new(inquiry.pairs_unchanged, job);
    gathered->reports = g_ptr_array_new();
    return gathered;
}

void gathered_free(Gathered *gathered) {
    if (!gathered)
        return;
    citations_free(gathered->dossier.citations);
    searching_free(gathered->dossier.searching);
    name_finder_free(gathered->finder);
    audited_free(gathered->audited);
    comparison_free(gathered->comparison);
    for (guint i = 0; i < gathered->reports->len; i++)
        report_free(gathered->reports->pdata[i]);
    g_ptr_array_unref(gathered->reports);
    history_free(gathered->history);
    g_free(gathered);
}

/* 0 is the latest. */
static Measured *period_back(const Gathered *gathered, size_t steps) {
    return gathered->history->periods.items[gathered->history->periods.count - 1 - steps];
}

static TextList observed_subjects(const History *history) {
    TextList ids = {0};
    FOR_EACH (period, history->periods)
        for (uint32_t i = 0; i < attempts_setting_count((*period)->attempts); i++)
            *LIST_ADD(history->arena, ids) = attempts_setting((*period)->attempts, i)->subject_id;
    return text_list_distinct(ids, history->arena);
}

static bool choose_client(Gathered *gathered, const char *wanted) {
    const Attempts *attempts = period_back(gathered, 0)->attempts;
    const Roster *roster = attempts_standing(attempts)->roster;
    const Tracked *client = roster_client(roster);
    const Subject *usual = client ? &client->subject : attempts_panel(attempts)->identity_subject;
    TextList known = observed_subjects(gathered->history);
    for (size_t i = 0; roster && i < roster->subjects.count; i++)
        if (!text_list_has(known, roster->subjects.items[i].subject.id))
            *LIST_ADD(gathered->history->arena, known) = roster->subjects.items[i].subject.id;
    if (wanted && !text_list_has(known, wanted))
        return problems_add(gathered->history->job->problems, RULE_SUBJECT_UNKNOWN, NOWHERE,
                            "There is no subject %s here.\n%sName one by its id%s%s.",
                            QUOTE(wanted), DID_YOU_MEAN(wanted, known),
                            known.count ? ", like " : "", known.count ? QUOTE(known.items[0]) : "");
    if (!wanted && usual && text_list_has(known, usual->id))
        wanted = usual->id;
    gathered->dossier.client_id = !wanted && known.count == 1 ? known.items[0] : wanted;
    return true;
}

/* The latest first. */
static void list_records(Gathered *gathered) {
    for (size_t i = 0; i < gathered->history->periods.count; i++)
        *LIST_ADD(gathered->history->arena, gathered->dossier.records) =
            measured_records(period_back(gathered, i));
}

static const Report *report_on(Gathered *gathered, const Measured *period) {
    if (gathered->dossier.report && gathered->dossier.report->attempts == period->attempts)
        return gathered->dossier.report;
    Report *report = report_new(period->attempts);
    g_ptr_array_add(gathered->reports, report);
    return report;
}

static void add_trend(Gathered *gathered) {
    const History *history = gathered->history;
    g_autoptr(Problems) unheard = problems_new();
    TrendCycles cycles = {0};
    FOR_EACH (period, history->periods) {
        g_autofree char *real = fs_real_path((*period)->name);
        bool same =
            cycles.count && panel_check_same(attempts_panel((*period)->attempts),
                                             attempts_panel(period[-1]->attempts), NULL, unheard);
        *LIST_ADD(history->arena, cycles) =
            (TrendCycle){arena_take(history->arena, g_path_get_basename(real)),
                         report_on(gathered, *period), same};
    }
    Trend *trend = ARENA_NEW(history->arena, Trend, 1);
    *trend = trend_of(cycles, history->arena);
    gathered->dossier.trend = trend;
}

static bool add_comparison(Gathered *gathered, Problems *problems) {
    const Measured *before = period_back(gathered, 1), *after = period_back(gathered, 0);
    if (history_check_panels(gathered->history, before, after, problems))
        gathered->dossier.comparison = gathered->comparison =
            comparison_new((const Attempts *const[]){before->attempts, after->attempts},
                           (const char *const[]){before->name, after->name}, problems);
    return gathered->comparison != NULL;
}

/* A report stands without it, so a refusal is only a warning. */
static void try_comparison(Gathered *gathered) {
    g_autoptr(Problems) refusals = problems_new();
    const Study *study = period_back(gathered, 0)->study;
    Uncompared *why = &gathered->dossier.uncompared;
    if (gathered->history->periods.count == 1) {
        *why = study && study->run->previous ? UNCOMPARED_UNREAD : UNCOMPARED_FIRST;
    } else if (!gathered->dossier.report->totals.valid) {
        *why = UNCOMPARED_EMPTY;
    } else if (!add_comparison(gathered, refusals)) {
        const Problem *refusal = problems_get(refusals, 0);
        *why = refusal->rule == RULE_PERIOD_EMPTY     ? UNCOMPARED_EMPTY
               : refusal->rule == RULE_PANEL_CONFLICT ? UNCOMPARED_PANEL
                                                      : UNCOMPARED_OVERLAP;
        problems_add(gathered->history->job->problems, RULE_CYCLE_LEFT_OUT,
                     IN_FILE(period_back(gathered, 1)->name),
                     "The report is not compared with this cycle. %s\n%s", refusal->what,
                     refusal->remedy);
    }
}

static bool add_context(Gathered *gathered, Basis basis) {
    History *history = gathered->history;
    Dossier *dossier = &gathered->dossier;
    if (!history_add_earlier(history, basis == BASIS_SUGGESTED ? basis : BASIS_REVIEWED))
        return false;
    list_records(gathered);
    try_comparison(gathered);
    /* Two points say no more than their comparison. */
    if (history->periods.count > (gathered->comparison ? 2U : 1U))
        add_trend(gathered);
    return history_follow_actions(history, dossier) &&
           survey_answers(dossier, dossier->records.items, &gathered->finder, history->arena,
                          history->job);
}

Gathered *gather_report(Measured *period, Inquiry inquiry, const Job *job) {
    g_autoptr(Gathered) gathered = gathered_new(inquiry, job);
    if (!history_add(gathered->history, period) || !choose_client(gathered, inquiry.client_id))
        return NULL;
    /* A bare journal has no cycle before it to be held against. */
    if (period->loaded)
        attempts_forget_samples(period->loaded);
    gathered->dossier.report = report_on(gathered, period);
    if (inquiry.basis == BASIS_CORRECTED) {
        gathered->audited = audited_new(period->study);
        if (!gathered->audited)
            return NULL;
        gathered->dossier.corrected = &gathered->audited->corrected;
    }
    return inquiry.rates_only || add_context(gathered, inquiry.basis) ? g_steal_pointer(&gathered)
                                                                      : NULL;
}

Gathered *gather_comparison(Measured *before, Measured *after, Inquiry inquiry, const Job *job) {
    g_autoptr(Gathered) gathered = gathered_new(inquiry, job);
    bool loaded = history_add(gathered->history, before);
    loaded &= history_add(gathered->history, after);
    if (!loaded || !choose_client(gathered, inquiry.client_id) ||
        !add_comparison(gathered, job->problems) ||
        !history_follow_actions(gathered->history, &gathered->dossier))
        return NULL;
    list_records(gathered);
    return g_steal_pointer(&gathered);
}

Gathered *gather_trend(TextList dirs, Inquiry inquiry, const Job *job) {
    g_autoptr(Gathered) gathered = gathered_new(inquiry, job);
    if (!history_add_runs(gathered->history, dirs, inquiry.basis))
        return NULL;
    if ((dirs.count == 1 && !history_add_earlier(gathered->history, inquiry.basis)) ||
        !choose_client(gathered, inquiry.client_id))
        return NULL;
    list_records(gathered);
    add_trend(gathered);
    return g_steal_pointer(&gathered);
}
