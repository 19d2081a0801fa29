/* An answer's prose as sentences, in lines that stand under one another: items under their
 * introduction, details under their item, and all under a heading. */
#pragma once

#include "suggest/cues.h"

typedef struct OutlineLine OutlineLine;

/* A line of a paragraph or an item, a heading, or a cell. */
struct OutlineLine {
    Words words; /* without the number or medal that opens it; never empty */
    Word *opening;
    const MarkdownBlock *block;
    const OutlineLine *parent; /* or NULL */
    const OutlineLine *header; /* of a cell's column, or NULL */
    Word *section_end;         /* the end of all the lines under it, or of a cell's row */
    CueSet cues;
    CueSet last_cues; /* of its last sentence, which is what introduces a list */
    unsigned level;   /* greater than its parent's */
    unsigned number;  /* the number that opens it, or 0 */
    bool is_crossed;  /* a sign such as ❌ opens it */
    bool is_entry;    /* set out as one of several: an item, a heading, a cell, a numbered line */
};

typedef struct {
    Words words;
    const OutlineLine *line;
    bool asks;
} Sentence;

typedef struct {
    Markdown markdown;
    Words words;
    LIST_OF(OutlineLine) lines;
    LIST_OF(Sentence) sentences;
    const char *language; /* as stated, or NULL */
    bool understood;      /* there are cues for its language */
    bool run_together;    /* it lost the breaks between its blocks, and the spaces too */
} Outline;

/* The result lives in `arena`. `language` may be NULL. */
Outline outline_read(const char *text, const char *language, const Cues *cues, Arena *arena);
/* The same, for a text that is parsed already. */
Outline outline_of_markdown(Markdown markdown, const char *language, const Cues *cues,
                            Arena *arena);

/* In the visible text, with its closing punctuation. */
Span outline_sentence_span(const Outline *outline, const Sentence *sentence);

static inline const Sentence *outline_sentence(const Outline *outline, const Word *word) {
    return &outline->sentences.items[word->sentence];
}
