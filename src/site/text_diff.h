/* What changed between two texts, line by line, in bounded time and memory. */
#pragma once

#include "base/list.h"

enum { TEXT_DIFF_EDITS_MAX = 1000, TEXT_DIFF_SHOWN_MAX = 200 };

/* Neighbouring lines that went, and those that came in their place. One list may be empty. */
typedef struct {
    TextList removed, added;
} TextChange;

typedef struct {
    LIST_OF(TextChange) changes; /* in order; none when the lines are the same */
    size_t removed, added;       /* lines in all */
    bool is_cut; /* `changes` has only the first TEXT_DIFF_SHOWN_MAX lines of each kind */
    /* More than TEXT_DIFF_EDITS_MAX lines differ, so all from the first difference to the last is
     * given as one change. */
    bool is_rewritten;
} TextDiff;

/* Empty lines are ignored. */
TextDiff text_diff(const char *before, const char *after, Arena *arena);
