/* The Google searches of several runs, sorted so that each question can be followed over time.
 * Nothing is averaged: a position is only ever that of one search. It borrows its panel, and the
 * subjects and run names that it is given. */
#pragma once

#include "model/search.h"

typedef struct {
    const Capture *capture; /* without its answer; the results are in order of position */
    const Prompt *prompt;
    size_t run;   /* indexes `runs` */
    bool retried; /* it failed, and the same session went on to read the page */
} Search;

typedef struct {
    const Search *items;
    size_t count;
} Searches;

/* One question, as asked for in one country and language, on one device. */
typedef struct {
    const Prompt *prompt;
    Locale locale;
    Searches searches; /* by run, then session, then time */
} Keyword;

typedef LIST_OF(const Tracked *) TrackedList;

typedef struct {
    const Panel *panel;
    TextList runs; /* their names, the earliest first */
    TrackedList subjects;
    LIST_OF(Search) searches;
    LIST_OF(Keyword) keywords; /* by locale, then in the panel's order */
    TextList not_collected;    /* the ids of the questions that no run searched for */
    Arena *arena;
} Positions;

Positions *positions_new(const Panel *panel, TextList runs, TrackedList subjects);
void positions_free(Positions *positions);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Positions, positions_free)

/* Copies what it needs of a search. */
void positions_add(Positions *positions, size_t run, const Capture *capture);
/* Fills in `keywords` and `not_collected`, after the last search was added. */
void positions_finish(Positions *positions);

Searches keyword_searches_in(const Keyword *keyword, size_t run);
int locale_compare(const Locale *a, const Locale *b);
