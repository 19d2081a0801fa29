/* cmark-gfm's inline positions are unreliable, so the visible text is followed through the source
 * a word at a time. */
#include "base/markup/markdown.h"

#include <string.h>

/* How far markup may part one word from the next. */
enum { REACH = 2048 };

static bool is_word_byte(char byte) {
    return g_ascii_isalnum(byte) || (unsigned char)byte >= 0x80;
}

/* The length of the address or reference that opens here, and holds no visible word. */
static size_t markup_length(const char *at) {
    const char *close = NULL;
    if (at[0] == ']' && (at[1] == '(' || at[1] == '['))
        close = memchr(at + 1, at[1] == '(' ? ')' : ']', strnlen(at + 1, REACH));
    return close ? (size_t)(close - at) : 0;
}

/* Moves past the word in the source. False, without moving, when it is not near. */
static bool follow(MarkdownTracer *tracer, const char *word, size_t length, bool skips_markup) {
    const char *from = tracer->source + tracer->offset;
    for (const char *at = from; *at && at - from < REACH; at++) {
        if (*at == *word && strncmp(at, word, length) == 0) {
            tracer->offset = (size_t)(at - tracer->source) + length;
            return true;
        }
        if (skips_markup && *at == ']')
            at += markup_length(at);
    }
    return false;
}

/* Takes in the signs that the span shows at its two ends, and the emphasis around them. */
static Span widen(const char *source, Span found, const char *text, Span words, Span visible) {
    for (; found.start; found.start--) {
        char sign = source[found.start - 1];
        if (words.start > visible.start && sign == text[words.start - 1])
            words.start--;
        else if (!strchr("*_[\\", sign))
            break;
    }
    for (; source[found.end]; found.end++) {
        char sign = source[found.end];
        if (words.end < visible.end && sign == text[words.end])
            words.end++;
        else if (sign == ']')
            found.end += markup_length(source + found.end);
        else if (!strchr("*_", sign))
            break;
    }
    return found;
}

Span markdown_trace(MarkdownTracer *tracer, Span visible) {
    const char *text = tracer->markdown->text;
    Span found = {0};
    Span words = {0};
    bool lost = false;
    while (tracer->seen < visible.end) {
        size_t start = tracer->seen;
        size_t end = start;
        size_t limit = start < visible.start ? visible.start : visible.end;
        while (end < limit && is_word_byte(text[end]))
            end++;
        tracer->seen = MAX(end, start + 1);
        if (end == start)
            continue;
        /* Where the brackets show, what follows them is not markup. */
        bool skips_markup = start < 2 || text[start - 2] != ']';
        bool followed = follow(tracer, text + start, end - start, skips_markup);
        if (start < visible.start)
            continue;
        lost |= !followed;
        if (followed && !found.end) {
            found.start = tracer->offset - (end - start);
            words.start = start;
        }
        found.end = tracer->offset;
        words.end = end;
    }
    return lost || !found.end ? (Span){0} : widen(tracer->source, found, text, words, visible);
}
