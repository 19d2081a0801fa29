/* The verdicts that were given once for a claim, wherever it recurs.
 *
 * They are in FOLDER/checked-claims/checks.jsonl, beside their evidence. FOLDER is the client's,
 * or without a client the run's. Those of every cycle are read too, so none is lost when a run
 * joins a client. The last verdict on a claim stands, until its reference is replaced. */
#pragma once

#include "model/claim_record.h"
#include "workflow/client/client_journal.h"
#include "workflow/review/fact_check.h"

extern const ClientJournal CLAIM_CHECKS;

#define CHECKS_FOLDER "checked-claims"
#define CHECKS_JOURNAL "checks.jsonl"

enum { CHECK_COPY_BYTES_MAX = 64 * 1024 * 1024 };

typedef struct {
    const FactCheck *fact;
    const char *language;
    const char *by;
    const char *dir;  /* that its evidence is relative to */
    Moment lapsed_at; /* missing while its reference stands */
} ClaimCheck;

typedef LIST_OF(ClaimCheck) ClaimChecks;

/* Those about one brand, oldest first, in `arena`. False after a problem. */
bool claim_checks_read(const History *history, const char *subject_id, ClaimChecks *checks,
                       Arena *arena, const Job *job);

/* Folds into `seed` what changes whenever those do, as run_stamp does. */
uint64_t claim_checks_stamp(const History *history, uint64_t seed);

/* Fills the draft's copy, and with `takes_note` its note, from a check's evidence. */
bool claim_check_load_evidence(const ClaimCheck *check, bool takes_note, FactDraft *draft,
                               Arena *arena, Problems *problems);

typedef struct {
    FactDraft draft; /* its words are the group's, and its subject is the client */
    const char *language;
    const char *reviewer;
} ClaimVerdict;

/* Records a verdict. With no copy, it takes that of a standing check of the same reference and
 * version. Another version and copy of a reference replaces it. `lapsed` counts the verdicts on
 * other claims that this ends. The result lives in `arena`. NULL after a problem. */
const FactCheck *claim_checks_add(const History *history, const ClaimVerdict *verdict,
                                  int64_t *lapsed, Arena *arena, const Job *job);

/* Records that a reference has changed. It refuses one that no standing verdict rests on. */
bool claim_checks_replace_reference(const History *history, const char *subject_id, const char *url,
                                    const char *reviewer, int64_t *lapsed, const Job *job);
/* How many verdicts would lapse if this reference were replaced. */
int64_t claim_checks_count_resting(ClaimChecks checks, const char *url);
