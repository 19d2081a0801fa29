/* A client in a few hundred bytes: the figures that lead its brief, and the work that its latest
 * cycles hold. It holds whatever the day, so it is built again only when a cycle changes. */
#pragma once

#include "workflow/report/results_cache.h"

typedef struct {
    int64_t cycle; /* a position among the cycles that could be read */
    double rate;
    bool is_joined; /* like for like with the point before */
} SummaryPoint;

/* Shares are from 0 to 1. */
typedef struct {
    MainMetric metric;
    double rate;   /* NaN where too few questions were answered to give one */
    int64_t count; /* of the answers */
    int64_t answers;
    int64_t place; /* among the brands, or 0 with no rival */
    int64_t brands;
    bool is_tied;
    double change; /* NaN where there is nothing to compare with */
    bool is_notable;
    bool is_provisional;
    Moment last_answer;
    LIST_OF(SummaryPoint) points;
    TextList only; /* the surfaces that count, where another has answers too */
} SummaryFigures;

/* The planned attempts of one day that were never tried. */
typedef struct {
    int64_t day;
    int64_t by_hand;
    int64_t by_engine;
} SummaryDay;

/* A thin engine that would count if some of its failed attempts were answered. */
typedef struct {
    const char *surface;
    int64_t questions;     /* how many it would take */
    const char *prompt_id; /* of the first */
    const char *question;
    int64_t session;
    bool is_by_engine;
} SummaryRetry;

typedef struct {
    const char *stamp; /* of the history that it was made from */
    const char *fault; /* what kept a part of it from being made, or NULL */

    /* Of the latest cycle. */
    int64_t latest; /* its position in the history */
    bool lacks_brand;
    bool lacks_plan;
    LIST_OF(SummaryDay) untried;
    TextList failing; /* surfaces */
    LIST_OF(SummaryRetry) retries;

    /* Of the latest cycle with an answer, else of the latest. */
    int64_t answered; /* its position */
    int64_t pending;  /* the answers that await review, unless a reviewed sample vouches for them */
    int64_t drawn_pending;
    int64_t retests;         /* the actions that were made, and have later answers but no retest */
    SummaryFigures *figures; /* or NULL */
} ClientSummary;

extern const Shape CLIENT_SUMMARY_SHAPE;

/* For a history with a cycle that is there. It lives in `arena`, and has no stamp yet. NULL only
 * when the job was stopped. */
ClientSummary *client_summary_build(const History *history, ResultsCache *results, Arena *arena,
                                    const Job *job);
/* The position of the last cycle that is not missing, or -1. */
ptrdiff_t client_summary_latest(const History *history);
