/* Makes a capture of a row. The other tool's labels and scores are never taken. */
#pragma once

#include "workflow/import/past_answers.h"

/* What `source.adapter` says of such a capture. Its `requestId` is the row's id. */
#define IMPORT_ADAPTER "history"

/* All of it but what filing sets, and `provider`. The row's question must have its prompt. */
Capture row_capture(const PastRow *row, const RowTexts *texts, Arena *arena);
