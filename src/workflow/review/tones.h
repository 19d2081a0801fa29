/* The gate for reviewed tones. A tone is written before the mention that it is of, and a
 * mention that comes into being withdraws any tone left from an earlier one. So neither
 * a crash, an undo nor a void can leave a tone counted that its reviewer did not give.
 *
 * To record a tone with a first review, set `tone` in the Review that review_record is given. */
#pragma once

#include "measure/tones.h"
#include "model/review.h"
#include "workflow/review/suggestions.h"
#include "workflow/run/correction.h"

/* The reviewed tone that counts for an attempt of the run. Its tone is unknown where none does. */
ToneReview tones_standing(const OpenRun *open_run, const ObservationEntry *attempt);

/* The decision that one of the run's observations records, with that tone. */
Review tones_review_of(const OpenRun *open_run, const Observation *observation, Arena *arena);

/* A reviewer's tone stands over the judge's, whose reasons stay. `judged` may be NULL. It copies
 * the extracts into `arena`. */
TonedMention tones_join(const ObservationEntry *attempt, ToneReview review,
                        const Suggestion *judged, Arena *arena);

typedef struct {
    const OpenRun *open_run;
    Suggester *suggester;
    RecordInput *lines;
    const char *reason; /* of an amendment; or NULL */
} ToneChanges;

/* Under the run's lock: adds to `lines` what gives `observation` the tone of `review`, unless it
 * has that tone. `observation` is as it will be saved, with its reviewer. A tone that agrees with
 * the judge's, and has no extract of its own, takes the judge's. False after a problem. */
bool tones_add_change(const ToneChanges *changes, const Observation *observation,
                      const Review *review, Check *check);

/* Commits the correction that gives `old` the labels of `review`, which may hold no change, and
 * with it the tone. `is_changed` says whether the tone was. */
bool tones_commit_amendment(Correction *correction, const Observation *old, const Review *review,
                            bool *is_changed);
