/* Turns files as Windows and editors save them into UTF-8. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Decodes UTF-16 piece by piece. What is not UTF-16 becomes a byte that is not UTF-8, so that the
 * reader refuses the line where it stands. */
typedef struct {
    bool big_endian;
    gunichar high; /* a surrogate that awaits its partner */
} Utf16Decoder;

/* True, with `decoder` ready, when the bytes open with a UTF-16 byte-order mark. */
bool utf16_detect(const char *bytes, size_t length, Utf16Decoder *decoder);
/* `length` is even, except in the last piece. */
void utf16_decode(Utf16Decoder *decoder, const char *bytes, size_t length, bool last, GString *out);

/* A whole file without its byte-order mark, decoded when that mark says UTF-16.
 * The caller frees it, and checks that it is UTF-8. */
GString *encoding_decode(const char *bytes, size_t length);

/* The same for prose and spreadsheets, where what is not UTF-8 is taken for Windows-1252. The
 * result is UTF-8 with no NUL. NULL when the bytes are not text, or mix two encodings. */
GString *encoding_decode_text(const char *bytes, size_t length);

/* Turns CRLF and CR into LF. */
void encoding_unify_line_ends(GString *text);
