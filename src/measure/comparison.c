#include "measure/comparison.h"

#include "base/text.h"
#include "measure/periods.h"

#include <math.h>

const char *const SIDE_NAMES[] = {"before", "after", NULL};
const Metric COMPARED_METRICS[COMPARED_METRIC_COUNT] = {
    METRIC_MENTION,           METRIC_CITATION,         METRIC_RECOMMENDATION,
    METRIC_IDENTITY_ACCURACY, METRIC_OVERVIEW_TRIGGER, METRIC_TOP_THREE};

static void tally_group(Tally *tally, const Group *group) {
    FOR_EACH (attempt, group->attempts)
        tally_add(tally, *attempt);
}

/* Pairs come in key order, so a pair belongs to the last row or to a new one. */
static ComparisonRow *row_for(ComparisonRows *rows, RowKey key, Grain grain, Arena *arena) {
    key.grain = grain;
    key.prompt = grain == BY_SETTING ? NULL : key.prompt;
    if (rows->count == 0 || row_key_compare(&rows->items[rows->count - 1].key, &key) != 0)
        LIST_ADD(arena, *rows)->key = key;
    return &rows->items[rows->count - 1];
}

/* Until take_means, `before` and `after` hold sums. */
static void add_pair(ComparisonRow *row, const Group *const pair[PERIODS],
                     const Tally tallies[PERIODS]) {
    row->paired_questions++;
    for (Side side = BEFORE; side < PERIODS; side++)
        tally_group(&row->paired[side], pair[side]);
    for (size_t i = 0; i < COMPARED_METRIC_COUNT; i++) {
        Metric metric = COMPARED_METRICS[i];
        if (!tallies[BEFORE].rates[metric].of || !tallies[AFTER].rates[metric].of)
            continue;
        row->changes[metric].questions++;
        row->changes[metric].before += rate_value(tallies[BEFORE].rates[metric]);
        row->changes[metric].after += rate_value(tallies[AFTER].rates[metric]);
    }
}

static void take_means(ComparisonRows rows) {
    FOR_EACH (row, rows) {
        for (Metric metric = 0; metric < METRICS; metric++) {
            Change *change = &row->changes[metric];
            change->before = change->questions ? change->before / change->questions : NAN;
            change->after = change->questions ? change->after / change->questions : NAN;
            change->change = change->after - change->before;
            /* The same thirds, added in another order, must not look like a movement. */
            if (fabs(change->change) < 1e-12)
                change->change = 0;
        }
    }
}

/* Either side of `pair` may be NULL. */
static void add_question(Comparison *comparison, const Group *const pair[PERIODS]) {
    Tally tallies[PERIODS] = {0};
    for (Side side = BEFORE; side < PERIODS; side++) {
        if (pair[side]) {
            tally_group(&tallies[side], pair[side]);
            tally_group(&comparison->totals[side], pair[side]);
        }
    }
    Side answered = tallies[AFTER].valid ? AFTER : BEFORE;
    if (!tallies[answered].valid || !pair[answered])
        return;
    RowKey key = pair[answered]->key;
    Arena *arena = comparison->arena;
    if (tallies[BEFORE].valid && tallies[AFTER].valid) {
        add_pair(row_for(&comparison->summary, key, BY_SETTING, arena), pair, tallies);
        add_pair(row_for(&comparison->groups, key, BY_SEGMENT, arena), pair, tallies);
    } else {
        *LIST_ADD(arena, comparison->unmatched) = (Unmatched){answered, key};
    }
}

static void pair_questions(Comparison *comparison, const Attempts *const attempts[PERIODS]) {
    Groups before = group_attempts(attempts[BEFORE], BY_QUESTION, comparison->arena);
    Groups after = group_attempts(attempts[AFTER], BY_QUESTION, comparison->arena);
    for (size_t b = 0, a = 0; b < before.count || a < after.count;) {
        int order = b == before.count  ? 1
                    : a == after.count ? -1
                                       : row_key_compare(&before.items[b].key, &after.items[a].key);
        const Group *pair[PERIODS] = {order <= 0 ? &before.items[b++] : NULL,
                                      order >= 0 ? &after.items[a++] : NULL};
        add_question(comparison, pair);
    }
    take_means(comparison->summary);
    take_means(comparison->groups);
}

static bool hides_model(const Conditions *conditions) {
    return strcmp(conditions->model, MODEL_NOT_DISCLOSED) == 0;
}

static bool hides_context(const Conditions *conditions) {
    return conditions->context == CONTEXT_UNKNOWN;
}

static bool hides_location(const Conditions *conditions) {
    return !conditions->country;
}

static void name_unknowns(Comparison *comparison, bool (*hides)(const Conditions *),
                          const char *what, const char *consequence) {
    g_autoptr(Interner) seen = interner_new();
    TextList surfaces = {0};
    size_t paired = comparison->summary.count;
    for (size_t i = 0; i < paired + comparison->unmatched.count; i++) {
        const RowKey *key = i < paired ? &comparison->summary.items[i].key
                                       : &comparison->unmatched.items[i - paired].key;
        bool is_new = false;
        if (hides(&key->setting->conditions))
            interner_add(seen, key->setting->conditions.surface, &is_new);
        if (is_new)
            *LIST_ADD(comparison->arena, surfaces) =
                surface_label(key->setting->conditions.surface);
    }
    g_autofree char *names = text_list_join(text_list_sorted(surfaces, comparison->arena), ", ");
    if (surfaces.count)
        *LIST_ADD(comparison->arena, comparison->limitations) =
            arena_printf(comparison->arena, "%s on %s, so %s.", what, names, consequence);
}

static void state_limitations(Comparison *comparison) {
    static const char *const ALWAYS[] = {
        "The changes are descriptive: they do not show why the answers changed. Answers vary "
        "from one session to the next even when nothing was done.",
        "Top three is compared only on questions with an explicitly ordered list in both "
        "periods, so read it beside how often lists were reviewed and ordered.",
        "Fact accuracy is not compared, because the claims and their references differ between "
        "periods."};
    for (size_t i = 0; i < G_N_ELEMENTS(ALWAYS); i++)
        *LIST_ADD(comparison->arena, comparison->limitations) = ALWAYS[i];
    if (comparison->standings[AFTER].basis == BASIS_SUGGESTED)
        *LIST_ADD(comparison->arena, comparison->limitations) =
            "This is provisional: answers that await review carry a machine's suggested labels.";
    name_unknowns(comparison, hides_model, "The model is not disclosed",
                  "it may have changed between the periods");
    name_unknowns(comparison, hides_context, "The session context is unknown",
                  "an account or earlier messages may have shaped the answers");
    name_unknowns(comparison, hides_location, "The observed location is unknown",
                  "the periods may have been served for different places");
}

Comparison *comparison_new(const Attempts *const attempts[PERIODS],
                           const char *const files[PERIODS], Problems *problems) {
    g_autoptr(Comparison) comparison = g_new(Comparison, 1);
    *comparison =
        (Comparison){attempts_panel(attempts[BEFORE]),
                     {period_of(attempts[BEFORE]), period_of(attempts[AFTER])},
                     {*attempts_standing(attempts[BEFORE]), *attempts_standing(attempts[AFTER])},
                     .arena = arena_new()};
    if (!periods_check(attempts, comparison->periods, files, problems))
        return NULL;
    pair_questions(comparison, attempts);
    state_limitations(comparison);
    return g_steal_pointer(&comparison);
}

void comparison_free(Comparison *comparison) {
    if (comparison)
        arena_free(comparison->arena);
    g_free(comparison);
}
