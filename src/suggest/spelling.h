/* Whether words that have the letters of a name are that name: "Notion" may be, "the notion" is
 * not. A list of everyday words, capitals and neighbours decide. */
#pragma once

#include "suggest/lexicon.h"
#include "suggest/names.h"

/* How a name is written in the roster. */
typedef struct {
    size_t parts;    /* words, and halves such as those of BlueRoofs */
    size_t capitals; /* parts that open with a capital */
    size_t letters;
    Gap widest;           /* the widest gap that may lie inside it */
    bool is_initials;     /* a few capitals */
    bool has_figures;     /* digits or signs beside its letters */
    LanguageSet everyday; /* the languages in which every part is an everyday word */
    bool is_ordinary;     /* every part is an everyday word or a cue, in some language */
    bool is_borrowed;     /* it is ordinary in English, and the text is in another language */
    bool is_common;       /* every part is a word such as "on" or "the" */
} Spelling;

/* The text that names are looked for in. Set its outline to start. */
typedef struct {
    const Outline *outline;
    LanguageSet languages;
    bool has_languages;
} NameText;

/* Whether it may be in one of these languages. The language is guessed only when that matters. */
bool name_text_is_in(NameText *text, LanguageSet languages);

Spelling spelling_of(Words name, const Cues *cues);
Naming spelling_judge(const Spelling *written, Words found, NameText *text);
