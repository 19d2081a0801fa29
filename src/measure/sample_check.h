/* Who checked an audit's random sample, and how often they agreed with the frozen suggestions.
 * Reviews outside the draw are not random, and identity controls name their subject, so neither
 * enters an agreement. */
#pragma once

#include "measure/tally.h"

typedef struct {
    const Subject *subject;
    Agreement agreements[MAIN_METRIC_COUNT]; /* in the order of MAIN_METRICS */
} SubjectCheck;

/* Of the sample's labels for "mentioned" and "recommended" that a judge gave, those that stood. */
typedef struct {
    const char *model;
    Rate agreed;
} JudgeCheck;

typedef struct {
    size_t answers;                 /* all that the run has */
    size_t drawn;                   /* the random sample, which is fully reviewed */
    size_t reviewed;                /* in the sample or outside it */
    size_t provisional;             /* counted by today's suggestions, since none was frozen */
    TextList reviewers;             /* of the sample, sorted */
    LIST_OF(SubjectCheck) subjects; /* those tracked at the draw, in the roster's order */
    LIST_OF(JudgeCheck) judges;     /* none where the rules alone labelled */
} SampleCheck;

/* Of the sample's labels, for all subjects, those that the reviewer left as they were suggested. */
Rate sample_check_agreed(const SampleCheck *check);

/* Counts one answer, given as its own rate under each of the two labellings. */
void agreement_add(Agreement *agreement, Rate machine, Rate reviewer);
uint32_t agreement_differences(Agreement agreement);
/* They differ on two answers or more, and either on more than a tenth or with a kappa under 0.6.
 * The share alone would pass a labeller that misses every mention of a rare brand. */
bool agreement_is_poor(Agreement agreement);
