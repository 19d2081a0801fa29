/* Holds the figures of a saved report.json against those of one that was just made. */
#pragma once

#include "base/problems.h"
#include "model/observation_set.h"

enum { REPORT_DIFF_BYTES_MAX = 256 * 1024 * 1024 };

/* The basis to recompute it on: audited where it says so, and else reviewed. */
Basis report_stated_basis(const char *path);

/* Reports each that differs. A member that only the fresh report has is passed over, since a later
 * release may add some. */
bool report_diff_check(const char *saved_path, const char *fresh_path, Problems *problems);
