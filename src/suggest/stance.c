#include "suggest/stance.h"

enum { REACH = 40, ENTRY_REACH = 90, NEGATION_REACH = 4, LABEL_WORDS_MAX = 6, ANCESTORS_MAX = 3 };

#define FAVOUR (CUE(OFFER) | CUE(PRAISE) | CUE(TOP) | CUE(FIRST) | CUE(SECOND) | CUE(THIRD))
#define DISFAVOUR (CUE(AVOID) | CUE(REJECT))
#define GOVERNING                                                                             \
    (CUE(OFFER) | CUE(TAKE) | CUE(AVOID) | CUE(CONTRAST) | CUE(PLATFORM) | CUE(PREPOSITION) | \
     CUE(EXAMPLE))
#define AWARD (FAVOUR | CUE(OPTION) | CUE(NEED))

/* A name in its sentence. */
typedef struct {
    Words name;
    Words series;   /* with the names that it is listed among, and the rest of a product's name */
    Words sentence; /* cut to REACH on each side */
    const OutlineLine *line;
} NameContext;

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

static bool is_name_part(const Word *word) {
    return word->form != FORM_LOWER || word->gap <= GAP_DOT || word[1].gap == GAP_NONE;
}

static bool may_precede_in_series(const Word *word) {
    if (word->cues & (GOVERNING | CUE(VERB) | CUE(PRAISE) | CUE(NEED) | CUE(BUT)))
        return false;
    return is_name_part(word) || (word->cues & (CUE(AND) | CUE(DETERMINER)));
}

/* The "and" of a series, or a lower-case word in a product's name. */
static bool links_name_parts(const Word *word) {
    return word[1].gap == GAP_SPACE && word_has_capital(word + 1) &&
           ((word->cues & CUE(AND)) ||
            (word->gap == GAP_SPACE && !(word->cues & ~(CUE(COMMON) | CUE(ORDINARY)))));
}

static Words series_of(Words name, Words sentence) {
    Words series = name;
    while (series.first > sentence.first && series.first->gap <= GAP_COMMA &&
           may_precede_in_series(series.first - 1))
        series.first--;
    while (series.end < sentence.end && series.end->gap <= GAP_COMMA &&
           (is_name_part(series.end) || links_name_parts(series.end)))
        series.end++;
    return series;
}

/* "Unlike Acme, Brightfold has…": that comma ends a phrase, where one in a series would have an
 * "and" or another comma after it. */
static bool opens_main_clause(const NameContext *at) {
    const Word *comma = at->name.first;
    while (comma > at->series.first && comma->gap < GAP_COMMA && !(comma[-1].cues & CUE(AND)))
        comma--;
    return comma->gap == GAP_COMMA &&
           !(words_cues((Words){at->name.first, at->series.end}) & CUE(AND)) &&
           at->series.end->gap == GAP_SPACE && (at->series.end->cues & (CUE(VERB) | CUE(PROVIDES)));
}

