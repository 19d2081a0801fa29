/* Any set of one period's attempts as a short code for an address, and back again.
 *
 * 1. A code numbers the attempts in an order that depends only on what they are, so it holds
 *    through a restart, and through a review that moves a suggested attempt into the journal.
 * 2. It numbers only its own subjects' attempts, up to the latest time that the period then had. So
 *    it also holds when a later answer or another subject is added.
 * 3. It carries a digest of its attempts' ids, so after any other change it gives none, and never
 *    other ones. */
#pragma once

#include "model/observation_set.h"

/* One period's attempts, numbered. It lives in the arena, and borrows them. */
typedef struct Numbering Numbering;
Numbering *selection_number(const ObservationSet *attempts, Arena *arena);
/* The same for the attempts of one file, in a set that was read from several periods' journals. */
Numbering *selection_number_file(const ObservationSet *attempts, unsigned file, Arena *arena);

/* In the letters of base64url. `chosen` is not empty, and may be in any order. */
const char *selection_encode(const Numbering *numbering, ObservationEntries chosen, Arena *arena);

typedef enum {
    SELECTION_SAME,
    SELECTION_RELABELLED, /* the same attempts, and some have other labels now */
    SELECTION_LOST,       /* the period has changed, or the code is damaged */
} SelectionState;

typedef struct {
    SelectionState state;
    bool *has; /* for each attempt, by its position */
} Selection;

Selection selection_decode(const ObservationSet *attempts, const char *code, Arena *arena);
