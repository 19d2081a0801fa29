/* The filters of the Answers page: read from an address, written as one, and shown in the reader's
 * words. */
#pragma once

#include "web/http/request.h"
#include "workflow/answers/list.h"

/* Stands for the run's best basis, which only a filter on labels has to wait for. */
#define BEST_BASIS "best"

ListQuery answers_form_read(const WebRequest *request);
const char *answers_form_address(const WebRequest *request, const ListQuery *query);
/* Gives the filter one value, or none for NULL, and goes back to the first page. */
void answers_form_set(ListQuery *query, Filter filter, const char *value, Arena *arena);

/* For the names that the formats fix, like "fresh_logged_out". */
const char *answers_form_word(const char *name, Arena *arena);

/* Each filter in use, with the address that drops it. */
json_t *answers_form_chips(const WebRequest *request, const ListQuery *query);
/* The form's controls, and its ready-made choices. */
json_t *answers_form_describe(const WebRequest *request, const ListQuery *query);
