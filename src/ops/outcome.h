/* The members that every result has in JSON, whichever way its operation was called. */
#pragma once

#include "ops/operation.h"

/* Gives a problem in one front end's words. */
typedef Problem WordProblem(const void *context, Problem problem);

/* Adds them to the object that is open. `call` is NULL where no operation was reached. */
void op_put_outcome(JsonWriter *json, const OpCall *call, const Problems *problems,
                    WordProblem *word, const void *context);
