/* Which sites and pages the answers cite, one count an answer. It pools surfaces, so it is a list
 * of places to work on and not a rate. */
#pragma once

#include "measure/ranges.h"
#include "model/capture.h"
#include "model/counter.h"

/* Who owns a cited site. The counters below keep it as each item's `kind`. */
typedef enum { OWNER_CLIENT, OWNER_RIVAL, OWNER_THIRD_PARTY, OWNER_UNKNOWN, OWNERS } Owner;
/* The names used in JSON. */
extern const char *const OWNER_NAMES[];

typedef enum { SOURCE_SITE, SOURCE_PAGE, SOURCE_KINDS } SourceKind;

typedef struct {
    const ObservationSet *attempts;
    const char *client_id; /* or NULL, and then every subject is a rival */
    uint32_t answers;      /* whose sources are known; no other is counted below */
    uint32_t gap_answers;
    Counter *owners; /* by OWNER_NAMES */
    Counter *sites;  /* by site */
    Counter *pages;  /* `key` is the page's name, and `text` a link to it */
    Counter *gaps;   /* the same, for third-party pages in the gap answers */
    GHashTable *domains;
    GHashTable *hosts; /* the owner and site of each that was counted */
    uint32_t left_out; /* answers whose sources are unknown */

    /* The answers behind those three counts, each as the attempt that the counters have for it. */
    ObservationEntries sourced, of_gaps, unsourced;
    ObservationEntries
        placed[SOURCE_KINDS]; /* sourced, and with no source of unknown site, or page */
    Arena *arena;
} Citations;

Citations *citations_new(const ObservationSet *attempts, const char *client_id);
void citations_free(Citations *citations);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Citations, citations_free)

const Counter *citations_counter(const Citations *citations, SourceKind kind);

/* Where one source leads. Each part is NULL where it is unknown. */
typedef struct {
    Owner owner;
    const char *site;
    const char *page;
} Cited;

Cited citations_place(const Citations *citations, const CaptureSource *source, Arena *arena);

/* 1 of 1 where a rival appears and the client does not. Not measured where a label is missing. */
Rate citations_gap(const Citations *citations, ObservationEntries answer);

void citations_add(Citations *citations, ObservationEntries answer, const Capture *capture,
                   Arena *scratch);
