/* Reads what analytics tools and engines let a site's owner download. It goes by their contents. */
#pragma once

#include "sources/traffic/cells.h"

typedef struct {
    const char *name; /* for problems */
    const Spool *bytes;
} TrafficFile;

typedef LIST_OF(TrafficFile) TrafficFiles;

/* Adds their figures to `imports`, with no id or time yet. The loose files of one folder are read
 * together where they can be one unpacked download. False after a problem with any of them. */
bool traffic_exports_read(TrafficFiles files, const ExportHints *hints, TrafficImports *imports,
                          Arena *arena, Problems *problems);
