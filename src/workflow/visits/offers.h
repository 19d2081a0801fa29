/* Questions that the next panel could ask: the queries of the engines' own reports, and the
 * searches that engines ran for this cycle's answers. */
#pragma once

#include "measure/searching.h"
#include "model/panel.h"
#include "model/traffic.h"

typedef struct {
    const char *text;
    const TrafficImport *import; /* the latest report that lists it; NULL for an engine's search */
    const ReportedRow *row;      /* of that report */
    ObservationEntries answers;  /* for which an engine searched for it */
} Offer;

typedef LIST_OF(Offer) Offers;

/* Each wording once, and none that `panel` asks. The sources take turns, each with its most
 * frequent first, since their counts cannot be compared. `searching` may be NULL. */
Offers offers_of(TrafficImports imports, const Searching *searching, const Panel *panel,
                 Arena *arena);
/* Those of `texts` that `panel` does not ask, each wording once. */
TextList offers_not_asked(TextList texts, const Panel *panel, Arena *arena);
