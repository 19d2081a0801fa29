/* Fills a capture's sources, claims and limitations, the same way for every format.
 * Everything given is copied into the arena. */
#pragma once

#include "base/link.h"
#include "model/capture.h"

typedef struct {
    Capture *capture;
    Arena *arena;
    GHashTable *positions; /* of the sources, by page */
    GHashTable *support;   /* the ids that the last claim holds */
} Builder;

/* Use it as `g_auto(Builder) builder = builder_start(…)`. */
Builder builder_start(Capture *capture, Arena *arena);
void builder_clear(Builder *builder);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Builder, builder_clear)

/* A source as a reply gives it. Any text may be NULL. */
typedef struct {
    const char *link;
    const char *title;
    const char *passage;
    const char *shown; /* the displayed host or address, for when the link hides its destination */
    bool cited;
} FoundSource;

/* Adds a source, or merges it with the one for the same page: cited once is cited, and the first
 * cited link stands. Lends it until the next is added. NULL when it has neither link nor host. */
const CaptureSource *builder_add_source(Builder *builder, FoundSource found);

/* Starts a claim, trimmed of white space. False, with nothing added, when it is blank. */
bool builder_add_claim(Builder *builder, const char *text, size_t length);
/* Ties the last claim, if there is one, to a source, which may be NULL. */
void builder_support_claim(Builder *builder, const CaptureSource *source);

/* Adds a sentence, unless it is there already. */
void builder_add_limitation(Builder *builder, const char *sentence);
/* Says that the answer's sources were not obtained, which keeps it out of every citation figure.
 * `why` is a sentence, and becomes a limitation. */
void builder_note_sources_unknown(Builder *builder, const char *why);
/* The limitation for a citation that came without its link. */
#define LIMITATION_LOST_CITATION "Some citations came without links, so sources are missing."
void builder_note_lost_citation(Builder *builder);
