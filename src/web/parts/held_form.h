/* The forms of a task that takes several pages, held in memory with their uploads. Each POST holds
 * what was sent and redirects, so that Back and a reload find it again and no file is sent twice.
 *
 * The field `draft` names the task, and `step` one of its forms. What is held belongs to one person
 * and one run. The oldest is dropped past a limit, and all is when the server stops. */
#pragma once

#include "web/http/request.h"

/* Like "/start?draft=ID", for `page` beside the request's. A task with no id is given one. */
const char *held_form_address(WebRequest *request, const char *page);

/* Holds the fields. An earlier upload stays, unless another replaces it or the field `forget` is
 * given. True when they say something else than those held before. */
bool held_form_keep(WebRequest *request, const char *step, Fields fields);
/* Adds to the request the held fields whose names it lacks, and the uploads if it has none. False
 * when nothing is held. */
bool held_form_restore(WebRequest *request, const char *step);
/* The value of one held field, or NULL. */
const char *held_form_text(WebRequest *request, const char *step, const char *name);
void held_form_drop(WebRequest *request, const char *step);

/* The names of the request's uploads, with commas between. JSON null for none. */
json_t *held_form_describe_files(const WebRequest *request);
