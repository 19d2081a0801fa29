/* Drafts a first list of questions from the templates in data/questions/. */
#pragma once

#include "workflow/setup/question_list.h"

/* The languages that have templates. NULL-terminated. */
extern const char *const DRAFT_LANGUAGES[];

typedef struct {
    const char *category;
    const char *brand; /* without it there is no control */
    TextList audiences;
    TextList countries; /* names or codes */
    int language;       /* a position in DRAFT_LANGUAGES */
} DraftRequest;

/* They live in `arena`. */
QuestionList question_drafts_make(const DraftRequest *request, Arena *arena);
