/* The rows that records become in the index. */
#pragma once

#include "model/capture.h"
#include "store/index.h"

/* What a search looks at, besides the question. */
typedef struct {
    const char *answer; /* as a reader sees it, or why there is none */
    const char *sources;
} Searchable;
Searchable index_searchable(const Capture *capture, Arena *arena);

void index_put_answer(Index *index, uint32_t n, const Capture *capture, bool is_stand_in,
                      const Prompt *prompt, Arena *arena);
void index_put_observation(Index *index, uint32_t n, const Observation *observation,
                           const char *answer_id, const char *domain, bool sources_known,
                           Arena *arena);
