#include "ops/explore/explore.h"

#include "base/language.h"
#include "base/spelling.h"
#include "base/text.h"
#include "workflow/report/best_basis.h"
#include "workflow/report/build.h"

#include <math.h>

enum { CHOICES_SHOWN_MAX = 40 };

static const Member FIELDS[] = {EXPLORE_SCOPE_FIELDS};
const Shape EXPLORE_INPUT_SHAPE = {OBJECT_OF(ExploreInput, FIELDS)};

static const Member GROUNDS_MEMBERS[] = {
    MEMBER(Grounds, brand, "brand", &TEXT_OR_NULL_SHAPE,
           "the client's brand, or null where no answer in the scope is labelled for it"),
    MEMBER(Grounds, cycle, "cycle", &TEXT_OR_NULL_SHAPE, "the cycle's name"),
    MEMBER(
        Grounds, basis, "basis", CHOICE_OF(LABEL_BASES),
        "the labels that it goes by: suggested and audited include some that no person reviewed"),
    MEMBER(Grounds, pending, "awaitingReview", &TALLY_SHAPE, "the cycle's unreviewed answers"),
    MEMBER(Grounds, first, "from", &TIME_OR_NULL_SHAPE, "the time of the cycle's first answer"),
    MEMBER(Grounds, last, "to", &TIME_OR_NULL_SHAPE, "the time of its last"),
};
const Shape GROUNDS_SHAPE = {OBJECT_OF(Grounds, GROUNDS_MEMBERS)};

static const Member RATE_MEMBERS[] = {
    MEMBER(ShownRate, rate, "rate", &NUMBER_OR_NULL_SHAPE,
           "the mean over questions, from 0 to 1; null is not measured"),
    MEMBER(ShownRate, low, "low", &NUMBER_OR_NULL_SHAPE, "the low end of its 95% range"),
    MEMBER(ShownRate, high, "high", &NUMBER_OR_NULL_SHAPE, "the high end"),
    MEMBER(ShownRate, questions, "questions", &TALLY_SHAPE, "the questions behind it"),
    MEMBER(ShownRate, count, "count", &TALLY_SHAPE, "the answers that count"),
    MEMBER(ShownRate, of, "outOf", &TALLY_SHAPE, "all the answers; their ratio is not the rate"),
};
const Shape SHOWN_RATE_SHAPE = {OBJECT_OF(ShownRate, RATE_MEMBERS)};

ShownRate shown_rate(MeanRate rate) {
    return rate.questions ? (ShownRate){rate.rate,      rate.range.low,    rate.range.high,
                                        rate.questions, rate.counts.count, rate.counts.of}
                          : (ShownRate){NAN, NAN, NAN};
}

ShownRates shown_rates(const MeanRate rates[MAIN_METRIC_COUNT]) {
    ShownRates shown;
    for (MainMetric metric = 0; metric < MAIN_METRIC_COUNT; metric++)
        shown.of[metric] = shown_rate(rates[metric]);
    return shown;
}

Basis explore_basis(const OpCall *call, const ExploreInput *input) {
    return op_given(call, "basis") ? input->basis : best_basis(call->open_run);
}

void explore_explain(OpCall *call, const char **explanation, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *added = arena_take(call->arena, g_strdup_vprintf(format, arguments));
    va_end(arguments);
    *explanation = *explanation ? arena_printf(call->arena, "%s %s", *explanation, added) : added;
}

const char *explore_join(OpCall *call, TextList names) {
    return arena_take(call->arena, text_list_join(names, ", "));
}

static const char *refuse_choice(OpCall *call, const char *field, const char *typed,
                                 TextList choices) {
    TextList first = {choices.items, MIN(choices.count, CHOICES_SHOWN_MAX)};
    g_autofree char *names = text_list_join(first, ", ");
    if (choices.count)
        op_refuse(call, field, NAME_FIELD("%s") " cannot be %s.\n%sGive one of %s.", field,
                  QUOTE(typed), DID_YOU_MEAN(typed, choices), names);
    else
        op_refuse(call, field, NAME_FIELD("%s") " cannot be %s.\nLeave it out.", field,
                  QUOTE(typed));
    return NULL;
}

