#include "suggest/interface.h"

#include "suggest/cues.h"
#include "suggest/lexicon.h"

enum {
    FOOTER_WORDS_MAX = 60,
    QUESTION_WORDS_MAX = 200,
    SOURCE_WORDS_MAX = 20,
    TITLE_WORDS_MAX = 6
};

static Word *next_gap(Word *word, Gap gap) {
    do
        word++;
    while (word->gap < gap);
    return word;
}

/* Only the engine's label, such as "ChatGPT said:", shows where an echoed question ends. */
static Word *question_end(Word *word, const Word *end) {
    for (Word *next = word; next < end && next - word < QUESTION_WORDS_MAX; next++)
        if (next->gap >= GAP_SENTENCE && (next->cues & CUE(INTERFACE)))
            return next;
    return word;
}

static Word *phrase_end(Word *word, CueSet cue) {
    do
        word++;
    while ((word->cues & cue) && word->gap <= GAP_SPACE);
    return word;
}

/* Under their title, sources are a list, or lines that are not sentences. */
static Word *source_list_end(Word *word, const Word *end, const MarkdownBlock *title,
                             const char *text) {
    const MarkdownBlock *block = title;
    for (bool listed = false; word < end;) {
        block = markdown_block_at(block, word->start);
        Word *next = next_gap(word, GAP_LINE);
        bool is_item = block->depth > title->depth;
        bool has_address = memmem(text + word->start, next[-1].end - word->start, "://", 3);
        bool is_prose =
            !has_address && (next - word > SOURCE_WORDS_MAX || strchr(".:!?", text[next[-1].end]));
        if (block->kind == MARKDOWN_HEADING || (!is_item && (listed || is_prose || title->depth)))
            break;
        listed = is_item;
        word = next;
    }
    return word;
}

/* The end of a title such as "Sources", in any language, or NULL when `word` opens none. */
static Word *source_title_end(Word *word) {
    if (word->cues & CUE(SOURCES))
        return phrase_end(word, CUE(SOURCES));
    Word *after = word + 1;
    while (after->gap <= GAP_SPACE && after - word < TITLE_WORDS_MAX)
        after++;
    return after->gap >= GAP_COLON && lexicon_is_source_title((Words){word, after}) ? after : NULL;
}

static Word *sources_end(Words title, const Word *end, const MarkdownBlock *block,
                         const char *text) {
    Word *word = title.first;
    Word *after = title.end;
    if (after->gap == GAP_COLON)
        return next_gap(after, word->gap == GAP_BRACKET ? GAP_BRACKET : GAP_SENTENCE);
    bool is_title = word->gap == GAP_LINE && after->gap == GAP_LINE && block->kind != MARKDOWN_CELL;
    return is_title ? source_list_end(after, end, block, text) : word;
}

/* The end of the interface text that begins at `word`, which is `word` when none does. Its phrases
 * stand alone, so the same words inside a sentence are kept. */
static Word *interface_end(Word *word, Words words, const MarkdownBlock *block, const char *text) {
    if (word->gap != GAP_NONE && word->gap < GAP_BRACKET)
        return word;
    Word *title_end = source_title_end(word);
    if (title_end)
        return sources_end((Words){word, title_end}, words.end, block, text);
    if ((word->cues & CUE(QUESTION)) && word->gap == GAP_LINE)
        return question_end(word, words.end);
    CueSet cue = word->cues & (CUE(FOOTER) | CUE(INTERFACE));
    if (!cue || (word->gap == GAP_NONE && (word[-1].cues & cue)))
        return word;
    Word *after = phrase_end(word, cue);
    if (after->gap == GAP_SPACE)
        return word;
    bool is_last = words.end - word <= MAX(FOOTER_WORDS_MAX, word - words.first);
    return (cue & CUE(FOOTER)) && is_last ? words.end : after;
}

Words interface_remove(Words words, const Markdown *markdown) {
    const MarkdownBlock *block = markdown->blocks.items;
    Word *kept = words.first;
    uint8_t gap = GAP_NONE;
    for (Word *word = words.first; word < words.end;) {
        block = markdown_block_at(block, word->start);
        Word *end = interface_end(word, words, block, markdown->text);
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
