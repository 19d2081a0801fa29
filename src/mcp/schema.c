#include "mcp/schema.h"

#include "base/json/shape.h"

static const char *const TYPING[] = {"type",     "enum",       "format", "items",
                                     "required", "properties", NULL};

/* Also lists each object after those that it holds, as a pair of its member's name and itself. */
static void strip(json_t *schema, const char *member, json_t *objects) {
    const char *name;
    json_t *value;
    void *next;
    json_object_foreach_safe(schema, next, name, value) {
        if (!g_strv_contains(TYPING, name))
            json_object_del(schema, name);
    }
    if (json_object_get(schema, "enum"))
        json_object_del(schema, "type");
    json_t *items = json_object_get(schema, "items");
    json_t *properties = json_object_get(schema, "properties");
    if (items)
        strip(items, member, objects);
    json_object_foreach (properties, name, value)
        strip(value, name, objects);
    if (properties)
        json_array_append_new(objects, json_pack("[sO]", member, schema));
}

static json_t *object_at(const json_t *objects, size_t position) {
    return json_array_get(json_array_get(objects, position), 1);
}

static bool recurs(const json_t *objects, size_t position) {
    for (size_t i = position + 1; i < json_array_size(objects); i++)
        if (json_equal(object_at(objects, i), object_at(objects, position)))
            return true;
    return false;
}

static void share(const json_t *objects, size_t position, json_t *shared) {
    const char *name = json_string_value(json_array_get(json_array_get(objects, position), 0));
    json_t *object = object_at(objects, position);
    if (json_object_get(object, "$ref") || json_object_get(shared, name) ||
        !recurs(objects, position))
        return;
    json_t *definition = json_copy(object);
    json_object_set_new(shared, name, definition);
    for (size_t i = position; i < json_array_size(objects); i++) {
        json_t *use = object_at(objects, i);
        if (!json_equal(use, definition))
            continue;
        json_object_clear(use);
        json_object_set_new(use, "$ref", json_sprintf("#/$defs/%s", name));
    }
}

json_t *schema_keep_types(json_t *schema) {
    g_autoptr(json_t) objects = json_array();
    g_autoptr(json_t) shared = json_object();
    strip(schema, "", objects);
    for (size_t i = 0; i < json_array_size(objects); i++)
        share(objects, i, shared);
    if (json_object_size(shared))
        json_object_set(schema, "$defs", shared);
    return schema;
}
