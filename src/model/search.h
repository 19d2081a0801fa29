/* What a capture says of Google's organic results, and where a subject stands in them. */
#pragma once

#include "model/capture.h"
#include "model/roster.h"

/* How the reading of the results ended, whatever became of the Overview above them. */
typedef enum { SEARCH_NOT_COLLECTED, SEARCH_FAILED, SEARCH_EMPTY, SEARCH_RESULTS } SearchOutcome;
extern const char *const SEARCH_OUTCOME_NAMES[];

bool capture_is_search(const Capture *capture);
SearchOutcome search_outcome(const Capture *capture);
/* Why the search failed. NULL when it did not. */
const char *search_failure(const Capture *capture);

typedef enum {
    PLACING_NOT_COLLECTED,
    PLACING_FAILED,
    PLACING_EMPTY,
    PLACING_UNDETERMINED, /* not found, but some result's destination is unknown */
    PLACING_NOT_FOUND,
    PLACING_RANKED,
} PlacingOutcome;
extern const char *const PLACING_NAMES[];

/* It borrows from the capture. */
typedef struct {
    PlacingOutcome outcome;
    int64_t position; /* the subject's best, or 0 */
    const char *url;
    const char *host;
    Maybe further_domain;
    int64_t depth; /* the last position that was read, or 0 */
    /* Positions of unknown destination: above the subject's, or anywhere when it has none. */
    int64_t unknown;
} Placing;

/* Gives the capture a copy of its results, in order of position. */
void search_order_results(Capture *capture, Arena *arena);
/* The capture's results must be in order of position. */
Placing placing_of(const Capture *capture, const Tracked *tracked);
