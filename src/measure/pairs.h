/* The questions of two periods, side by side. A pair is one question under one subject and set of
 * conditions, with valid answers in both. */
#pragma once

#include "measure/grouping.h"

typedef enum { BEFORE, AFTER, PERIODS } Side;
extern const char *const SIDE_NAMES[];

/* One question under one subject and set of conditions, in either period or both. */
typedef struct {
    RowKey key; /* BY_QUESTION, on the later period's panel */
    ObservationEntries attempts[PERIODS];
} QuestionPair;

typedef LIST_OF(QuestionPair) QuestionPairs;

/* In key order. The earlier period may be on another panel, and then only the questions that both
 * ask alike are paired. The result lives in `arena`, and borrows from the attempts. */
QuestionPairs question_pairs_of(const ObservationSet *const attempts[PERIODS], Arena *arena);

/* The mean of per-question rates. Start from zero, add each pair, and then finish. With no
 * question, the numbers are NaN. */
typedef struct {
    uint32_t questions;
    double before;
    double after;
    double change;
    Range range;
    double squares;
} Change;

/* It passes over a question that lacks a denominator in either period. */
void change_add(Change *change, Rate before, Rate after);
/* The same for rates from 0 to 1, of which NaN is passed over. */
void change_add_means(Change *change, double before, double after);
void change_finish(Change *change);
