/* Sentences that state something checkable about a subject: a price, a date, a feature. */
#pragma once

#include "suggest/outline.h"

/* A stretch of the answer that is about a subject. */
typedef struct {
    Words words;
    TextList *claims; /* the subject's list, which is extended with LIST_ADD */
} Topic;

typedef LIST_OF(Topic) Topics;

/* Adds to each topic's claims, as exact extracts of `source`, the text that was outlined.
 * Topics come in the order of the text. */
void claims_collect(Topics topics, const Outline *outline, const char *source, Arena *arena);
