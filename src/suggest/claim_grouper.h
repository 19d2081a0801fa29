/* Sorts claims about one brand into groups that say the same. A claim is compared with the first
 * of each group and not with its later members, so a group cannot drift, and later claims never
 * change the group of an earlier one. */
#pragma once

#include "model/roster.h"
#include "suggest/gist.h"

typedef struct ClaimReader ClaimReader;

/* It borrows the roster, whose first subject is the brand. */
ClaimReader *claim_reader_new(const Roster *roster);
void claim_reader_free(ClaimReader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClaimReader, claim_reader_free)

/* `words` are a claim as a reader sees it. The result lives in `arena`. */
const Gist *claim_reader_read(ClaimReader *reader, const char *words, const char *language,
                              Arena *arena);

#define NO_GROUP SIZE_MAX

typedef struct ClaimGrouper ClaimGrouper;

ClaimGrouper *claim_grouper_new(void);
void claim_grouper_free(ClaimGrouper *grouper);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClaimGrouper, claim_grouper_free)

/* Starts a group, which borrows the gist, and gives its number: 0, 1, 2… A claim joins a checked
 * group sooner than any other, so it finds the same one whether or not the others are there. */
size_t claim_grouper_add(ClaimGrouper *grouper, const Gist *gist, bool is_checked);
/* The number of the group that is most like it, or NO_GROUP. */
size_t claim_grouper_find(const ClaimGrouper *grouper, const Gist *gist);
