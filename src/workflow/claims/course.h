/* Whether a claim is fading: how many answers carry it, cycle by cycle. */
#pragma once

#include "measure/ranges.h"
#include "model/saying.h"
#include "workflow/claims/groups.h"

typedef struct {
    const char *cycle;
    int64_t carrying;
    int64_t answers; /* 0 for a cycle that measured nothing */
} ClaimStep;

typedef struct {
    LIST_OF(ClaimStep) steps; /* one for each cycle, oldest first */
    /* Its share of the answers fell by more than they vary by themselves. That compares the cycles
     * from its first to its last sighting before the latest cycle with all later ones, on the
     * questions and engines that both have. */
    bool is_fading;
} ClaimCourse;

ClaimCourse claim_course_of(const ClaimGroups *groups, const ClaimGroup *group, Arena *arena);

/* The wrong claims that the latest cycle carries, and that are new in it, have come back in it, or
 * were found wrong since the last answer of the cycle before. */
ClaimGroupList claims_newly_wrong(const ClaimGroups *groups, Arena *arena);
/* How many answers of the latest cycle carry it. */
Rate claim_in_latest_cycle(const ClaimGroups *groups, const ClaimGroup *group);
/* Those of its questions that `panel` asks, the most frequent first. Never missing. */
TextList claim_questions(const ClaimGroup *group, const Panel *panel, Arena *arena);
/* Its answers among `attempts`, which are the latest cycle's, but for one whose own review does not
 * find it wrong. */
Saying claim_wrong_in(const ClaimGroups *groups, const ClaimGroup *group,
                      const ObservationSet *attempts, Arena *arena);
/* The first page of the client's own that it was checked against, or NULL. */
const char *claim_own_reference(const ClaimGroup *group, const Tracked *client);
