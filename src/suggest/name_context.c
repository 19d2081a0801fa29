#include "suggest/name_context.h"

enum { REACH = 40, ASIDE_WORDS_MAX = 10 };

#define GOVERNING                                                                             \
    (CUE(OFFER) | CUE(TAKE) | CUE(AVOID) | CUE(CONTRAST) | CUE(PLATFORM) | CUE(PREPOSITION) | \
     CUE(EXAMPLE))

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
           ((word->cues & CUE(AND)) || (word->gap == GAP_SPACE && !(word->cues & ~CUE(COMMON))));
}

static bool follows_sign(const Word *word, char sign, const char *text) {
    return word->gap >= GAP_BRACKET && word->gap < GAP_LINE &&
           memchr(text + word[-1].end, sign, word->start - word[-1].end);
}

/* The word after the aside that `word` opens, or `word` when it opens none. */
static Word *past_aside(Word *word, Words sentence, const char *text) {
    if (word >= sentence.end || !follows_sign(word, '(', text))
        return word;
    for (Word *next = word + 1; next < sentence.end && next - word <= ASIDE_WORDS_MAX; next++)
        if (follows_sign(next, ')', text))
            return next;
    return word;
}

/* The first word of the aside that ends before `word`, or NULL. */
static Word *aside_before(Word *word, Words sentence, const char *text) {
    if (word->gap != GAP_BRACKET || !follows_sign(word, ')', text))
        return NULL;
    for (Word *first = word - 1; first > sentence.first && word - first <= ASIDE_WORDS_MAX; first--)
        if (follows_sign(first, '(', text))
            return first;
    return NULL;
}

/* A series goes back over an aside, as in "Acme (ACM), Orbit". */
static Word *series_start(Word *first, Words sentence, const char *text) {
    while (first > sentence.first) {
        Word *aside = aside_before(first, sentence, text);
        if (aside && word_has_capital(aside - 1) && may_precede_in_series(aside - 1))
            first = aside - 1;
        else if (first->gap <= GAP_COMMA && may_precede_in_series(first - 1))
            first--;
        else
            break;
    }
    return first;
}

static Word *series_end(Word *end, Words sentence) {
    while (end < sentence.end && end->gap <= GAP_COMMA &&
           (is_name_part(end) || links_name_parts(end)))
        end++;
    return end;
}

/* The verb may lie past asides and more names: "Acme (now Orbit) or Tarvik are". */
static const Word *verb_of(const NameContext *at, const char *text) {
    Word *word = at->series.end;
    while (word < at->sentence.end) {
        Word *next = past_aside(word, at->sentence, text);
        if (next == word)
            break;
        word = next->gap == GAP_BRACKET && (next->cues & CUE(AND))
                   ? series_end(next + 1, at->sentence)
                   : next;
    }
    bool adjoins = word->gap == GAP_SPACE || (word->gap == GAP_BRACKET && word != at->series.end);
    return word < at->sentence.end && adjoins && (word->cues & (CUE(VERB) | CUE(PROVIDES))) ? word
                                                                                            : NULL;
}

/* "Acme (Orbit)", "Acme (now Orbit)": the aside names the same provider, and shares its fate. */
static Words name_explained_by(Words name, Words sentence, const char *text) {
    Word *first =
        name.first - (name.first > sentence.first && (name.first[-1].cues & CUE(RENAMED)));
    if (first == sentence.first || !follows_sign(first, '(', text) ||
        !word_has_capital(first - 1) || first[-1].cues)
        return name;
    Word *end = name.end;
    while (end < sentence.end && end->gap <= GAP_SPACE && is_name_part(end))
        end++;
    return first != name.first || end->gap >= GAP_BRACKET ? (Words){first - 1, first} : name;
}

