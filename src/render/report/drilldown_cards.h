/* One answer as a client reads it, in a drawer that opens when the page's address names it. */
#pragma once

#include "measure/results.h"

typedef struct {
    const char *address; /* "#ID" */
    const Records *records;
    ObservationEntries attempts; /* that some figure counts */
} Card;

void card_add(Card *card, const ObservationEntry *attempt, Arena *arena);
/* Appends at most about `room` bytes, of which there must be several hundred. */
void card_write(const Card *card, size_t room, GString *out, Arena *scratch);

/* `subtitle` may be NULL. */
void drawer_open(GString *out, const char *address, const char *title, const char *subtitle);
void drawer_close(GString *out);
