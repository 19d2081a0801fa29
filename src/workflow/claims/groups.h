/* What is claimed about a client, grouped across its answers and cycles. A group of suggested
 * claims is no review: only a check, or an answer's own fact check, gives it a verdict.
 *
 *     g_autoptr(History) history = history_of_run_whole(run, job);
 *     g_autoptr(ClaimGroups) groups = claim_groups_new(history, job);
 *     const ClaimGroup *group = groups->all.items[0];
 *     claim_checks_add(history, &(ClaimVerdict){{group->words, groups->subject_id, …},
 *                                               group->language, reviewer}, …);
 */
#pragma once

#include "workflow/claims/checks.h"
#include "workflow/claims/said.h"

typedef struct {
    const Cycle *cycle;
    SaidAnswers answers;
} ClaimCycle;

/* One answer that carries the claim. */
typedef struct {
    const ClaimCycle *cycle;
    const SaidAnswer *answer;
    const SaidClaim *claim;
} Sighting;

/* The first three are in the order of Verdict. */
typedef enum {
    CLAIM_CORRECT,
    CLAIM_INCORRECT,
    CLAIM_UNVERIFIABLE,
    CLAIM_UNCHECKED,
    CLAIM_LAPSED,
    CLAIM_STATES,
} ClaimState;
extern const char *const CLAIM_STATE_NAMES[];

typedef struct {
    const char *id;    /* made from its words */
    const char *words; /* as they were checked, or else first said */
    const char *language;
    const Gist *gist;
    const ClaimCheck *check;     /* the last, which may have lapsed; or NULL */
    ClaimState state;            /* by its check, or with none by the latest review of an answer */
    Micros decided_at;           /* since when it has had that verdict, or 0 */
    LIST_OF(Sighting) sightings; /* by cycle, and one for each answer; never empty */
    Micros first_seen, last_seen;
} ClaimGroup;

typedef LIST_OF(const ClaimGroup *) ClaimGroupList;

/* It borrows the history, and owns all else that it lends. */
typedef struct {
    const char *subject_id; /* these two are NULL where no brand is tracked */
    const char *subject_name;
    LIST_OF(ClaimCycle) cycles; /* those in use, up to the history's position, oldest first */
    ClaimChecks checks;
    ClaimGroupList all; /* the wrong ones, then the lapsed, and each kind by its answers */
    Arena *arena;
} ClaimGroups;

/* NULL after a problem. */
ClaimGroups *claim_groups_new(const History *history, const Job *job);
void claim_groups_free(ClaimGroups *groups);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClaimGroups, claim_groups_free)

/* Reports an unknown id, and then gives NULL. */
const ClaimGroup *claim_groups_find(const ClaimGroups *groups, const char *id, Problems *problems);
/* Those in one state, or with CLAIM_STATES in any, whose words hold `search`. That may be NULL. */
ClaimGroupList claim_groups_select(const ClaimGroups *groups, ClaimState state, const char *search);
/* The first few groups that contradict this one. */
ClaimGroupList claim_groups_contradicting(const ClaimGroups *groups, const ClaimGroup *group);

typedef struct {
    const char *text;
    int64_t answers;
} CountedText;
typedef LIST_OF(CountedText) CountedTexts;

typedef enum { FACET_WORDINGS, FACET_SURFACES, FACET_QUESTIONS, FACET_SOURCES } ClaimFacet;

/* The group's wordings, surfaces, questions' ids or links, the most frequent first. Never missing.
 */
CountedTexts claim_group_count(const ClaimGroup *group, ClaimFacet facet, Arena *arena);
