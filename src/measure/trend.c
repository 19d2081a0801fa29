#include "measure/trend.h"

#include "base/text.h"
#include "measure/grid.h"

#include <stdlib.h>

const char *const JOIN_NAMES[] = {"first",
                                  "continued",
                                  "gap",
                                  "panel_changed",
                                  "model_changed",
                                  "conditions_changed",
                                  "surfaces_changed",
                                  "questions_changed",
                                  NULL};

static const SubjectConditions *subject_conditions_of(const TrendPoint *point) {
    return point->counted->group.key.subject_conditions;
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

Join join_of_questions(Change like_for_like, size_t before, size_t after) {
    return (size_t)like_for_like.questions * 100 < MAX(before, after) * THIN_PERCENT
               ? JOIN_QUESTIONS
               : JOIN_CONTINUED;
}

static int compare_prompts(const void *left, const void *right) {
    return ORDER(((const QuestionCounts *)left)->prompt, ((const QuestionCounts *)right)->prompt);
}

static Change like_for_like(const TrendPoint *before, const TrendPoint *after, TrendCycles cycles) {
    const Panel *earlier = cycles.items[before->cycle].summary->panel,
                *later = cycles.items[after->cycle].summary->panel;
    bool is_same = text_equal(earlier->sha256, later->sha256);
    Change change = {0};
    FOR_EACH (question, after->counted->questions) {
        const Prompt *alike =
            is_same ? &earlier->prompts.items[question->prompt]
                    : panel_find_alike(earlier, &later->prompts.items[question->prompt]);
        const QuestionCounts *was =
            alike ? bsearch(&(QuestionCounts){(uint32_t)(alike - earlier->prompts.items)},
                            before->counted->questions.items, before->counted->questions.count,
                            sizeof *question, compare_prompts)
                  : NULL;
        if (was)
            change_add(&change, was->rates[MAIN_MENTION], question->rates[MAIN_MENTION]);
    }
    change_finish(&change);
    return change;
}

static Join join_of_conditions(const TrendPoint *before, const TrendPoint *after) {
    const SubjectConditions *a = subject_conditions_of(before), *b = subject_conditions_of(after);
    return subject_conditions_compare(a, b) == 0                  ? JOIN_CONTINUED
           : text_equal(a->conditions.model, b->conditions.model) ? JOIN_CONDITIONS
                                                                  : JOIN_MODEL;
}

/* Of the line's points in the nearest earlier cycle, the one most like this. Or NULL. */
static const TrendPoint *point_before(const TrendPoint *point, const TrendPoint *first) {
    const TrendPoint *best = NULL;
    for (const TrendPoint *other = point;
         other > first && (!best || other[-1].cycle == best->cycle);) {
        if ((--other)->cycle == point->cycle)
            continue;
        Join join = join_of_conditions(other, point);
        if (join == JOIN_CONTINUED)
            return other;
        best = !best || join == JOIN_CONDITIONS ? other : best;
    }
    return best;
}

static void join_point(TrendPoint *point, const TrendPoint *first, TrendCycles cycles) {
    const TrendPoint *before = point_before(point, first);
    if (!before)
        return;
    const TrendCycle *cycle = &cycles.items[point->cycle];
    point->like_for_like = like_for_like(before, point, cycles);
    point->join = before->cycle + 1 != point->cycle || cycle->follows_unread ? JOIN_GAP
                  : !cycle->same_panel                                       ? JOIN_PANEL
                                       : join_of_conditions(before, point);
    if (point->join == JOIN_CONTINUED)
        point->join = join_of_questions(point->like_for_like, before->counted->questions.count,
                                        point->counted->questions.count);
    point->previous = point->join == JOIN_CONTINUED ? before : NULL;
}

Trend trend_of(TrendCycles cycles, Arena *arena) {
    LIST_OF(TrendPoint) points = {0};
    for (size_t cycle = 0; cycle < cycles.count; cycle++)
        FOR_EACH (counted, cycles.items[cycle].summary->rows)
            if (counted->tally.valid)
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
