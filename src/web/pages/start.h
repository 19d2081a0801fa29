/* What the two pages of Start share. */
#pragma once

#include "ops/client/client.h"
#include "web/http/request.h"

/* The steps whose forms are held: what was pasted, and the table as it was edited. */
#define STEP_LISTS "lists"
#define STEP_TABLE "table"

/* The first page, with the request's fields and problems. */
void start_show(WebRequest *request);

/* The address of the client that this task has made for the form's site, or NULL. */
const char *start_find_made(WebRequest *request);
/* Sends the browser to the run that the call of client.start gave. */
void start_conclude(WebRequest *request, const OpCall *call);
