/* The way from a figure to its answers, inside one HTML page and with no script. A figure links to
 * a list, and the list to a card for each answer. Both are hidden until the address names them.
 * Where the workbench has pages for answers, there are no cards. */
#pragma once

#include "measure/results.h"
#include "render/report/links.h"

enum {
    TRAIL_ANSWERS_MAX = 300,      /* in one list */
    TRAIL_BYTES_MAX = 900 * 1000, /* of all lists */
    TRAIL_CARDS_MAX = 1200,
    HTML_BYTES_MAX = 4800 * 1000, /* cards are cut to fit */
};

typedef struct Trails Trails;

Trails *trails_new(const Dossier *dossier);
void trails_free(Trails *trails);

typedef struct {
    const char *title;
    const char *subtitle; /* or NULL */
    AttemptList attempts; /* of one period */
    Subset subset;
    size_t total; /* where `attempts` are only the first of more; else 0 */
} Trail;

/* The list's address. NULL when it would be empty, or when there is no more room. */
const char *trails_add(Trails *trails, Trail trail);
/* The address of one answer, or NULL when there is no more room. */
const char *trails_add_answer(Trails *trails, const Attempt *attempt);

/* The period that holds an attempt. */
const Records *trails_records_of(const Trails *trails, const Attempt *attempt);
/* Whether some figure or answer was left without its link. */
bool trails_are_cut(const Trails *trails);

/* Appends the lists and the cards to a page that has `used` bytes so far. */
void trails_write(const Trails *trails, size_t used, GString *out);
