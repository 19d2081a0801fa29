/* The links that a bare journal's records cite, set aside while it is checked, so that counting
 * them needs no second reading of the answers. Memory is bounded: they go to a spool. */
#pragma once

#include "model/observation.h"

typedef struct KeptLinks KeptLinks;

KeptLinks *kept_links_new(void);
void kept_links_free(KeptLinks *links);

/* Takes the records in the order of their positions. */
void kept_links_add(KeptLinks *links, const Observation *observation);

/* What one thread last read of the spool. Zero it at first, and whenever `arena` is emptied. */
typedef struct {
    const char *bytes;
    int64_t start;
    int64_t end;
} LinksWindow;

/* Sets the `source_urls` of `observation`, and makes its `raw_response` empty or NULL, as the
 * record has a text or none. False when the spool has failed, and the record itself must be read.
 */
bool kept_links_read(const KeptLinks *links, size_t position, LinksWindow *window,
                     Observation *observation, Arena *arena);
