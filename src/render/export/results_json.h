/* Results for programs, as docs/formats.md describes them. */
#pragma once

#include "measure/results.h"

/* Hands `drain` the dossier's report, else its comparison, else its trend, piece by piece. */
void render_json(const Dossier *dossier, void (*drain)(const GString *piece, void *context),
                 void *context);
