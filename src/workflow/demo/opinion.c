#include "workflow/demo/opinion.h"

#include "base/json/tree.h"
#include "base/text.h"

static void add_reason(Opinion *opinion, const Remark *remark, bool in_favour, Arena *arena) {
    const char *name = json_text_at(remark->notes, in_favour ? "for" : "against");
    for (ReasonTopic topic = 0; topic < REASON_TOPIC_COUNT; topic++)
        if (text_equal(REASON_TOPIC_NAMES[topic], name))
            *LIST_ADD(arena, opinion->reasons) = (Reason){topic, in_favour, remark->text};
}

static const char *first_quote(Reasons reasons, bool in_favour) {
    FOR_EACH (reason, reasons)
        if (reason->in_favour == in_favour)
            return reason->quote;
    return NULL;
}

static void add_tone(Opinion *opinion, const char *plain) {
    const char *praise = first_quote(opinion->reasons, true);
    const char *warning = first_quote(opinion->reasons, false);
    Tone tone = praise    ? (warning ? TONE_MIXED : TONE_POSITIVE)
                : warning ? TONE_NEGATIVE
                          : TONE_NEUTRAL;
    opinion->tone = TONE_NAMES[tone - TONE_POSITIVE];
    opinion->tone_quote = warning ? warning : praise ? praise : plain;
}

Opinion demo_opinion_of(Remarks remarks, const Review *truth, const char *name, Arena *arena) {
    Opinion opinion = {truth->subject_id, MAYBE_FROM(truth->mentioned), .recommended = MAYBE_NO};
    LIST_SET_EMPTY(arena, opinion.reasons);
    LIST_SET_EMPTY(arena, opinion.claims);
    if (!truth->mentioned)
        return opinion;
    opinion.mention_quote = name;
    opinion.recommendation_quote = remarks.count ? remarks.items[0].text : NULL;
    opinion.recommended = MAYBE_FROM(truth->recommended);
    FOR_EACH (remark, remarks) {
        add_reason(&opinion, remark, true, arena);
        add_reason(&opinion, remark, false, arena);
        if (json_at(remark->notes, "claim") && !text_list_has(opinion.claims, remark->text))
            *LIST_ADD(arena, opinion.claims) = remark->text;
        if (json_at(remark->notes, "misleads"))
            opinion.recommended = MAYBE_YES;
    }
    add_tone(&opinion, remarks.count ? remarks.items[0].text : name);
    return opinion;
}

void demo_review_tone(const Opinion *opinion, Review *review) {
    int balance = 0;
    FOR_EACH (reason, opinion->reasons)
        balance += reason->in_favour ? 1 : -1;
    review->tone = balance > 0 ? TONE_POSITIVE : opinion_tone(opinion);
    review->tone_quote = balance > 0 ? first_quote(opinion->reasons, true) : opinion->tone_quote;
}
