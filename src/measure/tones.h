/* How answers speak of each brand, and the reasons that they give. These are plain counts of
 * answers. A mention with neither a reviewer's tone nor a judge's is in none of them. */
#pragma once

#include "measure/scope.h"
#include "model/tone.h"

/* A mention that a reviewer or a judge has read. */
typedef struct {
    const ObservationEntry *attempt;
    Tone tone;
    const char *quote; /* or NULL */
    bool is_reviewed;  /* its tone is a reviewer's */
    bool is_judged;    /* a judge looked for reasons in it */
    Reasons reasons;
} TonedMention;

typedef LIST_OF(TonedMention) TonedMentions;

typedef struct {
    const ObservationEntry *attempt;
    const char *text;
} Quotation;

/* The answers that have one tone, or give one reason. */
typedef struct {
    ObservationEntries answers;
    LIST_OF(Quotation) quotes; /* each wording once, the most repeated first */
} QuotedAnswers;

typedef struct {
    ReasonTopic topic;
    QuotedAnswers said;
} CountedReason;

typedef LIST_OF(CountedReason) CountedReasons;

typedef enum { SIDE_FOR, SIDE_AGAINST, REASON_SIDES } ReasonSide;

typedef struct {
    const SubjectConditions *subject; /* only its subject counts */
    ObservationEntries mentions;
    ObservationEntries toned;    /* those of them that have a tone, which is either */
    ObservationEntries reviewed; /* a reviewer's */
    ObservationEntries machine;  /* or only a judge's */
    QuotedAnswers tones[TONE_NEGATIVE + 1];
    ObservationEntries judged;            /* the mentions that a judge read for reasons */
    CountedReasons reasons[REASON_SIDES]; /* the commonest first */
} BrandTone;

/* Each brand that has a valid answer: the client, and then the most mentioned. */
typedef LIST_OF(BrandTone) ToneBoard;

/* The result lives in `arena`. `client_id` may be NULL. */
ToneBoard tone_board_of(const ObservationSet *attempts, TonedMentions mentions, Scope scope,
                        const char *client_id, Arena *arena);
/* NULL where the brand has no valid answer. */
const BrandTone *tone_board_find(ToneBoard board, const char *subject_id);
/* Whether any mention has a tone or was read for reasons. */
bool tone_board_is_measured(ToneBoard board);
/* NULL where no answer gives that reason. */
const CountedReason *brand_tone_reason(const BrandTone *brand, ReasonSide side, ReasonTopic topic);
