/* Making one fact check from what a reviewer gives. It counts once a review carries it. */
#pragma once

#include "workflow/run/open_run.h"

/* A note is kept as evidence, in a file with this ending. */
#define FACT_NOTE_ENDING "note.txt"

/* The note and the copy may be NULL, which is refused where the method needs them. */
typedef struct {
    const char *words;      /* of the answer, as it shows or as it was written */
    const char *subject_id; /* whom it is said to be about, or NULL */
    FactCategory category;
    Verdict verdict;
    const char *references; /* addresses, with white space between them */
    const char *version;
    const char *note;
    const char *copy; /* the bytes of a saved copy of the reference */
    size_t copy_length;
    const char *copy_name;
} FactDraft;

/* Finds the exact extract of `answer`, and makes the copy and the note durable as evidence.
 * The result lives in `arena`. NULL after a problem. */
FactCheck *fact_check_make(OpenRun *open_run, const Capture *answer, const FactDraft *draft,
                           Arena *arena);
/* The same rules for a claim that is in no one answer. It stores nothing and sets no time: the
 * copy and the note are added to `evidence`. */
FactCheck *fact_check_draft(const FactDraft *draft, EvidenceList *evidence, Problems *problems,
                            Arena *arena);