/* What a page calls a value of the filter. */
static const char *name_of(const OpCall *call, Filter filter, const char *value) {
    const Tracked *tracked =
        filter == FILTER_SUBJECT_ID ? roster_find(call->open_run->roster, value) : NULL;
    return tracked                    ? tracked->subject.name
           : filter == FILTER_SURFACE ? surface_label(value)
                                      : value;
}

const char *explore_choose(OpCall *call, const char *field, Filter filter, const char *typed) {
    if (!typed)
        return NULL;
    TextList choices = filter_choices(call->open_run, filter, call->arena);
    if (text_list_has(choices, typed))
        return typed;
    TextList alike = {0};
    FOR_EACH (choice, choices)
        if (!g_ascii_strcasecmp(*choice, typed) ||
            !g_ascii_strcasecmp(name_of(call, filter, *choice), typed))
            *LIST_ADD(call->arena, alike) = *choice;
    return alike.count == 1 ? alike.items[0] : refuse_choice(call, field, typed, choices);
}

bool explore_scope(OpCall *call, Scope *scope) {
    scope->surface = explore_choose(call, "engine", FILTER_SURFACE, scope->surface);
    scope->topic = explore_choose(call, "topic", FILTER_COHORT, scope->topic);
    scope->tag = explore_choose(call, "tag", FILTER_TAG, scope->tag);
    scope->country = explore_choose(call, "country", FILTER_MARKET, scope->country);
    scope->language = explore_choose(call, "language", FILTER_LANGUAGE, scope->language);
    return !problems_errors(call->problems);
}

static Moment time_of(const ObservationEntry *attempt, Arena *arena) {
    return attempt ? moment_from(attempt->observed_at, arena) : (Moment){0};
}

static bool check_span(OpCall *call, TrendCycles cycles, const char **since) {
    if (!*since)
        return true;
    TextList earlier = {0};
    for (size_t i = 0; i + 1 < cycles.count; i++)
        *LIST_ADD(call->arena, earlier) = cycles.items[i].name;
    ptrdiff_t found = spelling_find(earlier, *since);
    *since = found < 0 ? refuse_choice(call, "since", *since, earlier) : earlier.items[found];
    return found >= 0;
}

/* The workbench opens on the best basis, and a report is by default on the reviewed one. */
static void explain_basis(OpCall *call, Basis asked, Grounds *grounds) {
    Basis best = op_given(call, "basis") ? best_basis(call->open_run) : asked;
    const char *name = BASIS_NAMES[best];
    if (best == BASIS_REVIEWED)
        return;
    if (asked == best)
        explore_explain(
            call, &grounds->explanation,
            TR("These figures are on the %s basis, as in the workbench. A report for which no "
               "basis is named counts only reviewed answers, so its figures can differ. Set basis "
               "to reviewed to get those here, or to %s for a report with these."),
            name, name);
    else
        explore_explain(call, &grounds->explanation,
                        TR("The workbench opens on the %s basis, so its figures can differ from "
                           "these. Leave out basis to get those."),
                        name);
}

bool explore_open(OpCall *call, const ExploreInput *input, Explored *explored, Grounds *grounds) {
    Scope scope = input->scope;
    if (!explore_scope(call, &scope))
        return false;
    Basis basis = explore_basis(call, input);
    const ResultsOwner *owner =
        OP_OWN(call,
               results_build_report(loaded_period_of_run(call->open_run, basis),
                                    (ResultsOptions){basis}, call->job),
               results_owner_free);
    if (!owner || !check_span(call, owner->results.cycles, &scope.since))
        return false;
    const Results *results = &owner->results;
    *explored = (Explored){results, scope, standing_of(results, scope, call->arena)};
    const SubjectConditions *subject = explored->standing.subject;
    const RunContext *context = observation_set_run_context(results->report->attempts);
    TrendCycles cycles = results->cycles;
    *grounds = (Grounds){subject ? subject->subject_name : NULL,
                         cycles.count ? cycles.items[cycles.count - 1].name : NULL,
                         context->basis,
                         (int64_t)context->pending,
                         time_of(results->report->period.first, call->arena),
                         time_of(results->report->period.last, call->arena)};
    explain_basis(call, basis, grounds);
    return true;
}
