#include "suggest/prose.h"

#include "suggest/leaning.h"
#include "suggest/titles.h"

enum { NEXT_REACH = 40 };

/* German and Dutch may put the verb before its subject, as in "Dafür ist Acme ideal". */
static bool is_subject(const NameContext *at, const Word *governor) {
    if (governor && (governor->cues & CUE(PROVIDES)) && !at->before.first->cues)
        return false;
    return at->verb || (governor ? governor->cues & (CUE(EXAMPLE) | CUE(VERB)) : !at->in_brackets);
}

/* "Acme is young. It suits clinics." */
static bool is_praised_next(const NameContext *at) {
    Word *first = at->sentence.end;
    if (first->gap != GAP_SENTENCE || !(first->cues & CUE(COMMON)))
        return false;
    Word *end = first + 1;
    while (end - first < NEXT_REACH && end->gap < GAP_SENTENCE)
        end++;
    Leaning leaning = leaning_of((Words){first, end});
    return leaning.favours && !leaning.faults && !leaning.rejects;
}

/* An answer sets in bold, or lists together, the providers that it puts forward. */
static bool is_put_forward(const NameContext *at) {
    bool is_bold =
        at->name.first->marked && !(at->sentence.first->marked && at->sentence.end[-1].marked);
    return is_bold || (words_cues(at->series) & CUE(AND));
}

/* Nothing is said for or against the name, but its place may still make it an option. */
static Stance judge_statement(const NameContext *at, const Word *governor) {
    CueSet told = words_cues(at->after);
    if (told & CUE(NOT))
        return (Stance){STANCE_NEUTRAL};
    if (!is_subject(at, governor))
        return (Stance){at->name.first->marked && is_put_forward(at) ? STANCE_OFFERED
                                                                     : STANCE_NEUTRAL};
    if (told & (CUE(PROVIDES) | CUE(OPTION)))
        return (Stance){STANCE_OFFERED, at->verb && at->name.first->marked &&
                                            !(words_cues(at->sentence) & CUE(BUT))};
    if (is_put_forward(at) && (governor || at->verb || at->name.first->marked))
        return (Stance){STANCE_OFFERED};
    if (governor)
        return (Stance){STANCE_NEUTRAL};
    bool opens_item = at->line->is_entry && at->line->block->depth == 1 &&
                      at->series.first == at->line->words.first;
    if (opens_item || (words_cues(at->before) & (CUE(NEED) | FAVOUR)) || is_praised_next(at) ||
        title_introduces_options(at->line->parent))
        return (Stance){STANCE_OFFERED};
    return (Stance){STANCE_NEUTRAL};
}

/* "Insurers such as Acme", "insurers (Acme, Orbit)". */
static bool gives_example(const NameContext *at, const Word *governor) {
    return at->in_brackets ||
           (governor && (governor->cues & CUE(EXAMPLE)) && !(governor->cues & CUE(VERB)));
}

/* The kind of thing that the name is an example of, from the word that this depends on. */
static Words kind_of(const NameContext *at) {
    const CueSet leading =
        CUE(VERB) | CUE(PROVIDES) | CUE(PREPOSITION) | CUE(OFFER) | CUE(TAKE) | CUE(NEED);
    Word *end = at->series.first;
    while (end > at->before.first && (end[-1].cues & CUE(EXAMPLE)))
        end--;
    Word *first = end - (end > at->before.first);
    while (first > at->before.first && first->gap < GAP_COMMA && !(first->cues & leading))
        first--;
    return (Words){first, end};
}

/* An example shares the fate of its kind: "try insurers like Acme", "it takes cards like Orbit". */
static Stance judge_example(const NameContext *at, Leaning said) {
    Words kind = kind_of(at);
    const Word *lead = kind.first;
    if ((lead->cues & CUE(OFFER)) || ((lead->cues & CUE(TAKE)) && lead->gap > GAP_SPACE))
        return (Stance){STANCE_OFFERED, !at->in_brackets};
    bool depends = lead->cues & (CUE(PROVIDES) | CUE(PREPOSITION) | CUE(NEED));
    if (at->verb && said.favours)
        return (Stance){STANCE_OFFERED, !said.faults && !depends};
    if (leaning_of(kind).favours && !(lead->cues & CUE(NEED)))
        return (Stance){STANCE_OFFERED};
    bool is_among_options = (lead->cues & CUE(PREPOSITION)) && !at->line->is_entry &&
                            (at->name.first->marked ||
                             (words_cues((Words){at->before.first, kind.first}) & CUE(OPTION)));
    if (depends && !at->verb && !is_among_options)
        return (Stance){STANCE_REFERENCE};
    if (at->verb || said.favours || is_among_options || (words_cues(kind) & CUE(OPTION)))
        return (Stance){STANCE_OFFERED};
    return (Stance){!at->in_brackets && is_put_forward(at) ? STANCE_OFFERED : STANCE_NEUTRAL};
}

/* "Acme is popular, but I would not recommend it": up to the next name, it is still the topic. */
static bool is_rejected_later(const NameContext *at) {
    Word *end = at->after.end;
    while (end < at->sentence.end && !(word_has_capital(end) && !end->cues))
        end++;
    return leaning_of((Words){at->after.end, end}).rejects;
}

Stance prose_stance(const NameContext *at, const Word *governor) {
    Leaning said = leaning_of(at->after);
    Leaning led = leaning_of(at->before);
    bool is_about_it = is_subject(at, governor);
    if (said.rejects || led.rejects)
        return (Stance){STANCE_WARNED, said.rejects && is_about_it};
    if (!said.favours && (said.faults || (led.faults && !led.favours)))
        return (Stance){STANCE_WARNED};
    if (titles_warn(at) || (is_about_it && is_rejected_later(at)))
        return (Stance){STANCE_WARNED};
    if (name_is_reporter(at))
        return (Stance){STANCE_REFERENCE};
    if (gives_example(at, governor))
        return judge_example(at, said);
    if (said.favours && is_about_it && !said.faults &&
        (at->verb || name_is_followed_by(at, FAVOUR)))
        return (Stance){STANCE_OFFERED, true};
    if (governor && (governor->cues & CUE(VERB)) && led.favours)
        return (Stance){STANCE_OFFERED, true};
    if (said.favours && is_about_it)
        return (Stance){STANCE_OFFERED, !said.faults && at->name.first->marked};
    if (governor && (governor->cues & CUE(VERB)) && (words_cues(at->before) & CUE(OPTION)))
        return (Stance){STANCE_OFFERED, !led.faults};
    return judge_statement(at, governor);
}
