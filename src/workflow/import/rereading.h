/* Tells when an import would file rows again that the client has under another reading: another
 * order of dates, method, engine or column. A row's id follows from its reading, but its evidence
 * does not. */
#pragma once

#include "workflow/client/history.h"
#include "workflow/import/past_answers.h"

/* Refuses a file most of whose new answers are such rows, and warns of fewer, which may be alike
 * by chance. The history's runs are open, and `rows_by_id` holds every row of `answers`. */
bool rereading_check(const PastAnswers *answers, GHashTable *rows_by_id, const History *history,
                     const Job *job);
