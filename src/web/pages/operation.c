/* do/NAME: a form for any operation, made from its fields, and then its result. With no name, the
 * list of operations. */
#include "base/markup/template.h"
#include "base/phrase.h"
#include "base/text.h"
#include "ops/input.h"
#include "render/run/result_view.h"
#include "web/http/call.h"
#include "web/http/caller.h"
#include "web/http/form_body.h"
#include "web/http/page_words.h"
#include "web/parts/cadence_form.h"
#include "web/parts/download.h"

static const char *control_of(const Member *field) {
    const Shape *shape = op_value_shape(field);
    if (shape == &FILE_SHAPE)
        return "isFile";
    if (field->shape->kind == SHAPE_LIST)
        return "isLines";
    if (shape->kind == SHAPE_BOOL && !shape->nullable)
        return "isTick";
    return shape->kind == SHAPE_CHOICE || shape->kind == SHAPE_BOOL ? "isChoice" : "isText";
}

static json_t *describe_choices(const Shape *shape, const char *typed, Arena *arena) {
    json_t *choices = json_array();
    const char *const *names = shape->kind == SHAPE_BOOL ? NO_YES : shape->choices;
    for (; names && *names; names++)
        json_array_append_new(choices,
                              json_pack("{s:s, s:s, s:b}", "choice", *names, "words",
                                        TR(g_strdelimit(arena_strdup(arena, *names), "_", ' ')),
                                        "chosen", text_equal(*names, typed)));
    return choices;
}

static bool is_faulty(const WebRequest *request, const Member *field) {
    for (size_t i = 0; i < problems_count(request->problems); i++)
        if (op_faulty_field(request->operation, problems_get(request->problems, i)) == field)
            return true;
    return false;
}

static json_t *describe_field(const WebRequest *request, const Member *field) {
    const Shape *shape = op_value_shape(field);
    const char *typed =
        arena_take(request->arena, text_list_join(request_texts(request, field->name), "\n"));
    const char *help = phrase_capitalised(TR(field->help), request->arena);
    return json_pack("{s:s, s:s, s:s, s:b, s:b, s:b, s:b, s:b, s:o, s:o}", "name", field->name,
                     "label", result_view_label(field, request->arena), "help", help,
                     control_of(field), true, "isTime", shape->kind == SHAPE_TIME, "repeats",
                     field->shape->kind == SHAPE_LIST, "required", !field->optional, "invalid",
                     is_faulty(request, field), "typed", template_text(typed), "choices",
                     describe_choices(shape, typed, request->arena));
}

/* With a result, the page shows that in place of the form. */
static void show(WebRequest *request, const Operation *operation, const void *result) {
    json_t *controls = json_array();
    OpFields fields = op_fields(operation);
    FOR_EACH (field, fields)
        if (form_offers_field(field) && !(request->person && text_equal(field->name, "reviewer")))
            json_array_append_new(controls, describe_field(request, field));
    g_autoptr(GString) html = g_string_new("");
    g_autoptr(Page) page = page_new(MEDIUM_HTML, html);
    if (result && operation == &OPERATION_CLIENT_CADENCE)
        cadence_form_put_result(page, result, request->arena);
    else if (result)
        result_view_put(page, operation->result, result);
    request_show(request, "operation", TR(operation->title),
                 json_pack("{s:b, s:s, s:s, s:s?, s:o, s:b, s:b, s:o}", "makesFile",
                           download_suits(operation), "operation", operation->name, "title",
                           TR(operation->title), "details",
                           operation->details ? TR(operation->details) : NULL, "controls", controls,
                           "writes", operation->writes, "done", result != NULL, "result",
                           template_text(page_without_folder(html->str, request->arena))));
}

static bool may_call(const WebRequest *request, const Operation *operation) {
    return request->role >= role_required(operation->role) &&
           (request->owns_server || !operation->is_for_server_owner);
}

static void show_list(WebRequest *request) {
    json_t *writing = json_array(), *reading = json_array();
    for (const Operation *const *each = OPERATIONS; *each; each++)
        if (form_offers_operation(*each) && may_call(request, *each))
            json_array_append_new(
                (*each)->writes ? writing : reading,
                json_pack("{s:s, s:s}", "name", (*each)->name, "title", TR((*each)->title)));
    request_show(request, "operations", TR("All tasks"),
                 json_pack("{s:o, s:o}", "writing", writing, "reading", reading));
}

/* A list is typed in one box, with an item on each line. */
static void split_lists(WebRequest *request, const Operation *operation) {
    Fields split = {0};
    FOR_EACH (sent, request->fields) {
        const Member *field = op_field(operation, sent->name);
        if (!field || !text_equal(control_of(field), "isLines") || sent->file_name) {
            *LIST_ADD(request->arena, split) = *sent;
            continue;
        }
        g_auto(GStrv) lines = g_strsplit(sent->value, "\n", FORM_FIELDS_MAX);
        for (char **line = lines; *line; line++)
            *LIST_ADD(request->arena, split) =
                (Field){sent->name, arena_strdup(request->arena, *line), strlen(*line)};
    }
    request->fields = split;
}

static void get(WebRequest *request) {
    const Operation *operation = operation_named(request->rest);
    /* A form may show what is stored. */
    if (operation && !may_call(request, operation)) {
        caller_refuse(request);
        return;
    }
    if (operation == &OPERATION_CLIENT_CADENCE)
        cadence_form_fill(request);
    if (!*request->rest)
        show_list(request);
    else if (form_offers_operation(operation))
        show(request, operation, NULL);
}

static void post(WebRequest *request) {
    const Operation *operation = operation_named(request->rest);
    if (!form_offers_operation(operation))
        return;
    split_lists(request, operation);
    if (download_suits(operation) && request_text(request, "download")) {
        download_output(request, request_prepare(request, operation, NULL), operation->name);
        return;
    }
    const void *result =
        request_call(request, operation,
                     operation == &OPERATION_CLIENT_CADENCE ? cadence_form_names(request) : NULL);
    if (result)
        show(request, operation, result);
}

static bool is_long(const WebRequest *request) {
    const Operation *operation = operation_named(request->rest);
    return request->is_post && operation && operation->is_long;
}

const Route ROUTE_OPERATION = {
    "do", .role = ROLE_REVIEWER, .takes_rest = true, .is_long = is_long, .get = get, .post = post};
