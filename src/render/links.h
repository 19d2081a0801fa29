/* Addresses of the answers behind a figure. The query's names are those of a report row's key. */
#pragma once

#include "measure/grouping.h"

/* `answers` with the key as its query, like "…/answers?subjectId=acme&surface=perplexity".
 * NULL gives NULL. */
const char *link_to_row(const char *answers, const RowKey *key, Arena *arena);
