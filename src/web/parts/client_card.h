/* One client on the home page, or the runs of no client that follow each other. */
#pragma once

#include "web/http/request.h"
#include "workflow/track/summary_cache.h"

/* What a form calls a client. Its id would not do, since a copy of its folder has the same. */
const char *client_card_key(const char *dir, Arena *arena);

/* Its name and its cycles, latest first. `shown` is the set of the run handles that are on a card:
 * a run is on one only, though two histories may lead back to it. It opens no journal. */
json_t *client_card_new(const WebRequest *request, const History *history, GHashTable *shown);
/* Adds its figures, and what needs doing. */
void client_card_add_summary(json_t *card, const WebRequest *request, const History *history,
                             KnownSummary known);
/* For a card's `troubles`: the last of the problems. `address` may be NULL. */
json_t *client_card_trouble(const char *name, const char *address, const Problems *problems,
                            Arena *arena);
