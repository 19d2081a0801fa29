#include "store/chunk.h"

#include "base/json/parser.h"
#include "base/text.h"

/* Most last lines end within this much of the next chunk. */
enum { OVERHANG = 8 * 1024, CACHE_LINE = 64, LINE_MAX_WITH_SPACE = JSON_BYTES_MAX + 1024 };

/* On AMD processors the kernel copies five times as fast when the buffer and the file offset are
 * aligned alike. */
static void make_room(Chunk *chunk, size_t wanted) {
    size_t shift = chunk->memory ? (size_t)(chunk->bytes - chunk->memory) : 0;
    size_t needed = CACHE_LINE + chunk->length + wanted + JSON_PADDING;
    if (chunk->capacity < needed)
        chunk->memory = g_realloc(chunk->memory, chunk->capacity = needed);
    if (!chunk->length)
        shift = ((uintptr_t)chunk->offset - (uintptr_t)chunk->memory) % CACHE_LINE;
    chunk->bytes = chunk->memory + shift;
}

/* The number of bytes added, or -1. */
static ssize_t read_more(Chunk *chunk, const Spool *source, size_t wanted) {
    make_room(chunk, wanted);
    ssize_t got = spool_read_at(source, chunk->bytes + chunk->length, wanted,
                                chunk->offset + (int64_t)chunk->length);
    chunk->length += (size_t)MAX(got, 0);
    memset(chunk->bytes + chunk->length, 0, JSON_PADDING);
    return got;
}

static bool read_rest_of_last_line(Chunk *chunk, const Spool *source) {
    size_t searched = chunk->end - 1;
    while (!memchr(chunk->bytes + searched, '\n', chunk->length - searched)) {
        size_t overhang = chunk->length - chunk->end;
        if (overhang > LINE_MAX_WITH_SPACE)
            break;
        searched = chunk->length;
        ssize_t got =
            read_more(chunk, source, MIN(overhang + OVERHANG, LINE_MAX_WITH_SPACE + 1 - overhang));
        if (got <= 0)
            return got == 0;
    }
    return true;
}

bool chunk_load(Chunk *chunk, const Spool *source, int64_t start, size_t number) {
    /* The byte before the stretch tells whether a line starts at its very beginning. */
    size_t lead = number > 0;
    chunk->offset = start + (int64_t)(number * CHUNK_SIZE - lead);
    chunk->length = chunk->next = chunk->end = 0;
    if (read_more(chunk, source, lead + CHUNK_SIZE + OVERHANG) < 0)
        return false;
    chunk->end = MIN(chunk->length, lead + CHUNK_SIZE);
    if (lead) {
        const char *line_break = memchr(chunk->bytes, '\n', chunk->end);
        chunk->next = line_break ? (size_t)(line_break + 1 - chunk->bytes) : chunk->end;
    }
    return chunk->next >= chunk->end || read_rest_of_last_line(chunk, source);
}

static bool is_space(char c) {
    return c == ' ' || c == '\t' || c == '\r';
}

bool chunk_next_line(Chunk *chunk, Line *line) {
    if (chunk->next >= chunk->end)
        return false;
    const char *start = chunk->bytes + chunk->next;
    const char *end = memchr(start, '\n', chunk->length - chunk->next);
    end = end ? end : chunk->bytes + chunk->length;
    chunk->next = (size_t)(end + 1 - chunk->bytes);
    if (end - start <= LINE_MAX_WITH_SPACE) {
        /* On any line, since files that each had one are often joined. */
        if (memcmp(start, TEXT_BOM, strlen(TEXT_BOM)) == 0)
            start += strlen(TEXT_BOM);
        while (start < end && is_space(*start))
            start++;
        while (start < end && is_space(end[-1]))
            end--;
    }
    *line = (Line){start, (size_t)(end - start), chunk->offset + (start - chunk->bytes)};
    return true;
}

void chunk_clear(Chunk *chunk) {
    g_free(chunk->memory);
    *chunk = (Chunk){0};
}
