#include "measure/comparison.h"

#include "measure/answers.h"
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

static bool is_late(const ObservationEntry *attempt, Micros later_start) {
    return attempt->status == STATUS_VALID && attempt->observed_at >= later_start;
}

static size_t count_late_answers(const ObservationSet *attempts, Micros later_start) {
    g_autoptr(Arena) scratch = arena_new();
    Answers answers = answers_of(attempts, scratch);
    size_t count = 0;
    FOR_EACH (answer, answers.all) {
        bool late = false;
        FOR_EACH (attempt, *answer)
            late |= is_late(*attempt, later_start);
        count += late;
    }
    return count;
}

static QuestionPairs without_late(QuestionPairs question_pairs, Micros later_start) {
    QuestionPairs kept = {question_pairs.items};
    FOR_EACH (question_pair, question_pairs) {
        ObservationEntries timely = {question_pair->attempts[BEFORE].items};
        FOR_EACH (attempt, question_pair->attempts[BEFORE])
            if (!is_late(*attempt, later_start))
                timely.items[timely.count++] = *attempt;
        question_pair->attempts[BEFORE] = timely;
        if (timely.count || question_pair->attempts[AFTER].count)
            kept.items[kept.count++] = *question_pair;
    }
    return kept;
}

/* It counts no answer from `end` on. */
static void add_side(Comparison *comparison, Side side, const ObservationSet *attempts,
                     Micros end) {
    comparison->attempts[side] = attempts;
    comparison->run_contexts[side] = *observation_set_run_context(attempts);
    for (size_t i = 0; i < observation_set_count(attempts); i++) {
        const ObservationEntry *attempt = observation_set_get(attempts, i);
        if (is_late(attempt, end))
            continue;
        tally_add(&comparison->totals[side], attempt);
        period_add(&comparison->periods[side], attempt);
    }
}

/* The moment from which the earlier period's answers are left out. */
static Micros earlier_end(const ObservationSet *earlier, Period later, LateAnswers late) {
    return late == LATE_LEFT_OUT && periods_end_late(period_of(earlier), later)
               ? later.first->observed_at
               : INT64_MAX;
}

Comparison *comparison_new(const ObservationSet *const attempts[PERIODS],
                           const char *const files[PERIODS], Rereader earlier, LateAnswers late,
                           Problems *problems) {
    g_autoptr(Comparison) comparison = g_new(Comparison, 1);
    *comparison = (Comparison){observation_set_panel(attempts[AFTER]), .arena = arena_new()};
    add_side(comparison, AFTER, attempts[AFTER], INT64_MAX);
    comparison->late_from = earlier_end(attempts[BEFORE], comparison->periods[AFTER], late);
    add_side(comparison, BEFORE, attempts[BEFORE], comparison->late_from);
    return periods_check(attempts, comparison->periods, files, earlier, problems)
               ? g_steal_pointer(&comparison)
               : NULL;
}

void comparison_measure(Comparison *comparison) {
    const ObservationSet *const *attempts = comparison->attempts;
    Micros end = comparison->late_from;
    QuestionPairs question_pairs = question_pairs_of(attempts, comparison->arena);
    if (end != INT64_MAX) {
        comparison->late_answers = count_late_answers(attempts[BEFORE], end);
        question_pairs = without_late(question_pairs, end);
    }
    comparison->summary = make_rows(comparison, question_pairs, BY_SUBJECT_CONDITIONS);
    comparison->groups = make_rows(comparison, question_pairs, BY_SEGMENT);
    g_autoptr(Arena) scratch = arena_new();
    comparison->overall = overall_changes(
        grids_of_pairs(question_pairs, comparison->panel, scratch), comparison->arena);
    find_unmatched(comparison, question_pairs);
    if (comparison->unpaired.count)
        qsort(comparison->unpaired.items, comparison->unpaired.count, sizeof(Unpaired),
              compare_unpaired);
}

void comparison_free(Comparison *comparison) {
    if (comparison)
        arena_free(comparison->arena);
    g_free(comparison);
}
