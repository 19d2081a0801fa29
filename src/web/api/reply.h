/* Who calls the API, and the JSON that they get back. */
#pragma once

#include "web/http/request.h"

#define API_BASE "/api/v1/"
#define PAGING_MEMBER "paging"

/* Sets the request's caller and role from a token, which may be NULL. It reads the tokens anew each
 * time. False for one that does not work. */
bool reply_identify(WebRequest *request, const char *token);

/* The start of a reply, to which members are added. */
JsonWriter reply_open(WebRequest *request);
/* Adds the members of every result, with the request's problems. `call` may be NULL. A status of 0
 * stands for the one that those problems call for. */
void reply_close(WebRequest *request, JsonWriter *json, const OpCall *call, unsigned status);
/* A reply of the request's problems alone. */
void reply_refuse(WebRequest *request, unsigned status);
void reply_refuse_token(WebRequest *request);
