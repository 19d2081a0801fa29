/* Follows each corrected record through its amendments, and then into its journal. */
#pragma once

#include "model/amendment.h"
#include "store/record_input.h"
#include "workflow/verify/evidence.h"

typedef struct Trail Trail;

/* Reads the amendments, which may be NULL, and reports any that does not start from what the one
 * before left. It borrows all that it is given. */
Trail *trail_read(const Source *amendments, const Panel *panel, References *references,
                  Findings *findings, const Job *job);
void trail_free(Trail *trail);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Trail, trail_free)

bool trail_has(const Trail *trail, AmendedJournal journal, const char *id);

/* Holds a record of a journal against its last amendment, if it has one. `may_return` is for one
 * that can rightly be made again, letter for letter, after it was retracted. */
void trail_check_record(Trail *trail, AmendedJournal journal, const char *id, const void *record,
                        bool may_return, Check *check);
/* Once all of a journal's records have been seen: reports the amended ones that were not. */
void trail_check_none_lost(const Trail *trail, AmendedJournal journal);
