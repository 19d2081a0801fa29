/* The tables of Start's preview: a new client's questions and rivals, between a form and the
 * operation that starts it. A row's line is its number in its table. */
#pragma once

#include "ops/client/starting.h"
#include "web/http/request.h"

/* Which entries of a pasted list a table was made from, each by a digest. */
typedef struct {
    TextList of_rows; /* "" for a row that was typed into the table */
    TextList all;     /* also those whose rows were emptied since */
} RowOrigins;

typedef struct {
    StartLists lists;
    TextList left_out; /* the rows that are ticked, like "question 3" */
    RowOrigins question_origins, rival_origins;
} StartTable;

/* A panel's questions, each with its id. It borrows their texts. */
StartLists start_lists_of_panel(const Panel *panel, Arena *arena);
/* The rows of the request's form, and those of `read` for a table that it does not have. */
StartTable start_table_make(const WebRequest *request, const StartLists *read);
/* The same for lists that may have changed since the form was made. What they gained gets a row,
 * what they lost loses its row, and every other row stays as it was edited. */
StartTable start_table_follow(const WebRequest *request, const StartLists *read);
/* Gives a call of client.start the rows that are not left out. */
void start_table_fill(const StartTable *table, OpCall *call);
/* For the template, after that call: the rows as it completed them, each with its own problems.
 * The other problems become the request's. */
json_t *start_table_describe(WebRequest *request, StartTable *table, const OpCall *call);