/* The word that the series depends on, or NULL. */
static const Word *governor_of(const NameContext *at) {
    const Word *first = at->series.first;
    if (first == at->sentence.first || opens_main_clause(at))
        return NULL;
    if (first->gap > GAP_SPACE && !(first[-1].cues & CUE(EXAMPLE)))
        return NULL;
    return first - 1;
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

static bool is_break(const Word *word) {
    return word->gap >= GAP_CLAUSE || (word->cues & CUE(BUT));
}

static Words clause_before(const NameContext *at) {
    Word *first = at->series.first;
    while (first > at->sentence.first && !is_break(first))
        first--;
    return (Words){first, at->series.first};
}

/* The clause ends where the sentence turns to another name: "…, so choose Brightfold". */
static Words clause_after(const NameContext *at) {
    Word *end = at->series.end;
    while (end < at->sentence.end && !is_break(end) &&
           !((end->cues & (CUE(OFFER) | CUE(AVOID))) && end[1].gap == GAP_SPACE &&
             word_has_capital(end + 1)))
        end++;
    return (Words){at->series.end, end};
}

/* The words before the colon that the series follows; empty when it follows none. */
static Words label_of(const NameContext *at) {
    Word *end = at->series.first;
    Word *first = end;
    if (end->gap == GAP_COLON && end > at->sentence.first)
        for (first--; first > at->sentence.first && first->gap < GAP_COLON;)
            first--;
    return (Words){first, end};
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

static bool heads_entry(const NameContext *at) {
    const OutlineLine *line = at->line;
    const Word *after = at->series.end;
    bool set_off = at->name.first->marked || after->gap >= GAP_BRACKET;
    Words label = label_of(at);
    if (label.first != label.end)
        return (words_cues(label) & AWARD) || after->gap == GAP_COLON ||
               (set_off && line->is_entry && introduces_options(line->parent));
    if (at->series.first != at->sentence.first)
        return after->gap == GAP_COLON && (at->series.first[-1].cues & CUE(OPTION));
    if (at->series.first != line->words.first)
        return after->gap == GAP_COLON || has_price(at->series);
    if (line->block->kind == MARKDOWN_CELL)
        return heads_cell(at);
    if (line->is_entry)
        return set_off || line->number || introduces_options(line->parent);
    return after->gap == GAP_COLON || after->gap == GAP_LINE ||
           (at->name.first->marked && after->gap >= GAP_BRACKET);
}

/* An entry offers the name that heads it, unless its words reject that name. */
static Stance judge_entry(const NameContext *at) {
    Word *end = at->sentence.end;
    if (at->line->words.end - at->series.end < ENTRY_REACH)
        end = at->line->section_end;
    Words body = {at->name.end, MIN(end, at->name.end + MIN(end - at->name.end, ENTRY_REACH))};
    Tone tone = tone_of(body);
    Words label = label_of(at);
    if (stands_under_warning(at) || (words_cues(label) & DISFAVOUR) || tone_of(label).faults)
        return (Stance){STANCE_WARNED, true, true};
    bool awarded = (words_cues(label) & FAVOUR) || at->line->words.first != at->line->opening;
    if (!awarded && (tone.rejects || (tone.faults && !tone.favours)))
        return (Stance){STANCE_WARNED, false, true};
    bool hedged =
        !tone.favours && (words_cues((Words){at->series.end, at->sentence.end}) & CUE(BUT));
    return (Stance){STANCE_OFFERED, !tone.rejects && (awarded || !(tone.faults || hedged)), true};
}

static Stance judge_clause(const NameContext *at, const Word *governor) {
    Words before = clause_before(at);
    Words after = clause_after(at);
    Tone said = tone_of(after);
    Tone led = tone_of(before);
    bool is_subject = !governor || (governor->cues & CUE(EXAMPLE)) ||
                      (after.first < after.end && after.first->gap == GAP_SPACE &&
                       (after.first->cues & (CUE(VERB) | CUE(PROVIDES))));
    if (said.rejects || led.rejects || (said.faults && !said.favours) ||
        (led.faults && !said.favours && !led.favours))
        return (Stance){STANCE_WARNED, said.rejects && is_subject};
    if (stands_under_warning(at))
        return (Stance){STANCE_WARNED};
    if (said.favours && is_subject)
        return (Stance){STANCE_OFFERED,
                        !said.faults && (!governor || (words_cues(after) & CUE(PRAISE)))};
    bool is_named_as = governor && (governor->cues & (CUE(EXAMPLE) | CUE(VERB)));
    if (is_named_as && (led.favours || (words_cues(before) & CUE(OPTION))))
        return (Stance){STANCE_OFFERED, led.favours && (words_cues(before) & CUE(PRAISE))};
    bool opens_item = at->line->is_entry && at->line->block->depth == 1 &&
                      at->series.first == at->line->words.first;
    CueSet told = words_cues(after);
    bool provides = (opens_item || (told & (CUE(PROVIDES) | CUE(OPTION)))) && !(told & CUE(NOT));
    bool answers_need = !governor && at->series.first->gap != GAP_BRACKET &&
                        (words_cues(before) & (CUE(NEED) | FAVOUR));
    if ((is_subject && provides) || answers_need)
        return (Stance){STANCE_OFFERED};
    return (Stance){STANCE_NEUTRAL};
}

/* "With Acme, you get…" and "models from Acme" are about Acme; "a screen with Orbit" is not. */
static bool is_mere_reference(const NameContext *at, const Word *governor) {
    if (governor->cues & (CUE(CONTRAST) | CUE(PLATFORM)))
        return true;
    if (!(governor->cues & CUE(PREPOSITION)) || (governor->cues & CUE(EXAMPLE)))
        return false;
    return governor != at->sentence.first && !(governor[-1].cues & CUE(OPTION));
}

/* A bare preposition may lead to an offer, "book on Acme", except in the details of an entry. */
static bool is_plain_reference(const NameContext *at, const Word *governor) {
    if (governor->cues & CUE(CONTRAST))
        return !is_negated(governor, at->sentence.first);
    return (governor->cues & CUE(PLATFORM)) || at->line->is_entry;
}

/* "Use Acme" offers it, but "you must use Orbit to sync" does not. */
static bool is_directive(const NameContext *at, const Word *governor) {
    if (!(governor->cues & CUE(TAKE)))
        return governor->cues & (CUE(OFFER) | CUE(AVOID));
    return governor->gap > GAP_SPACE ||
           (governor[-1].cues & (CUE(BUT) | CUE(OFFER) | CUE(AVOID))) ||
           is_negated(governor, at->sentence.first);
}

Stance stance_of(Words name, const Outline *outline) {
    const Sentence *sentence = outline_sentence(outline, name.first);
    Words whole = {MIN(sentence->words.first, name.first),
                   outline_sentence(outline, name.end - 1)->words.end};
    NameContext at = {name, .line = sentence->line,
                      .sentence = {name.first - MIN(name.first - whole.first, REACH),
                                   name.end + MIN(whole.end - name.end, REACH)}};
    at.series = series_of(name, at.sentence);
    const Word *governor = governor_of(&at);
    if (governor && (governor->cues & CUE(NOT)))
        return (Stance){STANCE_WARNED, governor[-1].cues & CUE(OFFER)};
    if (governor && is_directive(&at, governor) && !sentence->asks) {
        bool avoids =
            (governor->cues | (governor->gap == GAP_SPACE ? governor[-1].cues : 0)) & CUE(AVOID);
        bool offers = avoids == is_negated(governor, at.sentence.first);
        return (Stance){offers ? STANCE_OFFERED : STANCE_WARNED, true};
    }
    if (qualifies_a_belonging(&at) || stands_under_detail(&at))
        return (Stance){STANCE_REFERENCE, true};
    if (governor && is_mere_reference(&at, governor))
        return (Stance){STANCE_REFERENCE, is_plain_reference(&at, governor)};
    if (is_inside_other_name(&at))
        return (Stance){STANCE_REFERENCE};
    if (heads_entry(&at))
        return judge_entry(&at);
    if (sentence->asks)
        return (Stance){STANCE_NEUTRAL, true};
    if (governor && (governor->cues & CUE(PREPOSITION)))
        governor = governor == at.sentence.first ? NULL : governor;
    return judge_clause(&at, governor);
}
