#include "suggest/spelling.h"

enum { INITIALS_MAX = 3, GLUED_LETTERS_MIN = 4, TITLE_WORDS_MAX = 8 };

Spelling spelling_of(Words name, const Cues *cues) {
    Spelling spelling = {.widest = GAP_SPACE, .is_ordinary = true, .is_common = true};
    FOR_WORDS (word, name) {
        CueSet kinds = cues_of_phrase(cues, (Words){word, word + 1});
        spelling.parts++;
        spelling.capitals += word_has_capital(word);
        spelling.letters += word->length;
        spelling.has_figures |=
            word->form == FORM_NUMBER || (word->form == FORM_SIGN && !word_is(word, "and"));
        spelling.is_ordinary &= kinds != 0 && (word == name.first || word->gap != GAP_NONE);
        spelling.is_common &= (kinds & CUE(COMMON)) != 0;
        if (word != name.first)
            spelling.widest = MAX(spelling.widest, word->gap);
    }
    spelling.has_figures &= spelling.parts > 1;
    spelling.is_initials =
        spelling.parts == 1 && name.first->form == FORM_UPPER && spelling.letters <= INITIALS_MAX;
    return spelling;
}

static bool is_set_apart(Words found) {
    return found.first->marked && found.end[-1].marked &&
           (!found.first[-1].marked || found.first->gap > GAP_SPACE) &&
           (!found.end->marked || found.end->gap > GAP_SPACE);
}

static bool is_listed_alone(Words found, const OutlineLine *line) {
    return line->is_entry && found.first == line->words.first && found.end->gap >= GAP_BRACKET;
}

static bool is_possessive(Words found) {
    return found.end->gap == GAP_JOINER && word_is(found.end, "s");
}

static bool is_followed_by(Words found, CueSet cues) {
    return found.end->gap == GAP_SPACE && (found.end->cues & cues);
}

static Naming judge_lower_case(const Spelling *spelling, Words found, const OutlineLine *line) {
    const Word *before = found.first - 1;
    if (!spelling->capitals && !spelling->is_ordinary)
        return NAMING_CERTAIN;
    if (spelling->capitals && spelling->is_ordinary)
        return NAMING_NONE;
    bool singled_out = is_set_apart(found) || is_listed_alone(found, line);
    if (spelling->is_ordinary)
        return singled_out || is_followed_by(found, CUE(VERB) | CUE(PROVIDES)) ? NAMING_LIKELY
                                                                               : NAMING_UNLIKELY;
    bool adjoins = found.first->gap == GAP_SPACE;
    if (adjoins && (before->cues & CUE(DETERMINER)))
        return NAMING_UNLIKELY;
    bool is_object = adjoins && (before->cues & (CUE(OFFER) | CUE(AVOID))) &&
                     (found.end->gap > GAP_SPACE || (found.end->cues & CUE(COMMON)));
    bool is_subject = !adjoins && is_followed_by(found, CUE(VERB) | CUE(PROVIDES));
    return singled_out || is_object || is_subject ? NAMING_LIKELY : NAMING_UNLIKELY;
}

/* A product's title, even with a small word in it: "Compass for Teams:". */
static bool opens_title(Words found) {
    size_t lower = 0;
    size_t proper = 0;
    const Word *word = found.end;
    for (; word->gap <= GAP_SPACE && word - found.end < TITLE_WORDS_MAX; word++) {
        if (word->cues & (CUE(PRAISE) | CUE(OPTION) | CUE(STEPS)))
            return false;
        lower += word->form == FORM_LOWER;
        proper += word_has_capital(word) && !(word->cues & CUE(COMMON));
    }
    return proper && lower <= 1 && word->gap >= GAP_BRACKET && word->gap != GAP_SENTENCE;
}

