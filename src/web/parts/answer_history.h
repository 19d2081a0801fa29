/* An answer's amendments, in words. */
#pragma once

#include "model/review.h"
#include "web/http/request.h"

/* Those of the capture or observation `id`, and of the observations that such a capture became,
 * newest first. The file is read again only when it has changed. NULL after a problem. */
json_t *answer_history(WebRequest *request, const char *id);

/* "ranked 2 of 5", or NULL where the ranking is not reviewed. */
const char *answer_history_ranking(Review review, Arena *arena);
/* "mentioned, cited, 2 of 5 in a ranked list". */
const char *answer_history_labels(const Observation *observation, Arena *arena);
