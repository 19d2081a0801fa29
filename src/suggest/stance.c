#include "suggest/stance.h"

#include "suggest/name_context.h"

enum {
    ENTRY_REACH = 90,
    PLATFORM_REACH = 7,
    NEGATION_REACH = 4,
    LABEL_WORDS_MAX = 6,
    ANCESTORS_MAX = 3
};

#define FAVOUR (CUE(OFFER) | CUE(PRAISE) | CUE(TOP) | CUE(FIRST) | CUE(SECOND) | CUE(THIRD))
#define DISFAVOUR (CUE(AVOID) | CUE(REJECT))
#define AWARD (FAVOUR | CUE(OPTION) | CUE(NEED))

/* What a stretch of words says, for and against. */
typedef struct {
    bool favours;
    bool rejects;
    bool faults;
} Tone;

static bool is_negated(const Word *word, const Word *first) {
    for (int i = 0; i < NEGATION_REACH && word > first && word->gap <= GAP_SPACE; i++) {
        word--;
        if (word->cues & (CUE(BUT) | CUE(AND)))
            return false;
        if (word->cues & CUE(NOT))
            return true;
    }
    return false;
}

/* French puts the negation after the verb. */
static bool is_denied(const Word *word, Words within) {
    return is_negated(word, within.first) ||
           ((word->cues & CUE(OFFER)) && word[1].gap == GAP_SPACE && (word[1].cues & CUE(NOT)));
}

static Tone tone_of(Words words) {
    Tone tone = {0};
    FOR_WORDS (word, words) {
        if (!(word->cues & (FAVOUR | CUE(REJECT) | CUE(FAULT))))
            continue;
        bool denied = is_denied(word, words);
        if (word->cues & CUE(REJECT))
            tone.rejects |= !denied;
        else if (word->cues & CUE(FAULT))
            tone.faults |= !denied;
        else if (denied)
            tone.faults = true;
        else
            tone.favours = true;
    }
    return tone;
}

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
    return word->gap <= GAP_SPACE && word->form == FORM_LOWER && (word->cues & CUE(BELONGING));
}

/* "Integrations", "Where to buy". */
static bool titles_a_detail(Words title) {
    ptrdiff_t length = title.end - title.first;
    return length && length <= LABEL_WORDS_MAX && (title.end[-1].cues & CUE(DETAIL)) &&
           ((title.first->cues & CUE(DETAIL)) || !(words_cues(title) & AWARD));
}

static bool stands_under_detail(const NameContext *at) {
    const OutlineLine *line = at->line;
    Word *colon = at->sentence.first + 1;
    while (colon < at->name.first && colon->gap < GAP_COLON)
        colon++;
    bool has_own_label = at->series.end->gap == GAP_COLON;
    return (colon <= at->name.first && colon->gap == GAP_COLON && !has_own_label &&
            titles_a_detail((Words){at->sentence.first, colon})) ||
           (line->header && titles_a_detail(line->header->words)) ||
           (line->parent && line->block->depth &&
            (titles_a_detail(line->parent->words) ||
             (line->parent->words.end[-1].cues & CUE(PLATFORM))));
}

/* "Tools to avoid", but not "To avoid fees, try these". */
static bool stands_under_warning(const NameContext *at) {
    const OutlineLine *above = at->line->header ? at->line->header : at->line->parent;
    for (int i = 0; above && i < ANCESTORS_MAX; above = above->parent, i++) {
        const Word *last = above->words.end - 1;
        bool is_title = above->words.end - above->words.first <= LABEL_WORDS_MAX;
        if ((above->last_cues & CUE(REJECT)) || (last->cues & CUE(AVOID)) ||
            (is_title && (above->words.first->cues & CUE(AVOID))))
            return i == 0 || is_title;
        if (above->last_cues & (FAVOUR | CUE(OPTION)))
            return false;
    }
    return false;
}

static bool introduces_options(const OutlineLine *line) {
    return line && !line->number &&
           (line->last_cues & (CUE(OPTION) | CUE(OFFER) | CUE(RANKED) | CUE(TOP)));
}

