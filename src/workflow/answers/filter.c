#include "workflow/answers/filter.h"

#include "base/text.h"
#include "store/index_rows.h"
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
    [FILTER_TEXT] = "q",
    [FILTER_STATUS] = "status",
    [FILTER_LABEL] = "label",
    [FILTER_METRIC] = "metric",
    [FILTER_PART] = "part",
    [FILTER_VERDICT] = "verdict",
    [FILTER_FACT_CATEGORY] = "factCategory",
};

const AnswerLabel ANSWER_LABELS[] = {
    {"mentioned", "Mentioned", METRIC_MENTION, true},
    {"not_mentioned", "Not mentioned", METRIC_MENTION, false},
    {"recommended", "Recommended", METRIC_RECOMMENDATION, true},
    {"not_recommended", "Not recommended", METRIC_RECOMMENDATION, false},
    {"cited", "Cited", METRIC_CITATION, true},
    {"not_cited", "Not cited", METRIC_CITATION, false},
    {"top_three", "In the top three", METRIC_TOP_THREE, true},
    {"not_top_three", "Outside the top three", METRIC_TOP_THREE, false},
    {"identified", "Identified correctly", METRIC_IDENTITY_ACCURACY, true},
    {"misidentified", "Misidentified", METRIC_IDENTITY_ACCURACY, false},
    {"facts_checked", "Facts checked", METRIC_FACTS_REVIEWED, true},
    {"facts_unchecked", "Facts not checked", METRIC_FACTS_REVIEWED, false},
    {NULL},
};

struct Sieve {
    const Study *study;
    const Backlog *backlog;
    const char *const *values;
    bool is_blocked;
    bool needs_observation;
    bool *settings; /* which pass, of each of the study's lists */
    bool *conditions;
    bool *prompts;
    bool *subjects;
    Micros from, until;
    unsigned outcomes, statuses, categories, verdicts; /* a bit for each that passes */
    bool pending, done;
    unsigned marks_set, marks_clear;
    Metric metric; /* METRICS for none */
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
    static const char *const PARTS[] = {"count", "of", "attempts", NULL};
    static const char *const *const NAMES[FILTERS] = {
        [FILTER_OUTCOME] = OUTCOME_NAMES, [FILTER_REVIEW] = REVIEWS,
        [FILTER_STATUS] = STATUS_NAMES,   [FILTER_PART] = PARTS,
        [FILTER_VERDICT] = VERDICT_NAMES, [FILTER_FACT_CATEGORY] = FACT_CATEGORY_NAMES};
    TextList choices = {0};
    for (const char *const *name = NAMES[filter]; name && *name; name++)
        *LIST_ADD(arena, choices) = *name;
    if (filter == FILTER_OUTCOME)
        *LIST_ADD(arena, choices) = OUTCOME_ANY_FAILURE;
    for (const AnswerLabel *label = ANSWER_LABELS; filter == FILTER_LABEL && label->name; label++)
        *LIST_ADD(arena, choices) = label->name;
    for (Metric metric = 0; filter == FILTER_METRIC && metric < METRICS; metric++)
        *LIST_ADD(arena, choices) = metric_name(metric);
    return choices;
}

TextList filter_choices(const Study *study, Filter filter, Arena *arena) {
    if (filter >= FILTER_DAY)
        return named_choices(filter, arena);
    TextList all = {0};
    bool by_id = filter == FILTER_SUBJECT_ID;
    if (filter >= FILTER_PROMPT) {
        FOR_EACH (prompt, study->panel->prompts)
            *LIST_ADD(arena, all) = of_prompt(filter, prompt);
    } else if (filter >= FILTER_SURFACE) {
        for (uint32_t i = 0; i < captures_conditions_count(study->captures); i++)
            *LIST_ADD(arena, all) = of_conditions(filter, captures_conditions(study->captures, i));
    } else {
        FOR_EACH (tracked, study->roster->subjects)
            *LIST_ADD(arena, all) = by_id ? tracked->subject.id : tracked->domain;
    }
    for (uint32_t i = 0; filter < FILTER_PROMPT && i < attempts_setting_count(study->attempts);
         i++) {
        const Setting *setting = attempts_setting(study->attempts, i);
        *LIST_ADD(arena, all) = filter >= FILTER_SURFACE
                                    ? of_conditions(filter, &setting->conditions)
                                : by_id ? setting->subject_id
                                        : setting->subject_domain;
    }
    return text_list_distinct(all, arena);
}

static bool allows(const Sieve *sieve, Filter filter, const char *value) {
    return !sieve->values[filter] || text_equal(sieve->values[filter], value);
}

static bool allows_subject(const Sieve *sieve, const char *id, const char *domain) {
    return allows(sieve, FILTER_SUBJECT_ID, id) && allows(sieve, FILTER_SUBJECT_DOMAIN, domain);
}

