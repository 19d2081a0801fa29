#include "workflow/answers/filter.h"

#include "base/text.h"
#include "measure/pair_code.h"
#include "store/index_rows.h"
#include "store/kept_lists.h"
#include "workflow/answers/brand_filter.h"
#include "workflow/review/review.h"
#include "workflow/run/backlog.h"

const char *const FILTER_NAMES[FILTERS] = {
    [FILTER_SUBJECT_ID] = "subjectId",
    [FILTER_SUBJECT_DOMAIN] = "subjectDomain",
    [FILTER_SURFACE] = "surface",
    [FILTER_MODEL] = "model",
    [FILTER_METHOD] = "collectionMethod",
    [FILTER_CONTEXT] = "sessionContext",
    [FILTER_COUNTRY] = "observedCountry",
    [FILTER_LOCATION] = "locationMethod",
    [FILTER_PROMPT] = "promptId",
    [FILTER_COHORT] = "cohort",
    [FILTER_INTENT] = "intent",
    [FILTER_LANGUAGE] = "language",
    [FILTER_MARKET] = "market",
    [FILTER_KIND] = "subjectKind",
    [FILTER_CONTROL] = "control",
    [FILTER_DAY] = "day",
    [FILTER_OUTCOME] = "outcome",
    [FILTER_REVIEW] = "review",
    [FILTER_TAG] = "tag",
    [FILTER_SOURCES] = "sources",
    [FILTER_TEXT] = "q",
    [FILTER_CITED_SITE] = "citedSite",
    [FILTER_CITED_PAGE] = "citedPage",
    [FILTER_FIGURE] = "figure",
    [FILTER_STATUS] = "status",
    [FILTER_LABEL] = "label",
    [FILTER_METRIC] = "metric",
    [FILTER_PART] = "part",
    [FILTER_VERDICT] = "verdict",
    [FILTER_FACT_CATEGORY] = "factCategory",
    [FILTER_RIVALS] = "rivals",
    [FILTER_BRAND] = "brand",
    [FILTER_SET] = "set",
};

/* By whether they are known. */
static const char *const SOURCES_NAMES[] = {"unknown", "known", NULL};

bool filter_takes_several(Filter filter) {
    return filter < FILTER_DAY || filter == FILTER_TAG || filter == FILTER_BRAND;
}

const char *filters_get(const Filters *filters, Filter filter) {
    return filters->values[filter].count ? filters->values[filter].items[0] : NULL;
}

bool filters_ask_of_labels(const Filters *filters) {
    for (Filter filter = FILTER_STATUS; filter < FILTERS; filter++)
        if (filters->values[filter].count)
            return true;
    return false;
}

struct AnswerFilter {
    const OpenRun *open_run;
    const Backlog *backlog;
    const Filters *filters;
    const char *values[FILTERS]; /* the first of each */
    bool is_blocked;
    bool needs_observation;
    bool *all_subject_conditions; /* a flag for each item that passes */
    bool *conditions;
    bool *prompts;
    bool *subjects;
    Micros from, until;
    unsigned outcomes, statuses, categories, verdicts, sources; /* a bit for each that passes */
    bool pending, done;
    unsigned marks_set, marks_clear;
    Metric metric; /* METRICS for none */
    Maybe part;    /* unknown for the whole denominator */
    bool *brands;  /* for each attempt; NULL where nothing is asked of them */
    Selection selection;
};

static const char *of_conditions(Filter filter, const Conditions *conditions) {
    const char *values[] = {conditions->surface,
                            conditions->model,
                            METHOD_NAMES[conditions->method],
                            CONTEXT_NAMES[conditions->context],
                            conditions->country ? conditions->country : "unknown",
                            LOCATION_NAMES[conditions->location]};
    return values[filter - FILTER_SURFACE];
}

static const char *of_prompt(Filter filter, const Prompt *prompt) {
    const char *values[] = {prompt->id,
                            prompt->cohort,
                            INTENT_NAMES[prompt->intent],
                            prompt->language,
                            prompt->market,
                            prompt->subject_kind,
                            prompt_is_control(prompt) ? "true" : "false"};
    return values[filter - FILTER_PROMPT];
}

