/* Writes an answer as Markdown, in which every kind of citation becomes a chip: ([label](url)). */
#pragma once

#include "sources/common/capture_builder.h"

enum { ANSWER_BYTES_MAX = 2 * 1024 * 1024 };

typedef struct {
    Builder *builder;
    GString *text;   /* the caller's, who appends to it freely */
    size_t chip_end; /* where the last citation ended */
} Prose;

/* Adds a cited source and its chip, and ties it to the line since the chip before. With no label
 * the chip shows the host. Nothing is added once the text is past ANSWER_BYTES_MAX. */
void prose_cite(Prose *prose, const char *label, FoundSource found);

/* Appends outside text so that Markdown shows it as it is, on one line. */
void prose_append_literal(GString *out, const char *text);
void prose_append_link(GString *out, const char *label, const char *url);
void prose_append_chip(GString *out, const char *label, const char *url);

/* The start of the next line, or the end of the text. */
const char *prose_next_line(const char *line);
/* The bytes at `at` that hold no link or marker: an escape, a span of code, or a character. */
size_t prose_plain_length(const char *at);

/* Follows fenced code through a text's lines. It starts zeroed. */
typedef struct {
    char mark;
    size_t length;
} Fence;
/* Whether the next line is code, or one of its fences. */
bool fence_holds(Fence *fence, const char *line);
