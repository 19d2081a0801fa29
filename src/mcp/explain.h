/* The meanings of a result's members, which the list of tools leaves out. */
#pragma once

#include "ops/operation.h"

/* Only a tool calls it. */
extern const Operation EXPLAIN_RESULT;
