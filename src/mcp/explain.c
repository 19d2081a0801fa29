#include "mcp/explain.h"

#include "base/text.h"
#include "mcp/result.h"

typedef struct {
    const char *tool;
} Input;

typedef struct {
    const char *schema;
} Explained;

static const Member FIELDS[] = {MEMBER(Input, tool, "tool", &TEXT_SHAPE, "the tool's name")};
static const Shape INPUT = {OBJECT_OF(Input, FIELDS)};

static const Member MEMBERS[] = {
    MEMBER(Explained, schema, "schema", &JSON_SHAPE,
           "the JSON Schema of its result, with each member described"),
};
static const Shape RESULT = {OBJECT_OF(Explained, MEMBERS)};

static bool run(OpCall *call, const void *input, void *result) {
    const char *name = ((const Input *)input)->tool;
    const Tool *tool = tool_named(name, true);
    if (!tool)
        return op_refuse(call, "tool", "There is no tool called %s.\nGive a name from the list.",
                         QUOTE(name));
    g_autoptr(json_t) schema = tool_result_schema(tool);
    ((Explained *)result)->schema = arena_take(call->arena, json_dumps(schema, JSON_COMPACT));
    return true;
}

const Operation EXPLAIN_RESULT = {
    "result.explain",  "Explain a tool's result", .input = &INPUT,
    .result = &RESULT, .role = ROLE_VIEWER,       .run = run,
};
