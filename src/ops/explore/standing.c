#include "base/language.h"
#include "ops/explore/explore.h"
#include "render/page/numbers.h"

typedef struct {
    const char *engine;
    bool is_counted;
    ShownRates rates;
} ShownEngine;

typedef struct {
    const char *cycle;
    ShownRate mention;
    Join join;
} ShownPoint;

typedef struct {
    Grounds grounds;
    bool is_enough;
    ShownRates rates;
    int64_t place, brands;
    LIST_OF(ShownEngine) engines;
    TextList silent, trend_engines;
    LIST_OF(ShownPoint) trend;
} StandingResult;

static const Member ENGINE_MEMBERS[] = {
    MEMBER(ShownEngine, engine, "engine", &TEXT_SHAPE, "its id"),
    MEMBER(ShownEngine, is_counted, "counted", &BOOL_SHAPE,
           "false where it is left out of the overall figures, as thin or otherwise collected"),
    MAIN_METRIC_MEMBERS(ShownEngine, rates.of, &SHOWN_RATE_SHAPE),
};
static const Shape ENGINE = {OBJECT_OF(ShownEngine, ENGINE_MEMBERS)};

static const Member POINT_MEMBERS[] = {
    MEMBER(ShownPoint, cycle, "cycle", &TEXT_SHAPE, "the cycle's name"),
    MEMBER(ShownPoint, mention, "mention", &SHOWN_RATE_SHAPE, "of answers that name the brand"),
    MEMBER(ShownPoint, join, "join", CHOICE_OF(JOIN_NAMES),
           "continued where it is like for like with the point before, and else why not"),
};
static const Shape POINT = {OBJECT_OF(ShownPoint, POINT_MEMBERS)};

static const Member MEMBERS[] = {
    GROUNDS_MEMBER(StandingResult),
    MEMBER(StandingResult, is_enough, "enoughAnswers", &BOOL_SHAPE,
           "false where too few questions were answered to draw a conclusion"),
    MAIN_METRIC_MEMBERS(StandingResult, rates.of, &SHOWN_RATE_SHAPE),
    MEMBER(StandingResult, place, "place", &COUNT_OR_NULL_SHAPE,
           "its place by mentions, or null with no rival"),
    MEMBER(StandingResult, brands, "brands", &COUNT_OR_NULL_SHAPE, "how many are ranked"),
    MEMBER(StandingResult, engines, "engines", LIST_SHAPE_OF(&ENGINE), "each that answered"),
    MEMBER(StandingResult, silent, "silentEngines", &TEXTS_SHAPE, "those that gave no answer"),
    MEMBER(StandingResult, trend_engines, "trendEngines", &TEXTS_SHAPE,
           "those behind the trend, whose last point differs from the rate where they are fewer"),
    MEMBER(StandingResult, trend, "trend", LIST_SHAPE_OF(&POINT), "the cycles, the latest first"),
};
static const Shape RESULT = {OBJECT_OF(StandingResult, MEMBERS)};

static void explain_trend(OpCall *call, Grounds *grounds, const Standing *standing,
                          const OverallPoint *last) {
    Arena *arena = call->arena;
    TextList counted = standing->overall.surfaces.counted;
    if (last->cycle + 1 != standing->cycles.count ||
        (counted.count == last->surfaces.count &&
         !text_list_without(counted, last->surfaces, arena).count))
        return;
    explore_explain(call, &grounds->explanation,
                    TR("This cycle's mentions are %s on %s. The trend gives it %s, since it keeps "
                       "to the engines that can be compared: %s. Never compare the first figure "
                       "with a point of the trend."),
                    percent_text(standing->overall.whole.rates[MAIN_MENTION].rate, arena),
                    explore_join(call, counted),
                    percent_text(last->rates[MAIN_MENTION].rate, arena),
                    explore_join(call, last->surfaces));
    if (!standing->shift)
        return;
    Change change = standing->shift->figures.changes[MAIN_MENTION];
    explore_explain(call, &grounds->explanation,
                    change_is_notable(change)
                        ? TR("Like for like, mentions went from %s to %s since the cycle before, "
                             "which is a clear change.")
                        : TR("Like for like, mentions went from %s to %s since the cycle before, "
                             "which is within what answers vary."),
                    percent_text(change.before, arena), percent_text(change.after, arena));
}

static void add_trend(OpCall *call, StandingResult *result, const Standing *standing) {
    const OverallLine *line =
        standing->subject ? overall_lines_find(standing->lines, standing->subject) : NULL;
    if (!line)
        return;
    result->trend_engines = line->surfaces;
    explain_trend(call, &result->grounds, standing, &line->points.items[line->points.count - 1]);
    for (size_t i = line->points.count; i-- > 0;) {
        const OverallPoint *point = &line->points.items[i];
        *LIST_ADD(call->arena, result->trend) =
            (ShownPoint){standing->cycles.items[point->cycle].name,
                         shown_rate(point->rates[MAIN_MENTION]), point->join};
    }
}

static bool run(OpCall *call, const void *input, void *value) {
    StandingResult *result = value;
    Explored explored;
    if (!explore_open(call, input, &explored, &result->grounds))
        return false;
    const Standing *standing = &explored.standing;
    const Leaderboard *board = &standing->overall.whole.leaderboards[MAIN_MENTION];
    result->is_enough = standing->is_enough;
    result->rates = shown_rates(standing->overall.whole.rates);
    result->place = board->client ? board->client->place : 0;
    result->brands = (int64_t)board->brands.count;
    result->silent = standing->silent;
    FOR_EACH (engine, standing->engines)
        *LIST_ADD(call->arena, result->engines) =
            (ShownEngine){engine->surface,
                          grid_compare_keys(engine->subject, standing->subject) == 0 &&
                              text_list_has(standing->overall.surfaces.counted, engine->surface),
                          shown_rates(engine->figures.rates)};
    add_trend(call, result, standing);
    return true;
}

const Operation OPERATION_FIGURES_STANDING = {
    "figures.standing",
    "Show how the client is doing",
    "How often answers name, recommend and cite it: overall, on each engine and over the cycles.",
    EXPLORE_OPERATION(&EXPLORE_INPUT_SHAPE, &RESULT),
    .run = run,
};
