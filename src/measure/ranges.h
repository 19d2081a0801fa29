/* Approximate 95% ranges, as docs/reference/statistics.md gives them. All of them describe; none
 * tests. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint32_t count;
    uint32_t of; /* 0 means not measured */
} Rate;

/* From 0 to 1, or NaN when it is not measured. */
double rate_value(Rate rate);

/* Both ends are NaN where nothing was measured. */
typedef struct {
    double low;
    double high;
} Range;

extern const Range NO_RANGE;

/* A rate over questions, whose repeated answers are not independent of each other. */
typedef struct {
    Range range;
    uint32_t questions;    /* that have a denominator */
    double balanced_size;  /* how many equally weighted questions would be as precise */
    double effective_size; /* how many independent answers would be as precise */
} Spread;

Spread spread_of(const Rate *questions, size_t count);

/* For the mean of per-question rates, given their sum, the sum of their squares, and the number of
 * answers behind them. */
Range range_of_mean(double questions, double sum, double squares, double answers);

/* For the mean of `questions` paired differences, given their sum and the sum of their squares. */
Range range_of_change(double questions, double sum, double squares);

typedef struct {
    uint32_t questions;
    uint32_t sessions;
    double baseline;
    double likeness; /* the correlation between two sessions of one question */
    bool falling;
} Design;

typedef enum { CHANGE_SPREAD, CHANGE_CONCENTRATED } ChangePattern;

/* The smallest change whose range would clear zero in about four cycles out of five. NaN when not
 * even the largest possible one would. */
double design_can_show(Design design, ChangePattern pattern);

/* How a random sample was labelled: by the machine first, then by the reviewer. */
typedef struct {
    uint32_t yes_yes;
    uint32_t yes_no;
    uint32_t no_yes;
    uint32_t no_no;
} Agreement;

uint32_t agreement_size(Agreement agreement);
/* Each is NaN where it is undefined. */
double agreement_share(Agreement agreement);
double agreement_kappa(Agreement agreement);
double agreement_ac1(Agreement agreement);

typedef struct {
    double value; /* NaN when nothing was reviewed */
    Range range;
} Estimate;

/* The share of all answers that the reviewer would have said yes to. `suggested` is the machine's
 * count among them, and `sample` is part of them. */
Estimate estimate_corrected(Rate suggested, Agreement sample);
/* Its range for questions like these, and not only for these answers. */
Range estimate_widen(Estimate estimate, double balanced_size);
