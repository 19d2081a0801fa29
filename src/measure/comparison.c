#include "measure/comparison.h"

#include "measure/periods.h"

#include <stdlib.h>
#include <string.h>

const Metric COMPARED_METRICS[COMPARED_METRIC_COUNT] = {
    METRIC_MENTION,           METRIC_CITATION,         METRIC_RECOMMENDATION,
    METRIC_IDENTITY_ACCURACY, METRIC_OVERVIEW_TRIGGER, METRIC_TOP_THREE};

/* The row of the leading meetings that share a key at this grain. */
static ComparisonRow first_row(Meetings meetings, Grain grain) {
    RowKey key = meetings.items[0].key;
    ComparisonRow row = {{grain, key.setting, grain == BY_SETTING ? NULL : key.prompt},
                         .meetings = {meetings.items}};
    FOR_EACH (meeting, meetings) {
        if (row_key_compare(&row.key, &meeting->key) != 0)
            break;
        row.meetings.count++;
        Tally before = tally_of(meeting->attempts[BEFORE]);
        Tally after = tally_of(meeting->attempts[AFTER]);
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
        FOR_EACH (meeting, row->meetings)
            FOR_EACH (attempt, meeting->attempts[side])
                *LIST_ADD(comparison->arena, group.attempts) = *attempt;
        Tally tally = tally_of(group.attempts);
        if (tally.valid)
            *LIST_ADD(comparison->arena, comparison->unpaired) = (Unpaired){side, group, tally};
    }
}

static ComparisonRows make_rows(Comparison *comparison, Meetings meetings, Grain grain) {
    ComparisonRows rows = {0};
    while (meetings.count) {
        ComparisonRow row = first_row(meetings, grain);
        if (row.paired_questions)
            *LIST_ADD(comparison->arena, rows) = row;
        else if (grain == BY_SETTING)
            add_unpaired(comparison, &row);
        meetings.items += row.meetings.count;
        meetings.count -= row.meetings.count;
    }
    return rows;
}

static int compare_unpaired(const void *left, const void *right) {
    const Unpaired *a = left, *b = right;
    const Setting *first = a->group.key.setting, *second = b->group.key.setting;
    int order = setting_compare_subjects(first, second);
    order = order ? order : strcmp(first->conditions.surface, second->conditions.surface);
    order = order ? order : (int)a->period - (int)b->period;
    return order ? order : setting_compare(first, second);
}

static void find_unmatched(Comparison *comparison, Meetings meetings) {
    FOR_EACH (meeting, meetings) {
        bool before = tally_of(meeting->attempts[BEFORE]).valid;
        bool after = tally_of(meeting->attempts[AFTER]).valid;
        if (before != after)
            *LIST_ADD(comparison->arena, comparison->unmatched) =
                (Unmatched){after ? AFTER : BEFORE, meeting->key};
    }
}

Comparison *comparison_new(const Attempts *const attempts[PERIODS],
                           const char *const files[PERIODS], Problems *problems) {
    g_autoptr(Comparison) comparison = g_new(Comparison, 1);
    *comparison = (Comparison){attempts_panel(attempts[AFTER]), .arena = arena_new()};
    for (Side side = BEFORE; side < PERIODS; side++) {
        comparison->attempts[side] = attempts[side];
        comparison->periods[side] = period_of(attempts[side]);
        comparison->standings[side] = *attempts_standing(attempts[side]);
        for (size_t i = 0; i < attempts_count(attempts[side]); i++)
            tally_add(&comparison->totals[side], attempts_get(attempts[side], i));
    }
    if (!periods_check(attempts, comparison->periods, files, problems))
        return NULL;
    Meetings meetings = meetings_of(attempts, comparison->arena);
    comparison->summary = make_rows(comparison, meetings, BY_SETTING);
    comparison->groups = make_rows(comparison, meetings, BY_SEGMENT);
    find_unmatched(comparison, meetings);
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
