/* A name with the endings that a sentence gives it: "Fakturnię", "der Deutschen Bank", "Acmekonto".
 * A stemmer would not do, since it takes "Continental" and "Continentale" for one word. */
#pragma once

#include "suggest/lexicon.h"

typedef struct {
    Words words;           /* in the text */
    LanguageSet languages; /* in which they are a form of the name; empty when they are in none */
    LanguageSet compounds; /* the same, for a compound that the name opens */
} Inflected;

/* The letters that every form of the name begins with. */
Letters inflection_stem(Words name);
/* Reads the text from `first` on as a form of `name`. */
Inflected inflection_match(Words name, Word *first);
