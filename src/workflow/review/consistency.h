/* What the reviews of one answer may not say together. Records that break these rules still open,
 * so they hold only for what a reviewer adds or changes. */
#pragma once

#include "model/review.h"
#include "workflow/review/suggestions.h"

typedef LIST_OF(Review) Reviews;

/* Set all but the last member. */
typedef struct {
    const OpenRun *open_run;
    Suggester *suggester; /* for the run's roster */
    const Capture *capture;
    Check *check;
    Suggestions suggestions; /* made when first needed */
} AnswerCheck;

/* Adds the journal's reviews of a capture, for the subjects that the run tracks. False after a
 * problem. */
bool reviews_add_held(Reviews *reviews, const OpenRun *open_run, const char *capture_id,
                      Arena *arena);
/* Whether both say the same of the list: that it is ranked, and how long it is. */
bool reviews_share_list(const Review *a, const Review *b);

/* An answer has one list, and each place in it one brand, unless its own words tie them. */
bool consistency_check_ranking(AnswerCheck *answer, const Review *review, Reviews others);
/* A claim belongs to the brand that it is about. */
bool consistency_check_claim(AnswerCheck *answer, const char *subject_id, const char *claim);
/* That, and one verdict for each, of the checks that are not among `held`. */
bool consistency_check_facts(AnswerCheck *answer, const Review *review, FactChecks held);
