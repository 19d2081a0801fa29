/* Checks the journals that outlast a cycle, and the evidence beside them. */
#pragma once

#include "store/bag.h"
#include "workflow/client/client_journal.h"
#include "workflow/verify/verification.h"

void verify_client_journals(const History *history, Verification *verification, const Job *job);

/* The checked claims, as a bundle holds them. They live in the verification's arena. */
typedef struct {
    ClientRecords records;
    BagFiles evidence; /* each once */
} VerifiedChecks;

/* Only the journal of checked claims. */
VerifiedChecks verify_claim_checks(const History *history, Verification *verification,
                                   const Job *job);
