#include "ops/json_input.h"

#include "base/text.h"

static bool refuse_type(OpCall *call, const Member *field, const char *wanted) {
    return op_refuse(call, field->name, NAME_FIELD("%s") " must be a JSON %s.\nGive %s.",
                     field->name, wanted, field->help);
}

static const char *json_type_of(const Shape *shape) {
    static const char *const TYPES[] = {
        [SHAPE_TEXT] = "string",   [SHAPE_CHOICE] = "string", [SHAPE_BOOL] = "boolean",
        [SHAPE_COUNT] = "number",  [SHAPE_TIME] = "string",   [SHAPE_LIST] = "array",
        [SHAPE_NUMBER] = "number", [SHAPE_JSON] = "object",   [SHAPE_OBJECT] = "object"};
    return TYPES[shape->kind];
}

static const char *json_type_name(const json_t *value) {
    static const char *const TYPES[] = {
        [JSON_OBJECT] = "object",  [JSON_ARRAY] = "array", [JSON_STRING] = "string",
        [JSON_INTEGER] = "number", [JSON_REAL] = "number", [JSON_TRUE] = "boolean",
        [JSON_FALSE] = "boolean",  [JSON_NULL] = "null"};
    return TYPES[json_typeof(value)];
}

/* The value as a person would type it, so that every front end refuses alike. */
static const char *typed_form(const json_t *value, Arena *arena) {
    if (json_is_string(value))
        return json_string_value(value);
    if (json_is_boolean(value))
        return NO_YES[json_is_true(value)];
    if (json_is_number(value))
        return g_ascii_formatd(arena_alloc(arena, G_ASCII_DTOSTR_BUF_SIZE), G_ASCII_DTOSTR_BUF_SIZE,
                               "%.15g", json_number_value(value));
    return arena_take(arena, json_dumps(value, JSON_COMPACT | JSON_REAL_PRECISION(15)));
}

/* GLib's decoder passes over whatever is not base64. */
static bool is_base64(const char *text) {
    size_t digits = 0;
    for (; g_ascii_isalnum(*text) || g_ascii_isspace(*text) || *text == '+' || *text == '/'; text++)
        digits += !g_ascii_isspace(*text);
    size_t padding = strspn(text, "=");
    text += padding;
    return !text[strspn(text, "\r\n")] && padding <= 2 && (digits + padding) % 4 == 0;
}

static bool set_file(OpCall *call, const Member *field, const json_t *file) {
    const char *name = json_string_value(json_object_get(file, "name"));
    const char *text = json_string_value(json_object_get(file, "text"));
    const char *base64 = json_string_value(json_object_get(file, "base64"));
    if (!text == !base64 || json_object_size(file) != (name ? 2U : 1U) ||
        (base64 && !is_base64(base64)))
        return op_refuse(call, field->name,
                         NAME_FIELD("%s") " is not a file.\nSend an object with its name, and "
                                          "either its text or its bytes as base64.",
                         field->name);
    char *bytes = arena_strdup(call->arena, text ? text : base64);
    gsize length = strlen(bytes);
    if (base64 && length >= 4)
        g_base64_decode_inplace(bytes, &length);
    bytes[length] = '\0';
    name = name ? arena_take(call->arena, g_path_get_basename(name)) : field->name;
    OP_SET(call, field->name, InputFile) = (InputFile){name, bytes, length};
    return true;
}

static bool set_value(OpCall *call, const Member *field, const json_t *value) {
    const Shape *shape = op_value_shape(field);
    if (shape == &FILE_SHAPE)
        return set_file(call, field, value);
    if (!text_equal(json_type_name(value), json_type_of(shape)))
        return refuse_type(call, field, json_type_of(shape));
    const char *text = typed_form(value, call->arena);
    if (shape->filled && shape->kind == SHAPE_TEXT && text_is_blank(text))
        return op_refuse(call, field->name, NAME_FIELD("%s") " is empty.\nGive %s.", field->name,
                         field->help);
    return op_set_text(call, field->name, text);
}

static void set_field(OpCall *call, const Member *field, const json_t *value) {
    if (field->shape->kind != SHAPE_LIST)
        set_value(call, field, value);
    else if (!json_is_array(value))
        refuse_type(call, field, "array");
    else if (json_array_size(value) > SHAPE_ITEMS_MAX)
        problems_add(call->problems, RULE_LIMIT, AT_FIELD(field->name),
                     NAME_FIELD("%s") " has more than %d items.\nSend fewer.", field->name,
                     SHAPE_ITEMS_MAX);
    else
        for (size_t i = 0; i < json_array_size(value); i++)
            if (!set_value(call, field, json_array_get(value, i)))
                return;
}

bool op_refuse_unknown(OpCall *call, const char *name, TextList names) {
    g_autofree char *all = text_list_join(names, ", ");
    return op_refuse(call, NULL, "There is no field called %s.\n%sGive one of %s.", QUOTE(name),
                     DID_YOU_MEAN(name, names), all);
}

static void refuse_unknown(OpCall *call, const char *name, TextList besides) {
    TextList names = {0};
    FOR_EACH (other, besides)
        *LIST_ADD(call->arena, names) = *other;
    OpFields fields = op_fields(call->operation);
    FOR_EACH (field, fields)
        if (!op_field_is_local(field))
            *LIST_ADD(call->arena, names) = field->name;
    op_refuse_unknown(call, name, names);
}

bool op_set_json(OpCall *call, const json_t *object, TextList besides) {
    const char *name;
    json_t *value;
    json_object_foreach ((json_t *)object, name, value) {
        const Member *field = op_field(call->operation, name);
        if (!field)
            refuse_unknown(call, name, besides);
        else if (!json_is_null(value))
            set_field(call, field, value);
        if (problems_errors_dropped(call->problems))
            break;
    }
    return !problems_errors(call->problems);
}

static json_t *file_schema(void) {
    return json_pack("{s:s, s:b, s:{s:{s:s}, s:{s:s}, s:{s:s, s:s}}}", "type", "object",
                     "additionalProperties", false, "properties", "name", "type", "string", "text",
                     "type", "string", "base64", "type", "string", "contentEncoding", "base64");
}

json_t *op_remote_input_schema(const Operation *operation) {
    json_t *schema =
        shape_schema(operation->input ? operation->input : &(const Shape){SHAPE_OBJECT});
    json_t *properties = json_object_get(schema, "properties");
    OpFields fields = op_fields(operation);
    FOR_EACH (field, fields) {
        json_t *property = json_object_get(properties, field->name);
        if (op_field_is_local(field)) {
            json_object_del(properties, field->name);
        } else if (op_value_shape(field) == &FILE_SHAPE) {
            json_t *file =
                field->shape->kind == SHAPE_LIST ? json_object_get(property, "items") : property;
            json_object_del(file, "required");
            json_object_update_new(file, file_schema());
        }
    }
    return schema;
}

static const char *word(MessageName name, const void *operation, Arena *arena) {
    const Member *field = name.kind == MESSAGE_FIELD ? op_field(operation, name.name) : NULL;
    bool is_place = text_equal(name.name, PLACE_CLIENT) || text_equal(name.name, PLACE_RUN);
    if (name.kind == MESSAGE_FIELD && !is_place && (!field || op_field_is_local(field)))
        return NULL;
    return field && name.value ? arena_printf(arena, "\"%s\" set to %s", name.name, name.value)
                               : arena_printf(arena, "\"%s\"", name.name);
}

Wording op_json_wording(const Operation *operation) {
    return (Wording){word, operation};
}
