/* do/NAME: a form for any operation, made from its fields, and then its result. With no name, the
 * list of operations. */
#include "base/markup/template.h"
#include "base/phrase.h"
#include "base/text.h"
#include "ops/input.h"
#include "ops/table.h"
#include "render/run/result_view.h"
#include "web/http/call.h"
#include "web/http/caller.h"
#include "web/http/form_body.h"
#include "web/http/page_words.h"
#include "web/parts/download.h"
#include "web/parts/task_choices.h"
#include "web/parts/task_list.h"

static const char *control_of(const Member *field, bool has_choices) {
    const Shape *shape = op_value_shape(field);
    if (shape == &FILE_SHAPE)
        return "isFile";
    if (field->shape->kind == SHAPE_LIST)
        return has_choices ? "isTicks" : "isLines";
    return has_choices ? "isChoice" : shape->kind == SHAPE_BOOL ? "isTick" : "isText";
}

static json_t *describe_choices(json_t *words_by_value, TextList typed) {
    json_t *choices = json_array(), *words = NULL;
    const char *value = NULL;
    json_object_foreach (words_by_value, value, words)
        json_array_append_new(choices,
                              json_pack("{s:o, s:O, s:b}", "choice", template_text(value), "words",
                                        words, "chosen", text_list_has(typed, value)));
    return choices;
}

static bool is_faulty(const WebRequest *request, const Member *field) {
    for (size_t i = 0; i < problems_count(request->problems); i++)
        if (op_faulty_field(request->operation, problems_get(request->problems, i)) == field)
            return true;
    return false;
}

static json_t *describe_field(const WebRequest *request, const Operation *operation,
                              const Member *field) {
    Arena *arena = request->arena;
    bool is_time = op_value_shape(field)->kind == SHAPE_TIME;
    g_autoptr(json_t) choices = task_choices_of(request, operation, field);
    TextList typed = request_texts(request, field->name);
    g_autofree char *lines = text_list_join(typed, "\n");
    /* A time's help shows how to type one, which the browser's control has no need of. */
    bool has_help = !is_time && !task_choices_replace_help(operation, field);
    return json_pack("{s:s, s:s, s:s?, s:b, s:b, s:b, s:b, s:b, s:o, s:o}", "name", field->name,
                     "label", form_label(field, arena), "help",
                     has_help ? phrase_capitalised(TR(field->help), arena) : NULL,
                     control_of(field, choices != NULL), true, "isTime", is_time, "repeats",
                     field->shape->kind == SHAPE_LIST, "required", !field->optional, "invalid",
                     is_faulty(request, field), "typed", template_text(lines), "choices",
                     describe_choices(choices, typed));
}

/* With a result, the page shows that in place of the form. */
static void show(WebRequest *request, const Operation *operation, const void *result) {
    json_t *controls = json_array();
    OpFields fields = result ? (OpFields){0} : op_fields(operation);
    FOR_EACH (field, fields)
        if (form_offers_field(field) && !task_field_is_for_scripts(field) &&
            !(request->person && text_equal(field->name, "reviewer")))
            json_array_append_new(controls, describe_field(request, operation, field));
    g_autoptr(GString) html = g_string_new("");
    g_autoptr(Page) page = page_new(MEDIUM_HTML, html);
    g_autoptr(json_t) names = result ? task_result_names(request) : NULL;
    if (result)
        result_view_put(page, operation->result, result, names);
    request_show(request, "operation", TR(operation->title),
                 json_pack("{s:b, s:s, s:s, s:s?, s:o, s:b, s:b, s:o}", "makesFile",
                           download_suits(operation), "operation", operation->name, "title",
                           TR(operation->title), "details",
                           operation->details ? TR(operation->details) : NULL, "controls", controls,
                           "writes", operation->writes, "done", result != NULL, "result",
                           template_text(page_without_folder(html->str, request->arena))));
}

/* A list is typed in one box, with an item on each line. */
static void split_lists(WebRequest *request, const Operation *operation) {
    Fields split = {0};
    FOR_EACH (sent, request->fields) {
        const Member *field = op_field(operation, sent->name);
        if (!field || !text_equal(control_of(field, false), "isLines") || sent->file_name) {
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
    if (operation && !task_is_allowed(request, operation)) {
        caller_refuse(request);
        return;
    }
    if (!*request->rest)
        request_show(request, "operations", TR("All tasks"), task_list_describe(request));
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
    const void *result = request_call(request, operation, NULL);
    if (result)
        show(request, operation, result);
}

static bool is_long(const WebRequest *request) {
    const Operation *operation = operation_named(request->rest);
    return request->is_post && operation && operation->is_long;
}

const Route ROUTE_OPERATION = {
    "do",       .role = ROLE_REVIEWER, .takes_rest = true, .is_long = is_long, .corrects = true,
    .get = get, .post = post};
