/* The traits of a question, in the words that people and their tools have for them. */
#pragma once

#include "base/list.h"

/* What may be said of a question besides its wording and its id. */
typedef enum { TRAIT_COHORT, TRAIT_INTENT, TRAIT_LANGUAGE, TRAIT_MARKET, TRAIT_KIND, TRAITS } Trait;
extern const char *const TRAIT_NAMES[];

/* A keyword tool's intent. It becomes identity where the question names the brand, and else
 * informational. */
#define INTENT_NAVIGATIONAL "navigational"

/* A trait's value as a panel spells it: "fr" for "Français". NULL when it is unclear. */
const char *trait_parse(Trait trait, const char *text, Arena *arena);
/* What to write instead of an unclear value. */
const char *trait_remedy(Trait trait);

/* One line in composed form, with single spaces. No-break spaces are part of the wording. */
const char *question_normalize(const char *text, Arena *arena);
/* The values in a cell that may have several, each normalised. */
TextList trait_split(const char *cell, const char *separators, Arena *arena);
