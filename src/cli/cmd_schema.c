#include "cli/args.h"
#include "cli/context.h"
#include "cli/output.h"
#include "model/action.h"

static const char *const KINDS[] = {"observation", "action", "panel", NULL};

static json_t *describe(const char *kind, const Panel *panel) {
    if (text_equal(kind, "panel"))
        return shape_schema(&PANEL_SHAPE);
    return text_equal(kind, "action") ? action_schema(panel) : observation_schema(panel);
}

static void run(Call *call) {
    const char *kind = call->operands.items[0];
    if (!g_strv_contains(KINDS, kind)) {
        args_refuse(call, "There is no schema %s, only %s.\n%s", QUOTE(kind),
                    call->command->operands, DID_YOU_MEAN(kind, text_list_from(KINDS)));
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
    .operands = "observation|action|panel",
    .operands_least = 1,
    .operands_most = 1,
    .options = OPTIONS(PANEL_OPTION, DIR_OPTION),
    .run = run,
};
