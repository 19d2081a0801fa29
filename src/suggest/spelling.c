#include "suggest/spelling.h"

#include "base/language_guess.h"

enum { INITIALS_MAX = 3, GLUED_LETTERS_MIN = 4, TITLE_WORDS_MAX = 8, ADJECTIVES_MAX = 2 };
enum {
    GUESSED_BYTES = 600,
    CONJUNCTION_LETTERS_MAX = 3,
    UNSPACED_BYTES = 3,
    DISTINCT_CHARACTERS_MIN = 5
};

bool name_text_is_in(NameText *text, LanguageSet languages) {
    if (!languages || languages == LANGUAGES_ALL)
        return languages != 0;
    const char *stated = text->outline->language;
    if (stated && (lexicon_language(stated) & languages))
        return true;
    if (!text->has_languages) {
        const Markdown *markdown = &text->outline->markdown;
        g_autofree char *opening =
            g_utf8_make_valid(markdown->text, (gssize)MIN(markdown->length, GUESSED_BYTES));
        LanguageGuess guess = language_guess(opening);
        if (!guess.code && !stated)
            guess.code = "en";
        text->languages =
            guess.code && (guess.is_sure || !stated) ? lexicon_language(guess.code) : 0;
        text->has_languages = true;
    }
    return (text->languages & languages) != 0;
}

Spelling spelling_of(Words name, const Cues *cues) {
    Spelling spelling = {
        .widest = GAP_SPACE, .everyday = LANGUAGES_ALL, .is_ordinary = true, .is_common = true};
    FOR_WORDS (word, name) {
        CueSet kinds = cues_of_phrase(cues, (Words){word, word + 1});
        spelling.parts++;
        spelling.capitals += word_has_capital(word);
        spelling.letters += word->length;
        spelling.has_figures |=
            word->form == FORM_NUMBER || (word->form == FORM_SIGN && !word_is(word, "and"));
        bool is_whole = word == name.first || word->gap != GAP_NONE;
        LanguageSet everyday =
            is_whole ? lexicon_everyday((Letters){word->folded, word->length}) : 0;
        spelling.everyday &= everyday;
        spelling.is_ordinary &= is_whole && (kinds || everyday);
        spelling.is_common &= (kinds & CUE(COMMON)) != 0;
        if (word != name.first)
            spelling.widest = MAX(spelling.widest, word->gap);
    }
    spelling.has_figures &= spelling.parts > 1;
    spelling.is_initials =
        spelling.parts == 1 && name.first->form == FORM_UPPER && spelling.letters <= INITIALS_MAX;
    return spelling;
}

