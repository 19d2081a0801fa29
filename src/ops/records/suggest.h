/* The input of the operation `suggest`, for a front end that takes its lines as they come. */
#pragma once

#include "ops/input.h"

/* The suggestion for one answer and one subject. */
typedef struct SuggestionLine SuggestionLine;
extern const Shape SUGGESTION_LINE_SHAPE;

typedef struct {
    InputFile answers;
    InputFile subjects;
    /* Not fields. Where `take` is set, it is lent each line, and the result holds none. */
    void (*take)(const SuggestionLine *line, void *context);
    void *context;
} SuggestInput;
