/* A subject under one set of conditions: the key of a summary row. */
#pragma once

#include "model/observation.h"
#include "model/roster.h"

typedef struct {
    const char *subject_id;
    /* The roster's, or else the first in byte order of those in the records. Not in the key. */
    const char *subject_name;
    const char *subject_domain;
    const char *subject_kind;
    bool control;
    Conditions conditions;
} SubjectConditions;

int subject_conditions_compare(const SubjectConditions *a, const SubjectConditions *b);
/* The same, without the conditions. */
int subject_conditions_compare_subjects(const SubjectConditions *a, const SubjectConditions *b);

/* Numbers those of a journal, in order of first sight. */
typedef struct SubjectTable SubjectTable;

typedef struct {
    SubjectConditions key;
    uint32_t subject_on_surface; /* the same for rows that differ only in other conditions */
    const Tracked *tracked;      /* or NULL */
} SubjectRow;

SubjectTable *subject_table_new(void);
/* It borrows the texts of the original, which must outlive it. */
SubjectTable *subject_table_copy(const SubjectTable *original);
void subject_table_free(SubjectTable *table);

/* The number of a sound observation's row. `changed` tells whether that was added or renamed.
 * `roster` may be NULL. */
uint32_t subject_table_add(SubjectTable *table, const Observation *o, const Roster *roster,
                           bool *changed, Check *check);
size_t subject_table_count(const SubjectTable *table);
const SubjectRow *subject_table_get(const SubjectTable *table, uint32_t number);
