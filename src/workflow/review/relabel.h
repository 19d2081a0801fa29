/* Amending one brand's review. The ranking is the answer's, so the other brands' reviews follow. */
#pragma once

#include "workflow/review/consistency.h"
#include "workflow/run/correction.h"

typedef struct {
    const char *subject_id;
    int64_t position; /* 0 when it is not in the list */
} ListPlace;

typedef struct {
    Review review;
    bool states_list;          /* the ranking or its length was given, even if it is as before */
    LIST_OF(ListPlace) places; /* of other brands */
} Relabelling;

/* Gives a review that is newly ranked, with no length, the one that the other brands' have. */
bool relabel_inherit_length(const OpenRun *open_run, const Observation *old, Review *review,
                            Arena *arena);
/* Adds to the correction each observation that changes, which may be none. A brand that is
 * mentioned, and has no place yet in a list that is now ranked, stays unmeasured, with a warning.
 */
bool relabel_answer(Correction *correction, const Observation *old, const Relabelling *change);
