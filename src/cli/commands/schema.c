#include "cli/args.h"
#include "cli/context.h"
#include "cli/output.h"
#include "model/action.h"
#include "model/response.h"

static const char *const KINDS[] = {"observation", "action",   "panel", "serp",
                                    "keyword",     "evidence", NULL};

static json_t *describe(const char *kind, const Panel *panel) {
    const ResponseKind *response = response_kind_named(kind);
    if (response)
        return shape_schema(response->shape);
    if (text_equal(kind, "panel"))
        return shape_schema(&PANEL_SHAPE);
    return text_equal(kind, "action") ? action_schema(panel) : observation_schema(panel);
}

static void show_example(Call *call, const char *kind) {
    const ResponseKind *response = response_kind_named(kind);
    if (!response) {
        args_refuse(call,
                    "There is no example of %s, only of serp, keyword and evidence.\n"
                    "`geoloop demo` makes a whole run of sample data. ",
                    QUOTE(kind));
        return;
    }
    g_autoptr(json_t) example = json_loads(response_example(response), 0, NULL);
    json_put_bool(&call->result, "sample", true);
    say_json(call, "example", example);
}

static void run(Call *call) {
    const char *kind = call->operands.items[0];
    if (!g_strv_contains(KINDS, kind)) {
        args_refuse(call, "There is no schema %s, only %s.\n%s", QUOTE(kind),
                    call->command->operands, DID_YOU_MEAN(kind, text_list_from(KINDS)));
        return;
    }
    if (args_has(call, "example")) {
        show_example(call, kind);
        return;
    }
    if (!context_open(call, (TextList){0}))
        return;
    g_autoptr(json_t) schema = json_pack(
        "{s:s, s:s+, s:s+}", "$schema", "https://json-schema.org/draft/2020-12/schema", "title",
        "geoloop ", kind, "description", "The structure only: geoloop checks further rules.",
        call->panel->sample ? " Made for a panel of sample data." : "");
    json_object_update_new(schema, describe(kind, call->panel));
    say_json(call, "schema", schema);
}

const Command COMMAND_SCHEMA = {
    "schema",
    "Print the JSON Schema of a record",
    "It is JSON Schema 2020-12, made from the same tables that geoloop checks with.",
    "schema observation --panel v2",
    .operands = "observation|action|panel|serp|keyword|evidence",
    .operands_least = 1,
    .operands_most = 1,
    .options = OPTIONS({"example", NULL, "print a sample serp, keyword or evidence record instead"},
                       PANEL_OPTION, DIR_OPTION),
    .run = run,
};
