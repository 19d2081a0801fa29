#include "workflow/review/tones.h"

#include "base/text.h"
#include "workflow/run/dating.h"

ToneReview tones_standing(const OpenRun *open_run, const ObservationEntry *attempt) {
    return (attempt->marks & (MARK_MENTIONED | MARK_UNREVIEWED)) == MARK_MENTIONED
               ? tone_reviews_last(open_run->tones, attempt->id)
               : (ToneReview){0};
}

static const char *keep(const char *text, Arena *arena) {
    return text ? arena_strdup(arena, text) : NULL;
}

Review tones_review_of(const OpenRun *open_run, const Observation *observation, Arena *arena) {
    Review review = review_of_observation(observation);
    ToneReview standing =
        tones_standing(open_run, observation_set_find(open_run->attempts, observation->id));
    review.tone = standing.tone;
    review.tone_quote = keep(standing.quote, arena);
    return review;
}

TonedMention tones_join(const ObservationEntry *attempt, ToneReview review,
                        const Suggestion *judged, Arena *arena) {
    TonedMention mention = {attempt, review.tone, keep(review.quote, arena), review.tone != 0};
    if (!judged)
        return mention;
    if (!mention.tone)
        mention.tone = judged->tone;
    if (!mention.quote && mention.tone == judged->tone)
        mention.quote = keep(judged->tone_quote, arena);
    mention.is_judged = judged->tone || judged->reasons.count;
    FOR_EACH (reason, judged->reasons)
        *LIST_ADD(arena, mention.reasons) =
            (Reason){reason->topic, reason->in_favour, keep(reason->quote, arena)};
    return mention;
}

static const char *judges_quote(const ToneChanges *changes, const Observation *observation,
                                Tone tone, Arena *arena) {
    const OpenRun *open_run = changes->open_run;
    const Tracked *tracked = roster_find(open_run->roster, observation->subject.id);
    const CaptureEntry *entry =
        captures_find(open_run->captures, review_capture_id(observation->id, arena));
    const Capture *capture =
        tracked && entry ? open_run_read_capture(open_run, entry, arena) : NULL;
    if (!capture)
        return NULL;
    const Suggestion *suggestion = &suggester_ask(changes->suggester, capture, arena)
                                        .subjects.items[tracked - open_run->roster->subjects.items];
    return suggestion->tone == tone ? suggestion->tone_quote : NULL;
}

static bool check_tone(const Observation *observation, const Review *review, Check *check) {
    if (review->tone && !review->mentioned)
        return check_report(check, RULE_TONE_UNMENTIONED, NULL,
                            "%s has a tone, but is not mentioned.\n"
                            "Mark it as mentioned, or leave the tone out.",
                            QUOTE(observation->subject.name));
    if (text_is_blank(review->tone_quote))
        return true;
    if (!review->tone)
        return check_report(check, RULE_TONE_NOT_EXTRACT, NULL,
                            "%s has an extract, but no tone.\n"
                            "Give the tone that it shows, or leave the extract out.",
                            QUOTE(observation->subject.name));
    return tone_check_quote(review->tone_quote, review_capture_of(observation, check->arena)->text,
                            check);
}

bool tones_add_change(const ToneChanges *changes, const Observation *observation,
                      const Review *review, Check *check) {
    if (!check_tone(observation, review, check))
        return false;
    const OpenRun *open_run = changes->open_run;
    ToneReview last = tone_reviews_last(open_run->tones, observation->id);
    const ObservationEntry *held = observation_set_find(open_run->attempts, observation->id);
    const char *quote = text_is_blank(review->tone_quote) ? NULL : review->tone_quote;
    bool stands = held && tones_standing(open_run, held).tone == review->tone &&
                  (!quote || text_equal(quote, last.quote));
    if (review->tone ? stands : !last.tone || !review->mentioned)
        return true;
    if (review->tone && !quote)
        quote = judges_quote(changes, observation, review->tone, check->arena);
    ToneReview line = {observation->id,          review->tone,   quote, observation->reviewed_by,
                       observation->reviewed_at, changes->reason};
    return record_input_add_record(changes->lines, &TONE_REVIEW_SHAPE, &line, review->line,
                                   check->problems);
}

bool tones_commit_amendment(Correction *correction, const Observation *old, const Review *review,
                            bool *is_changed) {
    OpenRun *open_run = correction->open_run;
    g_autoptr(Suggester) suggester = suggester_new(open_run, open_run->roster);
    g_autoptr(RecordInput) lines = record_input_new(NULL);
    Check check = {open_run->job->problems, .arena = correction->arena};
    Observation fresh = *old;
    fresh.reviewed_by = correction->by;
    fresh.reviewed_at =
        dating_not_before(old->observed_at.at, "review", open_run->job, check.arena);
    if (!tones_add_change(&(ToneChanges){open_run, suggester, lines, correction->reason}, &fresh,
                          review, &check))
        return false;
    *is_changed = spool_length(lines->lines) > 0;
    return review_of_observation(old).mentioned
               ? correction_commit(correction) && open_run_add_tones(open_run, lines)
               : open_run_may_amend(open_run, correction->amendments) &&
                     open_run_add_tones(open_run, lines) && correction_commit(correction);
}
