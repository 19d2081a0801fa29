/* Finds the answers that cite a site or a page, named as a report's tables of sources name them. */
#pragma once

#include "workflow/run/open_run.h"

typedef struct SourceFilter SourceFilter;

/* Either may be NULL, or a link as it is copied from a browser. It borrows the open run. */
SourceFilter *source_filter_new(const OpenRun *open_run, const char *site, const char *page);
void source_filter_free(SourceFilter *source_filter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SourceFilter, source_filter_free)

/* The site that a name or a link stands for. */
const char *source_filter_site(const char *typed, Arena *arena);

/* Reads the answer: the capture or, where that is NULL, the attempt. */
bool source_filter_passes(SourceFilter *source_filter, const CaptureEntry *entry,
                          const ObservationEntry *attempt);
/* Whether an answer could not be read, which is a problem of the run's job. */
bool source_filter_has_failed(const SourceFilter *source_filter);
