/* Whether an answer says or shows that its providers are ranked, and which words hold each place.
 */
#pragma once

#include "suggest/outline.h"

typedef struct {
    LIST_OF(Words) places; /* in the order of the text, first place first; none when not ranked */
    Spans cues;
    bool in_prose; /* the places are clauses, rather than entries that a name heads */
    bool doubtful; /* ranked or not, a reviewer may well disagree */
} Order;

Order order_find(const Outline *outline, Arena *arena);
