#include "suggest/interface.h"

#include "suggest/cues.h"

enum { FOOTER_WORDS_MAX = 60, QUESTION_WORDS_MAX = 200, SOURCES_TITLE_WORDS_MAX = 4 };

static Word *next_gap(Word *word, Gap gap) {
    do
        word++;
    while (word->gap < gap);
    return word;
}

/* Only the engine's own label shows where an echoed question ends. */
static Word *question_end(Word *word, const Word *end) {
    for (Word *next = word; next < end && next - word < QUESTION_WORDS_MAX; next++)
        if (next->gap >= GAP_SENTENCE && (next->cues & CUE(INTERFACE)))
            return next;
    return word;
}

/* Sources are the rest of their title's block or, when that is all title, what follows up to a
 * heading or the end of a list. */
static Word *sources_end(Word *word, const Word *end, const Markdown *markdown,
                         const MarkdownBlock *block) {
    Word *after = next_gap(word, GAP_COLON);
    if (after - word > SOURCES_TITLE_WORDS_MAX || !(after[-1].cues & CUE(SOURCES)))
        return word;
    if (after->gap < GAP_LINE || block->kind == MARKDOWN_CELL)
        return after->gap == GAP_COLON ? next_gap(after, GAP_LINE) : word;
    const MarkdownBlock *last = block;
    for (; last + 1 < markdown->blocks.items + markdown->blocks.count; last++) {
        bool list_ends = last->depth > block->depth && last[1].depth <= block->depth;
        if (last[1].kind == MARKDOWN_HEADING || list_ends ||
            (block->depth && last[1].depth <= block->depth))
            break;
    }
    while (after < end && after->start < last->span.end)
        after++;
    return after;
}

/* The end of the interface text that begins at `word`, which is `word` when none does. */
static Word *interface_end(Word *word, Words words, const Markdown *markdown,
                           const MarkdownBlock *block) {
    if (word->cues & CUE(FOOTER))
        return words.end - word <= MAX(FOOTER_WORDS_MAX, word - words.first)
                   ? words.end
                   : next_gap(word, GAP_SENTENCE);
    if (word->cues & CUE(INTERFACE))
        return word + 1;
    if ((word->cues & CUE(QUESTION)) && word->gap == GAP_LINE)
        return question_end(word, words.end);
    if ((word->cues & CUE(SOURCES)) && (word->gap >= GAP_SENTENCE || word->gap == GAP_BRACKET))
        return sources_end(word, words.end, markdown, block);
    return word;
}

Words interface_remove(Words words, const Markdown *markdown) {
    const MarkdownBlock *block = markdown->blocks.items;
    Word *kept = words.first;
    uint8_t gap = GAP_NONE;
    for (Word *word = words.first; word < words.end;) {
        while (block->span.end <= word->start)
            block++;
        Word *end = interface_end(word, words, markdown, block);
        if (end == word) {
            *kept = *word++;
            kept->gap = MAX(kept->gap, gap);
            kept++;
            gap = GAP_NONE;
        }
        for (; word < end; word++)
            gap = MAX(gap, MAX(word->gap, GAP_SENTENCE));
    }
    *kept = *words.end;
    return (Words){words.first, kept};
}
