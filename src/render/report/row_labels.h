/* Names subjects, conditions and segments in plain words. A row's label holds only the conditions
 * that tell it from other rows of its surface; the rest are stated once, by row_labels_conditions.
 */
#pragma once

#include "measure/grouping.h"
#include "render/page/page.h"

typedef struct RowLabels RowLabels;

/* What it lends lives in `arena`. */
RowLabels *row_labels_new(Arena *arena);
void row_labels_free(RowLabels *labels);

/* Add every subject and set of conditions of the page before asking for any label. */
/* Only the conditions of a page's own periods are listed by row_labels_conditions. */
void row_labels_add(RowLabels *labels, const SubjectConditions *subject_conditions, bool is_own);

size_t row_labels_subject_count(const RowLabels *labels);
size_t row_labels_surface_count(const RowLabels *labels);

Cell row_labels_subject(const RowLabels *labels, const SubjectConditions *subject_conditions);
/* surface_label_among the surfaces of the page. */
const char *row_labels_surface_name(const RowLabels *labels, const char *surface);
Cell row_labels_surface(const RowLabels *labels, const SubjectConditions *subject_conditions);
Cell row_labels_segment(const RowLabels *labels, const Prompt *prompt);
/* A label on one line. */
const char *row_label_text(Cell label, Arena *arena);
/* What the rows of each surface share. Surfaces that are alike share a term. */
Terms row_labels_conditions(const RowLabels *labels);

bool subject_conditions_share_subject(const SubjectConditions *a, const SubjectConditions *b);
/* The first few names, then "and 3 more". */
const char *names_text(TextList names, Arena *arena);
