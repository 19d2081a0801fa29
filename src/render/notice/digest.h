/* The digest of a cycle: how often the client is mentioned, its place, the change, and what all
 * that rests on. An API is never averaged with a public page, so each has a paragraph of its own.
 */
#pragma once

#include "measure/results.h"
#include "render/notice/notice.h"

#define NOTICE_DIGEST "digest"

typedef struct {
    const char *id;
    const char *words;
    Rate answers; /* of this cycle, that carry it */
} DigestedClaim;

typedef struct {
    const char *client_name;
    const char *name;
    const char *dir;
    const char *report_dir; /* or NULL */
    const Results *results; /* of its report */
    LIST_OF(DigestedClaim) newly_wrong;
    bool are_claims_unread;
} DigestedCycle;

Notice notice_of_digest(const DigestedCycle *cycle, Micros now, Arena *arena);
