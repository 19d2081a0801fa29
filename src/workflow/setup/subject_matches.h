/* What a change to a subject would gain and lose in a run's answers. It writes nothing. */
#pragma once

#include "workflow/run/open_run.h"

enum { MATCH_EXTRACTS_MAX = 4 };

/* A name in its passage, or a link. */
typedef struct {
    const char *capture_id;
    const char *question;
    const char *before;
    const char *match;
    const char *after;
} MatchExtract;

typedef struct {
    int64_t answers;
    LIST_OF(MatchExtract) extracts; /* of the first few */
} MatchGroup;

typedef struct {
    int64_t answers; /* that were read */
    int64_t named;   /* those that name it after the change */
    MatchGroup gained_names, lost_names, gained_links, lost_links;
    int64_t observations; /* that the run holds of it */
    /* Of the answers that gain or lose its name: */
    ObservationEntries contradicted; /* the reviews that say otherwise, in the open run */
    int64_t frozen;                  /* the unreviewed ones whose label an audit froze */
} SubjectMatches;

/* Holds `changed` against the run's own roster, for the subject `id`, which either may lack. */
bool subject_matches_find(const OpenRun *open_run, const Roster *changed, const char *id,
                          SubjectMatches *matches, Arena *arena);
