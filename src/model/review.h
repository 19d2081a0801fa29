/* How a capture and a person's decision become an observation. */
#pragma once

#include "model/capture.h"
#include "model/roster.h"
#include "model/suggestion.h"

/* What a person decided about one answer, for one subject. */
typedef struct {
    const char *capture_id;
    const char *subject_id;
    bool mentioned;
    bool recommended;
    Maybe cited; /* unknown or yes keeps every cited link on the subject's domain; no keeps none */
    Maybe identity_correct;
    Maybe explicitly_ordered; /* unknown leaves the ranking unreviewed */
    int64_t subject_position; /* or 0 */
    int64_t list_length;      /* or 0 */
    FactChecks fact_checks;   /* missing leaves the facts unreviewed */
    Tone tone;                /* unknown leaves it unreviewed; it goes to its own journal */
    const char *tone_quote;   /* or NULL */
    uint32_t line;            /* of the reviewer's file, for problems; or 0 */
} Review;

/* The id of the observation that a capture becomes for a subject. */
const char *review_observation_id(const char *capture_id, const char *subject_id, Arena *arena);

/* The id of the capture that an observation with such an id was made from. */
const char *review_capture_id(const char *observation_id, Arena *arena);
/* What an observation says of its capture, for a journal that has none. It borrows from it. */
Capture *review_capture_of(const Observation *observation, Arena *arena);

/* The observation that a capture becomes, with no labels yet, which is all that a failed attempt
 * needs. It borrows from its arguments. */
Observation review_start(const Capture *capture, const Tracked *tracked, const Panel *panel,
                         Arena *arena);
/* Replaces the observation's labels. Its `domain` is set. */
void review_apply(const Review *review, Observation *observation, Arena *arena);

/* The decision that an observation records, and the one that a suggestion proposes. */
Review review_of_observation(const Observation *observation);
Review review_of_suggestion(const Suggestion *suggestion);
/* Whether two agree in all but their fact checks and their tones. */
bool review_same_labels(Review a, Review b);
