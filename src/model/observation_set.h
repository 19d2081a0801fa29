/* What is kept of a journal once it has been read: a few dozen bytes an observation, and no answer
 * text. It enforces the rules between records, and every figure is a fold over it.
 * It borrows its panel, and owns all that it lends. */
#pragma once

#include "model/labels.h"
#include "model/subject_conditions.h"

typedef struct {
    uint32_t count[FACT_CATEGORIES][VERDICTS];
} FactCounts;

typedef struct {
    const char *id;
    const FactCounts *facts; /* NULL with no checked claim */
    Micros observed_at;
    uint32_t session;            /* numbered in order of first sight */
    uint32_t subject_conditions; /* for observation_set_subject_conditions */
    uint32_t prompt;             /* a position in the panel */
    uint16_t marks;              /* of Mark */
    uint16_t file : 14;
    uint16_t status : 2; /* a Status */
} ObservationEntry;

typedef LIST_OF(const ObservationEntry *) ObservationEntries;

/* What stands in for a missing review: nothing, today's suggestion, or the one that an audit froze.
 * Corrected is the reviewed basis, with an audit's estimate beside it. Only a report has it. */
typedef enum { BASIS_REVIEWED, BASIS_SUGGESTED, BASIS_AUDITED, BASIS_CORRECTED } Basis;
extern const char *const BASIS_NAMES[];

static inline bool basis_counts_all(Basis basis) {
    return basis == BASIS_SUGGESTED || basis == BASIS_AUDITED;
}

/* What the attempts rest on, where they come from a run. */
typedef struct {
    const Roster *roster; /* borrowed; NULL for a bare journal. Set it before adding anything */
    Basis basis;
    size_t pending;     /* captures that await review */
    size_t provisional; /* those of them that are counted by today's suggestions */
    size_t undrawn;     /* all of them where just a random sample is counted, and else 0 */
} RunContext;

typedef struct ObservationSet ObservationSet;
typedef struct Samples Samples; /* see model/samples.h */

ObservationSet *observation_set_new(const Panel *panel);
/* The same set, for one more owner. Each owner frees it, and it lasts until the last has. */
ObservationSet *observation_set_share(ObservationSet *attempts);
/* A set that starts with the same observations, in the same positions, and grows apart. It copies
 * only the tables: ids and other texts stay in the original, which it keeps alive and which must
 * not shrink. */
ObservationSet *observation_set_copy(ObservationSet *original);
void observation_set_free(ObservationSet *attempts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ObservationSet, observation_set_free)

/* Adds the next record, and reports how it conflicts with earlier ones. A faulty record is added as
 * far as it can be, so that its conflicts are found too; after any error, the set may only be used
 * to find further errors. */
void observation_set_add(ObservationSet *attempts, const Observation *observation, Check *check);

/* Gives the observation at `position` marks that come from outside its record. */
void observation_set_add_marks(ObservationSet *attempts, size_t position, unsigned marks);
/* Takes it out of every citation figure, since its capture's sources are unknown. */
void observation_set_note_sources_unknown(ObservationSet *attempts, size_t position);

/* These two free the tables that check a new record, so the set can no longer be added to, cut or
 * copied. The first leaves a hash in place of each session id and sample id, which is enough for
 * the earlier period of a comparison. */
void observation_set_keep_only_hashes(ObservationSet *attempts);
/* This leaves the entries and their ids, and whatever `kept` names. */
enum {
    KEEP_SESSION_IDS = 1 << 0, /* for observation_set_session_id */
    KEEP_FINDING = 1 << 1,     /* for observation_set_find */
};
void observation_set_shrink(ObservationSet *attempts, unsigned kept);

/* Notes that an observation was retracted, so that an action that names it still makes sense. */
void observation_set_retire(ObservationSet *attempts, const char *id);
bool observation_set_is_retired(const ObservationSet *attempts, const char *id);

RunContext *observation_set_run_context(const ObservationSet *attempts);
const Panel *observation_set_panel(const ObservationSet *attempts);
size_t observation_set_count(const ObservationSet *attempts);
/* In journal order. The address holds until the next addition. */
const ObservationEntry *observation_set_get(const ObservationSet *attempts, size_t position);
/* The position of one of its attempts; its count for any other. */
size_t observation_set_position(const ObservationSet *attempts, const ObservationEntry *attempt);
const ObservationEntry *observation_set_find(const ObservationSet *attempts, const char *id);

size_t observation_set_subject_conditions_count(const ObservationSet *attempts);
const SubjectConditions *observation_set_subject_conditions(const ObservationSet *attempts,
                                                            uint32_t subject_conditions);
const SubjectRow *observation_set_subject_row(const ObservationSet *attempts,
                                              const ObservationEntry *attempt);
const Prompt *observation_set_prompt(const ObservationSet *attempts,
                                     const ObservationEntry *attempt);
Place observation_set_place(const ObservationSet *attempts, const ObservationEntry *attempt);
/* That place, as check_name_place words it. */
const char *observation_set_name_place(const ObservationSet *attempts, size_t position,
                                       const Check *check);
const char *observation_set_session_id(const ObservationSet *attempts,
                                       const ObservationEntry *attempt);
const Samples *observation_set_samples(const ObservationSet *attempts);

/* Leaves a sound set as if only its first `count` had been added. False, with nothing changed,
 * where one of the others brought a new subject, name or set of conditions. */
bool observation_set_cut(ObservationSet *attempts, size_t count);

/* Leaves a sound set as if this sound record had been added in place of the one at `position`.
 * False, with nothing changed, where they may differ in more than their labels. */
bool observation_set_relabel(ObservationSet *attempts, size_t position,
                             const Observation *observation);
