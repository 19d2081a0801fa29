#include "suggest/outline.h"

#include "suggest/interface.h"

/* Headings take the levels below these. */
enum { LEVEL_TITLE = 7, LEVEL_NUMBERED, LEVEL_INTRODUCTION, LEVEL_PROSE, LEVEL_ITEM };
enum { TITLE_WORDS_MAX = 12, COLUMNS_MAX = 32, SIGN_BYTES_MAX = 8 };

/* Passes over "1.", "#2" or a medal, and notes the number. */
static void read_opening(OutlineLine *line, const char *text) {
    Word *word = line->words.first;
    bool hashed = word_is(word, "#");
    if (word->form == FORM_SIGN &&
        (hashed || (word->cues & (CUE(FIRST) | CUE(SECOND) | CUE(THIRD)))))
        word++;
    if (word + 1 < line->words.end && word_number(word) && word[1].gap > GAP_DOT &&
        (hashed || word[1].gap >= GAP_BRACKET || text[word->end] == '.'))
        line->number = word_number(word++);
    if (word < line->words.end)
        line->words.first = word;
}

static bool ends_in_colon(const OutlineLine *line, const char *text) {
    const char *after = text + line->words.end[-1].end;
    return after[strcspn(after, ":\n")] == ':';
}

static unsigned level_of(const OutlineLine *line, bool opens_block, const char *text) {
    const MarkdownBlock *block = line->block;
    if (block->depth)
        return LEVEL_ITEM + block->depth * 2 + !(opens_block && line->is_entry);
    if (block->kind == MARKDOWN_HEADING)
        return block->level;
    if (block->kind == MARKDOWN_CELL)
        return LEVEL_ITEM;
    if (line->is_entry)
        return LEVEL_NUMBERED;
    bool is_short = line->words.end - line->words.first <= TITLE_WORDS_MAX;
    if (is_short && line->words.first->marked && line->words.end[-1].marked)
        return LEVEL_TITLE;
    return ends_in_colon(line, text) ? LEVEL_INTRODUCTION : LEVEL_PROSE;
}

static bool opens_with_cross(const OutlineLine *line, const char *text) {
    size_t reach = MIN(line->opening->start - line->opening[-1].end, SIGN_BYTES_MAX);
    const char *before = text + line->opening->start - reach;
    const char *cross = g_strstr_len(before, (gssize)reach, "❌");
    cross = cross ? cross : g_strstr_len(before, (gssize)reach, "🚫");
    return cross && cross >= text + line->block->span.start;
}

static void read_line(OutlineLine *line, const Markdown *markdown) {
    const MarkdownBlock *block = line->block;
    bool opens_block = line->opening[-1].end <= block->span.start;
    bool fills_item = block > markdown->blocks.items && block[-1].kind == MARKDOWN_ITEM &&
                      block[-1].span.start == block[-1].span.end && block->kind == MARKDOWN_HEADING;
    if (opens_block)
        line->number = fills_item ? block[-1].number : block->number;
    read_opening(line, markdown->text);
    bool bulleted = line->opening->start >= 4 &&
                    strncmp(markdown->text + line->opening->start - 4, "• ", 4) == 0;
    line->is_entry =
        line->number || line->words.first != line->opening || bulleted ||
        (opens_block && block->kind != MARKDOWN_PARAGRAPH && block->kind != MARKDOWN_PREFORMATTED);
    line->level = bulleted ? LEVEL_ITEM : level_of(line, opens_block, markdown->text);
    line->cues = words_cues(line->words);
    line->is_crossed = opens_with_cross(line, markdown->text);
}

static void find_lines(Outline *outline, Arena *arena) {
    const MarkdownBlock *block = outline->markdown.blocks.items;
    for (Word *word = outline->words.first; word < outline->words.end;) {
        block = markdown_block_at(block, word->start);
        Word *first = word++;
        while (word->gap < GAP_LINE)
            word++;
        OutlineLine *line = LIST_ADD(arena, outline->lines);
        *line = (OutlineLine){{first, word}, first, block, .section_end = outline->words.end};
        read_line(line, &outline->markdown);
    }
}

