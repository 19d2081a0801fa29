#include "web/parts/tone_form.h"

#include "base/markup/visible_line.h"
#include "base/text.h"
#include "ops/input.h"
#include "render/report/tone_words.h"
#include "workflow/review/tones.h"
#include "workflow/run/backlog.h"

static const char *field(const WebRequest *request, const char *name, const Review *review) {
    return arena_printf(request->arena, "%s-%s", name, review->subject_id);
}

static const char *typed(const WebRequest *request, const char *name, const Review *review) {
    return request_text(request, field(request, name, review));
}

void tone_form_read(const WebRequest *request, Review *review) {
    int named = request_choice(request, field(request, "tone", review), REVIEWED_TONE_NAMES);
    review->tone = (Tone)MAX(named, 0);
    review->tone_quote = review->tone ? typed(request, "extract", review) : NULL;
}

void tone_form_amend(const WebRequest *request, const Review *review, OpCall *call) {
    if (text_equal(typed(request, "tone", review), typed(request, "seen-tone", review)) &&
        text_equal(review->tone_quote, typed(request, "seen-extract", review)))
        return;
    OP_SET(call, "tone", Tone) = review->tone;
    if (review->tone_quote)
        op_set_text(call, "extract", review->tone_quote);
}

static json_t *describe_quote(const WebRequest *request, const char *quote) {
    return template_text(quote ? markdown_visible_line(quote, request->arena) : NULL);
}

static json_t *describe_choices(Tone chosen) {
    json_t *choices = json_array();
    for (Tone tone = TONE_POSITIVE; tone <= TONE_NEGATIVE; tone++)
        json_array_append_new(choices,
                              json_pack("{s:s, s:s, s:b}", "value", REVIEWED_TONE_NAMES[tone],
                                        "name", tone_title(tone), "isChosen", tone == chosen));
    return choices;
}

/* The field holds only a reviewer's own extract, and only one that fits on its line. */
static const char *own_quote(const Review *review, const Suggestion *suggestion) {
    const char *quote = review ? review->tone_quote : NULL;
    return quote && !text_equal(quote, suggestion->tone_quote) && !strpbrk(quote, "\r\n") ? quote
                                                                                          : NULL;
}

json_t *tone_form_describe(const WebRequest *request, const Review *shown, const Review *held,
                           const Suggestion *suggestion) {
    const char *seen = request->is_post ? typed(request, "seen-tone", shown) : NULL;
    const char *seen_extract =
        seen ? typed(request, "seen-extract", shown) : own_quote(held, suggestion);
    return json_pack(
        "{s:o, s:o, s:o, s:o, s:s, s:s?, s:o}", "choices", describe_choices(shown->tone), "typed",
        template_text(own_quote(shown, suggestion)), "seen",
        template_text(seen ? seen : REVIEWED_TONE_NAMES[held ? held->tone : TONE_UNKNOWN]),
        "seenExtract", template_text(seen_extract), "suggested",
        REVIEWED_TONE_NAMES[suggestion->tone], "judged",
        suggestion->tone ? tone_title(suggestion->tone) : NULL, "judgedQuote",
        describe_quote(request, suggestion->tone_quote));
}

static json_t *describe_reasons(const WebRequest *request, Reasons reasons) {
    json_t *described = json_array();
    FOR_EACH (reason, reasons)
        json_array_append_new(described,
                              json_pack("{s:s, s:b, s:o}", "topic", reason_title(reason->topic),
                                        "inFavour", reason->in_favour, "words",
                                        describe_quote(request, reason->quote)));
    return described;
}

/* The reasons for a change are the team's own notes. */
static json_t *describe_changes(const WebRequest *request, const ObservationEntry *attempt) {
    json_t *changes = json_array();
    if (!attempt || request->role < ROLE_REVIEWER)
        return changes;
    ToneReviewList lines = tone_reviews_of(request->open_run->tones, attempt->id);
    FOR_EACH (line, lines)
        if (lines.count > 1 || line->reason)
            json_array_append_new(changes,
                                  json_pack("{s:s?, s:o, s:o, s:o}", "became",
                                            line->tone ? tone_title(line->tone) : NULL, "who",
                                            template_text(line->reviewed_by), "when",
                                            answer_describe_time(line->reviewed_at.at), "why",
                                            template_text(line->reason)));
    return changes;
}

static void add_mention(json_t *mentions, const WebRequest *request, const Tracked *tracked,
                        const ObservationEntry *attempt, const Suggestion *suggestion) {
    ToneReview review = attempt ? tones_standing(request->open_run, attempt) : (ToneReview){0};
    TonedMention mention = tones_join(attempt, review, suggestion, request->arena);
    g_autoptr(json_t) changes = describe_changes(request, attempt);
    if (!mention.tone && !mention.is_judged && !json_array_size(changes))
        return;
    json_array_append_new(
        mentions,
        json_pack("{s:o, s:s?, s:o, s:o, s:o, s:O}", "brand", template_text(tracked->subject.name),
                  "toneName", mention.tone ? tone_title(mention.tone) : NULL, "toneBy",
                  template_text(mention.is_reviewed ? review.reviewed_by : NULL), "toneQuote",
                  describe_quote(request, mention.quote), "reasons",
                  describe_reasons(request, mention.reasons), "toneChanges", changes));
}

json_t *tone_card_describe(const WebRequest *request, const ShownAnswer *answer,
                           Suggestions suggestions) {
    const OpenRun *open_run = request->open_run;
    g_autoptr(json_t) mentions = json_array();
    for (size_t i = 0; i < suggestions.subjects.count; i++) {
        const Tracked *tracked = &open_run->roster->subjects.items[i];
        const ObservationEntry *attempt =
            answer->entry ? review_find(open_run, answer->entry->id, tracked->subject.id)
                          : answer->attempt;
        if (attempt &&
            !(attempt->marks & MARK_MENTIONED &&
              text_equal(tracked->subject.id, observation_set_subject_conditions(
                                                  open_run->attempts, attempt->subject_conditions)
                                                  ->subject_id)))
            continue;
        add_mention(mentions, request, tracked, attempt, &suggestions.subjects.items[i]);
    }
    return json_array_size(mentions) ? json_pack("{s:O}", "mentions", mentions) : json_null();
}
