/* Reads questions as people keep them: a plain list, or a table saved from a spreadsheet. */
#pragma once

#include "base/check.h"
#include "workflow/setup/question_traits.h"

/* NULL stands for what the file does not say. */
typedef struct {
    const char *text;
    const char *id;
    const char *traits[TRAITS];
    size_t line;
    const char *persona;
    const char *funnel_stage;
    TextList tags;
} Question;

typedef struct {
    LIST_OF(Question) questions;
    bool legacy; /* it was taken for Windows-1252 */
} QuestionList;

/* It lives in the check's arena. NULL after a problem. */
QuestionList *question_list_read(const char *bytes, size_t length, Check *check);
