/* Labels from text: local, deterministic, and linear in the text. */
#pragma once

#include "model/roster.h"
#include "model/suggestion.h"

typedef struct Labeller Labeller;

/* It borrows the roster. */
Labeller *labeller_new(const Roster *roster);
void labeller_free(Labeller *labeller);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Labeller, labeller_free)

typedef struct {
    const char *text;     /* Markdown or plain text; NULL for a search with no Overview */
    const char *language; /* or NULL */
    TextList source_urls; /* the cited links; when missing, those in the text are used */
    const char *question; /* that it answers, or NULL */
} Answer;

/* The result lives in `arena`. */
Suggestions labeller_suggest(const Labeller *labeller, const Answer *answer, Arena *arena);