/* "Review sites such as Orbit", "Orbit publishes tests". */
static bool is_reporter(const NameContext *at) {
    const OutlineLine *above = at->line->is_entry ? at->line->parent : NULL;
    bool is_example = at->governor && (at->governor->cues & CUE(EXAMPLE));
    return (is_example && (words_cues(at->before) & CUE(REPORTS))) ||
           (at->series.end->gap == GAP_SPACE && (at->series.end->cues & CUE(REPORTS))) ||
           (above && (above->last_cues & CUE(REPORTS)) && !(above->last_cues & CUE(OPTION)));
}

static bool heads_cell(const NameContext *at) {
    const OutlineLine *line = at->line;
    return line->block->column <= 1 || !line->block->row ||
           (line->header && (line->header->cues & (FAVOUR | CUE(OPTION))));
}

/* A name that runs into an amount is a product card. */
static bool has_price(Words series) {
    FOR_WORDS (word, series)
        if (word_is(word, "$") || word_is(word, "€") || word_is(word, "£"))
            return true;
    return false;
}

/* "Top shops for Gifts Acme: Low prices", where a heading and an item lost the break between them.
 */
static bool opens_flattened_entry(const NameContext *at) {
    return at->name.end->gap == GAP_COLON && word_has_capital(at->name.end) &&
           at->name.first->gap == GAP_SPACE && !at->line->is_entry &&
           !(at->name.first[-1].cues & (CUE(COMMON) | CUE(PREPOSITION) | CUE(CONTRAST) | CUE(AND)));
}

static bool heads_entry(const NameContext *at) {
    const OutlineLine *line = at->line;
    const Word *after = at->series.end;
    bool set_off = at->name.first->marked || after->gap >= GAP_BRACKET;
    Words label = at->label;
    if (label.first != label.end)
        return (words_cues(label) & AWARD) || after->gap == GAP_COLON ||
               (set_off && line->is_entry && introduces_options(line->parent));
    if (at->series.first != at->sentence.first)
        return after->gap == GAP_COLON &&
               ((at->series.first[-1].cues & CUE(OPTION)) || opens_flattened_entry(at));
    if (at->series.first != line->words.first)
        return after->gap == GAP_COLON || has_price(at->series);
    if (line->block->kind == MARKDOWN_CELL)
        return heads_cell(at);
    if (line->is_entry)
        return set_off || line->number || introduces_options(line->parent);
    return after->gap == GAP_COLON || after->gap == GAP_LINE ||
           (at->name.first->marked && after->gap >= GAP_BRACKET);
}

/* The words that an entry has about the name at its head. */
static Words body_of(const NameContext *at) {
    Word *end = at->sentence.end;
    if (at->line->words.end - at->series.end < ENTRY_REACH)
        end = at->line->section_end;
    return (Words){at->name.end, at->name.end + MIN(end - at->name.end, ENTRY_REACH)};
}

/* What an entry says first is its verdict, and a later reproach only a drawback. */
static Words verdict_of(const NameContext *at, Words body) {
    Word *end = MIN(at->series.end + 1, body.end);
    while (end < body.end && end->gap < GAP_SENTENCE)
        end++;
    return (Words){body.first, end};
}

/* An entry offers the name that heads it, unless its words reject that name. */
static Stance judge_entry(const NameContext *at) {
    Words body = body_of(at);
    Tone tone = tone_of(body);
    Tone verdict = tone_of(verdict_of(at, body));
    if (stands_under_warning(at) || (words_cues(at->label) & DISFAVOUR) ||
        tone_of(at->label).faults)
        return (Stance){STANCE_WARNED, true, true};
    if (is_reporter(at))
        return (Stance){STANCE_REFERENCE, false, true};
    bool awarded = (words_cues(at->label) & FAVOUR) || at->line->words.first != at->line->opening;
    if (!awarded && verdict.rejects)
        return (Stance){STANCE_WARNED, !tone.favours, true};
    if (!awarded && !tone.favours && (tone.rejects || verdict.faults))
        return (Stance){STANCE_WARNED, false, true};
    bool hedged =
        !tone.favours &&
        (tone.faults || (words_cues((Words){at->series.end, at->sentence.end}) & CUE(BUT)));
    if (tone.rejects || (!awarded && (hedged || verdict.faults)))
        return (Stance){STANCE_OFFERED, false, true};

    return (Stance){STANCE_OFFERED, true, true};
}

