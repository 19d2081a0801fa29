/* Small tools for UTF-8 text.
 *
 * All text is held in C strings. JSON may carry U+0000, so that one character is held as the two
 * bytes TEXT_NUL, and the JSON writer turns it back. No comparison is ever cut short by it. */
#pragma once

#include "base/language.h"
#include "base/list.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

#define TEXT_NUL "\xC0\x80"
#define TEXT_BOM "\xEF\xBB\xBF"

/* Either may be NULL. */
static inline bool text_equal(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

/* True for NULL, and for text with nothing but white space and zero-width characters. */
bool text_is_blank(const char *text);

/* Reads one character and moves past it. A byte that is not UTF-8 gives U+FFFD. */
gunichar text_next(const char **cursor);

/* True for what could steer a terminal or reorder a line: controls and direction overrides. */
bool text_is_control(gunichar character);

/* Appends `text` with its control characters, line breaks too, spelt out as \n or \u001b. */
void text_append_visible(GString *out, const char *text);

/* As g_utf8_normalize, whose time is quadratic in the accents of a long text. The caller frees it.
 */
char *text_normalize(const char *text, GNormalizeMode mode);

/* The first `most` characters, and "…" if there were more. */
const char *text_shorten(const char *text, size_t most, Arena *arena);

/* The columns that `text` takes on a terminal. */
size_t text_width(const char *text);

/* A value for a message: in quotes, on one line and cut short; NULL gives `null`.
 * The result of QUOTE lives until the end of the statement. */
typedef struct {
    char text[400];
} Quoted;
Quoted text_quote(const char *value);
#define QUOTE(value) (text_quote(value).text)

/* The candidate that `typed` is most likely a slip for, or NULL when none is near. */
const char *text_nearest(const char *typed, TextList candidates);
/* `Did you mean "x"? `, or an empty string when none is near. It lives as long as QUOTE's. */
Quoted text_did_you_mean(const char *typed, TextList candidates);
#define DID_YOU_MEAN(typed, candidates) (text_did_you_mean(typed, candidates).text)

/* "1 question", "1,200 questions", for a message. It lives as long as QUOTE's. */
Quoted text_count(size_t count, const char *one, const char *many);
#define COUNTED(count, noun) (text_count(count, noun, noun "s").text)
#define NUMBER(count) (text_count(count, NULL, NULL).text)

/* The same on a page, translated: TR_COUNT(count, "%s question", "%s questions"). */
Quoted text_format(const char *format, ...) G_GNUC_PRINTF(1, 2);
#define TR_COUNT(count, one, many) (text_format(TR_PLURAL(count, one, many), NUMBER(count)).text)
