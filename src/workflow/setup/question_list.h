/* Reads questions as people keep them: a plain list, or a table saved from a spreadsheet. */
#pragma once

#include "base/json/shape.h"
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

/* What a problem's place calls questions that were typed into a table. */
#define QUESTION_TABLE "Questions"

/* A question in the input or the result of an operation. */
extern const Shape QUESTION_SHAPE;

typedef struct {
    LIST_OF(Question) questions;
    bool legacy; /* it was taken for Windows-1252 */
} QuestionList;

/* The titles of the column "question", "cohort", "market"…, as base/table/sheet.h takes them. */
const char *question_list_titles(const char *name);

/* Spells as a panel does the questions that were typed into a table, where any trait may be blank.
 * False after a problem, which is at the question's line. */
bool question_list_tidy(QuestionList *list, Check *check);

/* It lives in the check's arena. NULL after a problem. */
QuestionList *question_list_read(const char *bytes, size_t length, Check *check);
