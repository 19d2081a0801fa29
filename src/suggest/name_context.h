/* The parts of a sentence around a name, found without a grammar: by punctuation, capitals and
 * cues. */
#pragma once

#include "suggest/outline.h"

typedef struct {
    Words name;
    Words series;   /* with the names that it is listed among, and the rest of a product's name */
    Words sentence; /* cut to a fixed reach on each side */
    Words before;   /* of the series, in its clause */
    Words after;
    Words label;          /* before the colon that the series follows; empty when it follows none */
    const Word *governor; /* the word that the series depends on, or NULL */
    const Word *verb;     /* that the series is the subject of, or NULL */
    const OutlineLine *line;
    bool in_brackets; /* the series opens an aside, so `governor` is NULL */
    bool asks;
} NameContext;

NameContext name_context(Words name, const Outline *outline);
/* Whether the next word of the clause has one of the cues. */
bool name_is_followed_by(const NameContext *at, CueSet cues);
/* "Review sites such as Orbit", "Orbit publishes tests". */
bool name_is_reporter(const NameContext *at);
