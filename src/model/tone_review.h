/* A reviewer's word on the tone of one mention. An observation's members are fixed by the method,
 * so it is a line of tones.jsonl. The last line of an observation stands, and counts only while
 * that observation is in the journal and says "mentioned". */
#pragma once

#include "base/json/shape.h"
#include "base/moment.h"
#include "model/tone.h"

typedef struct {
    const char *observation_id;
    Tone tone;         /* unknown withdraws the one before */
    const char *quote; /* or NULL */
    const char *reviewed_by;
    Moment reviewed_at;
    const char *reason; /* of an amendment; or NULL */
} ToneReview;

typedef LIST_OF(ToneReview) ToneReviewList;

/* "unreviewed" and then TONE_NAMES, so that a Tone indexes them. */
extern const char *const REVIEWED_TONE_NAMES[];
extern const Shape TONE_REVIEW_SHAPE;

/* Whether `quote` stands in the answer, as it is stored or as a reader sees it. */
bool tone_check_quote(const char *quote, const char *answer, Check *check);

/* Every line, by its observation. It owns them. */
typedef struct ToneReviews ToneReviews;

ToneReviews *tone_reviews_new(void);
void tone_reviews_free(ToneReviews *reviews);
/* Copies in the next line. */
void tone_reviews_add(ToneReviews *reviews, const ToneReview *review);
/* The earliest first. */
ToneReviewList tone_reviews_of(const ToneReviews *reviews, const char *observation_id);
/* The last of those. Its tone is unknown where there is none. */
ToneReview tone_reviews_last(const ToneReviews *reviews, const char *observation_id);