static TextList named_choices(Filter filter, Arena *arena) {
    static const char *const REVIEWS[] = {REVIEW_PENDING, REVIEW_DONE, NULL};
    static const char *const PARTS[] = {PART_COUNT, PART_REST, PART_WHOLE, "attempts", NULL};
    static const char *const *const NAMES[FILTERS] = {
        [FILTER_OUTCOME] = OUTCOME_NAMES, [FILTER_REVIEW] = REVIEWS,
        [FILTER_STATUS] = STATUS_NAMES,   [FILTER_PART] = PARTS,
        [FILTER_VERDICT] = VERDICT_NAMES, [FILTER_FACT_CATEGORY] = FACT_CATEGORY_NAMES,
        [FILTER_SOURCES] = SOURCES_NAMES};
    TextList choices = {0};
    for (const char *const *name = NAMES[filter]; name && *name; name++)
        *LIST_ADD(arena, choices) = *name;
    if (filter == FILTER_OUTCOME)
        *LIST_ADD(arena, choices) = OUTCOME_ANY_FAILURE;
    FOR_EACH_LABEL (label) {
        if ((filter != FILTER_LABEL && !(filter == FILTER_RIVALS && label->suggested)) ||
            !label->yes.filter)
            continue;
        *LIST_ADD(arena, choices) = label->yes.filter;
        *LIST_ADD(arena, choices) = label->no.filter;
    }
    for (Metric metric = 0; filter == FILTER_METRIC && metric < METRICS; metric++)
        *LIST_ADD(arena, choices) = metric_name(metric);
    return choices;
}

static TextList tag_choices(const Panel *panel, Arena *arena) {
    TextList tags = {0};
    FOR_EACH (prompt, panel->prompts)
        FOR_EACH (tag, prompt->tags)
            *LIST_ADD(arena, tags) = *tag;
    return text_list_distinct(tags, arena);
}

TextList filter_choices(const OpenRun *open_run, Filter filter, Arena *arena) {
    if (filter == FILTER_TAG)
        return tag_choices(open_run->panel, arena);
    if (filter >= FILTER_DAY)
        return named_choices(filter, arena);
    TextList all = {0};
    bool by_id = filter == FILTER_SUBJECT_ID;
    if (filter >= FILTER_PROMPT) {
        FOR_EACH (prompt, open_run->panel->prompts)
            *LIST_ADD(arena, all) = of_prompt(filter, prompt);
    } else if (filter >= FILTER_SURFACE) {
        for (uint32_t i = 0; i < captures_conditions_count(open_run->captures); i++)
            *LIST_ADD(arena, all) =
                of_conditions(filter, captures_conditions(open_run->captures, i));
    } else {
        FOR_EACH (tracked, open_run->roster->subjects)
            *LIST_ADD(arena, all) = by_id ? tracked->subject.id : tracked->domain;
    }
    for (uint32_t i = 0;
         filter < FILTER_PROMPT && i < observation_set_subject_conditions_count(open_run->attempts);
         i++) {
        const SubjectConditions *subject_conditions =
            observation_set_subject_conditions(open_run->attempts, i);
        *LIST_ADD(arena, all) = filter >= FILTER_SURFACE
                                    ? of_conditions(filter, &subject_conditions->conditions)
                                : by_id ? subject_conditions->subject_id
                                        : subject_conditions->subject_domain;
    }
    return text_list_distinct(all, arena);
}

static bool allows(const AnswerFilter *answer_filter, Filter filter, const char *value) {
    return !answer_filter->values[filter] ||
           text_list_has(answer_filter->filters->values[filter], value);
}

static bool allows_subject(const AnswerFilter *answer_filter, const char *id, const char *domain) {
    return allows(answer_filter, FILTER_SUBJECT_ID, id) &&
           allows(answer_filter, FILTER_SUBJECT_DOMAIN, domain);
}

static bool allows_conditions(const AnswerFilter *answer_filter, const Conditions *conditions) {
    for (Filter filter = FILTER_SURFACE; filter < FILTER_PROMPT; filter++)
        if (!allows(answer_filter, filter, of_conditions(filter, conditions)))
            return false;
    return true;
}

static bool allows_prompt(const AnswerFilter *answer_filter, const Prompt *prompt) {
    for (Filter filter = FILTER_PROMPT; filter < FILTER_DAY; filter++)
        if (!allows(answer_filter, filter, of_prompt(filter, prompt)))
            return false;
    bool has_tag = !answer_filter->values[FILTER_TAG];
    FOR_EACH (tag, prompt->tags)
        has_tag |= allows(answer_filter, FILTER_TAG, *tag);
    return has_tag;
}

