/* What the answers of one cycle claim about the client: the suggested claims, and those that a
 * review checked. It is kept in RUN/summary-claims.cache (store/cache_file.h). */
#pragma once

#include "suggest/gist.h"
#include "workflow/review/suggestions.h"

typedef struct {
    const char *words; /* as a reader sees them */
    const Gist *gist;
    TextList sources; /* the links that the answer cites beside it */
    bool is_reviewed; /* these three are of the answer's own review */
    Verdict verdict;
    Micros checked_at;
} SaidClaim;

/* Any valid answer that is judged for the client, whether or not it claims anything. */
typedef struct {
    const char *id; /* its capture's, or else its observation's */
    const char *prompt_id;
    const char *language;
    const char *surface;
    Micros observed_at;
    LIST_OF(SaidClaim) claims;
} SaidAnswer;

typedef LIST_OF(SaidAnswer) SaidAnswers;

/* From the cache, else from the journals. They live in `arena`. False after a problem. */
bool said_in_cycle(const Run *run, const char *subject_id, SaidAnswers *answers, Arena *arena,
                   const Job *job);

/* The suggested claims that a review of this answer could file under the subject. */
TextList said_suggested(const OpenRun *open_run, const Capture *capture, Suggestions suggestions,
                        const Tracked *tracked, Arena *arena);
