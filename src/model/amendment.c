#include "model/amendment.h"

#include "base/text.h"

static bool says_something(const char *text) {
    return !text_is_blank(text);
}

static const TextForm WORDS_FORM = {says_something, RULE_SCHEMA, "a word or more",
                                    "A correction says who made it, and why."};
const Shape CORRECTION_WORDS_SHAPE = {SHAPE_TEXT, .form = &WORDS_FORM};
static const Shape JOURNAL = {
    SHAPE_CHOICE, .choices = (const char *const[]){"observations", "captures", "actions", NULL}};

#define FIELD(...) MEMBER(Amendment, __VA_ARGS__)
static const Member MEMBERS[] = {
    FIELD(journal, "journal", &JOURNAL, "the journal that held the record"),
    FIELD(record_id, "recordId", &FILLED_TEXT_SHAPE, "the record's id"),
    FIELD(amended_at, "amendedAt", &TIME_SHAPE, "the time of the correction"),
    FIELD(amended_by, "amendedBy", &CORRECTION_WORDS_SHAPE, "who made it"),
    FIELD(reason, "reason", &CORRECTION_WORDS_SHAPE, "why"),
    FIELD(old_record, "old", &JSON_SHAPE, "the record as it was"),
    FIELD(new_record, "new", &JSON_OR_NULL_SHAPE, "the record as it is now, or null if retracted"),
};

const Shape AMENDMENT_SHAPE = {OBJECT_OF(Amendment, MEMBERS)};
