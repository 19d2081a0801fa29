/* The session ids and sample ids of an observation set, and the rules between them: a sample id
 * stands for one question, surface, subject and session, and has at most one valid answer. */
#pragma once

#include "base/interner.h"
#include "model/observation_set.h"

typedef enum { SESSION_ID, SAMPLE_ID, ID_KINDS } IdKind;

/* For the set that it belongs to. Each borrows that set, and a copy the original too. */
Samples *samples_new(const ObservationSet *attempts);
Samples *samples_copy(const Samples *original, const ObservationSet *attempts);
void samples_free(Samples *samples);

typedef struct {
    HashedKey of[ID_KINDS];
} SampleKeys;

/* Hashes a sound observation's ids, and starts to fetch the memory that adding them will need. */
SampleKeys samples_expect(const Samples *samples, const Observation *observation);
/* Takes in the set's last attempt, gives it its session's number, and reports its conflicts. */
void samples_add(Samples *samples, ObservationEntry *last, const SampleKeys *keys, Check *check);
/* Passes over the set's last attempt, which is too faulty to have a sample. */
void samples_skip(Samples *samples);
/* Call it while the set still has the attempts from `count` on. */
void samples_cut(Samples *samples, size_t count);

/* After either of these, it cannot be added to, cut, copied or asked whether it has a hash. */
void samples_keep_only_hashes(Samples *samples);
void samples_forget(Samples *samples, bool keeps_session_ids);

/* NULL when the text was not kept. */
const char *samples_id(const Samples *samples, const ObservationEntry *attempt, IdKind kind);
/* Different ids can have one hash, so a match is only a reason to compare their texts. */
uint32_t samples_hash(const Samples *samples, const ObservationEntry *attempt, IdKind kind);
bool samples_has_hash(const Samples *samples, uint32_t hash, IdKind kind);
