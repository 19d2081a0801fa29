/* Evidence is stored under its own SHA-256, so a reference also proves the bytes. */
#pragma once

#include "base/os/digest.h"
#include "store/run.h"

typedef struct {
    const char *bytes;
    size_t length;
    const char *ending; /* like "png" */
    const char *ref;    /* "evidence/SHA256.ENDING", a path in the run */
} Evidence;

typedef LIST_OF(Evidence) EvidenceList;

/* It borrows the bytes. */
Evidence evidence_of(const char *bytes, size_t length, const char *ending, Arena *arena);

/* Reads the digest that a reference like "evidence/SHA256.png" holds, if it holds one. */
bool evidence_named_digest(const char *ref, Digest *digest);

/* The ending of an image or a PDF, told from its first bytes. NULL for anything else. */
const char *evidence_picture_ending(const char *bytes, size_t length);

/* Under the run's lock: makes it durable, unless the run already holds it. */
bool evidence_store(const Run *run, const Evidence *evidence, Problems *problems);
/* The same for any other folder that keeps evidence, under its lock. */
bool evidence_store_in(const char *dir, const Evidence *evidence, Problems *problems);
