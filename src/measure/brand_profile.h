/* One brand beside the client, on the answers that were labelled for both, and against itself in
 * the cycle before. The counts pool surfaces. All of it lives in the arena that made it. */
#pragma once

#include "measure/results.h"
#include "measure/slices.h"

/* Some answers, as they were labelled for the brand and for the client. */
typedef struct {
    const char *key; /* as in a Slice */
    ObservationEntries theirs;
    ObservationEntries own; /* empty where the brand is the client, or shares no answer with it */
    double lead;            /* the brand's share of mentions, less the client's */
} Contrast;

typedef LIST_OF(Contrast) Contrasts;

/* One question, on the surfaces that answered it under the same conditions in both cycles. */
typedef struct {
    const Prompt *prompt;
    ObservationEntries attempts[PERIODS];
} QuestionShift;

typedef LIST_OF(QuestionShift) QuestionShifts;

typedef struct {
    Contrast whole;
    Contrasts surfaces;
    Contrasts topics;      /* only those where the brand is ahead, the widest lead first */
    Contrasts questions;   /* the same */
    uint32_t contested;    /* questions with an answer that was labelled for the brand */
    uint32_t compared;     /* questions that both cycles answered alike */
    QuestionShifts gained; /* of those, mentioned now and not before */
    QuestionShifts lost;
} BrandProfile;

BrandProfile brand_profile_of(const Results *results, Scope scope, const char *subject_id,
                              Arena *arena);

/* The subject's pairs in the scope that have a valid answer in both cycles. */
QuestionPairs brand_pairs_of(const Results *results, Scope scope, const char *subject_id,
                             Arena *arena);
