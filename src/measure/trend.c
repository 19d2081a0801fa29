#include "measure/trend.h"

#include "base/text.h"

#include <stdlib.h>

const char *const JOIN_NAMES[] = {"first",         "continued",          "gap", "panel_changed",
                                  "model_changed", "conditions_changed", NULL};

static const SubjectConditions *subject_conditions_of(const TrendPoint *point) {
    return point->counted->row.group.key.subject_conditions;
}

static int compare_lines(const SubjectConditions *a, const SubjectConditions *b) {
    int order = subject_conditions_compare_subjects(a, b);
    return order ? order : strcmp(a->conditions.surface, b->conditions.surface);
}

static int compare_points(const void *left, const void *right) {
    const TrendPoint *a = left, *b = right;
    int order = compare_lines(subject_conditions_of(a), subject_conditions_of(b));
    order = order ? order : (int)a->cycle - (int)b->cycle;
    return order ? order
                 : subject_conditions_compare(subject_conditions_of(a), subject_conditions_of(b));
}

static void join_point(TrendPoint *point, const TrendPoint *first, TrendCycles cycles) {
    point->join = first->cycle == point->cycle ? JOIN_FIRST : JOIN_GAP;
    if (cycles.items[point->cycle].follows_unread)
        return;
    for (const TrendPoint *other = point; other > first && other[-1].cycle + 1 >= point->cycle;) {
        if ((--other)->cycle == point->cycle)
            continue;
        if (!cycles.items[point->cycle].same_panel) {
            point->join = JOIN_PANEL;
            return;
        }
        if (subject_conditions_compare(subject_conditions_of(other),
                                       subject_conditions_of(point)) == 0) {
            *point = (TrendPoint){point->cycle, point->counted, JOIN_CONTINUED, other};
            return;
        }
        if (text_equal(subject_conditions_of(other)->conditions.model,
                       subject_conditions_of(point)->conditions.model))
            point->join = JOIN_CONDITIONS;
        else if (point->join == JOIN_GAP)
            point->join = JOIN_MODEL;
    }
}

Trend trend_of(TrendCycles cycles, Arena *arena) {
    LIST_OF(TrendPoint) points = {0};
    for (size_t cycle = 0; cycle < cycles.count; cycle++)
        FOR_EACH (counted, cycles.items[cycle].summary->rows)
            if (counted->row.tally.valid)
                *LIST_ADD(arena, points) = (TrendPoint){cycle, counted};
    if (points.count)
        qsort(points.items, points.count, sizeof(TrendPoint), compare_points);
    Trend trend = {cycles};
    TrendLine *line = NULL;
    FOR_EACH (point, points) {
        if (!line || compare_lines(line->subject_conditions, subject_conditions_of(point)) != 0) {
            line = LIST_ADD(arena, trend.lines);
            line->points.items = point;
        }
        line->subject_conditions = subject_conditions_of(point);
        line->points.count++;
        join_point(point, line->points.items, cycles);
    }
    return trend;
}
