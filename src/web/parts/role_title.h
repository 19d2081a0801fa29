#pragma once

#include "model/role.h"

/* A role as a page calls it, in the page's language. */
const char *role_title(Role role);
