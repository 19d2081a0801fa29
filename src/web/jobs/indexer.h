/* Makes a large run's index in the background, so that no page waits long for it. */
#pragma once

#include "web/http/request.h"

/* As request_answer_search, for which a program waits. Until the index `is_ready`, a browser gets
 * one that does without it (workflow/answers/search.h). */
AnswerSearch *indexer_answer_search(WebRequest *request, bool *is_ready);
