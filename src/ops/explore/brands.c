#include "base/language.h"
#include "measure/brand_board.h"
#include "ops/explore/explore.h"

typedef struct {
    const char *id, *name;
    int64_t place;
    ShownRates rates;
} ShownBrand;

typedef struct {
    Grounds grounds;
    bool is_enough;
    TextList counted, unranked;
    LIST_OF(ShownBrand) brands;
} BrandsResult;

static const Member BRAND_MEMBERS[] = {
    MEMBER(ShownBrand, id, "id", &TEXT_SHAPE, "the id to call it by"),
    MEMBER(ShownBrand, name, "name", &TEXT_SHAPE, "its name"),
    MEMBER(ShownBrand, place, "place", &COUNT_SHAPE, "by mentions; equal rates share one"),
    MAIN_METRIC_MEMBERS(ShownBrand, rates.of, &SHOWN_RATE_SHAPE),
};
static const Shape BRAND = {OBJECT_OF(ShownBrand, BRAND_MEMBERS)};

static const Member MEMBERS[] = {
    GROUNDS_MEMBER(BrandsResult),
    MEMBER(BrandsResult, is_enough, "enoughAnswers", &BOOL_SHAPE,
           "false where too few questions were answered to draw a conclusion"),
    MEMBER(BrandsResult, counted, "countedEngines", &TEXTS_SHAPE, "those behind the figures"),
    MEMBER(BrandsResult, brands, "brands", LIST_SHAPE_OF(&BRAND), "the most named first"),
    MEMBER(BrandsResult, unranked, "unranked", &TEXTS_SHAPE,
           "the rivals that were labelled on too few of the same answers"),
};
static const Shape RESULT = {OBJECT_OF(BrandsResult, MEMBERS)};

static void explain_client(OpCall *call, Grounds *grounds, const BrandBoard *board,
                           const Standing *standing) {
    const BoardRow *own =
        standing->subject ? brand_board_find(board, standing->subject->subject_id) : NULL;
    if (own &&
        own->rates[MAIN_MENTION].counts.of != standing->overall.whole.rates[MAIN_MENTION].counts.of)
        explore_explain(
            call, &grounds->explanation,
            TR("The client's overall figures rest on more answers than these, which are only those "
               "that every ranked brand is labelled on. To list these, set among to ranking."));
}

static bool run(OpCall *call, const void *input, void *value) {
    BrandsResult *result = value;
    Explored explored;
    if (!explore_open(call, input, &explored, &result->grounds))
        return false;
    BrandBoard board =
        brand_board_of(explored.results, explored.scope, &explored.standing, call->arena);
    result->is_enough = explored.standing.is_enough;
    result->counted = board.surfaces;
    result->unranked = explored.standing.overall.unranked;
    FOR_EACH (row, board.rows)
        *LIST_ADD(call->arena, result->brands) =
            (ShownBrand){row->subject->subject_id, row->subject->subject_name, row->place,
                         shown_rates(row->rates)};
    explain_client(call, &result->grounds, &board, &explored.standing);
    return true;
}

const Operation OPERATION_FIGURES_BRANDS = {
    "figures.brands",
    "Rank the client and its rivals",
    "All are counted on the same answers. Name a topic or an engine to see who wins there.",
    EXPLORE_OPERATION(&EXPLORE_INPUT_SHAPE, &RESULT),
    .run = run,
};
