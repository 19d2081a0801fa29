/* A chunk is the lines that start within one stretch of a source. Any thread can read any chunk
 * without knowing the others. */
#pragma once

#include "base/os/spool.h"

enum { CHUNK_SIZE = 256 * 1024 };

typedef struct {
    char *memory; /* kept from one use to the next */
    size_t capacity;
    char *bytes; /* within it, and padded for the parser */
    size_t length;
    int64_t offset; /* of bytes[0] in the source */
    size_t next;    /* where the next line starts */
    size_t end;     /* where the next chunk's lines may start */
} Chunk;

typedef struct {
    const char *text; /* without a byte-order mark or surrounding space */
    size_t length;    /* 0 for a blank line. One past the limit is cut, but still past it */
    int64_t offset;   /* of `text` in the source */
} Line;

/* Chunks are counted from the offset `start`. Sets errno on failure. */
bool chunk_load(Chunk *chunk, const Spool *source, int64_t start, size_t number);
/* False after the chunk's last line. */
bool chunk_next_line(Chunk *chunk, Line *line);
void chunk_clear(Chunk *chunk);
