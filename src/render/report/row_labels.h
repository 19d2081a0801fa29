/* Names subjects, conditions and segments in plain words. A row's label holds only the conditions
 * that tell it from other rows of its surface; the rest are stated once, by labels_conditions. */
#pragma once

#include "measure/grouping.h"
#include "render/page/page.h"

typedef struct Labels Labels;

/* What it lends lives in `arena`. */
Labels *labels_new(Arena *arena);
void labels_free(Labels *labels);

/* Add every setting of the page before asking for any label. */
/* Only the conditions of a page's own periods are listed by labels_conditions. */
void labels_add(Labels *labels, const Setting *setting, bool is_own);

size_t labels_subject_count(const Labels *labels);
size_t labels_surface_count(const Labels *labels);

Cell labels_subject(const Labels *labels, const Setting *setting);
/* "OpenAI API", with its configuration only where the page has several. */
const char *labels_surface_name(const Labels *labels, const char *surface);
Cell labels_surface(const Labels *labels, const Setting *setting);
Cell labels_segment(const Labels *labels, const Prompt *prompt);
/* A label on one line. */
const char *label_text(Cell label, Arena *arena);
/* What the rows of each surface share. Surfaces that are alike share a term. */
Terms labels_conditions(const Labels *labels);

bool settings_share_subject(const Setting *a, const Setting *b);
/* The first few names, then "and 3 more". */
const char *names_text(TextList names, Arena *arena);
