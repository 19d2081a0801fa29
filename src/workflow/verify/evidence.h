/* Collects the references that a run's records make, and then holds each once against the disk. */
#pragma once

#include "base/job.h"
#include "model/observation.h"
#include "store/run.h"
#include "workflow/verify/verification.h"

typedef struct References References;

References *references_new(void);
void references_free(References *references);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(References, references_free)

/* A record that no longer stands may have lost its evidence without fault. The place's file must
 * outlive the references. */
void references_add(References *references, TextList refs, Place place, bool stands);
void references_add_observation(References *references, const Observation *observation, Place place,
                                bool stands);

/* The folder that references are relative to. */
typedef struct {
    const char *dir;
    bool is_clients; /* that of a client's journal, whose records cannot be voided */
} EvidenceHome;

/* Also hashes the evidence that nothing cites. */
void references_verify(References *references, EvidenceHome home, Verification *verification,
                       const Job *job);
