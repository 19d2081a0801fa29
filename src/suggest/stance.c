#include "suggest/stance.h"

#include "suggest/entry.h"
#include "suggest/leaning.h"
#include "suggest/prose.h"
#include "suggest/titles.h"

enum { PLATFORM_REACH = 7 };

/* "Acme Vista 55 Orbit TV" offers Acme, not Orbit. */
static bool is_inside_other_name(const NameContext *at) {
    size_t parts = 0;
    for (const Word *word = at->name.first; word > at->series.first && word->gap <= GAP_SPACE;
         word--) {
        if (word[-1].cues & (CUE(COMMON) | CUE(AND) | AWARD))
            break;
        parts += word[-1].gap >= GAP_SPACE;
    }
    return parts >= 3;
}

/* "Orbit users", "the Orbit ecosystem". */
static bool qualifies_a_belonging(const NameContext *at) {
    const Word *word = at->name.end;
    while (word < at->series.end && word->gap <= GAP_SPACE && !(word->cues & CUE(BELONGING)))
        word++;
    return word->gap <= GAP_SPACE && (word->form == FORM_LOWER || word->gap == GAP_JOINER) &&
           (word->cues & CUE(BELONGING));
}

/* "With Acme, you get…" and "models from Acme" are about Acme; "a screen with Orbit" is not. */
static bool is_mere_reference(const NameContext *at, const Word *governor) {
    if (governor->cues & (CUE(CONTRAST) | CUE(PLATFORM)))
        return true;
    if (!(governor->cues & CUE(PREPOSITION)) || (governor->cues & CUE(EXAMPLE)))
        return false;
    if (governor == at->sentence.first)
        return governor->cues & CUE(NEED);
    return !(governor[-1].cues & CUE(OPTION)) || (governor->cues & CUE(NEED));
}

/* A bare preposition may lead to an offer, "book on Acme", except in the details of an entry. */
static bool is_plain_reference(const NameContext *at, const Word *governor) {
    if (governor->cues & CUE(CONTRAST))
        return !word_is_negated(governor, at->sentence.first);
    return (governor->cues & CUE(PLATFORM)) || at->line->is_entry;
}

/* "It integrates well with tools like Orbit": the cue stands a few words before the name. */
static bool follows_distant_platform(const NameContext *at) {
    const Word *word = at->governor;
    if (at->in_brackets)
        word = at->series.first;
    else if (!word || !(word->cues & (CUE(EXAMPLE) | CUE(PREPOSITION))))
        return false;
    for (int i = 0; i < PLATFORM_REACH && word > at->before.first; i++) {
        word--;
        if (word->cues & CUE(PLATFORM))
            return !at->verb;
        if (word->cues & (CUE(VERB) | CUE(OFFER) | CUE(TAKE)))
            break;
    }
    return false;
}

/* "Use Acme" offers it, but "you must use Orbit to sync" does not. */
static bool is_directive(const NameContext *at, const Word *governor) {
    if (!(governor->cues & CUE(TAKE)))
        return governor->cues & (CUE(OFFER) | CUE(AVOID));
    return governor->gap > GAP_SPACE ||
           (governor[-1].cues & (CUE(BUT) | CUE(OFFER) | CUE(AVOID))) ||
           word_is_negated(governor, at->sentence.first);
}

static Stance judge_directive(const NameContext *at, const Word *governor) {
    bool avoids =
        (governor->cues | (governor->gap == GAP_SPACE ? governor[-1].cues : 0)) & CUE(AVOID);
    /* "Ich empfehle Acme nicht", "Ik raad Acme af". */
    bool is_undone = name_is_followed_by(at, CUE(PARTICLE));
    if (is_undone || avoids != word_is_negated(governor, at->sentence.first))
        return (Stance){STANCE_WARNED, true};
    return (Stance){STANCE_OFFERED, true};
}

/* "Ich würde Acme empfehlen": the verb closes the clause. */
static bool precedes_closing_offer(const NameContext *at) {
    return name_is_followed_by(at, CUE(OFFER)) && at->after.first[1].gap > GAP_SPACE &&
           !(at->governor && (at->governor->cues & (CUE(CONTRAST) | CUE(PLATFORM))));
}

/* "The plan from Acme is ideal": the praise is for its owner. */
static bool owns_the_subject(const NameContext *at) {
    return at->governor && (at->governor->cues & CUE(OWNER)) && at->verb &&
           (at->before.first->cues & CUE(DETERMINER)) && !(words_cues(at->before) & CUE(VERB));
}

/* "You get the best rates with Acme": praise, and no other name in the clause to take it. */
static bool closes_praise(const NameContext *at) {
    const Word *governor = at->governor;
    if (!governor || !(governor->cues & CUE(PREPOSITION)) || (governor->cues & CUE(NEED)) ||
        at->line->is_entry)
        return false;
    FOR_WORDS (word, at->before)
        if (word_has_capital(word) && !word->cues)
            return false;
    return !(at->before.first->cues & CUE(NEED)) && leaning_of(at->before).favours;
}

static Stance judge(const NameContext *at) {
    const Word *governor = at->governor;
    if (governor && (governor->cues & CUE(NOT)))
        return (Stance){STANCE_WARNED, governor[-1].cues & CUE(OFFER)};
    if (qualifies_a_belonging(at) && !(governor && (governor->cues & CUE(OFFER))))
        return (Stance){STANCE_REFERENCE, governor || at->line->block->depth > 1};
    if (governor && is_directive(at, governor) && !at->asks)
        return judge_directive(at, governor);
    if (titles_mark_detail(at))
        return (Stance){STANCE_REFERENCE, true};
    if (follows_distant_platform(at))
        return (Stance){STANCE_REFERENCE, true};
    if (owns_the_subject(at))
        return prose_stance(at, governor);
    if (!at->asks && (precedes_closing_offer(at) || closes_praise(at)))
        return (Stance){STANCE_OFFERED, precedes_closing_offer(at)};
    if (governor && is_mere_reference(at, governor) && !entry_is_flattened(at))
        return (Stance){STANCE_REFERENCE, is_plain_reference(at, governor)};
    if (is_inside_other_name(at) && !entry_is_flattened(at))
        return (Stance){STANCE_REFERENCE};
    if (entry_is_headed(at))
        return entry_stance(at);
    if (at->asks)
        return (Stance){STANCE_NEUTRAL, true};

    return prose_stance(at, governor == at->sentence.first && (governor->cues & CUE(PREPOSITION))
                                ? NULL
                                : governor);
}

Stance stance_of(Words name, const Outline *outline) {
    NameContext at = name_context(name, outline);
    return outline->understood ? entry_temper(&at, judge(&at)) : entry_stance_by_layout(&at);
}
