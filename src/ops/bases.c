#include "ops/bases.h"

#include <stddef.h>

const char *const LABEL_BASES[] = {"reviewed", "suggested", "audited", NULL};
