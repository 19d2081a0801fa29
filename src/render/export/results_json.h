/* Results for programs, as docs/reference/formats.md describes them. */
#pragma once

#include "measure/results.h"

/* Hands `drain` the report, else the comparison, else the trend, piece by piece. */
void render_json(const Results *results, bool is_public,
                 void (*drain)(const GString *piece, void *context), void *context);
