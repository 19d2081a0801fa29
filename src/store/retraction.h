/* The quick form of a correction (store/amendments.h), for one that only retracts the last records
 * of one journal. */
#pragma once

#include "store/amendments.h"

/* As amendments_commit, where those records are all that lies past `length`. Step 3 then only cuts
 * them off and sets `is_cut`, unless someone holds a snapshot of the journal. */
bool retraction_commit(const Run *run, Amendments amendments, int64_t length, bool *is_cut,
                       const Job *job);
