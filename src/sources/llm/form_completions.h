/* The form of chat completions: OpenRouter's, Sonar's, and that of most servers of local models. */
#pragma once

#include "sources/llm/answer.h"

bool completions_has_form(const json_t *reply);
void completions_read(ModelAnswer *answer, const json_t *reply);