static unsigned allowed_bits(const AnswerFilter *answer_filter, Filter filter,
                             const char *const *names) {
    unsigned bits = 0;
    for (unsigned i = 0; names[i]; i++)
        bits |= (unsigned)allows(answer_filter, filter, names[i]) << i;
    return bits;
}

static void compile_lists(AnswerFilter *answer_filter, Arena *arena) {
    const OpenRun *open_run = answer_filter->open_run;
    answer_filter->all_subject_conditions =
        ARENA_NEW(arena, bool, observation_set_subject_conditions_count(open_run->attempts));
    for (uint32_t i = 0; i < observation_set_subject_conditions_count(open_run->attempts); i++) {
        const SubjectConditions *subject_conditions =
            observation_set_subject_conditions(open_run->attempts, i);
        answer_filter->all_subject_conditions[i] =
            allows_subject(answer_filter, subject_conditions->subject_id,
                           subject_conditions->subject_domain) &&
            allows_conditions(answer_filter, &subject_conditions->conditions);
    }
    answer_filter->conditions =
        ARENA_NEW(arena, bool, captures_conditions_count(open_run->captures));
    for (uint32_t i = 0; i < captures_conditions_count(open_run->captures); i++)
        answer_filter->conditions[i] =
            allows_conditions(answer_filter, captures_conditions(open_run->captures, i));
    answer_filter->prompts = ARENA_NEW(arena, bool, open_run->panel->prompts.count);
    for (size_t i = 0; i < open_run->panel->prompts.count; i++)
        answer_filter->prompts[i] =
            allows_prompt(answer_filter, &open_run->panel->prompts.items[i]);
    answer_filter->subjects = ARENA_NEW(arena, bool, open_run->roster->subjects.count);
    for (size_t i = 0; i < open_run->roster->subjects.count; i++) {
        const Tracked *tracked = &open_run->roster->subjects.items[i];
        answer_filter->subjects[i] =
            allows_subject(answer_filter, tracked->subject.id, tracked->domain);
    }
}

static void require_marks(AnswerFilter *answer_filter, const MetricDefinition *metric, Maybe hit) {
    answer_filter->statuses &= 1U << STATUS_VALID;
    answer_filter->marks_set |= metric->needs | (hit == MAYBE_YES ? metric->hit : 0);
    answer_filter->marks_clear |= hit == MAYBE_NO ? metric->hit : 0;
}

static void compile_labels(AnswerFilter *answer_filter) {
    const char *const *values = answer_filter->values;
    const Label *label = NULL;
    const LabelSide *side = label_side_named(values[FILTER_LABEL], &label);
    if (side)
        require_marks(answer_filter, &label->metric, MAYBE_FROM(side == &label->yes));
    while (answer_filter->metric < METRICS &&
           !text_equal(metric_name(answer_filter->metric), values[FILTER_METRIC]))
        answer_filter->metric++;
    if (answer_filter->metric == METRICS)
        return;
    require_marks(answer_filter, metric_definition(answer_filter->metric), MAYBE_UNKNOWN);
    if (!text_equal(values[FILTER_PART], PART_WHOLE))
        answer_filter->part = MAYBE_FROM(!text_equal(values[FILTER_PART], PART_REST));
    if (answer_filter->metric == METRIC_FACT_ACCURACY)
        answer_filter->verdicts &= (unsigned)(answer_filter->part != MAYBE_NO) << VERDICT_CORRECT |
                                   (unsigned)(answer_filter->part != MAYBE_YES)
                                       << VERDICT_INCORRECT;
}

static void compile_attempts(AnswerFilter *answer_filter, Arena *arena) {
    const OpenRun *open_run = answer_filter->open_run;
    const char *const *values = answer_filter->values;
    if (values[FILTER_BRAND] || values[FILTER_RIVALS])
        answer_filter->brands = brand_filter_match(
            open_run, answer_filter->filters->values[FILTER_BRAND], values[FILTER_RIVALS], arena);
    if (!values[FILTER_SET])
        return;
    const char *code = kept_lists_resolve(open_run->run->dir, values[FILTER_SET], arena);
    answer_filter->selection =
        (pair_code_is(code) ? pair_code_decode : selection_decode)(open_run->attempts, code, arena);
}

