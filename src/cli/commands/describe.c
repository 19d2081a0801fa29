/* The program's own tables, for programs and tests that must keep up with them. */
#include "cli/output.h"
#include "web/http/call.h"
#include "web/http/routes.h"

static const char *field_of(const Command *command, const EarlierFlag *earlier) {
    for (const Option *option = command->options; option->name; option++)
        if (text_equal(option->name, earlier->now))
            return option->field;
    return command->operand_field;
}

static json_t *describe_flags(const Command *command) {
    json_t *flags = json_array();
    for (const Option *option = command->options; option && option->name; option++)
        json_array_append_new(
            flags, json_pack("{s:s, s:s?}", "name", option->name, "field", option->field));
    for (const EarlierFlag *earlier = command->earlier; earlier && earlier->name; earlier++)
        json_array_append_new(flags, json_pack("{s:s, s:s?, s:b}", "name", earlier->name, "field",
                                               field_of(command, earlier), "earlier", true));
    return flags;
}

static json_t *describe_commands(Arena *arena) {
    json_t *list = json_array();
    Commands all = commands_all(arena);
    FOR_EACH (command, all) {
        const Operation *operation = (*command)->operation;
        json_array_append_new(list, json_pack("{s:s, s:s?, s:o}", "name", (*command)->name,
                                              "operation", operation ? operation->name : NULL,
                                              "flags", describe_flags(*command)));
    }
    return list;
}

static json_t *describe_operation(const Operation *operation) {
    return json_pack("{s:s, s:s, s:s, s:b, s:b, s:b, s:b, s:b, s:o, s:o}", "name", operation->name,
                     "title", operation->title, "role", ROLE_NAMES[role_required(operation->role)],
                     "forServerOwner", operation->is_for_server_owner, "writes", operation->writes,
                     "long", operation->is_long, "form", form_offers_operation(operation), "api",
                     operation_is_open_to_tokens(operation), "input",
                     operation->input ? shape_schema(operation->input) : json_null(), "result",
                     shape_schema(operation->result));
}

static void add_routes(json_t *list, const Route *const *routes, const char *start) {
    for (; *routes; routes++)
        json_array_append_new(list,
                              json_pack("{s:s+, s:b, s:b}", "path", start, (*routes)->path, "get",
                                        (*routes)->get != NULL, "post", (*routes)->post != NULL));
}

static void run(Call *call) {
    json_t *operations = json_array(), *routes = json_array(), *rules = json_array();
    for (const Operation *const *operation = OPERATIONS; *operation; operation++)
        json_array_append_new(operations, describe_operation(*operation));
    add_routes(routes, TOP_ROUTES, "/");
    add_routes(routes, RUN_ROUTES, "/run/KEY/");
#define ADD_RULE(name, id, gravity) id,
    static const char *const RULE_IDS[] = {RULES(ADD_RULE)};
    for (size_t i = 0; i < G_N_ELEMENTS(RULE_IDS); i++)
        json_array_append_new(rules, json_string(RULE_IDS[i]));
    g_autoptr(json_t) program =
        json_pack("{s:o, s:o, s:o, s:o}", "commands", describe_commands(call->arena), "operations",
                  operations, "routes", routes, "rules", rules);
    say_json(call, "program", program);
}

const Command COMMAND_DESCRIBE = {
    "describe",
    "Print the commands, operations, routes and rules as JSON",
    "Each operation comes with its least role, and the JSON Schemas of its input and its result.",
    "describe",
    .run = run,
};
