/* What the operations that review and correct answers share, and their results. */
#pragma once

#include "model/review.h"
#include "ops/input.h"
#include "ops/table.h"

#define REVIEWER_FIELD(Input, help)                                              \
    MEMBER(Input, reviewer, "reviewer", &TEXT_SHAPE, help, .label = "Your name", \
           .record_member = "reviewedBy")

/* The choices of a ranking, in the order of Maybe. */
extern const char *const ORDER_NAMES[];

/* For an input with these fields of a Review in `labels`. They hold for an answer as a whole. */
#define WHOLE_ANSWER_FIELDS(Input)                                                           \
    MEMBER(Input, labels.identity_correct, "identity", &MAYBE_SHAPE,                         \
           "an identity control was answered rightly", .optional = true,                     \
           .label = "The right company", .record_member = "identityCorrect"),                \
        MEMBER(Input, labels.explicitly_ordered, "ordered", CHOICE_OF(ORDER_NAMES),          \
               "the list is explicitly ranked", .optional = true, .label = "Ranking",        \
               .record_member = "explicitlyOrdered"),                                        \
        MEMBER(Input, labels.list_length, "length", &COUNT_SHAPE, "the length of that list", \
               .optional = true, .label = "Length of the list", .record_member = "listLength")

/* Who corrects a record and why, and the state in which they saw it. */
typedef struct {
    const char *id;
    const char *reviewer;
    const char *reason;
    const char *stamp;
} CorrectionInput;

/* For an input that begins with a CorrectionInput. */
#define CORRECTION_FIELDS                                                                       \
    MEMBER(CorrectionInput, id, "id", &TEXT_SHAPE, "the id of a capture or of an observation"), \
        REVIEWER_FIELD(CorrectionInput, "the name of whoever makes the correction"),            \
        MEMBER(CorrectionInput, reason, "reason", &TEXT_SHAPE,                                  \
               "the reason, which is kept with the old record"),                                \
        MEMBER(CorrectionInput, stamp, "stamp", &TEXT_SHAPE,                                    \
               "the SHA-256 of the observation's line as you read it, to refuse if it changed", \
               .optional = true)

typedef struct {
    int64_t draw;
    int64_t answers;
    int64_t drawn;
    int64_t pending; /* of those drawn */
} SampleResult;

typedef struct {
    int64_t rows;
    int64_t unsure;
    const char *out; /* NULL when nothing awaits review */
    bool only_drawn;
} SheetExportResult;

typedef struct {
    int64_t recorded;
    int64_t unchanged;
    int64_t unchecked;
    int64_t pending;
    const char *reviewer;
} SheetImportResult;

typedef struct {
    const char *id;
    bool amended;
    bool is_only_tone;
} AmendResult;

typedef struct {
    int64_t observations;
    const char *capture_id; /* NULL when only an observation was retracted */
} VoidResult;

typedef struct {
    int64_t pending;
} PendingResult;
extern const Shape PENDING_RESULT_SHAPE;
