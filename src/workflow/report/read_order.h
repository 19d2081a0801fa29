/* Reads answers for the order in which they name the tracked brands. The text gives the order, and
 * an answer's labels say which brands it names. */
#pragma once

#include "measure/mention_order.h"
#include "suggest/outline.h"

typedef struct OrderReader OrderReader;

/* It fills `order`, whose places live in `arena`, and borrows the roster. NULL with fewer than two
 * brands, which have no order. */
OrderReader *order_reader_new(MentionOrder *order, const ObservationSet *attempts,
                              const Roster *roster, Arena *arena);
void order_reader_free(OrderReader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OrderReader, order_reader_free)

/* False where the labels alone settle the places. `outline` below is then not looked at. */
bool order_reader_needs_text(const OrderReader *reader, ObservationEntries answer, Arena *scratch);

/* Sets the places of the answer's attempts, one for each brand that this text was labelled for, and
 * leaves the counts to the caller. False where the order cannot be told. Several threads may each
 * read another answer. */
bool order_reader_read(const OrderReader *reader, ObservationEntries answer, const Outline *outline,
                       Arena *scratch);
