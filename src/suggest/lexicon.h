/* What is known of words in general, from the lists in data/names/. They are read at first use. */
#pragma once

#include "suggest/words.h"

/* A bit for each language that a list has a section for. */
typedef uint64_t LanguageSet;

#define LANGUAGES_ALL (~(LanguageSet)0)

/* The language of a tag such as "pt-BR". It is empty for one that no list knows. */
LanguageSet lexicon_language(const char *tag);

/* The languages in which this is an everyday word. */
LanguageSet lexicon_everyday(Letters word);
/* The languages in which a name that ends in `own` may end in `other` instead. Either may be
 * empty, and an `other` of "*" asks where a name may open a compound. */
LanguageSet lexicon_ending(Letters own, Letters other);

typedef enum { LEGAL_BEFORE, LEGAL_AFTER } LegalSide;

/* Whether these words are a company's legal form, on that side of its name. */
bool lexicon_is_legal_form(Words words, LegalSide side);
bool lexicon_is_source_title(Words words);
