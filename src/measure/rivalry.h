/* The client beside its rivals, always on the same answers. Identity controls take no part. */
#pragma once

#include "measure/answers.h"
#include "measure/report.h"

/* The client and one rival, on the answers that were labelled for both. */
typedef struct {
    const SubjectConditions *rival;
    ObservationEntries own;
    ObservationEntries theirs;
    Rate their_mentions;
} HeadToHead;

typedef struct {
    const SubjectConditions *brand;
    Rate mentions;              /* its own, out of those of all the tracked brands */
    ObservationEntries answers; /* that were labelled for all of them */
} Share;

/* One of the client's summary rows. */
typedef struct {
    const ReportRow *client;
    LIST_OF(HeadToHead) head_to_heads; /* the most mentioned rival first */
    LIST_OF(Share) shares; /* the client's, then in the order of the duels; none without a rival */
} Standings;

typedef struct {
    const SubjectConditions *rival;
    uint32_t answers;
} Winner;

/* A buying question on which some answer recommends a rival and not the client. It pools surfaces.
 */
typedef struct {
    const Prompt *prompt;
    uint32_t answers;        /* labelled for the client and a rival */
    uint32_t recommended;    /* of those, where the client is */
    ObservationEntries lost; /* the client's attempts where only a rival is */
    LIST_OF(Winner) winners; /* in those; the commonest first */
} Loss;

typedef struct {
    LIST_OF(Standings) all_standings;
    LIST_OF(Loss) losses; /* the largest share of answers first */
    uint32_t contested;   /* buying questions with an answer labelled for the client and a rival */
} Rivalry;

/* The result lives in `arena`. */
Rivalry rivalry_of(const Report *report, const Answers *answers, const char *client_id,
                   Arena *arena);
