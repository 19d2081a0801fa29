#include "mcp/call.h"

#include "base/text.h"
#include "mcp/clients.h"
#include "mcp/result.h"
#include "mcp/schema.h"
#include "ops/context.h"
#include "ops/json_input.h"
#include "ops/page_copy.h"

enum { PAGE_SIZE_USUAL = 15, PAGE_SIZE_MAX = 50, PROBLEMS_SHOWN_MAX = 10 };

/* The arguments that the server itself takes. */
typedef struct {
    const char *client, *cycle;
    int64_t page, page_size;
} Common;

#define COMMON(...) MEMBER(Common, __VA_ARGS__, .optional = true)
static const Member COMMON_FIELDS[] = {
    COMMON(client, "client", &TEXT_SHAPE, "its name or id, if there are several"),
    COMMON(cycle, "cycle", &TEXT_SHAPE, "its name (default: the latest)"),
    COMMON(page, "page", &COUNT_SHAPE, "which page to give"),
    COMMON(page_size, "pageSize", COUNT_FROM(1, PAGE_SIZE_MAX), "how many to a page (default: 15)"),
};
enum { CLIENT_FIELDS = 2, PAGING_FIELDS = 2 };

/* Fields that no caller gives: see withhold. */
static const char *const WITHHELD[] = {"limit", "reviewer", KEEP_PAGE_FIELD_NAME, NULL};

/* A tool fetches nothing, and writes under no person's name. Its pages replace a limit. */
static void withhold(OpCall *call) {
    paging_lift_limit(call);
    if (op_field(call->operation, "reviewer"))
        OP_SET(call, "reviewer", const char *) = "An assistant";
    if (op_field(call->operation, KEEP_PAGE_FIELD_NAME))
        OP_SET(call, KEEP_PAGE_FIELD_NAME, bool) = false;
}

/* Those of the common arguments that the tool takes, as the input of an operation that never runs.
 */
static Operation common_of(const Tool *tool, Shape *input) {
    static const Common DEFAULTS = {.page = 1, .page_size = PAGE_SIZE_USUAL};
    *input = (Shape){SHAPE_OBJECT, .size = sizeof(Common),
                     .members = COMMON_FIELDS + (tool->needs_no_client ? CLIENT_FIELDS : 0),
                     .member_count = (tool->needs_no_client ? 0U : CLIENT_FIELDS) +
                                     (tool->is_paged ? PAGING_FIELDS : 0U)};
    return (Operation){tool->name, .input = input, .defaults = &DEFAULTS};
}

static json_t *input_schema(const Tool *tool) {
    Shape input;
    Operation common = common_of(tool, &input);
    json_t *schema = op_remote_input_schema(&common);
    g_autoptr(json_t) own = op_remote_input_schema(tool->operation);
    json_t *properties = json_object_get(schema, "properties");
    json_object_update(properties, json_object_get(own, "properties"));
    json_array_extend(json_object_get(schema, "required"), json_object_get(own, "required"));
    for (const char *const *name = WITHHELD; *name; name++)
        json_object_del(properties, *name);
    if (!json_array_size(json_object_get(schema, "required")))
        json_object_del(schema, "required");
    return schema;
}

json_t *tool_describe(const Tool *tool) {
    const Operation *operation = tool->operation;
    g_autofree char *description = g_strjoin(" ", tool->use, operation->details, NULL);
    json_t *hints = json_pack("{s:b, s:b, s:b}", "readOnlyHint", !operation->writes,
                              "destructiveHint", false, "openWorldHint", false);
    return json_pack("{s:s, s:s, s:s, s:o, s:o, s:o}", "name", tool->name, "title",
                     operation->title, "description", description, "inputSchema",
                     input_schema(tool), "outputSchema",
                     schema_keep_types(tool_result_schema(tool)), "annotations", hints);
}

