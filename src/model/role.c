#include "model/role.h"

#include <stddef.h>

const char *const ROLE_NAMES[] = {"none", "viewer", "reviewer", "owner", NULL};
