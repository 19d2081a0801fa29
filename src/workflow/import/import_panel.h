/* The panel and the subjects that an import's cycles get. */
#pragma once

#include "workflow/client/history.h"
#include "workflow/import/past_answers.h"

/* Every cycle of `history` must be open. Each gives NULL after a problem. */

/* The client's own subjects, and any further ones of the request. For a new client that only names
 * its brand, there are none. The caller owns it. */
Roster *import_roster(const ImportRequest *request, const History *history, Problems *problems);

/* The client's newest panel where that has every needed question, else its next version or the
 * first, which the caller then owns through `made`. Gives each needed question its prompt. */
const Panel *import_panel(PastAnswers *answers, const History *history, const Roster *roster,
                          Panel **made, ImportResult *result, Arena *arena, const Job *job);

/* Warns of each name that is new to the client, and is also an everyday word. */
void import_note_everyday(const Roster *roster, const History *history, const Panel *panel,
                          Problems *problems);
