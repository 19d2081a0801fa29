/* Splits attempts into the groups that rows are made of, in time linear in their number.
 * The groups' order depends only on their keys: subject, conditions, then the panel's order. */
#pragma once

#include "measure/tally.h"

typedef enum {
    BY_SUBJECT_CONDITIONS, /* a summary row */
    BY_SEGMENT,            /* and cohort, intent, language and market */
    BY_DAY,                /* and those, and the UTC day */
    BY_QUESTION,           /* subject, conditions, segment and question */
} Grain;

typedef struct {
    Grain grain;
    const SubjectConditions *subject_conditions;
    const Prompt
        *prompt; /* the question, or one that stands for the segment; NULL BY_SUBJECT_CONDITIONS */
    int32_t day; /* only BY_DAY */
} RowKey;

/* Orders two keys of one grain, which may come from two journals of one panel. */
int row_key_compare(const RowKey *a, const RowKey *b);

typedef struct {
    RowKey key;
    ObservationEntries attempts; /* in journal order */
} Group;

typedef LIST_OF(Group) Groups;

/* The result lives in `arena`, and borrows from `attempts`. */
Groups group_attempts(const ObservationSet *attempts, Grain grain, Arena *arena);
void groups_sort(Groups groups);

Tally tally_of(ObservationEntries attempts);
