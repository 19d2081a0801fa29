/* Whose claim an extract of an answer is. */
#pragma once

#include "model/suggestion.h"

#include <stddef.h>

enum { OWNER_NOBODY = -1, OWNER_UNTRACKED = -2 };

/* The position of the subject that `claim`, an exact extract of `source`, is plainly about, where
 * that is not `subject`. OWNER_UNTRACKED where it lies in a list of brands, in an entry that names
 * no tracked one. Else OWNER_NOBODY, as when it is unclear, or when the claim names `subject` too.
 * `suggestions` are those for `source`. */
ptrdiff_t claim_other_owner(const char *source, const char *claim, Suggestions suggestions,
                            size_t subject, Arena *arena);
