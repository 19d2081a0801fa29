/* Holds the figures of a saved report.json against those of one that was just made. */
#pragma once

#include "base/problems.h"

enum { FIGURES_BYTES_MAX = 256 * 1024 * 1024 };

/* Reports each that differs. A member that only the fresh report has is passed over, since a later
 * release may add some. */
bool figures_compare(const char *saved_path, const char *fresh_path, Problems *problems);