static bool in_one_row(const OutlineLine *a, const OutlineLine *b) {
    return a->block->kind == MARKDOWN_CELL && b->block->kind == MARKDOWN_CELL &&
           b->block - a->block == (ptrdiff_t)b->block->column - (ptrdiff_t)a->block->column;
}

static void link_cells(Outline *outline) {
    const OutlineLine *headers[COLUMNS_MAX] = {0};
    FOR_EACH (line, outline->lines) {
        const MarkdownBlock *block = line->block;
        if (block->kind != MARKDOWN_CELL)
            memset(headers, 0, sizeof headers);
        else if (block->column < COLUMNS_MAX && block->row)
            line->header = headers[block->column];
        else if (block->column < COLUMNS_MAX)
            headers[block->column] = line;
    }
    for (size_t i = outline->lines.count; i > 1; i--) {
        OutlineLine *line = &outline->lines.items[i - 2];
        if (line->block->row && in_one_row(line, line + 1))
            line->section_end = line[1].section_end;
    }
}

/* Gives each line its parent. A numbered line is the parent of the prose after it, and the child of
 * the prose that comes before the first line of its list. */
static void link_lines(Outline *outline) {
    OutlineLine *open = NULL;
    FOR_EACH (line, outline->lines) {
        bool introduced = open && line->level == LEVEL_NUMBERED && line->number <= 1 &&
                          !open->is_entry &&
                          (open->level == LEVEL_INTRODUCTION || open->level == LEVEL_PROSE);
        if (introduced)
            open->level = LEVEL_TITLE;
        for (; open && open->level >= line->level; open = (OutlineLine *)open->parent)
            open->section_end = line->opening;
        line->parent = open;
        open = line;
    }
}

static bool asks(const char *text, const Word *last) {
    const char *after = text + last->end;
    return memchr(after, '?', strnlen(after, 5));
}

static void find_sentences(Outline *outline, OutlineLine *line, Arena *arena) {
    for (Word *word = line->opening; word < line->words.end;) {
        Word *first = MAX(word, line->words.first);
        do
            (word++)->sentence = (uint32_t)outline->sentences.count;
        while (word <= first || word->gap < GAP_SENTENCE);
        *LIST_ADD(arena, outline->sentences) =
            (Sentence){{first, word}, line, asks(outline->markdown.text, word - 1)};
        line->last_cues = words_cues((Words){first, word});
    }
}

static bool is_run_together(Words words) {
    size_t joins = 0;
    FOR_WORDS (word, words)
        joins += word->gap == GAP_SENTENCE && word->start == word[-1].end + 1;
    return joins >= 2;
}

Outline outline_read(const char *text, const char *language, const Cues *cues, Arena *arena) {
    return outline_of_markdown(markdown_parse(text, arena), language, cues, arena);
}

Outline outline_of_markdown(Markdown markdown, const char *language, const Cues *cues,
                            Arena *arena) {
    Outline outline = {markdown, .language = language};
    Words words = words_of_markdown(&outline.markdown, arena);
    outline.understood = cues_mark(cues, words, language);
    outline.run_together = is_run_together(words);
    outline.words = interface_remove(words, &outline.markdown);
    find_lines(&outline, arena);
    link_lines(&outline);
    link_cells(&outline);
    FOR_EACH (line, outline.lines)
        find_sentences(&outline, line, arena);
    return outline;
}

Span outline_sentence_span(const Outline *outline, const Sentence *sentence) {
    const char *text = outline->markdown.text;
    Span span = words_span(sentence->words);
    if (text[span.end] == ')' && memchr(text + span.start, '(', span.end - span.start))
        span.end++;
    span.end += text[span.end] == '.' || text[span.end] == '!';
    return span;
}
