#include "base/json/shape.h"

static void set(json_t *schema, const char *keyword, json_t *value) {
    json_object_set_new(schema, keyword, value);
}

static json_t *type_of(const Shape *shape) {
    static const char *const TYPES[] = {
        [SHAPE_TEXT] = "string",   [SHAPE_CHOICE] = "string", [SHAPE_BOOL] = "boolean",
        [SHAPE_COUNT] = "integer", [SHAPE_TIME] = "string",   [SHAPE_LIST] = "array",
        [SHAPE_NUMBER] = "number", [SHAPE_JSON] = "object",   [SHAPE_OBJECT] = "object"};
    const char *type = TYPES[shape->kind];
    return shape->nullable ? json_pack("[ss]", type, "null") : json_string(type);
}

static json_t *choices_of(const Shape *shape) {
    json_t *choices = json_array();
    for (const char *const *choice = shape->choices; *choice; choice++)
        json_array_append_new(choices, json_string(*choice));
    return choices;
}

static void describe_object(json_t *schema, const Shape *shape) {
    json_t *required = json_array();
    json_t *properties = json_object();
    for (size_t i = 0; i < shape->member_count; i++) {
        const Member *member = &shape->members[i];
        json_t *property = member->help
                               ? json_pack("{s:o}", "description",
                                           json_sprintf("%c%s.", g_ascii_toupper(member->help[0]),
                                                        member->help + 1))
                               : json_object();
        json_object_update_new(property, shape_schema(member->shape));
        set(properties, member->name, property);
        if (!member->optional)
            json_array_append_new(required, json_string(member->name));
    }
    if (!shape->open)
        set(schema, "additionalProperties", json_false());
    set(schema, "required", required);
    set(schema, "properties", properties);
}

json_t *shape_schema(const Shape *shape) {
    json_t *schema = json_pack("{s:o}", "type", type_of(shape));
    if (shape->filled)
        set(schema, shape->kind == SHAPE_LIST ? "minItems" : "minLength", json_integer(1));
    if (shape->unique)
        set(schema, "uniqueItems", json_true());
    if (shape->kind == SHAPE_CHOICE)
        set(schema, "enum", choices_of(shape));
    if (shape->kind == SHAPE_COUNT)
        set(schema, "minimum", json_integer(shape_least(shape)));
    if (shape->kind != SHAPE_LIST && shape->most)
        set(schema, "maximum", json_integer((json_int_t)shape->most));
    if (shape->kind == SHAPE_TIME)
        set(schema, "format", json_string("date-time"));
    if (shape->kind == SHAPE_LIST)
        set(schema, "items", shape_schema(shape->items));
    if (shape->kind == SHAPE_OBJECT)
        describe_object(schema, shape);
    if (shape->schema)
        json_object_update_new(schema, json_loads(shape->schema, 0, NULL));
    return schema;
}
