/* Turns files as Windows and editors save them into UTF-8. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* "UTF-16LE" or "UTF-16BE" when the bytes open with that byte-order mark, and else NULL. */
const char *encoding_utf16_name(const char *bytes, size_t length);
/* Appends a piece of a file in the encoding `name`, and gives the number of bytes that it used. The
 * next piece starts there, since this one may end inside a character. What is not UTF-16 becomes a
 * byte that is not UTF-8, so that the reader refuses the line where it stands. */
size_t encoding_append_utf16(GString *out, const char *name, const char *bytes, size_t length,
                             bool last);

/* A whole file without its byte-order mark, decoded when that mark says UTF-16.
 * The caller frees it, and checks that it is UTF-8. */
GString *encoding_decode(const char *bytes, size_t length);

/* The same for prose and spreadsheets, where what is not UTF-8 is taken for Windows-1252. The
 * result is UTF-8 with no NUL. NULL when the bytes are not text, or mix two encodings. */
GString *encoding_decode_text(const char *bytes, size_t length);

/* Turns CRLF and CR into LF. */
void encoding_unify_line_ends(GString *text);
