/* What a collection would send, within the client's cap, or why it has to wait. */
#pragma once

#include "web/http/request.h"
#include "workflow/collect/forecast.h"

/* What the offer and the engines' cards are made from. It lives as long as the request. */
typedef struct {
    const Progress *progress;
    const MonthlyUse *use; /* NULL where no requests are counted */
    int64_t requests_left; /* INT64_MAX where there is no cap */
} Outlook;

Outlook outlook_of(const WebRequest *request, const Progress *progress);
/* The requests of a forecast, in a sentence or two. */
const char *outlook_requests_text(Outlook outlook, Forecast forecast, Arena *arena);

/* For the template "collecting". JSON null where there is no engine, or the caller may not collect.
 */
json_t *collection_offer_describe(const WebRequest *request, const Progress *progress);
