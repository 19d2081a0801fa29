/* The form of OpenAI's Responses API, in which xAI and Perplexity also reply. */
#pragma once

#include "sources/llm/answer.h"

bool responses_has_form(const json_t *reply);
void responses_read(ModelAnswer *answer, const json_t *reply);
