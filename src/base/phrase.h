/* Messages and other phrases of the library are made in English, since they are also stored,
 * compared and put inside one another. A page translates one as it shows it, by finding the format
 * that it was made from in the workbench's catalogue.
 *
 * scripts/workbench-texts.mjs finds the formats of problems, text forms and a job's tasks. PHRASE
 * marks any other. */
#pragma once

#include "base/arena.h"

#define PHRASE(english) english

/* In this thread's language, with the phrases inside it too. What is in quotes stays as it is, and
 * so does a text of no known format. NULL gives NULL. */
const char *phrase_translate(const char *english, Arena *arena);

const char *phrase_capitalised(const char *text, Arena *arena);
