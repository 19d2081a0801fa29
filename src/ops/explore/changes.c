#include "base/language.h"
#include "base/text.h"
#include "measure/brand_board.h"
#include "ops/explore/explore.h"
#include "render/page/numbers.h"

#include <math.h>

typedef struct {
    double before, after, change, low, high;
    int64_t questions;
    Maybe is_clear;
} ShownChange;

typedef struct {
    const char *name;
    ShownChange mention;
} NamedChange;

typedef LIST_OF(NamedChange) NamedChanges;

typedef struct {
    Grounds grounds;
    Moment since;
    const char *uncompared;
    TextList counted;
    ShownChange changes[MAIN_METRIC_COUNT];
    NamedChanges engines, topics, brands;
} ChangesResult;

static const Member FIELDS[] = {
    EXPLORE_FIELD(scope.since, "since", &TEXT_SHAPE,
                  "the earlier cycle to compare with (default: the one before)"),
    EXPLORE_SCOPE_FIELDS,
};
static const Shape INPUT = {OBJECT_OF(ExploreInput, FIELDS)};

static const Member CHANGE_MEMBERS[] = {
    MEMBER(ShownChange, before, "before", &NUMBER_OR_NULL_SHAPE, "the earlier rate, from 0 to 1"),
    MEMBER(ShownChange, after, "after", &NUMBER_OR_NULL_SHAPE, "the later, on the same questions"),
    MEMBER(ShownChange, change, "change", &NUMBER_OR_NULL_SHAPE, "null is not measured"),
    MEMBER(ShownChange, low, "low", &NUMBER_OR_NULL_SHAPE, "the low end of its 95% range"),
    MEMBER(ShownChange, high, "high", &NUMBER_OR_NULL_SHAPE, "the high end"),
    MEMBER(ShownChange, questions, "questions", &TALLY_SHAPE, "those answered in both cycles"),
    MEMBER(ShownChange, is_clear, "clear", &MAYBE_SHAPE,
           "whether the range excludes zero; if not, it is within what answers vary"),
};
static const Shape CHANGE = {OBJECT_OF(ShownChange, CHANGE_MEMBERS)};

static const Member NAMED_MEMBERS[] = {
    MEMBER(NamedChange, name, "name", &TEXT_SHAPE, "the engine, topic or brand"),
    MEMBER(NamedChange, mention, "mention", &CHANGE, "the change in mentions"),
};
static const Shape NAMED = {OBJECT_OF(NamedChange, NAMED_MEMBERS)};

static const Member MEMBERS[] = {
    GROUNDS_MEMBER(ChangesResult),
    MEMBER(ChangesResult, since, "since", &TIME_OR_NULL_SHAPE,
           "the time of the earlier cycle's last answer"),
    MEMBER(ChangesResult, uncompared, "notCompared", &TEXT_OR_NULL_SHAPE,
           "why there is no comparison, or null"),
    MEMBER(ChangesResult, counted, "countedEngines", &TEXTS_SHAPE, "those behind the changes"),
    MAIN_METRIC_MEMBERS(ChangesResult, changes, &CHANGE),
    MEMBER(ChangesResult, engines, "engines", LIST_SHAPE_OF(&NAMED), "the largest move first"),
    MEMBER(ChangesResult, topics, "topics", LIST_SHAPE_OF(&NAMED), "the largest move first"),
    MEMBER(ChangesResult, brands, "brands", LIST_SHAPE_OF(&NAMED),
           "the same, each on its own pairs; none where an earlier cycle is named"),
};
static const Shape RESULT = {OBJECT_OF(ChangesResult, MEMBERS)};

static ShownChange describe(Change change) {
    if (!change.questions)
        return (ShownChange){NAN, NAN, NAN, NAN, NAN};
    return (ShownChange){change.before,
                         change.after,
                         change.change,
                         change.range.low,
                         change.range.high,
                         change.questions,
                         MAYBE_FROM(change_is_notable(change))};
}

static double size_of(ShownChange change) {
    return change.questions ? fabs(change.change) : -1;
}

/* In its place by size. */
static void add_change(NamedChanges *changes, const char *name, Change change, Arena *arena) {
    NamedChange added = {name, describe(change)};
    NamedChange *slot = LIST_ADD(arena, *changes);
    for (; slot > changes->items && size_of(slot[-1].mention) < size_of(added.mention); slot--)
        *slot = slot[-1];
    *slot = added;
}

static const char *why_uncompared(const Explored *explored) {
    static const char *const REASONS[] = {[UNCOMPARED_FIRST] = "first_cycle",
                                          [UNCOMPARED_UNREAD] = "earlier_cycle_unreadable",
                                          [UNCOMPARED_EMPTY] = "no_answers",
                                          [UNCOMPARED_PANEL] = "other_questions",
                                          [UNCOMPARED_OVERLAP] = "cycles_overlap"};
    return explored->results->comparison || explored->scope.since
               ? "too_few_pairs"
               : REASONS[explored->results->uncompared];
}

static void add_parts(ChangesResult *result, const Explored *explored, Arena *arena) {
    const Standing *standing = &explored->standing;
    FOR_EACH (engine, standing->engines)
        add_change(&result->engines, engine->surface,
                   engine->change ? engine->change->changes[MAIN_MENTION] : (Change){0}, arena);
    const Grid *pairs = &standing->shift->pairs;
    QuestionMeans all = grid_paired_rates(pairs, arena);
    FOR_EACH (topic, standing->overall.parts[BY_TOPIC]) {
        QuestionMeans own = {0};
        FOR_EACH (question, all)
            if (text_equal(pairs->panel->prompts.items[question->prompt].cohort, topic->name))
                *LIST_ADD(arena, own) = *question;
        add_change(&result->topics, topic->name, mean_change_of(own, MAIN_MENTION), arena);
    }
    if (explored->scope.since)
        return;
    BrandBoard board = brand_board_of(explored->results, explored->scope, standing, arena);
    FOR_EACH (row, board.rows)
        add_change(&result->brands, row->subject->subject_name, row->change, arena);
}

static void explain_after(OpCall *call, Grounds *grounds, const Standing *standing) {
    const char *whole = percent_text(standing->overall.whole.rates[MAIN_MENTION].rate, call->arena);
    const char *paired =
        percent_text(standing->shift->figures.changes[MAIN_MENTION].after, call->arena);
    if (!text_equal(whole, paired))
        explore_explain(call, &grounds->explanation,
                        TR("This cycle's mentions are %s overall, and %s on what both cycles "
                           "answered. Only the second can be compared with the earlier rate."),
                        whole, paired);
}

static bool run(OpCall *call, const void *input, void *value) {
    ChangesResult *result = value;
    Explored explored;
    if (!explore_open(call, input, &explored, &result->grounds))
        return false;
    const Shift *shift = explored.standing.shift;
    for (MainMetric metric = 0; metric < MAIN_METRIC_COUNT; metric++)
        result->changes[metric] = describe(shift ? shift->figures.changes[metric] : (Change){0});
    if (!shift) {
        result->uncompared = why_uncompared(&explored);
        return true;
    }
    result->since = moment_from(shift->since, call->arena);
    result->counted = shift->surfaces.counted;
    add_parts(result, &explored, call->arena);
    explain_after(call, &result->grounds, &explored.standing);
    return true;
}

const Operation OPERATION_FIGURES_CHANGES = {
    "figures.changes",
    "Show what moved",
    "Each change is taken on the questions that both cycles answered under the same conditions.",
    EXPLORE_OPERATION(&INPUT, &RESULT),
    .run = run,
};
