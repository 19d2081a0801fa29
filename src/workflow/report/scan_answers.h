/* Reads a report's answers for what the counts leave out: sources, searches, names, claims, and
 * what is said about the client. */
#pragma once

#include "base/job.h"
#include "suggest/listed.h"
#include "workflow/report/period.h"

/* Reading texts is the slowest part, so past SCAN_TEXTS_MAX only a sample is read. */
enum { SCAN_TEXTS_MAX = 5000, SCAN_CLAIMS_MAX = 500 };

/* Fills those parts of `results`, whose report and client must be set. The caller frees its
 * `citations`, its `searching` and `*finder`. With a NULL `finder`, it fills only the rivalry, the
 * order of mention, the citations and the searches. False after a problem. */
bool scan_answers(Results *results, const LoadedPeriod *period, NameFinder **finder, Arena *arena,
                  const Job *job);
