#include "suggest/inflection.h"

/* All in characters. */
enum { STEM_MIN = 3, OWN_ENDING_MAX = 2, COMPOUND_NAME_MIN = 5, COMPOUND_REST_MIN = 4 };

static Letters rest_of(Letters letters, size_t from) {
    return (Letters){letters.bytes + from, letters.length - from};
}

static size_t stem_length(Letters word) {
    size_t characters = letters_count(word);
    const char *end = word.bytes + word.length;
    for (size_t cut = 0; cut < OWN_ENDING_MAX && characters - cut > STEM_MIN; cut++)
        end = g_utf8_prev_char(end);
    return (size_t)(end - word.bytes);
}

Letters inflection_stem(Words name) {
    Letters word = words_letters(word_whole(name.first));
    return (Letters){word.bytes, stem_length(word)};
}

static size_t shared_length(Letters a, Letters b) {
    size_t length = 0;
    while (length < MIN(a.length, b.length) && a.bytes[length] == b.bytes[length])
        length++;
    return length;
}

static LanguageSet languages_of_form(Letters own, Letters found) {
    size_t shared = shared_length(own, found);
    if (shared == own.length && shared == found.length)
        return LANGUAGES_ALL;
    LanguageSet languages = 0;
    if (letters_count(own) >= STEM_MIN)
        for (size_t stem = stem_length(own); stem <= shared; stem++)
            languages |= lexicon_ending(rest_of(own, stem), rest_of(found, stem));
    return languages;
}

static LanguageSet languages_of_compound(Letters own, Letters found) {
    return shared_length(own, found) == own.length && letters_count(own) >= COMPOUND_NAME_MIN &&
                   letters_count(rest_of(found, own.length)) >= COMPOUND_REST_MIN
               ? lexicon_ending(LETTERS(""), LETTERS("*"))
               : 0;
}

Inflected inflection_match(Words name, Word *first) {
    Inflected match = {{first, first}, LANGUAGES_ALL};
    for (Word *next = name.first; next < name.end;) {
        if (!match.languages || (next != name.first && match.words.end->gap > GAP_SPACE))
            return (Inflected){0};
        Words own = word_whole(next);
        Words found = word_whole(match.words.end);
        /* What starts with a capital of its own is no ending: AcmeWorks is another firm. */
        if (found.end - found.first > own.end - own.first)
            return (Inflected){0};
        match.compounds =
            match.languages & languages_of_compound(words_letters(own), words_letters(found));
        match.languages &= languages_of_form(words_letters(own), words_letters(found));
        match.words.end = found.end;
        next = own.end;
    }
    return match;
}
