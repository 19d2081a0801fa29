#include "measure/comparison.h"

#include "measure/periods.h"

#include <stdlib.h>
#include <string.h>

const Metric COMPARED_METRICS[COMPARED_METRIC_COUNT] = {
    METRIC_MENTION,           METRIC_CITATION,         METRIC_RECOMMENDATION,
    METRIC_IDENTITY_ACCURACY, METRIC_OVERVIEW_TRIGGER, METRIC_TOP_THREE};

/* The row for the first question pair, and those after it with the same key at this grain. */
static ComparisonRow first_row(QuestionPairs question_pairs, Grain grain) {
    RowKey key = question_pairs.items[0].key;
    ComparisonRow row = {
        {grain, key.subject_conditions, grain == BY_SUBJECT_CONDITIONS ? NULL : key.prompt},
        .question_pairs = {question_pairs.items}};
    FOR_EACH (question_pair, question_pairs) {
        if (row_key_compare(&row.key, &question_pair->key) != 0)
            break;
        row.question_pairs.count++;
        Tally before = tally_of(question_pair->attempts[BEFORE]);
        Tally after = tally_of(question_pair->attempts[AFTER]);
        if (!before.valid || !after.valid)
            continue;
        row.paired_questions++;
        tally_merge(&row.paired[BEFORE], &before);
        tally_merge(&row.paired[AFTER], &after);
        for (size_t i = 0; i < COMPARED_METRIC_COUNT; i++) {
            Metric metric = COMPARED_METRICS[i];
            change_add(&row.changes[metric], before.rates[metric], after.rates[metric]);
        }
    }
    for (Metric metric = 0; metric < METRICS; metric++)
        change_finish(&row.changes[metric]);
    return row;
}

static void add_unpaired(Comparison *comparison, const ComparisonRow *row) {
    for (Side side = BEFORE; side < PERIODS; side++) {
        Group group = {row->key};
        FOR_EACH (question_pair, row->question_pairs)
            FOR_EACH (attempt, question_pair->attempts[side])
                *LIST_ADD(comparison->arena, group.attempts) = *attempt;
        Tally tally = tally_of(group.attempts);
        if (tally.valid)
            *LIST_ADD(comparison->arena, comparison->unpaired) = (Unpaired){side, group, tally};
    }
}

static ComparisonRows make_rows(Comparison *comparison, QuestionPairs question_pairs, Grain grain) {
    ComparisonRows rows = {0};
    while (question_pairs.count) {
        ComparisonRow row = first_row(question_pairs, grain);
        if (row.paired_questions)
            *LIST_ADD(comparison->arena, rows) = row;
        else if (grain == BY_SUBJECT_CONDITIONS)
            add_unpaired(comparison, &row);
        question_pairs.items += row.question_pairs.count;
        question_pairs.count -= row.question_pairs.count;
    }
    return rows;
}

static int compare_unpaired(const void *left, const void *right) {
    const Unpaired *a = left, *b = right;
    const SubjectConditions *first = a->group.key.subject_conditions,
                            *second = b->group.key.subject_conditions;
    int order = subject_conditions_compare_subjects(first, second);
    order = order ? order : strcmp(first->conditions.surface, second->conditions.surface);
    order = order ? order : (int)a->period - (int)b->period;
    return order ? order : subject_conditions_compare(first, second);
}

static void find_unmatched(Comparison *comparison, QuestionPairs question_pairs) {
    FOR_EACH (question_pair, question_pairs) {
        bool before = tally_of(question_pair->attempts[BEFORE]).valid;
        bool after = tally_of(question_pair->attempts[AFTER]).valid;
        if (before != after)
            *LIST_ADD(comparison->arena, comparison->unmatched) =
                (Unmatched){after ? AFTER : BEFORE, question_pair->key};
    }
}

Comparison *comparison_new(const ObservationSet *const attempts[PERIODS],
                           const char *const files[PERIODS], Problems *problems) {
    g_autoptr(Comparison) comparison = g_new(Comparison, 1);
    *comparison = (Comparison){observation_set_panel(attempts[AFTER]), .arena = arena_new()};
    for (Side side = BEFORE; side < PERIODS; side++) {
        comparison->attempts[side] = attempts[side];
        comparison->periods[side] = period_of(attempts[side]);
        comparison->run_contexts[side] = *observation_set_run_context(attempts[side]);
        for (size_t i = 0; i < observation_set_count(attempts[side]); i++)
            tally_add(&comparison->totals[side], observation_set_get(attempts[side], i));
    }
    if (!periods_check(attempts, comparison->periods, files, problems))
        return NULL;
    QuestionPairs question_pairs = question_pairs_of(attempts, comparison->arena);
    comparison->summary = make_rows(comparison, question_pairs, BY_SUBJECT_CONDITIONS);
    comparison->groups = make_rows(comparison, question_pairs, BY_SEGMENT);
    find_unmatched(comparison, question_pairs);
    if (comparison->unpaired.count)
        qsort(comparison->unpaired.items, comparison->unpaired.count, sizeof(Unpaired),
              compare_unpaired);
    return g_steal_pointer(&comparison);
}

void comparison_free(Comparison *comparison) {
    if (comparison)
        arena_free(comparison->arena);
    g_free(comparison);
}
