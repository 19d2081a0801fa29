#include "model/tone_review.h"

#include "base/markup/markdown.h"
#include "base/text.h"
#include "model/amendment.h"

const char *const REVIEWED_TONE_NAMES[] = {"unreviewed", "positive", "neutral",
                                           "mixed",      "negative", NULL};

#define FIELD(...) MEMBER(ToneReview, __VA_ARGS__)
static const Member MEMBERS[] = {
    FIELD(observation_id, "observationId", &FILLED_TEXT_SHAPE, "the id of an observation"),
    FIELD(tone, "tone", CHOICE_OF(REVIEWED_TONE_NAMES), "how the answer speaks of the brand"),
    FIELD(quote, "quote", &TEXT_OR_NULL_SHAPE, "the words of the answer that show it",
          .optional = true),
    FIELD(reviewed_by, "reviewedBy", &CORRECTION_WORDS_SHAPE, "who reviewed it"),
    FIELD(reviewed_at, "reviewedAt", &TIME_SHAPE, "the time of the review"),
    FIELD(reason, "reason", &CORRECTION_WORDS_SHAPE, "why", .optional = true),
};
const Shape TONE_REVIEW_SHAPE = {OBJECT_OF(ToneReview, MEMBERS), .open = true};

bool tone_check_quote(const char *quote, const char *answer, Check *check) {
    return (answer &&
            (strstr(answer, quote) || strstr(markdown_parse(answer, check->arena).text, quote))) ||
           check_report(check, RULE_TONE_NOT_EXTRACT, NULL,
                        "The words %s are not in the answer.\n"
                        "Copy them exactly, or leave the tone without an extract.",
                        QUOTE(quote));
}

struct ToneReviews {
    GHashTable *lines; /* an observation's id to its ToneReviewList */
    Arena *arena;
};

ToneReviews *tone_reviews_new(void) {
    return g_memdup2(&(ToneReviews){g_hash_table_new(g_str_hash, g_str_equal), arena_new()},
                     sizeof(ToneReviews));
}

void tone_reviews_free(ToneReviews *reviews) {
    if (!reviews)
        return;
    g_hash_table_unref(reviews->lines);
    arena_free(reviews->arena);
    g_free(reviews);
}

void tone_reviews_add(ToneReviews *reviews, const ToneReview *review) {
    const ToneReview *copy = shape_copy(&TONE_REVIEW_SHAPE, review, reviews->arena);
    ToneReviewList *lines = g_hash_table_lookup(reviews->lines, copy->observation_id);
    if (!lines) {
        lines = ARENA_NEW(reviews->arena, ToneReviewList, 1);
        g_hash_table_insert(reviews->lines, (char *)copy->observation_id, lines);
    }
    *LIST_ADD(reviews->arena, *lines) = *copy;
}

ToneReviewList tone_reviews_of(const ToneReviews *reviews, const char *observation_id) {
    const ToneReviewList *lines = g_hash_table_lookup(reviews->lines, observation_id);
    return lines ? *lines : (ToneReviewList){0};
}

ToneReview tone_reviews_last(const ToneReviews *reviews, const char *observation_id) {
    ToneReviewList lines = tone_reviews_of(reviews, observation_id);
    return lines.count ? lines.items[lines.count - 1] : (ToneReview){0};
}
