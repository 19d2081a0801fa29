/* The marks by which engines point from an answer's text to its sources. */
#pragma once

#include "sources/common/prose.h"

/* Turns offsets that count code points into bytes. */
typedef struct {
    const uint32_t *bytes;
    size_t count; /* of code points */
} Offsets;

typedef struct {
    size_t start;
    size_t end;
} ByteRange;

Offsets offsets_index(const char *text, Arena *arena);
/* False when the range is backwards, or not within the text. */
bool offsets_to_bytes(Offsets offsets, double start, double end, ByteRange *range);

/* The length of the "[3]", "[^3]" or "[^1_3]" at `at`, or 0. */
size_t marker_length(const char *at);

/* The source that a number, like "3" or "1_3", stands for; or NULL. */
typedef const FoundSource *(*MarkerLookup)(const char *number, void *context);

/* Appends Markdown with its numbered markers, "[1][2]" or "[1, 2]", made into chips. Code, links
 * and numbers that stand for nothing stay as they are. */
void markers_write_numbered(Prose *prose, const char *text, MarkerLookup lookup, void *context);

/* Appends text without ChatGPT's private-use markers and their remnants. The names that they
 * display are kept. A citation among them has lost its link, which becomes a limitation. */
void markers_write_private(Prose *prose, const char *text, size_t length);

/* Removes the lines with which ChatGPT opens and closes a block, like ":::contextList" and ":::".
 * What the block holds stays, and so does code. */
void markers_drop_directives(GString *text);
