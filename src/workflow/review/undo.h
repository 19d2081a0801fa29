/* The latest reviews that one process recorded, so that their reviewers can take them back. */
#pragma once

#include "workflow/review/review.h"

typedef struct ReviewTrail ReviewTrail;

/* It borrows the study. */
ReviewTrail *review_trail_new(Study *study);
void review_trail_free(ReviewTrail *trail);

/* Records one or more reviews of one capture, and remembers them. Any review that the journal
 * already holds is a conflict, even with the same labels. */
bool review_trail_record(ReviewTrail *trail, ReviewBatch *batch);

/* The capture that `reviewer` reviewed last and has not taken back, or NULL. */
const CaptureEntry *review_trail_last(const ReviewTrail *trail, const char *reviewer);

/* Retracts the latest review of a capture, as a correction, unless it has changed since. */
bool review_trail_undo(ReviewTrail *trail, const char *capture_id, const char *reviewer);
/* What a review that was just taken back said of a subject, or NULL. */
const Review *review_trail_undone(const ReviewTrail *trail, const char *capture_id,
                                  const char *subject_id);