/* Hands each argument to the call that has its field. */
static bool set_arguments(const Tool *tool, json_t *arguments, OpCall *common, OpCall *call) {
    g_autoptr(json_t) schema = input_schema(tool);
    json_t *known = json_object_get(schema, "properties");
    TextList names = {0};
    const char *name;
    json_t *value;
    json_object_foreach (known, name, value)
        *LIST_ADD(common->arena, names) = name;
    json_object_foreach (arguments, name, value) {
        if (!json_object_get(known, name))
            return op_refuse_unknown(common, name, names);
        g_autoptr(json_t) alone = json_pack("{s:O}", name, value);
        op_set_json(op_field(common->operation, name) ? common : call, alone, (TextList){0});
    }
    return !problems_errors(common->problems);
}

/* An operation is called by its tool's name. What no tool offers is left to the workbench. */
static const char *word(MessageName name, const void *tool, Arena *arena) {
    if (name.kind != MESSAGE_OPERATION) {
        const Member *field = op_field(((const Tool *)tool)->operation, name.name);
        bool is_hidden = name.kind == MESSAGE_FIELD &&
                         (names_have(WITHHELD, name.name) || text_equal(name.name, "dir") ||
                          (field && op_field_is_local(field)));
        return is_hidden ? NULL : arena_printf(arena, "`%s`", name.name);
    }
    Tools tools = tools_offered(((const Tool *)tool)->needs_leave);
    FOR_EACH (other, tools)
        if (text_equal(other->operation->name, name.name))
            return other->name;
    return NULL;
}

static TextList word_problems(const Tool *tool, const Problems *problems, Arena *arena) {
    Wording wording = {word, tool};
    TextList lines = {0};
    for (size_t i = 0; i < problems_count(problems) && lines.count < PROBLEMS_SHOWN_MAX; i++) {
        const Problem *problem = problems_get(problems, i);
        if (problems_errors(problems) && rule_gravity(problem->rule) == GRAVITY_WARNING)
            continue;
        *LIST_ADD(arena, lines) =
            arena_printf(arena, "%s %s", message_word(problem->what, &wording, arena),
                         message_word_remedy(problem->remedy, &wording, arena));
    }
    return lines;
}

static void put_content(JsonWriter *json, const char *text, bool is_error) {
    json_open_list(json, "content");
    json_open_object(json, NULL);
    json_put_text(json, "type", "text");
    json_put_text(json, "text", text);
    json_close_object(json);
    json_close_list(json);
    json_put_bool(json, "isError", is_error);
}

static bool run_tool(const Tool *tool, const char *dir, const Common *given, OpCall *call) {
    if (call->operation->spans_clients)
        call->dir = dir;
    else if (!tool->needs_no_client)
        call->dir = served_find(dir, given->client, given->cycle, call->arena, call->problems);
    call->is_remote = true;
    withhold(call);
    return op_run(call) && (tool->needs_no_client || op_open_run(call));
}

void tool_call(const Tool *tool, const char *dir, json_t *arguments, unsigned threads,
               JsonWriter *json) {
    g_autoptr(Problems) problems = problems_new();
    Job job = {problems, time_now(), threads};
    Shape input;
    Operation common_operation = common_of(tool, &input);
    g_autoptr(OpCall) common = op_call_new(&common_operation, ROLE_VIEWER, &job);
    g_autoptr(OpCall) call =
        op_call_new(tool->operation, tool->needs_leave ? ROLE_OWNER : ROLE_REVIEWER, &job);
    Arena *arena = common->arena;
    const Common *given = common->input;
    bool has_result =
        set_arguments(tool, arguments, common, call) && run_tool(tool, dir, given, call);
    TextList lines = word_problems(tool, problems, arena);
    if (!has_result) {
        put_content(json, arena_take(arena, text_list_join(lines, "\n")), true);
        return;
    }
    Paging paging = {(given->page - 1) * given->page_size, given->page_size};
    ToolResult result = {paging_cut(call, tool->is_paged ? &paging : NULL),
                         call->panel ? MAYBE_FROM(call->panel->sample) : MAYBE_UNKNOWN, lines};
    const char *text = tool_result_json(tool, &result, arena);
    put_content(json, text, false);
    json_put_raw(json, "structuredContent", text);
}
