/* Other people's JSON, as a Jansson tree in which any member may be missing or of another type. */
#pragma once

#include "base/json/shape.h"

/* Every number is a real. Half a surrogate pair, and U+0000, become U+FFFD. On failure gives NULL,
 * and in `line` the place, from 1. */
json_t *json_tree_parse_unbounded(const char *bytes, size_t length, size_t *line);
/* The same, failing past JSON_VALUES_MAX: a tree can be eighty times the size of its text. */
json_t *json_tree_parse(const char *bytes, size_t length, size_t *line);

/* The value at a path of members, like "author.role". NULL when it is not there. */
json_t *json_at(const json_t *value, const char *path);
/* The text at such a path. NULL when it is missing, empty or not text. */
const char *json_text_at(const json_t *value, const char *path);
/* Whether it is a number that could be a cost or a count, and is safe to add up. */
bool json_is_amount(const json_t *value);
