/* The language of pages. Their English wording is in the code, inside TR; any other is in
 * data/languages/NAME.json, which maps each English text to its own. Messages are not translated.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum { LANGUAGE_ENGLISH, LANGUAGE_FRENCH, LANGUAGE_COUNT } Language;
/* NULL-terminated. */
extern const char *const LANGUAGE_NAMES[];

/* Sets the language of this thread. Whoever leaves English comes back to it. */
void language_use(Language language);
Language language_in_use(void);

const char *language_translate(const char *english) G_GNUC_FORMAT(1);
#define TR(english) language_translate(english)
/* Marks a text in a table, which goes through TR where it is used. */
#define TR_LATER(english) english

const char *language_digit_separator(void);
bool language_is_singular(size_t count);
/* Whether it says "2 answers of 5", and not "2 of 5 answers". */
bool language_noun_leads(void);
