/* What the ways of starting a client share. */
#pragma once

#include "ops/client/client.h"
#include "workflow/setup/question_list.h"
#include "workflow/setup/rival_list.h"

/* What a problem's place calls the two lists. */
#define START_QUESTIONS QUESTION_TABLE
#define START_RIVALS "Rivals"

/* The result of start.read. */
typedef struct {
    QuestionList list;
    ListedRivals rivals;
} StartLists;

/* Each gives the folder of a client under the call's, or NULL where there is none. */
const char *op_find_client(OpCall *call, const char *id, Problems *problems);
/* `name` may be NULL, for any. Sample data is no brand's client. */
const char *op_find_client_of_brand(OpCall *call, const char *name, const char *site);