/* Judges a name that opens a sentence, where any word would have a capital. */
static Naming judge_opening(const Spelling *spelling, Words found, const OutlineLine *line) {
    const Word *next = found.end;
    if (is_possessive(found) || is_followed_by(found, CUE(VERB) | CUE(PROVIDES)))
        return spelling->is_common ? NAMING_LIKELY : NAMING_CERTAIN;
    if (is_followed_by(found, CUE(DETERMINER)) && next->form == FORM_LOWER)
        return NAMING_UNLIKELY;
    if (!spelling->is_ordinary)
        return NAMING_CERTAIN;
    bool opens_product =
        next->gap == GAP_SPACE && next->form != FORM_LOWER && !(next->cues & CUE(COMMON));
    if (spelling->is_common)
        return is_set_apart(found) || is_listed_alone(found, line) ||
                       (opens_product && found.first->marked)
                   ? NAMING_LIKELY
               : opens_product ? NAMING_UNLIKELY
                               : NAMING_NONE;
    bool in_series = is_followed_by(found, CUE(AND)) && word_has_capital(next + 1);
    return opens_product || opens_title(found) || in_series ||
                   is_followed_by(found, CUE(BELONGING)) || next->gap > GAP_SPACE ||
                   is_set_apart(found)
               ? NAMING_LIKELY
               : NAMING_UNLIKELY;
}

/* In A Title Like This, small words have capitals too. */
static bool is_in_title(Words found) {
    return (found.first->gap == GAP_SPACE && word_has_capital(found.first - 1) &&
            found.first[-1].cues) ||
           (found.end->gap == GAP_SPACE && word_has_capital(found.end) &&
            (found.end->cues & CUE(COMMON)));
}

static Naming judge_case(const Spelling *spelling, Words found, const Sentence *sentence) {
    size_t later_capitals = 0;
    FOR_WORDS (word, ((Words){found.first + 1, found.end}))
        later_capitals += word_has_capital(word);
    bool is_one_word = found.end - found.first == 1;
    if (spelling->is_initials)
        return found.first->form == FORM_UPPER || later_capitals ? NAMING_CERTAIN : NAMING_UNLIKELY;
    if (spelling->has_figures || later_capitals || found.first->form == FORM_CASELESS ||
        (is_one_word && spelling->parts > 1 && !(found.first->cues & CUE(ORDINARY))))
        return NAMING_CERTAIN;
    if (found.first->form == FORM_LOWER)
        return judge_lower_case(spelling, found, sentence->line);
    bool lacks_capitals = !is_one_word && (spelling->capitals > 1 || spelling->parts == 1);
    if (lacks_capitals && (spelling->is_ordinary || spelling->parts == 1))
        return NAMING_UNLIKELY;
    if (found.first == sentence->words.first || found.first->gap >= GAP_COLON) {
        Naming naming = judge_opening(spelling, found, sentence->line);
        return MIN(naming, lacks_capitals ? NAMING_LIKELY : NAMING_CERTAIN);
    }
    if (spelling->is_ordinary && is_in_title(found))
        return spelling->is_common ? NAMING_UNLIKELY : NAMING_LIKELY;
    return NAMING_CERTAIN;
}

static bool is_in_host_name(Words found) {
    return found.first->form == FORM_LOWER &&
           (found.first->gap == GAP_DOT ||
            (found.end->gap == GAP_DOT && found.end->form == FORM_LOWER));
}

Naming spelling_judge(const Spelling *spelling, Words found, const Outline *outline) {
    if (spelling->is_ordinary && found.first->gap == GAP_JOINER &&
        outline->markdown.text[found.first->start - 1] == '-')
        return NAMING_NONE;
    if (found.first->form == FORM_NUMBER && found.first->gap == GAP_JOINER &&
        word_is(found.first - 1, "$"))
        return NAMING_NONE;
    if (is_in_host_name(found))
        return NAMING_UNLIKELY;
    Naming naming = judge_case(spelling, found, outline_sentence(outline, found.first));
    bool glued_before = found.first->gap == GAP_NONE;
    bool glued_after = found.end->gap == GAP_NONE;
    if (!glued_before && !glued_after)
        return naming;
    bool has_model_number = !glued_before && found.end->form == FORM_NUMBER;
    if (spelling->letters < GLUED_LETTERS_MIN || !(outline->run_together || has_model_number))
        return MIN(naming, NAMING_UNLIKELY);
    return MIN(naming, NAMING_LIKELY);
}
