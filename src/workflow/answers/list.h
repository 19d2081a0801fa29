/* One page of the answers that pass some filters. An answer is a capture with its observations, or
 * an observation that has no capture. Captures come first, and of each kind the last filed. */
#pragma once

#include "workflow/answers/filter.h"
#include "workflow/answers/search.h"

typedef struct {
    Filters filters;
    Basis basis;
    size_t page; /* from 0. One past the end gives the last */
    size_t page_size;
} ListQuery;

/* A text, with the places that a search found. */
typedef struct {
    const char *text;
    Spans marks;
} HighlightedText;

typedef struct {
    const ObservationEntry *attempt;
    bool is_suggested;
} ListedObservation;

typedef struct {
    const Capture *capture; /* or what stands in for one */
    HighlightedText question;
    HighlightedText snippet;
    bool is_pending;
    LIST_OF(ListedObservation) judged; /* its observations that passed, the client's first */
    Maybe is_counted;                  /* by the metric that is asked for */
    FactChecks claims;                 /* those that passed, where claims are counted */
} ListedAnswer;

typedef struct {
    size_t answers;
    size_t observations; /* that passed */
    size_t suggested;    /* those of them that passed on a suggested label */
    Rate rate;           /* of the metric that is asked for, whichever part is listed */
    SelectionState selection;
    bool counts_questions;
    size_t questions;
    bool counts_claims;
    size_t claims[VERDICTS];
    size_t page;
    size_t pages;
    LIST_OF(ListedAnswer) rows;
    ObservationSet *attempts; /* its own; the rows point into it */
} Listing;

void listing_clear(Listing *listing);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Listing, listing_clear)

/* The result lives in `arena`, and borrows from the open run, which must be the one that the search
 * was made for. The caller clears it, after a failure too. */
bool answer_list(AnswerSearch *answer_search, OpenRun *open_run, const ListQuery *query,
                 Listing *listing, Arena *arena);
