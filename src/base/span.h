/* A stretch of text, in bytes from its start. `end` is one past the last. */
#pragma once

#include "base/list.h"

typedef struct {
    size_t start;
    size_t end;
} Span;

typedef LIST_OF(Span) Spans;
