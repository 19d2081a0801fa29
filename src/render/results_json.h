/* Results for programs, as docs/formats.md describes them. */
#pragma once

#include "measure/dossier.h"

/* Appends the dossier's report, else its comparison, else its trend. */
void render_json(const Dossier *dossier, GString *out);
