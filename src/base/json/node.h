/* Copies out of the parser's nodes, which last only until its next use, into an arena. */
#pragma once

#include "base/arena.h"
#include "base/json/parser.h"

/* The text that `root` was parsed from. A node holds its number as a double, which rounds an
 * integer of more than 15 digits; this still has the number as it was written. */
typedef struct {
    const char *text; /* closed by a NUL */
    const JsonNode *root;
    const char **numbers; /* where each node's number starts; filled at the first need */
} JsonSource;

/* A node's key or text as a C string, in which U+0000 is TEXT_NUL. */
const char *json_copy_text(const char *text, size_t length, Arena *arena);
/* Any value as one line of JSON. Its numbers are exact unless `source` is NULL. */
const char *json_copy_value(const JsonNode *node, JsonSource *source, Arena *arena);