static void compile_day(AnswerFilter *answer_filter) {
    int32_t day = 0;
    if (!answer_filter->values[FILTER_DAY])
        return;
    answer_filter->is_blocked |= !time_parse_day(answer_filter->values[FILTER_DAY], &day);
    answer_filter->from = day * MICROS_A_DAY;
    answer_filter->until = answer_filter->from + MICROS_A_DAY;
}

AnswerFilter *answer_filter_new(const OpenRun *open_run, const Filters *filters, Arena *arena) {
    AnswerFilter *answer_filter = ARENA_NEW(arena, AnswerFilter, 1);
    *answer_filter =
        (AnswerFilter){open_run,          backlog_of(open_run),
                       filters,           .needs_observation = filters_ask_of_labels(filters),
                       .from = INT64_MIN, .until = INT64_MAX};
    const char **values = answer_filter->values;
    for (Filter filter = 0; filter < FILTERS; filter++)
        values[filter] = filters_get(filters, filter);
    for (Filter filter = FILTER_STATUS; filter < FILTER_BRAND; filter++)
        answer_filter->is_blocked |=
            values[filter] && !text_list_has(named_choices(filter, arena), values[filter]);
    answer_filter->sources = allowed_bits(answer_filter, FILTER_SOURCES, SOURCES_NAMES);
    answer_filter->outcomes = allowed_bits(answer_filter, FILTER_OUTCOME, OUTCOME_NAMES);
    for (Outcome outcome = 0; OUTCOME_NAMES[outcome]; outcome++)
        if (outcome_status(outcome) != STATUS_VALID)
            answer_filter->outcomes |=
                (unsigned)allows(answer_filter, FILTER_OUTCOME, OUTCOME_ANY_FAILURE) << outcome;
    answer_filter->statuses = allowed_bits(answer_filter, FILTER_STATUS, STATUS_NAMES);
    answer_filter->categories =
        allowed_bits(answer_filter, FILTER_FACT_CATEGORY, FACT_CATEGORY_NAMES);
    answer_filter->verdicts = allowed_bits(answer_filter, FILTER_VERDICT, VERDICT_NAMES);
    answer_filter->pending = allows(answer_filter, FILTER_REVIEW, REVIEW_PENDING);
    answer_filter->done = allows(answer_filter, FILTER_REVIEW, REVIEW_DONE);
    compile_lists(answer_filter, arena);
    compile_labels(answer_filter);
    compile_day(answer_filter);
    compile_attempts(answer_filter, arena);
    return answer_filter;
}

SelectionState answer_filter_selection(const AnswerFilter *answer_filter) {
    return answer_filter->selection.state;
}

Maybe answer_filter_counts(const AnswerFilter *answer_filter, const ObservationEntry *attempt) {
    unsigned hit =
        answer_filter->metric < METRICS ? metric_definition(answer_filter->metric)->hit : 0;
    return hit ? MAYBE_FROM((attempt->marks & hit) == hit) : MAYBE_UNKNOWN;
}

bool answer_filter_passes_part(const AnswerFilter *answer_filter, const ObservationEntry *attempt) {
    Maybe counts = answer_filter_counts(answer_filter, attempt);
    return counts == MAYBE_UNKNOWN || answer_filter->part == MAYBE_UNKNOWN ||
           counts == answer_filter->part;
}

bool answer_filter_counts_questions(const AnswerFilter *answer_filter) {
    return answer_filter->metric == METRIC_COVERAGE;
}

bool answer_filter_counts_claims(const AnswerFilter *answer_filter) {
    return answer_filter->metric == METRIC_FACT_ACCURACY || answer_filter->values[FILTER_VERDICT] ||
           answer_filter->values[FILTER_FACT_CATEGORY];
}

bool answer_filter_passes_claim(const AnswerFilter *answer_filter, FactCategory category,
                                Verdict verdict) {
    return (answer_filter->categories >> category & 1) && (answer_filter->verdicts >> verdict & 1);
}

static bool has_claim(const AnswerFilter *answer_filter, const FactCounts *facts) {
    for (FactCategory category = 0; facts && category < FACT_CATEGORIES; category++)
        for (Verdict verdict = 0; verdict < VERDICTS; verdict++)
            if (facts->count[category][verdict] &&
                answer_filter_passes_claim(answer_filter, category, verdict))
                return true;
    return false;
}

