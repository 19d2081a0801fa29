#include "workflow/review/consistency.h"

#include "base/text.h"
#include "suggest/claim_owner.h"
#include "workflow/run/backlog.h"

bool reviews_add_held(Reviews *reviews, const OpenRun *open_run, const char *capture_id,
                      Arena *arena) {
    FOR_EACH (tracked, open_run->roster->subjects) {
        const ObservationEntry *attempt = review_find(open_run, capture_id, tracked->subject.id);
        const Observation *held =
            attempt ? open_run_read_observation(open_run, attempt, arena) : NULL;
        if (attempt && !held)
            return false;
        if (held && held->classification)
            *LIST_ADD(arena, *reviews) = review_of_observation(held);
    }
    return true;
}

bool reviews_share_list(const Review *a, const Review *b) {
    return a->explicitly_ordered == b->explicitly_ordered && a->list_length == b->list_length;
}

static const char *name_of(const AnswerCheck *answer, const char *subject_id) {
    const Tracked *tracked = roster_find(answer->open_run->roster, subject_id);
    return tracked ? tracked->subject.name : subject_id;
}

/* NULL for a subject that the run does not track. */
static const Suggestion *suggestion_for(AnswerCheck *answer, const char *subject_id) {
    const Roster *roster = answer->open_run->roster;
    const Tracked *tracked = roster_find(roster, subject_id);
    if (!tracked)
        return NULL;
    if (!answer->suggestions.subjects.count)
        answer->suggestions =
            suggester_ask(answer->suggester, answer->capture, answer->check->arena);
    return &answer->suggestions.subjects.items[tracked - roster->subjects.items];
}

static bool are_in_one_entry(AnswerCheck *answer, const Review *a, const Review *b) {
    const Suggestion *first = suggestion_for(answer, a->subject_id);
    const Suggestion *second = suggestion_for(answer, b->subject_id);
    return first && second && first->subject_position &&
           first->subject_position == second->subject_position;
}

static bool check_pair(AnswerCheck *answer, const Review *review, const Review *other) {
    const char *name = name_of(answer, review->subject_id);
    const char *other_name = name_of(answer, other->subject_id);
    if (review->explicitly_ordered != other->explicitly_ordered) {
        bool is_ranked = review->explicitly_ordered == MAYBE_YES;
        return check_report(answer->check, RULE_RANKING_SHAPE, "/ranking/explicitlyOrdered",
                            "The answer is a ranked list for %s, but not for %s.\n"
                            "Say the same for every brand, or amend the review that is wrong.",
                            QUOTE(is_ranked ? name : other_name),
                            QUOTE(is_ranked ? other_name : name));
    }
    if (review->list_length != other->list_length)
        return check_report(answer->check, RULE_RANKING_SHAPE, "/ranking/listLength",
                            "The list's length is %lld for %s, but %lld for %s.\n"
                            "Say the same for every brand, or amend the review that is wrong.",
                            (long long)review->list_length, QUOTE(name),
                            (long long)other->list_length, QUOTE(other_name));
    return !review->subject_position || review->subject_position != other->subject_position ||
           are_in_one_entry(answer, review, other) ||
           check_report(answer->check, RULE_RANKING_SHAPE, "/ranking/subjectPosition",
                        "%s and %s both have place %lld, in a list of %lld.\n"
                        "Give each its own place. If the answer gives them no order, it is not a "
                        "ranked list.",
                        QUOTE(other_name), QUOTE(name), (long long)review->subject_position,
                        (long long)review->list_length);
}

bool consistency_check_ranking(AnswerCheck *answer, const Review *review, Reviews others) {
    FOR_EACH (other, others)
        if (review->explicitly_ordered != MAYBE_UNKNOWN &&
            other->explicitly_ordered != MAYBE_UNKNOWN &&
            !text_equal(review->subject_id, other->subject_id) &&
            !check_pair(answer, review, other))
            return false;
    return true;
}

static bool is_control(const AnswerCheck *answer) {
    return prompt_is_control(
        panel_find_prompt(answer->open_run->panel, answer->capture->prompt_id));
}

bool consistency_check_claim(AnswerCheck *answer, const char *subject_id, const char *claim) {
    const Suggestion *own = answer->capture->text ? suggestion_for(answer, subject_id) : NULL;
    if (!own)
        return true;
    ptrdiff_t owner =
        claim_other_owner(answer->capture->text, claim, answer->suggestions,
                          (size_t)(own - answer->suggestions.subjects.items), answer->check->arena);
    /* The sections of an answer about one brand are its aspects, and not other brands. */
    if (owner == OWNER_UNTRACKED && !is_control(answer))
        return check_report(answer->check, RULE_SUBJECT_MISMATCH, NULL,
                            "The claim %s is in another entry of the answer than %s.\n"
                            "Leave out a claim about a brand that is not tracked. If it is about "
                            "this one after all, select "
                            "enough words to take in its name.",
                            QUOTE(claim), QUOTE(name_of(answer, subject_id)));
    return owner < 0 ||
           check_report(answer->check, RULE_SUBJECT_MISMATCH, NULL,
                        "The claim %s is about %s, and not about %s.\n"
                        "Check it under that brand. If it is about this one after all, select "
                        "enough words to take in its name, which may need an alias.",
                        QUOTE(claim),
                        QUOTE(answer->open_run->roster->subjects.items[owner].subject.name),
                        QUOTE(name_of(answer, subject_id)));
}

/* "£9" is in "£9 a month", but not in "£90". */
static bool holds_words(const char *text, const char *words) {
    for (const char *at = text; *words && (at = strstr(at, words)); at++)
        if ((at == text || !g_ascii_isalnum(at[-1])) && !g_ascii_isalnum(at[strlen(words)]))
            return true;
    return false;
}

/* A sentence may hold a right price and a wrong limit, each checked by its own words. */
static bool contradict(const FactCheck *a, const FactCheck *b) {
    return a->verdict != b->verdict &&
           (text_equal(a->claim, b->claim) ||
            (a->category == b->category &&
             (holds_words(a->claim, b->claim) || holds_words(b->claim, a->claim))));
}

static bool is_among(FactChecks facts, const FactCheck *fact) {
    FOR_EACH (other, facts)
        if (text_equal(other->id, fact->id) && text_equal(other->claim, fact->claim) &&
            other->verdict == fact->verdict)
            return true;
    return false;
}

static bool check_fact(AnswerCheck *answer, const Review *review, const FactCheck *fact) {
    FOR_EACH (other, review->fact_checks)
        if (contradict(fact, other))
            return check_report(answer->check, RULE_FACT_DUPLICATE, NULL,
                                "The claim %s is checked twice, with different verdicts.\n"
                                "Remove one. If it holds two facts, select the words of each.",
                                QUOTE(fact->claim));
    return consistency_check_claim(answer, review->subject_id, fact->claim) &&
           (review->mentioned || is_control(answer) ||
            check_report(answer->check, RULE_SUBJECT_MISMATCH, NULL,
                         "The claim %s is filed under %s, which the answer does not mention.\n"
                         "Remove the check, or mark the brand as mentioned.",
                         QUOTE(fact->claim), QUOTE(name_of(answer, review->subject_id))));
}

bool consistency_check_facts(AnswerCheck *answer, const Review *review, FactChecks held) {
    FOR_EACH (fact, review->fact_checks)
        if (!is_among(held, fact) && !check_fact(answer, review, fact))
            return false;
    return true;
}
