/* Whose runs they are. A brand is known by its sites, since two may share a name. */
#pragma once

#include "workflow/client/history.h"

/* The first subject of a run. Both members are missing while it has none. */
typedef struct {
    const char *name;
    TextList sites;
    bool sample;
} Brand;

/* These live in `arena`. A run whose subjects cannot be read has its panel's brand. Only a
 * failure of the machine is reported. */
Brand brand_of_run(const Run *run, Arena *arena, Problems *problems);
Brand brand_of_panel(const Panel *panel, Arena *arena);
/* That of the latest cycle that can be opened, with the sites of all the others. */
Brand brand_of_history(const History *history, Problems *problems);

/* Whether both are known, and share no site. */
bool brands_differ(Brand a, Brand b);
/* "Delta (delta.example)". */
const char *brand_describe(Brand brand, Arena *arena);
