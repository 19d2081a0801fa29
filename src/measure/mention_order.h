/* The order in which answers name the tracked brands. It is never a ranking. */
#pragma once

#include "measure/ranges.h"
#include "model/observation_set.h"

enum { MENTION_PLACE_UNKNOWN = 0, MENTION_PLACE_UNNAMED = -1 };

typedef struct {
    const ObservationSet *attempts;
    int32_t *places; /* of each attempt's brand, from 1, by the attempt's position. NULL with fewer
                        than two tracked brands */
    size_t read;     /* answers whose order is known */
    size_t unplaced; /* those that are labelled as naming a brand which their text does not show */
    size_t skipped;  /* those that a very large run leaves unread */
} MentionOrder;

/* One brand's order of mention in some of its attempts. */
typedef struct {
    ObservationEntries answers; /* whose order is known */
    ObservationEntries named;
    ObservationEntries first;
    Rate rate; /* first, out of the answers */
    Spread spread;
    double usual_place; /* the median where it is named, or NaN */
} NamedFirst;

/* The result lives in `arena`. */
NamedFirst named_first_of(const MentionOrder *order, ObservationEntries attempts, Arena *arena);
