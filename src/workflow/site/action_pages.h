/* Each action's page as planned and as live, and what changed in its text. That is kept in
 * RUN/summary-changes.cache (store/cache_file.h) for as long as the copies are the same. */
#pragma once

#include "model/action.h"
#include "site/examined_page.h"
#include "site/text_diff.h"
#include "workflow/site/fetches.h"

typedef struct {
    ExaminedPage copies[2]; /* by FetchStage, with only `fetch`, which may be NULL, and `state` */
    bool is_compared;       /* both have a text. A page that did not exist has an empty one */
    TextDiff diff;
} ActionPage;

/* One for each of the `count` actions, in `arena`. */
const ActionPage *action_pages_of(const char *run_dir, const Fetches *fetches,
                                  const Action *actions, size_t count, Arena *arena);
