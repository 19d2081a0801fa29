/* Markdown as a reader sees it: the visible text, with blocks and inline runs over it.
 *
 * Any text is accepted. What would cost cmark-gfm too much time or memory is read as plain lines.
 */
#pragma once

#include "base/span.h"

typedef enum {
    MARKDOWN_PARAGRAPH, /* inside a list, a later paragraph of the item before it */
    MARKDOWN_HEADING,
    MARKDOWN_ITEM, /* the first paragraph of a list item; empty when it opens with another block */
    MARKDOWN_CELL,
    MARKDOWN_PREFORMATTED,
    MARKDOWN_RULE,
} MarkdownBlockKind;

typedef struct {
    MarkdownBlockKind kind;
    Span span;       /* may hold line breaks; one more follows it */
    unsigned depth;  /* how many lists it lies in */
    unsigned quotes; /* how many quotations it lies in */
    unsigned level;  /* a heading's, from 1 */
    bool numbered;   /* an item of an ordered list */
    unsigned number; /* the number that such an item shows */
    unsigned row;    /* a cell's, from 0, which is the header */
    unsigned column; /* a cell's, from 0 */
} MarkdownBlock;

typedef enum {
    MARKDOWN_EMPHASIS,
    MARKDOWN_STRONG,
    MARKDOWN_STRUCK,
    MARKDOWN_CODE,
    MARKDOWN_LINK,
    MARKDOWN_CHIP,  /* names a source and is not prose: a label, a marker, a line of references */
    MARKDOWN_IMAGE, /* its text is the description, which is not prose either */
} MarkdownRunKind;

typedef struct {
    MarkdownRunKind kind;
    Span span;       /* within one block */
    const char *url; /* NULL when it has none. Unchecked: it may be in any scheme */
} MarkdownRun;

typedef struct {
    const char *text;
    size_t length;
    LIST_OF(MarkdownBlock) blocks; /* in order; they never overlap */
    LIST_OF(MarkdownRun) runs;     /* by start, the outer before the inner */
    bool is_plain;                 /* it was read as plain lines, a paragraph each */
} Markdown;

/* The result lives in `arena`. */
Markdown markdown_parse(const char *source, Arena *arena);

/* The block that holds a byte of the text. It must be `from` or a later one. */
static inline const MarkdownBlock *markdown_block_at(const MarkdownBlock *from, size_t offset) {
    while (from->span.end <= offset)
        from++;
    return from;
}

/* Finds stretches of the visible text in the source. Set the first two members to start. */
typedef struct {
    const Markdown *markdown;
    const char *source;
    size_t seen;   /* bytes of the visible text that have been followed */
    size_t offset; /* where that led in the source */
} MarkdownTracer;

/* The bytes of the source that show as `visible`, or an empty span when they cannot be found.
 * Spans must be asked for in order, and must not overlap. */
Span markdown_trace(MarkdownTracer *tracer, Span visible);