static bool allows_conditions(const Sieve *sieve, const Conditions *conditions) {
    for (Filter filter = FILTER_SURFACE; filter < FILTER_PROMPT; filter++)
        if (!allows(sieve, filter, of_conditions(filter, conditions)))
            return false;
    return true;
}

static bool allows_prompt(const Sieve *sieve, const Prompt *prompt) {
    for (Filter filter = FILTER_PROMPT; filter < FILTER_DAY; filter++)
        if (!allows(sieve, filter, of_prompt(filter, prompt)))
            return false;
    return true;
}

static unsigned allowed_bits(const Sieve *sieve, Filter filter, const char *const *names) {
    unsigned bits = 0;
    for (unsigned i = 0; names[i]; i++)
        bits |= (unsigned)allows(sieve, filter, names[i]) << i;
    return bits;
}

static void sift_lists(Sieve *sieve, Arena *arena) {
    const Study *study = sieve->study;
    sieve->settings = ARENA_NEW(arena, bool, attempts_setting_count(study->attempts));
    for (uint32_t i = 0; i < attempts_setting_count(study->attempts); i++) {
        const Setting *setting = attempts_setting(study->attempts, i);
        sieve->settings[i] = allows_subject(sieve, setting->subject_id, setting->subject_domain) &&
                             allows_conditions(sieve, &setting->conditions);
    }
    sieve->conditions = ARENA_NEW(arena, bool, captures_conditions_count(study->captures));
    for (uint32_t i = 0; i < captures_conditions_count(study->captures); i++)
        sieve->conditions[i] = allows_conditions(sieve, captures_conditions(study->captures, i));
    sieve->prompts = ARENA_NEW(arena, bool, study->panel->prompts.count);
    for (size_t i = 0; i < study->panel->prompts.count; i++)
        sieve->prompts[i] = allows_prompt(sieve, &study->panel->prompts.items[i]);
    sieve->subjects = ARENA_NEW(arena, bool, study->roster->subjects.count);
    for (size_t i = 0; i < study->roster->subjects.count; i++) {
        const Tracked *tracked = &study->roster->subjects.items[i];
        sieve->subjects[i] = allows_subject(sieve, tracked->subject.id, tracked->domain);
    }
}

static void require_marks(Sieve *sieve, Metric metric, Maybe hit) {
    MetricMarks marks = metric_marks(metric);
    sieve->statuses &= 1U << STATUS_VALID;
    sieve->marks_set |= marks.needs | (hit == MAYBE_YES ? marks.hit : 0);
    sieve->marks_clear |= hit == MAYBE_NO ? marks.hit : 0;
}

bool answer_label_fits(const AnswerLabel *label, const Attempt *attempt) {
    MetricMarks marks = metric_marks(label->metric);
    return attempt->status == STATUS_VALID && (attempt->marks & marks.needs) == marks.needs &&
           ((attempt->marks & marks.hit) != 0) == label->holds;
}

static void sift_labels(Sieve *sieve) {
    const char *const *values = sieve->values;
    for (const AnswerLabel *label = ANSWER_LABELS; label->name; label++)
        if (text_equal(label->name, values[FILTER_LABEL]))
            require_marks(sieve, label->metric, MAYBE_FROM(label->holds));
    while (sieve->metric < METRICS &&
           !text_equal(metric_name(sieve->metric), values[FILTER_METRIC]))
        sieve->metric++;
    bool whole = text_equal(values[FILTER_PART], "of");
    if (sieve->metric < METRICS)
        require_marks(sieve, sieve->metric, whole ? MAYBE_UNKNOWN : MAYBE_YES);
    if (sieve->metric == METRIC_FACT_ACCURACY)
        sieve->verdicts &= 1U << VERDICT_CORRECT | (unsigned)whole << VERDICT_INCORRECT;
}

static void sift_day(Sieve *sieve) {
    int32_t day = 0;
    if (!sieve->values[FILTER_DAY])
        return;
    sieve->is_blocked |= !time_parse_day(sieve->values[FILTER_DAY], &day);
    sieve->from = day * MICROS_A_DAY;
    sieve->until = sieve->from + MICROS_A_DAY;
}

Sieve *sieve_new(const Study *study, const char *const values[FILTERS], Arena *arena) {
    Sieve *sieve = ARENA_NEW(arena, Sieve, 1);
    *sieve = (Sieve){study, backlog_of(study), values, .from = INT64_MIN, .until = INT64_MAX};
    for (Filter filter = FILTER_STATUS; filter < FILTERS; filter++) {
        sieve->needs_observation |= values[filter] != NULL;
        sieve->is_blocked |=
            values[filter] && !text_list_has(named_choices(filter, arena), values[filter]);
    }
    sieve->outcomes = allowed_bits(sieve, FILTER_OUTCOME, OUTCOME_NAMES);
    for (Outcome outcome = 0; OUTCOME_NAMES[outcome]; outcome++)
        if (outcome_status(outcome) != STATUS_VALID)
            sieve->outcomes |= (unsigned)allows(sieve, FILTER_OUTCOME, OUTCOME_ANY_FAILURE)
                               << outcome;
    sieve->statuses = allowed_bits(sieve, FILTER_STATUS, STATUS_NAMES);
    sieve->categories = allowed_bits(sieve, FILTER_FACT_CATEGORY, FACT_CATEGORY_NAMES);
    sieve->verdicts = allowed_bits(sieve, FILTER_VERDICT, VERDICT_NAMES);
    sieve->pending = allows(sieve, FILTER_REVIEW, REVIEW_PENDING);
    sieve->done = allows(sieve, FILTER_REVIEW, REVIEW_DONE);
    sift_lists(sieve, arena);
    sift_labels(sieve);
    sift_day(sieve);
    return sieve;
}