/* A failure is neither reviewed nor waiting to be, and a suggestion is no review. */
static bool passes_review(const AnswerFilter *answer_filter, const ObservationEntry *attempt) {
    return attempt->status == STATUS_VALID &&
           (attempt->marks & MARK_UNREVIEWED ? answer_filter->pending : answer_filter->done);
}

static bool passes_outcome(const AnswerFilter *answer_filter, const ObservationEntry *attempt,
                           const CaptureEntry *entry) {
    bool no_overview =
        (attempt->marks & (MARK_OVERVIEW_SOUGHT | MARK_OVERVIEW_SHOWN)) == MARK_OVERVIEW_SOUGHT;
    Outcome outcome = entry ? entry->outcome : outcome_of_status(attempt->status, no_overview);
    return answer_filter->outcomes >> outcome & 1;
}

static bool passes_time(const AnswerFilter *answer_filter, Micros at) {
    return at >= answer_filter->from && at < answer_filter->until;
}

/* A failure has no sources, known or unknown. */
static bool passes_sources(const AnswerFilter *answer_filter, Status status, bool are_known) {
    return !answer_filter->values[FILTER_SOURCES] ||
           (status == STATUS_VALID && (answer_filter->sources >> are_known & 1));
}

static bool is_flagged(const AnswerFilter *answer_filter, const bool *flags,
                       const ObservationEntry *attempt) {
    return !flags || flags[observation_set_position(answer_filter->open_run->attempts, attempt)];
}

bool answer_filter_passes_attempt(const AnswerFilter *answer_filter,
                                  const ObservationEntry *attempt, const CaptureEntry *entry) {
    return !answer_filter->is_blocked &&
           answer_filter->all_subject_conditions[attempt->subject_conditions] &&
           answer_filter->prompts[attempt->prompt] &&
           (answer_filter->statuses >> attempt->status & 1) &&
           (attempt->marks & answer_filter->marks_set) == answer_filter->marks_set &&
           !(attempt->marks & answer_filter->marks_clear) &&
           passes_time(answer_filter, attempt->observed_at) &&
           passes_sources(answer_filter, attempt->status, attempt->marks & MARK_SOURCES_KNOWN) &&
           is_flagged(answer_filter, answer_filter->brands, attempt) &&
           is_flagged(answer_filter, answer_filter->selection.has, attempt) &&
           (!answer_filter->values[FILTER_OUTCOME] ||
            passes_outcome(answer_filter, attempt, entry)) &&
           (!answer_filter->values[FILTER_REVIEW] || passes_review(answer_filter, attempt)) &&
           (!answer_filter_counts_claims(answer_filter) ||
            has_claim(answer_filter, attempt->facts));
}

static bool awaits_subject(const AnswerFilter *answer_filter, const CaptureEntry *entry) {
    const OpenRun *open_run = answer_filter->open_run;
    bool is_untouched = !backlog_is_observed(answer_filter->backlog, entry->position);
    FOR_EACH (tracked, open_run->roster->subjects)
        if (answer_filter->subjects[tracked - open_run->roster->subjects.items] &&
            (is_untouched ? tracked_is_admitted(tracked, entry->prompt, open_run->panel)
                          : review_awaits(open_run, entry, tracked)))
            return true;
    return false;
}

bool answer_filter_passes_capture(const AnswerFilter *answer_filter, const CaptureEntry *entry) {
    const OpenRun *open_run = answer_filter->open_run;
    const char *const *values = answer_filter->values;
    bool owed = backlog_owes(answer_filter->backlog, entry->position);
    if (answer_filter->is_blocked || answer_filter->needs_observation ||
        (!owed && backlog_is_observed(answer_filter->backlog, entry->position)))
        return false;
    bool waits = outcome_status(entry->outcome) == STATUS_VALID &&
                 (owed || !open_run->roster->subjects.count);
    return answer_filter->conditions[entry->conditions] &&
           answer_filter->prompts[entry->prompt - open_run->panel->prompts.items] &&
           passes_time(answer_filter, entry->observed_at) &&
           passes_sources(answer_filter, outcome_status(entry->outcome), !entry->sources_unknown) &&
           (answer_filter->outcomes >> entry->outcome & 1) &&
           (!values[FILTER_REVIEW] || (answer_filter->pending && waits)) &&
           ((!values[FILTER_SUBJECT_ID] && !values[FILTER_SUBJECT_DOMAIN]) ||
            awaits_subject(answer_filter, entry));
}
