#pragma once

#include "render/report/documents.h"
#include "workflow/report/build.h"

/* Appends the memo of a run's report. A public one has none of the client's traffic. False after a
 * problem. */
bool draft_memo(const ResultsOwner *owner, Presentation presentation, GString *out, const Job *job);
