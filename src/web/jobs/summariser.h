/* Brings the summaries of clients up to date in the background, so that no page waits long. */
#pragma once

#include "web/http/request.h"
#include "workflow/client/history.h"

typedef LIST_OF(const History *) Histories;

/* Starts on these, unless such work is under way, and waits for it a moment at most. */
void summariser_renew(const WebRequest *request, Histories histories);
