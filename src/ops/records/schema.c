#include "base/text.h"
#include "model/action.h"
#include "model/response.h"
#include "ops/context.h"
#include "ops/records/records.h"

typedef struct {
    const char *kind;
    bool example;
} Input;

static const char *const KINDS[] = {"observation", "action",   "panel", "serp",
                                    "keyword",     "evidence", NULL};

static const Member FIELDS[] = {
    MEMBER(Input, kind, "kind", &TEXT_SHAPE,
           "observation, action, panel, serp, keyword or evidence"),
    MEMBER(Input, example, "example", &BOOL_SHAPE,
           "give a sample serp, keyword or evidence record instead", .optional = true),
};
static const Shape INPUT = {OBJECT_OF(Input, FIELDS)};

static const Member MEMBERS[] = {
    MEMBER(SchemaResult, schema, "schema", &JSON_SHAPE, "the JSON Schema", .optional = true),
    MEMBER(SchemaResult, sample, "sample", &MAYBE_SHAPE, "true for an example", .optional = true),
    MEMBER(SchemaResult, example, "example", &JSON_SHAPE, "the sample record", .optional = true),
};
static const Shape RESULT = {OBJECT_OF(SchemaResult, MEMBERS)};

static json_t *describe(const char *kind, const Panel *panel) {
    const ResponseKind *response = response_kind_named(kind);
    if (response)
        return shape_schema(response->shape);
    if (text_equal(kind, "panel"))
        return shape_schema(&PANEL_SHAPE);
    return text_equal(kind, "action") ? action_schema(panel) : observation_schema(panel);
}

static bool give_example(OpCall *call, const char *kind, SchemaResult *result) {
    const ResponseKind *response = response_kind_named(kind);
    if (!response)
        return op_refuse(
            call, "example",
            "There is no example of %s, only of serp, keyword and evidence.\n" NAME_OPERATION(
                "demo") " makes a whole run of sample data.",
            QUOTE(kind));
    g_autoptr(json_t) example = json_loads(response_example(response), 0, NULL);
    /* It is sample data, whatever the run's panel is. */
    call->panel = NULL;
    result->sample = MAYBE_YES;
    result->example = arena_take(call->arena, json_dumps(example, JSON_COMPACT));
    return true;
}

static bool run(OpCall *call, const void *given, void *value) {
    const Input *input = given;
    SchemaResult *result = value;
    if (!g_strv_contains(KINDS, input->kind))
        return op_refuse(call, "kind", "There is no schema %s.\n%sGive %s.", QUOTE(input->kind),
                         DID_YOU_MEAN(input->kind, text_list_from(KINDS)), FIELDS[0].help);
    if (input->example)
        return give_example(call, input->kind, result);
    if (!op_open(call, (TextList){0}))
        return false;
    g_autoptr(json_t) schema = json_pack(
        "{s:s, s:s+, s:s+}", "$schema", "https://json-schema.org/draft/2020-12/schema", "title",
        "geoloop ", input->kind, "description", "The structure only: geoloop checks further rules.",
        call->panel->sample ? " Made for a panel of sample data." : "");
    json_object_update_new(schema, describe(input->kind, call->panel));
    result->schema = arena_take(call->arena, json_dumps(schema, JSON_COMPACT));
    return true;
}

const Operation OPERATION_SCHEMA = {
    "schema",
    "Show the JSON Schema of a record",
    "It is JSON Schema 2020-12, made from the same tables that geoloop checks with.",
    .input = &INPUT,
    .result = &RESULT,
    .role = ROLE_VIEWER,
    .run = run,
};
