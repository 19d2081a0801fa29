/* Follows each corrected record through its amendments, and then into its journal. */
#pragma once

#include "model/action.h"
#include "model/amendment.h"
#include "store/record_input.h"
#include "workflow/verify/evidence.h"

typedef struct AmendmentChains AmendmentChains;

/* Reads the amendments, which may be NULL, and reports any that does not start from what the one
 * before left. It borrows all that it is given. */
AmendmentChains *amendment_chains_read(const RecordInput *amendments, const Panel *panel,
                                       References *references, Verification *verification,
                                       const Job *job);
void amendment_chains_free(AmendmentChains *chains);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AmendmentChains, amendment_chains_free)

bool amendment_chains_has(const AmendmentChains *chains, AmendedJournal journal, const char *id);

/* Holds a record of a journal against its last amendment, if it has one. `may_return` is for one
 * that can rightly be made again, letter for letter, after it was retracted. */
void amendment_chains_check_record(AmendmentChains *chains, AmendedJournal journal, const char *id,
                                   const void *record, bool may_return, Check *check);
/* The same for each line of the action journal, in order. */
void amendment_chains_check_action(AmendmentChains *chains, const Action *line, Check *check);
/* Once all of a journal's records have been seen: reports the amended ones that were not. */
void amendment_chains_check_none_lost(const AmendmentChains *chains, AmendedJournal journal);
