/* Joins a cycle's citations with the client's traffic and its last site check. */
#pragma once

#include "measure/followed_pages.h"
#include "workflow/report/build.h"

/* `month` is like "2026-09", and keeps only the imports with a day in it; or NULL. All of it lives
 * in `arena`, and borrows the results. False after a problem. */
bool follow_pages(const ResultsOwner *owner, TrafficImports imports, const char *month,
                  FollowedPages *followed, Arena *arena, const Job *job);
