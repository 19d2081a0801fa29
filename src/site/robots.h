/* What a robots.txt allows, by RFC 9309, and which of its lines says so. */
#pragma once

#include "base/list.h"

/* Lines that do not end within this many bytes are ignored. */
enum { ROBOTS_BYTES_MAX = 500 * 1024 };

typedef enum {
    ROBOTS_READ,
    ROBOTS_ABSENT,      /* which allows everything */
    ROBOTS_UNREACHABLE, /* which forbids everything, while it lasts */
} RobotsState;

typedef struct RobotsGroup RobotsGroup;

typedef struct {
    RobotsState state;
    bool is_cut;       /* it is longer than ROBOTS_BYTES_MAX */
    TextList sitemaps; /* as written, so perhaps not addresses */
    LIST_OF(RobotsGroup) groups;
} Robots;

/* Any bytes are a robots.txt, since lines that mean nothing are skipped. */
const Robots *robots_parse(const char *bytes, size_t length, Arena *arena);
/* The same for the last reply to a request for it. `status` is 0 when none came, and 3xx when the
 * redirects were given up. */
const Robots *robots_from_reply(int status, const char *bytes, size_t length, Arena *arena);

/* Its texts are UTF-8, and live as long as the Robots. */
typedef struct {
    bool allowed;
    size_t line;       /* of the deciding rule, from 1; or 0 when no rule decides */
    const char *rule;  /* that line without its comment, like "Disallow: /shop"; or NULL */
    const char *group; /* the token whose groups apply, or "*"; NULL when none does */
} RobotsVerdict;

/* `url` is absolute, or starts at its path. A token of model/crawler.h that has no group obeys the
 * one that it follows. Each rule takes time in proportion to its length plus the address's. */
RobotsVerdict robots_decide(const Robots *robots, const char *token, const char *url);

/* The length of the token that `agent` starts with, as in "Googlebot/2.1". */
size_t robots_token_length(const char *agent);
