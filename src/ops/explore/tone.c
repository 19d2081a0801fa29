#include "base/language.h"
#include "ops/explore/explore.h"

typedef struct {
    ReasonTopic topic;
    int64_t answers;
    const char *quote;
} ShownReason;

typedef LIST_OF(ShownReason) ShownReasons;

typedef struct {
    int64_t of[TONE_NEGATIVE + 1];
} ToneCounts;

typedef struct {
    const char *name;
    int64_t mentions, reviewed, machine, judged;
    ToneCounts *tones;
    ShownReasons reasons[REASON_SIDES];
} ShownTone;

typedef struct {
    Grounds grounds;
    LIST_OF(ShownTone) brands;
} ToneResult;

static const Member REASON_MEMBERS[] = {
    MEMBER(ShownReason, topic, "reason", CHOICE_OF(REASON_TOPIC_NAMES), "what it is about"),
    MEMBER(ShownReason, answers, "answers", &TALLY_SHAPE, "the answers that give it"),
    MEMBER(ShownReason, quote, "quote", &TEXT_OR_NULL_SHAPE, "its commonest wording"),
};
static const Shape REASON = {OBJECT_OF(ShownReason, REASON_MEMBERS)};

static const Member COUNT_MEMBERS[] = {
    MEMBER(ToneCounts, of[TONE_POSITIVE], "positive", &TALLY_SHAPE, "answers"),
    MEMBER(ToneCounts, of[TONE_NEUTRAL], "neutral", &TALLY_SHAPE, "answers"),
    MEMBER(ToneCounts, of[TONE_MIXED], "mixed", &TALLY_SHAPE, "answers"),
    MEMBER(ToneCounts, of[TONE_NEGATIVE], "negative", &TALLY_SHAPE, "answers"),
};
static const Shape COUNTS = {OBJECT_OF(ToneCounts, COUNT_MEMBERS), .nullable = true};

static const Member BRAND_MEMBERS[] = {
    MEMBER(ShownTone, name, "name", &TEXT_SHAPE, "the brand"),
    MEMBER(ShownTone, mentions, "mentions", &TALLY_SHAPE, "the answers that name it"),
    MEMBER(ShownTone, reviewed, "reviewed", &TALLY_SHAPE, "those whose tone a reviewer gave"),
    MEMBER(ShownTone, machine, "modelLabelled", &TALLY_SHAPE, "those whose tone is only a judge's"),
    MEMBER(ShownTone, tones, "tone", &COUNTS, "null where no mention has one"),
    MEMBER(ShownTone, judged, "readForReasons", &TALLY_SHAPE, "the mentions that a judge read"),
    MEMBER(ShownTone, reasons[SIDE_FOR], "reasonsFor", LIST_SHAPE_OF(&REASON), "commonest first"),
    MEMBER(ShownTone, reasons[SIDE_AGAINST], "reasonsAgainst", LIST_SHAPE_OF(&REASON),
           "commonest first"),
};
static const Shape BRAND = {OBJECT_OF(ShownTone, BRAND_MEMBERS)};

static const Member MEMBERS[] = {
    GROUNDS_MEMBER(ToneResult),
    MEMBER(ToneResult, brands, "brands", LIST_SHAPE_OF(&BRAND), "the client, then the most named"),
};
static const Shape RESULT = {OBJECT_OF(ToneResult, MEMBERS)};

static ShownTone describe(const BrandTone *brand, Arena *arena) {
    ShownTone shown = {brand->subject->subject_name,
                       (int64_t)brand->mentions.count,
                       (int64_t)brand->reviewed.count,
                       (int64_t)brand->machine.count,
                       (int64_t)brand->judged.count,
                       brand->toned.count ? ARENA_NEW(arena, ToneCounts, 1) : NULL};
    for (Tone tone = TONE_POSITIVE; shown.tones && tone <= TONE_NEGATIVE; tone++)
        shown.tones->of[tone] = (int64_t)brand->tones[tone].answers.count;
    for (ReasonSide side = 0; side < REASON_SIDES; side++)
        FOR_EACH (reason, brand->reasons[side])
            *LIST_ADD(arena, shown.reasons[side]) =
                (ShownReason){reason->topic, (int64_t)reason->said.answers.count,
                              reason->said.quotes.count ? reason->said.quotes.items->text : NULL};
    return shown;
}

static bool run(OpCall *call, const void *input, void *value) {
    ToneResult *result = value;
    Explored explored;
    if (!explore_open(call, input, &explored, &result->grounds))
        return false;
    const Results *results = explored.results;
    ToneBoard board = tone_board_of(results->report->attempts, results->toned, explored.scope,
                                    results->client_id, call->arena);
    FOR_EACH (brand, board)
        *LIST_ADD(call->arena, result->brands) = describe(brand, call->arena);
    explore_explain(call, &result->grounds.explanation,
                    TR("These counts pool all the engines, even those that the overall figures "
                       "leave out. To list their answers, set among to all."));
    return true;
}

const Operation OPERATION_FIGURES_TONE = {
    "figures.tone",
    "Show how answers speak of each brand",
    "Only the mentions that a reviewer or a judge has read have a tone.",
    EXPLORE_OPERATION(&EXPLORE_INPUT_SHAPE, &RESULT),
    .run = run,
};
