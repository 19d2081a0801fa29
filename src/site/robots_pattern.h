/* The path of an Allow or Disallow line, and an address, in the one spelling in which they
 * compare. */
#pragma once

#include "base/list.h"

typedef struct {
    TextList pieces; /* what stands between its stars; at least one */
    bool ends;       /* with $ */
    size_t length;   /* by which the longest wins */
} RobotsPattern;

RobotsPattern robots_pattern_parse(const char *written, Arena *arena);
/* The path and query of `url`. The caller frees it. */
GString *robots_pattern_path(const char *url);
bool robots_pattern_matches(const RobotsPattern *pattern, const GString *path);
