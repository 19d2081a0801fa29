/* A message never names a flag, a command or a form's control. It refers to a field of an
 * operation, to an operation, or to a member of a record, and each front end words the reference:
 *
 *     "Give it another " NAME_FIELD("id") ", or use " NAME_OPERATION("subject.edit") "."
 *
 * reads "Give it another --id, or use `geoloop subject edit`." in a terminal. A name or a value may
 * be a printf conversion. References are marked with bytes that no UTF-8 text holds. */
#pragma once

#include "base/arena.h"

#define NAME_FIELD(field) "\xF8" field "\xFC"
#define NAME_FIELD_AS(field, value) "\xF8" field "\xFB" value "\xFC"
#define NAME_OPERATION(operation) "\xF9" operation "\xFC"
#define NAME_OPERATION_ON(operation, operand) "\xF9" operation "\xFB" operand "\xFC"
#define NAME_MEMBER(member) "\xFA" member "\xFC"

typedef enum { MESSAGE_FIELD, MESSAGE_OPERATION, MESSAGE_MEMBER } MessageNameKind;

typedef struct {
    MessageNameKind kind;
    const char *name;
    const char *value; /* or NULL */
} MessageName;

/* How one front end words references. `word` gives NULL for what that front end does not offer. */
typedef struct {
    const char *(*word)(MessageName name, const void *context, Arena *arena);
    const void *context;
} Wording;

/* The text with each reference worded. Without a wording, or a word, the bare name stands. */
const char *message_word(const char *text, const Wording *wording, Arena *arena);
/* The same for a remedy, which loses each sentence that refers to what is not offered. */
const char *message_word_remedy(const char *text, const Wording *wording, Arena *arena);
/* The first field that the text refers to, or NULL. */
const char *message_first_field(const char *text, Arena *arena);
/* "otherDomains" gives "other domains" with a space, and "other-domains" with a hyphen. */
const char *message_split_name(const char *name, char separator, Arena *arena);
