#include "model/claim_record.h"

static const Member CHECKED_MEMBERS[] = {
    MEMBER(CheckedClaim, subject_id, "subjectId", &FILLED_TEXT_SHAPE, "the brand's id"),
    MEMBER(CheckedClaim, language, "language", &FILLED_TEXT_SHAPE, "the claim's language"),
    MEMBER(CheckedClaim, fact, "factCheck", &FACT_CHECK_SHAPE, "the claim and its verdict"),
};
static const Shape CHECKED = {OBJECT_OF(CheckedClaim, CHECKED_MEMBERS), .nullable = true,
                              .open = true};

static const Member MEMBERS[] = {
    MEMBER(ClaimRecord, at, "recordedAt", &TIME_SHAPE, "the time of the record"),
    MEMBER(ClaimRecord, by, "reviewedBy", &FILLED_TEXT_SHAPE, "the reviewer's name"),
    MEMBER(ClaimRecord, checked, "checked", &CHECKED, "the claim that was checked, or null"),
    MEMBER(ClaimRecord, replaced_urls, "replacedUrls", &TEXTS_SHAPE,
           "the address of each reference that has changed"),
};
const Shape CLAIM_RECORD_SHAPE = {OBJECT_OF(ClaimRecord, MEMBERS), .open = true};
