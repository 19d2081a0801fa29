/* The sites and pages that the answers cite. */
#pragma once

#include "measure/source_list.h"
#include "render/explore/explorer.h"

void explore_sources(Explorer *explorer);

/* "site/HOST" or "page?url=NAME". */
const char *sources_path(const Explorer *explorer, SourceKind kind, const char *name);
/* Its name, which leads to its page. */
Cell sources_cell(const Explorer *explorer, SourceKind kind, const Source *source);
/* The answers in the scope whose sources are known. */
ObservationEntries sources_known(const Explorer *explorer);
/* Adds a sentence on the answers whose sources are unknown, if there are any. */
void sources_say_unknown(Explorer *explorer, Cells *sentences);
/* The cited pages that have the `site` of `like` or, where it has none, its `owner_id`. Nothing,
 * where none is cited. */
void sources_put_pages(Explorer *explorer, const char *heading, const Source *like);
