/* Reads questions as people keep them: a plain list, or a table saved from a spreadsheet. */
#pragma once

#include "base/check.h"
#include "base/list.h"

/* What may be said of a question besides its wording and its id. */
typedef enum { TRAIT_COHORT, TRAIT_INTENT, TRAIT_LANGUAGE, TRAIT_MARKET, TRAIT_KIND, TRAITS } Trait;
extern const char *const TRAIT_NAMES[];

/* NULL stands for what the file does not say. */
typedef struct {
    const char *text;
    const char *id;
    const char *traits[TRAITS];
    size_t line;
} Question;

typedef struct {
    LIST_OF(Question) questions;
    bool legacy; /* it was taken for Windows-1252 */
} QuestionList;

/* It lives in the check's arena. NULL after a problem. */
QuestionList *question_list_read(const char *bytes, size_t length, Check *check);

/* A trait's value as a panel spells it: "fr" for "Français". NULL when it is unclear. */
const char *trait_parse(Trait trait, const char *text, Arena *arena);
/* What to write instead of an unclear value. */
const char *trait_remedy(Trait trait);
