/* Folds away what a reader passes over in comparing words: case, accents, ligatures and width. */
#pragma once

#include <glib.h>
#include <stddef.h>

enum { FOLD_BYTES_MAX = 16 };

/* Writes the folded form of one character, with no NUL, and gives its length. That is 0 for an
 * accent or an invisible character. */
size_t fold_character(gunichar character, char out[FOLD_BYTES_MAX]);

/* The folded words of `text` with one space between them, and no punctuation: "L’Œil & Café" gives
 * "l oeil and cafe". The caller frees it. */
char *fold_text(const char *text);