/* "Anker" is a word in German alone, while English words turn up in every language. */
static Spelling spelling_in(Spelling spelling, Words found, NameText *text) {
    spelling.is_common &= (found.first->cues & CUE(COMMON)) != 0;
    if (spelling.is_ordinary && !words_cues(found) && !name_text_is_in(text, spelling.everyday))
        spelling.is_ordinary = spelling.is_borrowed =
            (spelling.everyday & lexicon_language("en")) != 0;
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

/* "Acme, Bolt og quillon", where the word for "and" may be of any language. */
static bool closes_series_of_names(Words found) {
    const Word *before = found.first - 1;
    if (found.first->gap == GAP_SPACE && before->gap == GAP_SPACE && before->form == FORM_LOWER &&
        before->length <= CONJUNCTION_LETTERS_MAX)
        before--;
    else if (found.first->gap != GAP_COMMA)
        return false;
    return word_has_capital(before) && before->gap == GAP_COMMA && found.end->gap > GAP_SPACE;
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
    return singled_out || is_object || is_subject || closes_series_of_names(found)
               ? NAMING_LIKELY
               : NAMING_UNLIKELY;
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

/* A verb that no cue lists shows by its object: "Compass charges a fee". */
static bool is_followed_by_verb(Words found) {
    const Word *verb = found.end;
    return verb->gap == GAP_SPACE && verb->form == FORM_LOWER && verb[1].gap == GAP_SPACE &&
           verb->folded[verb->length - 1] == 's' && !(verb->cues & CUE(COMMON)) &&
           (verb[1].form >= FORM_NUMBER ||
            ((verb[1].cues & CUE(DETERMINER)) && !word_is(verb + 1, "that")));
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
    bool opens_product = next->gap == GAP_SPACE && next->form != FORM_LOWER &&
                         (next->form == FORM_UPPER || !(next->cues & CUE(COMMON)));
    if (spelling->is_common)
        return is_set_apart(found) || is_listed_alone(found, line) ||
                       (opens_product && found.first->marked)
                   ? NAMING_LIKELY
               : opens_product ? NAMING_UNLIKELY
                               : NAMING_NONE;
    bool in_series = is_followed_by(found, CUE(AND)) && word_has_capital(next + 1);
    return opens_product || opens_title(found) || in_series || spelling->is_borrowed ||
                   is_followed_by_verb(found) || is_followed_by(found, CUE(BELONGING)) ||
                   next->gap > GAP_SPACE || is_set_apart(found)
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
    if (spelling->is_initials && (found.first->form == FORM_UPPER || later_capitals))
        return NAMING_CERTAIN;
    /* Initials that can be spoken are often written as a word: OXA as Oxa. */
    if (spelling->is_initials && (found.first->form != FORM_CAPITAL || spelling->is_ordinary ||
                                  spelling->letters < INITIALS_MAX))
        return NAMING_UNLIKELY;
    if (spelling->has_figures || later_capitals || found.first->form == FORM_CASELESS ||
        (is_one_word && spelling->parts > 1 && !lexicon_everyday(words_letters(found))))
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

static bool is_everyday_plural(const Word *word) {
    return word->length > 1 && word->folded[word->length - 1] == 's' &&
           ((word->cues & CUE(OPTION)) ||
            lexicon_everyday((Letters){word->folded, word->length - 1}));
}

static bool fits_title(const Word *word) {
    return word->form == FORM_LOWER ? word->gap == GAP_JOINER || (word->cues & CUE(COMMON))
                                    : word->form != FORM_CASELESS;
}

/* Whether the word only describes the things that a title is about: "Best Remote Hiring Tools". */
static bool describes_category(Words found) {
    Words title = found;
    while (title.first->gap <= GAP_SPACE && title.end - title.first < TITLE_WORDS_MAX)
        title.first--;
    while (title.end->gap <= GAP_SPACE && title.end - title.first < TITLE_WORDS_MAX)
        title.end++;
    if (title.first->gap <= GAP_SPACE || title.end->gap <= GAP_SPACE || is_possessive(found))
        return false;
    FOR_WORDS (word, title)
        if (!fits_title(word))
            return false;
    Word *end = found.end;
    while (end < title.end && !(end->cues & CUE(COMMON)))
        end++;
    /* Alone, two words are more often a product: "Apple Notes". */
    return end > found.end && is_everyday_plural(end - 1) &&
           (found.first > title.first || end - found.first > 2 || (end[-1].cues & CUE(OPTION)));
}

/* German gives every noun a capital, so only its article tells: "ein schwerer Anker" is a thing,
 * and "die Allianz" may be either. */
static Naming judge_german_noun(Words found) {
    if (found.first->marked || found.end->gap <= GAP_JOINER ||
        (found.end->gap == GAP_SPACE && found.end->form != FORM_LOWER))
        return NAMING_CERTAIN;
    for (const Word *word = found.first;
         word->gap == GAP_SPACE && found.first - word <= ADJECTIVES_MAX;) {
        word--;
        if (word->cues & CUE(DETERMINER))
            return word->folded[0] == 'd' ? NAMING_LIKELY : NAMING_UNLIKELY;
        if (word->form != FORM_LOWER || (word->cues & CUE(COMMON)))
            break;
    }
    return NAMING_CERTAIN;
}

static GUnicodeScript script_of(const Word *word) {
    gunichar first = g_utf8_get_char(word->folded);
    return first == U'ー' ? G_UNICODE_SCRIPT_KATAKANA : g_unichar_get_script(first);
}

static bool runs_on(const Word *word) {
    return word->gap <= GAP_JOINER && script_of(word) == script_of(word - 1);
}

/* With no spaces, a short name may be part of a longer word. A Chinese character or a Korean
 * syllable says more than a letter does, so two of them are enough. */
static Naming judge_unspaced(Words found) {
    if (!runs_on(found.first) && !runs_on(found.end))
        return NAMING_CERTAIN;
    if (found.end - found.first == 1 ||
        (runs_on(found.end) && g_unichar_ismark(g_utf8_get_char(found.end->folded))))
        return NAMING_UNLIKELY;
    GUnicodeScript script = script_of(found.first);
    return script == G_UNICODE_SCRIPT_HAN || script == G_UNICODE_SCRIPT_HANGUL ||
                   found.end - found.first >= DISTINCT_CHARACTERS_MIN
               ? NAMING_CERTAIN
               : NAMING_LIKELY;
}

static Naming judge_words(const Spelling *spelling, Words found, NameText *text) {
    Naming naming = judge_case(spelling, found, outline_sentence(text->outline, found.first));
    if (found.first->form == FORM_CASELESS &&
        found.first->end - found.first->start <= UNSPACED_BYTES)
        return MIN(naming, judge_unspaced(found));
    if (!spelling->is_ordinary || spelling->parts > 1 || found.first->form != FORM_CAPITAL)
        return naming;
    if (describes_category(found))
        return MIN(naming, NAMING_UNLIKELY);
    LanguageSet german = spelling->everyday & lexicon_language("de");
    return name_text_is_in(text, german) ? MIN(naming, judge_german_noun(found)) : naming;
}

static bool is_in_host_name(Words found) {
    return found.first->form == FORM_LOWER &&
           (found.first->gap == GAP_DOT ||
            (found.end->gap == GAP_DOT && found.end->form == FORM_LOWER));
}

Naming spelling_judge(const Spelling *written, Words found, NameText *text) {
    const Outline *outline = text->outline;
    const Spelling here = spelling_in(*written, found, text);
    const Spelling *spelling = &here;
    if (spelling->is_ordinary && found.first->gap == GAP_JOINER &&
        outline->markdown.text[found.first->start - 1] == '-')
        return NAMING_NONE;
    if (found.first->form == FORM_NUMBER && found.first->gap == GAP_JOINER &&
        word_is(found.first - 1, "$"))
        return NAMING_NONE;
    if (is_in_host_name(found))
        return NAMING_UNLIKELY;
    Naming naming = judge_words(spelling, found, text);
    bool glued_before = found.first->gap == GAP_NONE;
    bool glued_after = found.end->gap == GAP_NONE;
    if (!glued_before && !glued_after)
        return naming;
    bool has_model_number = !glued_before && found.end->form == FORM_NUMBER;
    /* Cells that ran together: "simpler setupsAcme". */
    bool follows_word = !glued_after && !spelling->is_ordinary &&
                        found.first[-1].form == FORM_LOWER &&
                        found.first[-1].length > GLUED_LETTERS_MIN;
    if (spelling->letters < GLUED_LETTERS_MIN ||
        !(outline->run_together || has_model_number || follows_word))
        return MIN(naming, NAMING_UNLIKELY);
    return MIN(naming, NAMING_LIKELY);
}
