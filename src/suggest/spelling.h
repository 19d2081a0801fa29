/* Whether words that have the letters of a name are that name: "Notion" may be, "the notion" is
 * not. There is no dictionary, so capitals and neighbours decide. */
#pragma once

#include "suggest/names.h"

/* How a name is written in the roster. */
typedef struct {
    size_t parts;    /* words, and halves such as those of BlueRoofs */
    size_t capitals; /* parts that open with a capital */
    size_t letters;
    Gap widest;       /* the widest gap that may lie inside it */
    bool is_initials; /* a few capitals */
    bool has_figures; /* digits or signs beside its letters */
    bool is_ordinary; /* every part is an everyday word */
    bool is_common;   /* every part is a word such as "on" or "the" */
} Spelling;

Spelling spelling_of(Words name, const Cues *cues);
Naming spelling_judge(const Spelling *spelling, Words found, const Outline *outline);
