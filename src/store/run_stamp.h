/* Tells whether a run may have changed, without reading it. */
#pragma once

#include <stdint.h>

/* Folds into `seed` the identity, size and times of each of the run's files, and of the markers of
 * its unfinished writes. A copy of the run has another stamp. Take it before reading the run, so
 * that a write in between makes what was read look stale. */
uint64_t run_stamp(const char *dir, uint64_t seed);
/* The same for one journal that is no run's own. */
uint64_t journal_stamp(const char *dir, const char *name, uint64_t seed);
