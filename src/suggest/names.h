/* Finds where an answer names the subjects, all of them in one pass. */
#pragma once

#include "model/roster.h"
#include "suggest/outline.h"

typedef struct Names Names;

/* It borrows the roster. */
Names *names_new(const Roster *roster, const Cues *cues);
void names_free(Names *names);

typedef enum {
    NAMING_NONE,     /* plainly an everyday word */
    NAMING_UNLIKELY, /* the same letters, but probably not the company */
    NAMING_LIKELY,
    NAMING_CERTAIN,
} Naming;

typedef struct {
    size_t subject; /* its position in the roster */
    Words words;
    Naming naming;
} Mention;

typedef LIST_OF(Mention) Mentions;

/* In the order of the text. One subject's mentions never overlap, except for NAMING_UNLIKELY
 * ones. */
Mentions names_find(const Names *names, const Outline *outline, Arena *arena);
