/* What the home page says of tracking, and its switch. No journal is opened. */
#pragma once

#include "model/client.h"
#include "web/http/request.h"

/* For the whole folder: the switch, the last pass and the next. Null where there is no client. */
json_t *tracking_status_of_folder(const WebRequest *request, TextList client_dirs);
/* Null for a client with no cadence. */
json_t *tracking_status_of_client(const Client *client, const char *dir, Arena *arena);
/* Takes the form of the switch. */
void tracking_status_switch(WebRequest *request);
