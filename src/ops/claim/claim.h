/* What the operations on claims share, and their results. */
#pragma once

#include "ops/input.h"
#include "ops/table.h"
#include "workflow/claims/course.h"

#define CLAIM_ID_FIELD(Input) \
    MEMBER(Input, id, "id", &TEXT_SHAPE, "the claim's id, from the list of claims")
#define CLAIM_REVIEWER_FIELD(Input)                                       \
    MEMBER(Input, reviewer, "reviewer", &FILLED_TEXT_SHAPE,               \
           "your name: it is kept with the record", .label = "Your name", \
           .record_member = "reviewedBy")

typedef struct {
    const char *id;
    const char *words;
    ClaimState state;
    int64_t answers;
    int64_t latest_answers;
    int64_t reviewed_answers;
    Moment first_seen, last_seen;
    CountedTexts surfaces, sources;
    TextList contradicts;
    bool is_fading;
    const char *checked_by; /* these two are NULL where it was never checked as a group */
    const char *check;      /* JSON */
} ListedClaim;
extern const Shape LISTED_CLAIM_SHAPE, COUNTED_TEXTS_SHAPE;

/* What the counts of claims rest on. */
typedef struct {
    const char *brand;
    const char *cycle;
    Basis basis;
    int64_t cycles, answers, latest_answers;
} ClaimGrounds;
extern const Shape CLAIM_GROUNDS_SHAPE;
#define CLAIM_GROUNDS_MEMBER(Struct) \
    MEMBER(Struct, grounds, "about", &CLAIM_GROUNDS_SHAPE, "what the counts rest on")

typedef struct {
    LIST_OF(ListedClaim) claims;
    int64_t total;
    ClaimGrounds grounds;
} ClaimListResult;

typedef struct {
    const char *cycle;
    const char *id;
    const char *words;
} ClaimingAnswer;

typedef struct {
    ListedClaim claim;
    ClaimCourse course;
    CountedTexts wordings;
    TextList prompt_ids;
    LIST_OF(ClaimingAnswer) answers;
    ClaimGrounds grounds;
} ClaimShowResult;

typedef struct {
    FactCheck fact;
    int64_t answers;
    int64_t lapsed;
} ClaimCheckResult;

/* The call owns both. NULL after a problem. */
const History *claim_op_history(OpCall *call);
const ClaimGroups *claim_op_groups(OpCall *call, const History *history);

ListedClaim claim_op_describe(const ClaimGroups *groups, const ClaimGroup *group, Arena *arena);
ClaimGrounds claim_op_grounds(const ClaimGroups *groups);
