/* What moved between two periods, question by question. A comparison borrows its attempts, and owns
 * its rows. */
#pragma once

#include "measure/overall.h"

/* The metrics whose change is reported. Facts are never compared. */
enum { COMPARED_METRIC_COUNT = 6 };
extern const Metric COMPARED_METRICS[COMPARED_METRIC_COUNT];

typedef struct {
    RowKey key;
    uint32_t paired_questions;
    Change changes[METRICS];      /* only COMPARED_METRICS */
    Tally paired[PERIODS];        /* every attempt at the paired questions */
    QuestionPairs question_pairs; /* paired or not */
} ComparisonRow;

typedef LIST_OF(ComparisonRow) ComparisonRows;

typedef struct {
    Side period; /* the one in which it has a valid answer */
    RowKey key;  /* BY_QUESTION */
} Unmatched;

/* One period of a subject and set of conditions that has no pair at all, as after a change of
 * model. */
typedef struct {
    Side period;
    Group group; /* BY_SUBJECT_CONDITIONS */
    Tally tally;
} Unpaired;

typedef struct {
    const Panel *panel; /* the later period's */
    const ObservationSet *attempts[PERIODS];
    Period periods[PERIODS];
    RunContext run_contexts[PERIODS];
    Tally totals[PERIODS]; /* only the counts of attempts mean anything: the rates pool subjects */
    ComparisonRows summary;
    ComparisonRows groups;
    Overalls overall;
    LIST_OF(Unmatched) unmatched;
    LIST_OF(Unpaired) unpaired; /* by subject, surface and period */
    /* The earlier period's answers that were left out, for being no earlier than the first of the
     * later period. They are in no figure here. */
    size_t late_answers;
    Micros late_from; /* INT64_MAX when none is left out */
    Arena *arena;
} Comparison;

/* What becomes of the earlier period's answers that reach into the later period. */
typedef enum { LATE_REFUSED, LATE_LEFT_OUT } LateAnswers;

/* Reads an attempt's record again. It gives NULL after a problem, which it reports. */
typedef struct {
    const Observation *(*read)(const void *context, const ObservationEntry *attempt, Arena *arena);
    const void *context;
} Rereader;

/* Refuses periods that are empty, overlap, or share a record or a session. `files` name them.
 * `earlier` is called only where that period has kept only the hashes of its ids. The caller checks
 * that the panels can be compared. */
Comparison *comparison_new(const ObservationSet *const attempts[PERIODS],
                           const char *const files[PERIODS], Rereader earlier, LateAnswers late,
                           Problems *problems);
/* Fills in its rows. The periods may shrink first, which leaves these their memory. */
void comparison_measure(Comparison *comparison);
void comparison_free(Comparison *comparison);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Comparison, comparison_free)