static bool is_followed_by(const NameContext *at, CueSet cues) {
    return at->after.first < at->after.end && at->after.first->gap == GAP_SPACE &&
           (at->after.first->cues & cues);
}

/* German and Dutch may put the verb before its subject, as in "Dafür ist Acme ideal". */
static bool is_subject(const NameContext *at, const Word *governor) {
    return at->verb || (governor ? governor->cues & (CUE(EXAMPLE) | CUE(VERB)) : !at->in_brackets);
}

/* "Acme is young. It suits clinics." */
static bool is_praised_next(const NameContext *at) {
    Word *first = at->sentence.end;
    if (first->gap != GAP_SENTENCE || !(first->cues & CUE(COMMON)))
        return false;
    Word *end = first + 1;
    while (end - first < ENTRY_REACH && end->gap < GAP_SENTENCE)
        end++;
    Tone tone = tone_of((Words){first, end});
    return tone.favours && !tone.faults && !tone.rejects;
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
        return (Stance){STANCE_OFFERED};
    if (is_put_forward(at) && (governor || at->verb || at->name.first->marked))
        return (Stance){STANCE_OFFERED};
    if (governor)
        return (Stance){STANCE_NEUTRAL};
    bool opens_item = at->line->is_entry && at->line->block->depth == 1 &&
                      at->series.first == at->line->words.first;
    if (opens_item || (words_cues(at->before) & (CUE(NEED) | FAVOUR)) || is_praised_next(at) ||
        introduces_options(at->line->parent))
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
static Stance judge_example(const NameContext *at, Tone said) {
    Words kind = kind_of(at);
    const Word *lead = kind.first;
    if ((lead->cues & CUE(OFFER)) || ((lead->cues & CUE(TAKE)) && lead->gap > GAP_SPACE))
        return (Stance){STANCE_OFFERED, !at->in_brackets};
    bool depends = lead->cues & (CUE(PROVIDES) | CUE(PREPOSITION) | CUE(NEED));
    if (at->verb && said.favours)
        return (Stance){STANCE_OFFERED, !said.faults && !depends};
    if (tone_of(kind).favours && !(lead->cues & CUE(NEED)))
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

static Stance judge_clause(const NameContext *at, const Word *governor) {
    Tone said = tone_of(at->after);
    Tone led = tone_of(at->before);
    bool is_about_it = is_subject(at, governor);
    if (said.rejects || led.rejects)
        return (Stance){STANCE_WARNED, said.rejects && is_about_it};
    if (!said.favours && (said.faults || (led.faults && !led.favours)))
        return (Stance){STANCE_WARNED};
    if (stands_under_warning(at))
        return (Stance){STANCE_WARNED};
    if (is_reporter(at))
        return (Stance){STANCE_REFERENCE};
    if (gives_example(at, governor))
        return judge_example(at, said);
    if (said.favours && is_about_it && !said.faults && (at->verb || is_followed_by(at, FAVOUR)))
        return (Stance){STANCE_OFFERED, true};
    if (governor && (governor->cues & CUE(VERB)) && led.favours)
        return (Stance){STANCE_OFFERED, true};
    if (said.favours && is_about_it)
        return (Stance){STANCE_OFFERED, !said.faults && at->name.first->marked};
    if (governor && (governor->cues & CUE(VERB)) && (words_cues(at->before) & CUE(OPTION)))
        return (Stance){STANCE_OFFERED, !led.faults};
    return judge_statement(at, governor);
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
        return !is_negated(governor, at->sentence.first);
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
           is_negated(governor, at->sentence.first);
}

static Stance judge_directive(const NameContext *at, const Word *governor) {
    bool avoids =
        (governor->cues | (governor->gap == GAP_SPACE ? governor[-1].cues : 0)) & CUE(AVOID);
    /* "Ich empfehle Acme nicht", "Ik raad Acme af". */
    bool is_undone = is_followed_by(at, CUE(PARTICLE));
    if (is_undone || avoids != is_negated(governor, at->sentence.first))
        return (Stance){STANCE_WARNED, true};
    return (Stance){STANCE_OFFERED, true};
}

/* "Ich würde Acme empfehlen": the verb closes the clause. */
static bool precedes_closing_offer(const NameContext *at) {
    return is_followed_by(at, CUE(OFFER)) && at->after.first[1].gap > GAP_SPACE;
}

static Stance judge(const NameContext *at) {
    const Word *governor = at->governor;
    if (governor && (governor->cues & CUE(NOT)))
        return (Stance){STANCE_WARNED, governor[-1].cues & CUE(OFFER)};
    if (qualifies_a_belonging(at) && !(governor && (governor->cues & CUE(OFFER))))
        return (Stance){STANCE_REFERENCE, true};
    if (governor && is_directive(at, governor) && !at->asks)
        return judge_directive(at, governor);
    if (stands_under_detail(at))
        return (Stance){STANCE_REFERENCE, true};
    if (follows_distant_platform(at))
        return (Stance){STANCE_REFERENCE, true};
    if (governor && is_mere_reference(at, governor) && !opens_flattened_entry(at))
        return (Stance){STANCE_REFERENCE, is_plain_reference(at, governor)};
    if (is_inside_other_name(at) && !opens_flattened_entry(at))
        return (Stance){STANCE_REFERENCE};
    if (heads_entry(at))
        return judge_entry(at);
    if (at->asks)
        return (Stance){STANCE_NEUTRAL, true};
    if (precedes_closing_offer(at))
        return (Stance){STANCE_OFFERED, true};
    return judge_clause(at, governor == at->sentence.first && (governor->cues & CUE(PREPOSITION))
                                ? NULL
                                : governor);
}

/* A few capitalised words that are no title such as "Best Options", and end before `name`. */
static bool opens_with_other_name(const OutlineLine *line, const Word *name) {
    if (!line || !line->is_entry || line->block->kind == MARKDOWN_CELL)
        return false;
    const Word *word = line->words.first;
    do {
        if (word == name || word - line->words.first == LABEL_WORDS_MAX ||
            (word->form == FORM_LOWER && word->gap >= GAP_SPACE) ||
            (word->cues & (AWARD | CUE(STEPS) | CUE(TAKE))))
            return false;
        word++;
    } while (word->gap < GAP_COMMA && word->marked == word[-1].marked);
    return word->gap > GAP_COMMA || word[-1].marked;
}

/* What an entry says of its own provider is seldom an offer of another. */
static Stance within_entry(const NameContext *at, Stance stance) {
    const OutlineLine *line = at->line;
    if (stance.kind != STANCE_OFFERED || at->series.first == line->words.first)
        return stance;
    bool is_detail = opens_with_other_name(line->parent, NULL);
    if (is_detail && stance.heads && !at->name.first->marked &&
        !(words_cues(at->label) & (FAVOUR | CUE(NEED))))
        return (Stance){STANCE_REFERENCE};
    stance.firm &= !is_detail && !opens_with_other_name(line, at->name.first);
    return stance;
}

/* Without cues only the layout speaks: a name that heads an entry, or is set in bold in one, is
 * probably an option. */
static Stance judge_layout(const NameContext *at) {
    bool is_title = at->name.first == at->line->words.first && at->name.first->marked &&
                    at->series.end[-1].marked;
    bool heads =
        heads_entry(at) && (at->line->is_entry || is_title || at->name.end->gap == GAP_COLON);
    if (heads || opens_flattened_entry(at) || (at->line->is_entry && at->name.first->marked))
        return (Stance){STANCE_OFFERED, false, heads};
    return (Stance){STANCE_NEUTRAL};
}

Stance stance_of(Words name, const Outline *outline) {
    NameContext at = name_context(name, outline);
    return outline->understood ? within_entry(&at, judge(&at)) : judge_layout(&at);
}
