/* An operation's result as a tool gives it: small, and with outside text marked. The schema and the
 * value follow the same table, so that they agree. */
#pragma once

#include "mcp/tools.h"
#include "ops/paging.h"

typedef struct {
    PagedResult paged;
    Maybe is_sample;
    TextList warnings;
} ToolResult;

/* The caller owns it. */
json_t *tool_result_schema(const Tool *tool);
/* One line of JSON, which lives in `arena`. */
const char *tool_result_json(const Tool *tool, const ToolResult *result, Arena *arena);