bool sieve_counts_questions(const Sieve *sieve) {
    return sieve->metric == METRIC_COVERAGE;
}

bool sieve_counts_claims(const Sieve *sieve) {
    return sieve->metric == METRIC_FACT_ACCURACY || sieve->values[FILTER_VERDICT] ||
           sieve->values[FILTER_FACT_CATEGORY];
}

bool sieve_passes_claim(const Sieve *sieve, FactCategory category, Verdict verdict) {
    return (sieve->categories >> category & 1) && (sieve->verdicts >> verdict & 1);
}

static bool has_claim(const Sieve *sieve, const FactCounts *facts) {
    for (FactCategory category = 0; facts && category < FACT_CATEGORIES; category++)
        for (Verdict verdict = 0; verdict < VERDICTS; verdict++)
            if (facts->count[category][verdict] && sieve_passes_claim(sieve, category, verdict))
                return true;
    return false;
}

/* A failure is neither reviewed nor waiting to be, and a suggestion is no review. */
static bool passes_review(const Sieve *sieve, const Attempt *attempt) {
    const Study *study = sieve->study;
    bool recorded = attempts_position(study->attempts, attempt) < study_count_recorded(study);
    return attempt->status == STATUS_VALID && (recorded ? sieve->done : sieve->pending);
}

static bool passes_outcome(const Sieve *sieve, const Attempt *attempt, const CaptureEntry *entry) {
    bool no_overview =
        (attempt->marks & (MARK_OVERVIEW_SOUGHT | MARK_OVERVIEW_SHOWN)) == MARK_OVERVIEW_SOUGHT;
    Outcome outcome = entry ? entry->outcome : outcome_of_status(attempt->status, no_overview);
    return sieve->outcomes >> outcome & 1;
}

static bool passes_time(const Sieve *sieve, Micros at) {
    return at >= sieve->from && at < sieve->until;
}

bool sieve_passes_attempt(const Sieve *sieve, const Attempt *attempt, const CaptureEntry *entry) {
    return !sieve->is_blocked && sieve->settings[attempt->setting] &&
           sieve->prompts[attempt->prompt] && (sieve->statuses >> attempt->status & 1) &&
           (attempt->marks & sieve->marks_set) == sieve->marks_set &&
           !(attempt->marks & sieve->marks_clear) && passes_time(sieve, attempt->observed_at) &&
           (!sieve->values[FILTER_OUTCOME] || passes_outcome(sieve, attempt, entry)) &&
           (!sieve->values[FILTER_REVIEW] || passes_review(sieve, attempt)) &&
           (!sieve_counts_claims(sieve) || has_claim(sieve, attempt->facts));
}

static bool awaits_subject(const Sieve *sieve, const CaptureEntry *entry) {
    const Study *study = sieve->study;
    bool is_untouched = !backlog_is_observed(sieve->backlog, entry->position);
    FOR_EACH (tracked, study->roster->subjects)
        if (sieve->subjects[tracked - study->roster->subjects.items] &&
            (is_untouched ? tracked_is_admitted(tracked, entry->prompt, study->panel)
                          : review_awaits(study, entry, tracked)))
            return true;
    return false;
}

bool sieve_passes_capture(const Sieve *sieve, const CaptureEntry *entry) {
    const Study *study = sieve->study;
    const char *const *values = sieve->values;
    bool owed = backlog_owes(sieve->backlog, entry->position);
    if (sieve->is_blocked || sieve->needs_observation ||
        (!owed && backlog_is_observed(sieve->backlog, entry->position)))
        return false;
    bool waits =
        outcome_status(entry->outcome) == STATUS_VALID && (owed || !study->roster->subjects.count);
    return sieve->conditions[entry->conditions] &&
           sieve->prompts[entry->prompt - study->panel->prompts.items] &&
           passes_time(sieve, entry->observed_at) && (sieve->outcomes >> entry->outcome & 1) &&
           (!values[FILTER_REVIEW] || (sieve->pending && waits)) &&
           ((!values[FILTER_SUBJECT_ID] && !values[FILTER_SUBJECT_DOMAIN]) ||
            awaits_subject(sieve, entry));
}
