/* A subject is a company that answers are judged for. */
#pragma once

#include "base/json/shape.h"

typedef struct {
    const char *id;
    const char *name;
    const char *kind;
    const char *domain; /* as written */
} Subject;

extern const Shape SUBJECT_SHAPE, SUBJECT_OR_NULL_SHAPE;

/* `domain` in the form in which domains compare, in the check's arena.
 * NULL, with a `subject-domain` problem at `pointer`, when it is not a bare host name. */
const char *subject_check_domain(const char *domain, const char *pointer, Check *check);
/* The same for what a person typed, which may be the address of a home page. */
const char *subject_check_typed_domain(const char *typed, Check *check);

/* Warns of a domain like co.uk. It is not refused, since a few are sites too, like gov.uk. */
void subject_note_shared_domain(const char *domain, Check *check);

/* "cafe-nuage" for "Café Nuage". A name with no Latin letter takes its id from the domain. */
const char *subject_make_id(const char *name, const char *domain, Arena *arena);
