/* Text as folded words, each with how it is written and what parts it from the one before. */
#pragma once

#include "base/markup/markdown.h"

#include <stdint.h>
#include <string.h>

/* From the closest tie to the widest break. */
typedef enum {
    GAP_NONE,   /* the case changes, or letters meet digits: Blue|Roofs */
    GAP_JOINER, /* a hyphen or an apostrophe */
    GAP_DOT,    /* in a host name, a number or an abbreviation */
    GAP_SPACE,
    GAP_COMMA, /* or a slash */
    GAP_BRACKET,
    GAP_COLON, /* or a dash */
    GAP_CLAUSE,
    GAP_SENTENCE,
    GAP_LINE,
} Gap;

typedef enum {
    FORM_LOWER,
    FORM_CAPITAL,
    FORM_UPPER,
    FORM_CASELESS,
    FORM_NUMBER,
    FORM_SIGN
} WordForm;

/* Bits of Cue, from cues.h. */
typedef uint64_t CueSet;

typedef struct {
    const char *folded; /* with no NUL; "&" reads "and", and "+" reads "plus" */
    CueSet cues;        /* of the phrase that it belongs to */
    uint32_t length;
    uint32_t start; /* bytes of the text */
    uint32_t end;
    uint32_t sentence; /* set by outline.h */
    uint8_t gap;       /* a Gap */
    uint8_t form;      /* a Form */
    bool marked;       /* in bold, or the text of a link */
} Word;

/* Adjacent words: `end` is one past the last. */
typedef struct {
    Word *first;
    Word *end;
} Words;

#define FOR_WORDS(word, words) for (Word *word = (words).first; (word) < (words).end; (word)++)

/* The words of the prose: not those of chips, images, struck text or the paths of addresses.
 * A blank word, with GAP_LINE, lies before the first and at `end`. */
Words words_of_markdown(const Markdown *markdown, Arena *arena);
Words words_of_text(const char *text, Arena *arena);

static inline bool word_is(const Word *word, const char *folded) {
    return word->length == strlen(folded) && memcmp(word->folded, folded, word->length) == 0;
}

static inline bool word_has_capital(const Word *word) {
    return word->form == FORM_CAPITAL || word->form == FORM_UPPER;
}

static inline Span words_span(Words words) {
    return (Span){words.first->start, words.end[-1].end};
}

/* A word as a reader counts it, with both halves of BlueRoofs. */
static inline Words word_whole(Word *first) {
    Word *end = first + 1;
    while (end->gap == GAP_NONE)
        end++;
    return (Words){first, end};
}

/* Folded text, with no NUL. */
typedef struct {
    const char *bytes;
    size_t length;
} Letters;

#define LETTERS(literal) ((Letters){literal, sizeof(literal) - 1})

/* The words with nothing between them. None may have been removed from among them. */
Letters words_letters(Words words);
/* How many characters they are. */
size_t letters_count(Letters letters);

/* The value of a number of one or two digits, else 0. */
unsigned word_number(const Word *word);
/* Every cue that any of the words has. */
CueSet words_cues(Words words);