static const Word *governor_of(const NameContext *at) {
    const Word *first = at->series.first;
    if (first == at->sentence.first || (first->gap > GAP_SPACE && !(first[-1].cues & CUE(EXAMPLE))))
        return NULL;
    return first - 1;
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

/* "If you live in Ohio", "For Orbit users": the series starts in a phrase that opens its clause. */
static bool starts_in_opening_phrase(const NameContext *at) {
    Words before = clause_before(at);
    for (const Word *word = before.end; word > before.first; word--)
        if (word->gap >= GAP_COMMA)
            return false;
    const Word *first = before.first + ((before.first->cues & CUE(BUT)) != 0);
    return first < before.end &&
           (first->cues & (CUE(NEED) | CUE(PREPOSITION) | CUE(CONTRAST) | CUE(PLATFORM)));
}

/* In "Unlike Acme and Orbit, Brightfold has…" two series meet at a comma: the first after an
 * "and", or else the first of all. NULL when there is none. */
static Word *main_clause_in(Words series) {
    Word *comma = NULL;
    bool is_closed = false;
    for (Word *word = series.first + 1; word < series.end; word++) {
        is_closed |= (word[-1].cues & CUE(AND)) != 0;
        if (word->gap != GAP_COMMA || (word->cues & CUE(AND)))
            continue;
        if (is_closed)
            return word;
        comma = comma ? comma : word;
    }
    return comma;
}

static void part_at_main_clause(NameContext *at) {
    Word *comma = at->verb && starts_in_opening_phrase(at) ? main_clause_in(at->series) : NULL;
    if (comma && comma <= at->name.first) {
        at->series.first = comma;
    } else if (comma && comma >= at->name.end) {
        at->series.end = comma;
        at->verb = NULL;
    }
}

/* "…, so go with Brightfold". */
static bool turns_to_other_name(const Word *word) {
    const CueSet directing = CUE(OFFER) | CUE(AVOID);
    if (!(word->cues & directing))
        return false;
    if (word[1].gap == GAP_SPACE && (word[1].cues & directing))
        word++;
    return word[1].gap == GAP_SPACE && word_has_capital(word + 1);
}

static Words clause_after(const NameContext *at) {
    Word *end = at->series.end;
    while (end < at->sentence.end && !is_break(end) && !turns_to_other_name(end))
        end++;
    return (Words){at->series.end, end};
}

static Words label_of(const NameContext *at) {
    Word *end = at->series.first;
    Word *first = end;
    if (end->gap == GAP_COLON && end > at->sentence.first)
        for (first--; first > at->sentence.first && first->gap < GAP_COLON;)
            first--;
    return (Words){first, end};
}

NameContext name_context(Words name, const Outline *outline) {
    const Sentence *sentence = outline_sentence(outline, name.first);
    Words whole = {MIN(sentence->words.first, name.first),
                   outline_sentence(outline, name.end - 1)->words.end};
    NameContext at = {name, .line = sentence->line, .asks = sentence->asks,
                      .sentence = {name.first - MIN(name.first - whole.first, REACH),
                                   name.end + MIN(whole.end - name.end, REACH)}};
    const char *text = outline->markdown.text;
    at.name = name_explained_by(name, at.sentence, text);
    at.series = (Words){series_start(at.name.first, at.sentence, text),
                        series_end(at.name.end, at.sentence)};
    at.in_brackets =
        at.series.first > at.sentence.first && follows_sign(at.series.first, '(', text);
    at.verb = verb_of(&at, text);
    part_at_main_clause(&at);
    at.before = clause_before(&at);
    at.after = clause_after(&at);
    at.label = label_of(&at);
    at.governor = governor_of(&at);
    return at;
}

bool name_is_followed_by(const NameContext *at, CueSet cues) {
    return at->after.first < at->after.end && at->after.first->gap == GAP_SPACE &&
           (at->after.first->cues & cues);
}

bool name_is_reporter(const NameContext *at) {
    const OutlineLine *above = at->line->is_entry ? at->line->parent : NULL;
    bool is_example = at->governor && (at->governor->cues & CUE(EXAMPLE));
    return (is_example && (words_cues(at->before) & CUE(REPORTS))) ||
           (at->series.end->gap == GAP_SPACE && (at->series.end->cues & CUE(REPORTS))) ||
           (above && (above->last_cues & CUE(REPORTS)) && !(above->last_cues & CUE(OPTION)));
}
