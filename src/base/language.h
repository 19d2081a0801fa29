/* The language of pages. Their English wording is in the code, inside the TR macros. Any other is
 * in po/, which the build compiles in, so no system locale plays a part. Messages are made in
 * English, and a page translates them (phrase.h).
 *
 * Mark whole sentences, with a placeholder for each name or figure: a translation may put the
 * placeholders in another order, but cannot reorder what the code has joined. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* A position in LANGUAGE_NAMES. */
typedef int Language;
enum { LANGUAGE_ENGLISH };
/* The codes, like "fr": English, then one for each file in po/. NULL-terminated. */
extern const char *const LANGUAGE_NAMES[];
/* What each is called in English, like "French". */
extern const char *const LANGUAGE_TITLES[];

/* English for NULL, and for a code that has no translation. */
Language language_named(const char *code);

/* Sets the language of this thread. Whoever leaves English comes back to it. */
void language_use(Language language);
Language language_in_use(void);

/* Each lends the text for the life of the program, and gives English where there is no other. */
const char *language_translate(const char *english) G_GNUC_FORMAT(1);
const char *language_translate_plural(const char *one, const char *many, size_t count)
    G_GNUC_FORMAT(1) G_GNUC_FORMAT(2);

#define TR(english) language_translate(english)
/* The form that suits `count`, by the language's own rule. text.h has TR_COUNT, which also fills
 * in the count. */
#define TR_PLURAL(count, one, many) language_translate_plural(one, many, count)
/* Marks a text in a table, which goes through TR where it is used. */
#define TR_LATER(english) english
