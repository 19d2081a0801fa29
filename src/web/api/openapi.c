#include "web/api/openapi.h"

#include "base/embedded.h"
#include "ops/json_input.h"
#include "ops/paging.h"
#include "ops/table.h"
#include "web/api/place.h"
#include "web/api/reply.h"
#include "web/parts/download.h"

static json_t *reference(const char *kind, const char *name) {
    return json_pack("{s:s+++}", "$ref", "#/components/", kind, "/", name);
}

static json_t *json_content(json_t *schema) {
    return json_pack("{s:{s:o}}", "application/json", "schema", schema);
}

static json_t *input_schema(const Operation *operation) {
    json_t *schema = op_remote_input_schema(operation);
    json_t *properties = json_object_get(schema, "properties");
    json_object_set_new(properties, PLACE_CLIENT, reference("schemas", "ClientId"));
    json_object_set_new(properties, PLACE_RUN, reference("schemas", "RunId"));
    if (paging_suits(operation))
        json_object_set_new(properties, PAGING_MEMBER, shape_schema(&PAGING_SHAPE));
    /* It is the name of the token's person, whatever is sent. */
    json_object_del(properties, "reviewer");
    json_t *required = json_object_get(schema, "required");
    for (size_t i = json_array_size(required); i-- > 0;)
        if (!json_object_get(properties, json_string_value(json_array_get(required, i))))
            json_array_remove(required, i);
    return schema;
}

static json_t *result_content(const Operation *operation, const json_t *outcome) {
    json_t *schema = shape_schema(operation->result);
    json_t *properties = json_object_get(schema, "properties");
    const char *name;
    json_t *common;
    json_object_foreach (json_object_get(outcome, "properties"), name, common)
        json_object_set(properties, name, common);
    json_array_extend(json_object_get(schema, "required"), json_object_get(outcome, "required"));
    if (paging_suits(operation))
        json_object_set_new(properties, PAGING_MEMBER, reference("schemas", "Paged"));
    json_t *content = json_content(schema);
    if (download_suits(operation))
        json_object_set_new(content, "application/octet-stream", json_object());
    return content;
}

static json_t *describe(const Operation *operation, const json_t *outcome) {
    json_t *responses =
        json_pack("{s:{s:s, s:o}, s:o, s:o}", "200", "description", "Done.", "content",
                  result_content(operation, outcome), "202", reference("responses", "Job"),
                  "default", reference("responses", "Refusal"));
    if (operation->writes)
        json_object_set_new(responses, "502", reference("responses", "ServiceFailure"));
    return json_pack("{s:{s:s, s:s, s:s*, s:s, s:b, s:b, s:[o], s:{s:o}, s:o}}", "post",
                     "operationId", operation->name, "summary", operation->title, "description",
                     operation->details, "x-role", ROLE_NAMES[role_required(operation->role)],
                     "x-all-clients", operation->is_for_server_owner, "x-writes", operation->writes,
                     "parameters", reference("parameters", "Prefer"), "requestBody", "content",
                     json_content(input_schema(operation)), "responses", responses);
}

json_t *openapi_document(void) {
    json_t *document = json_loads(embedded_text("api/" OPENAPI_NAME), 0, NULL);
    const json_t *schemas = json_object_get(json_object_get(document, "components"), "schemas");
    for (const Operation *const *operation = OPERATIONS; *operation; operation++) {
        g_autofree char *path = g_strconcat(API_BASE, (*operation)->name, NULL);
        if (operation_is_open_to_tokens(*operation))
            json_object_set_new(json_object_get(document, "paths"), path,
                                describe(*operation, json_object_get(schemas, "Outcome")));
    }
    return document;
}
