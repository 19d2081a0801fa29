/* The tables of Start's preview: a new client's questions and rivals, between a form and the
 * operation that starts it. A row's line is its number in its table. */
#pragma once

#include "ops/client/starting.h"
#include "web/http/request.h"

typedef struct {
    StartLists lists;
    TextList left_out; /* the rows that are ticked, like "question 3" */
} StartTable;

/* A panel's questions, each with its id. It borrows their texts. */
StartLists start_lists_of_panel(const Panel *panel, Arena *arena);
/* The rows of the request's form, and those of `read` for a table that it does not have. */
StartTable start_table_make(const WebRequest *request, const StartLists *read);
/* Gives a call of client.start the rows that are not left out. */
void start_table_fill(const StartTable *table, OpCall *call);
/* For the template, after that call: the rows as it completed them, each with its own problems.
 * The other problems become the request's. */
json_t *start_table_describe(WebRequest *request, StartTable *table, const OpCall *call);
