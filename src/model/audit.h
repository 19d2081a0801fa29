/* An audit is a uniform random draw from a run's answers, with the labeller's suggestions for all
 * of them as they stood at that moment. audit.jsonl has a line for each answer of each draw. */
#pragma once

#include "base/interner.h"
#include "model/labels.h"

/* The subjects of one answer whose suggestions a judge had its say in. */
typedef struct {
    const char *model;
    TextList subject_ids;
} AuditJudge;

typedef struct {
    int64_t draw; /* from 1; only the latest counts */
    Moment drawn_at;
    const char *capture_id;
    bool drawn;
    TextList subject_ids;            /* that the answer is judged for */
    TextList suggested[LABEL_COUNT]; /* of those, the ones that each label was suggested for */
    LIST_OF(AuditJudge) judges;      /* missing where the rules alone labelled */
} AuditEntry;

const Shape *audit_entry_shape(void);
/* `marks`, with each label that an audit holds as it was suggested for the subject. */
unsigned audit_entry_relabel(const AuditEntry *entry, const char *subject_id, unsigned marks);

/* The latest draw. With none, `draw` is 0. It owns its entries. */
typedef struct {
    int64_t draw;
    LIST_OF(AuditEntry) entries;
    Interner *drawn;       /* the ids of the drawn captures */
    GHashTable *positions; /* in `entries`, from 1, by the capture's id */
    Arena *arena;
} Audit;

Audit *audit_new(void);
void audit_free(Audit *audit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Audit, audit_free)

/* Copies in the next line. */
void audit_add(Audit *audit, const AuditEntry *entry);
/* NULL for an answer that was filed after the draw. */
const AuditEntry *audit_find(const Audit *audit, const char *capture_id);
bool audit_has_drawn(const Audit *audit, const char *capture_id);
