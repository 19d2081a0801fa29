/* The library's messages as a page shows them: in its language, and with no path on the server. */
#pragma once

#include "ops/operation.h"

/* Names the served folder, once and before any page is made. It is copied. */
void page_words_hide_folder(const char *dir);

/* Each path in the text starts from the served folder. */
const char *page_without_folder(const char *text, Arena *arena);

/* The way to a file from the served folder, or else its bare name. NULL gives NULL. */
const char *page_file_name(const char *path, Arena *arena);

/* A message, or a fault that was stored. NULL gives NULL. */
const char *page_message(const char *text, Arena *arena);

/* In the words of `operation`, which may be NULL. */
Problem page_problem(Problem problem, const Operation *operation, Arena *arena);
