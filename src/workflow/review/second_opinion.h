/* Lays a judge's opinion over the rules' suggestion. */
#pragma once

#include "model/judgement.h"
#include "model/suggestion.h"

/* `answer` is the raw text, and `visible` what the suggestion's spans refer to. A label of the
 * judge's replaces the rules' only with an extract; without one it can only raise a doubt. */
void suggestion_take_opinion(Suggestion *suggestion, const Opinion *opinion, const char *model,
                             const char *answer, const char *visible, Arena *arena);
