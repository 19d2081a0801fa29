#include "base/json/shape.h"

#include <string.h>

#include <math.h>

static TextList list_at(const void *value) {
    TextList list;
    memcpy(&list, value, sizeof list);
    return list;
}

static void *item_at(const Shape *shape, TextList list, size_t position) {
    return (char *)list.items + position * shape_size(shape->items);
}

static bool is_null(const Shape *shape, const void *value) {
    switch (shape->kind) {
    case SHAPE_CHOICE:
        return false;
    case SHAPE_BOOL:
        return shape->nullable && *(const Maybe *)value == MAYBE_UNKNOWN;
    case SHAPE_COUNT:
        return !shape->from_zero && *(const int64_t *)value == 0;
    case SHAPE_NUMBER:
        return isnan(*(const double *)value);
    case SHAPE_OBJECT:
        return shape->nullable && !*(void *const *)value;
    default: /* text, times and lists all begin with a pointer */
        return !*(void *const *)value;
    }
}

static void write_list(JsonWriter *writer, const char *key, const Shape *shape, TextList list) {
    json_open_list(writer, key);
    for (size_t i = 0; i < list.count; i++)
        shape_write(writer, NULL, shape->items, item_at(shape, list, i));
    json_close_list(writer);
}

void shape_write_members(JsonWriter *writer, const Shape *shape, const void *value) {
    const char *object = value;
    for (size_t i = 0; i < shape->member_count; i++) {
        const Member *member = &shape->members[i];
        if (shape->whole || !member->optional || !is_null(member->shape, object + member->offset))
            shape_write(writer, member->name, member->shape, object + member->offset);
    }
    if (shape->keeps_unknown)
        FOR_EACH (member, *(const UnknownMembers *)(object + shape->unknown_offset))
            json_put_raw(writer, member->name, member->json);
}

void shape_write(JsonWriter *writer, const char *key, const Shape *shape, const void *value) {
    /* A list that may not be null is simply empty when nothing was added to it. */
    if (is_null(shape, value) && (shape->nullable || shape->kind != SHAPE_LIST)) {
        json_put_null(writer, key);
        return;
    }
    switch (shape->kind) {
    case SHAPE_TEXT:
        json_put_text(writer, key, *(const char *const *)value);
        break;
    case SHAPE_JSON:
        json_put_raw(writer, key, *(const char *const *)value);
        break;
    case SHAPE_CHOICE:
        json_put_text(writer, key, shape->choices[*(const int *)value]);
        break;
    case SHAPE_BOOL:
        json_put_bool(writer, key,
                      shape->nullable ? *(const Maybe *)value == MAYBE_YES : *(const bool *)value);
        break;
    case SHAPE_COUNT:
        json_put_int(writer, key, *(const int64_t *)value);
        break;
    case SHAPE_NUMBER:
        json_put_number(writer, key, *(const double *)value);
        break;
    case SHAPE_TIME:
        json_put_text(writer, key, ((const Moment *)value)->text);
        break;
    case SHAPE_LIST:
        write_list(writer, key, shape, list_at(value));
        break;
    case SHAPE_OBJECT:
        json_open_object(writer, key);
        shape_write_members(writer, shape, shape->nullable ? *(const char *const *)value : value);
        json_close_object(writer);
        break;
    }
}

void shape_write_line(GString *out, const Shape *shape, const void *record) {
    JsonWriter writer = json_writer(out, JSON_ONE_LINE);
    shape_write(&writer, NULL, shape, record);
}

bool shape_check(const Shape *shape, const void *record, Check *check) {
    g_autoptr(GString) line = g_string_new("");
    shape_write_line(line, shape, record);
    return shape_read_file(shape, line->str, line->len, check) != NULL;
}

static void *duplicate(const void *bytes, size_t size, Arena *arena) {
    return memcpy(arena_alloc(arena, size), bytes, size);
}

static void detach_unknown(UnknownMembers *members, Arena *arena) {
    UnknownMembers copies = {0};
    FOR_EACH (member, *members)
        *LIST_ADD(arena, copies) =
            (UnknownMember){arena_strdup(arena, member->name), arena_strdup(arena, member->json)};
    *members = copies;
}

/* Replaces all that `value` points to with copies in `arena`. */
static void detach(const Shape *shape, void *value, Arena *arena) {
    if (is_null(shape, value))
        return;
    if (shape->kind == SHAPE_TEXT || shape->kind == SHAPE_TIME || shape->kind == SHAPE_JSON) {
        *(const char **)value = arena_strdup(arena, *(const char **)value);
    } else if (shape->kind == SHAPE_LIST) {
        TextList list = list_at(value);
        list.items = duplicate(list.items, list.count * shape_size(shape->items), arena);
        for (size_t i = 0; i < list.count; i++)
            detach(shape->items, item_at(shape, list, i), arena);
        memcpy(value, &list, sizeof list);
    } else if (shape->kind == SHAPE_OBJECT) {
        if (shape->nullable)
            value = *(void **)value = duplicate(*(void **)value, shape->size, arena);
        for (size_t i = 0; i < shape->member_count; i++)
            detach(shape->members[i].shape, (char *)value + shape->members[i].offset, arena);
        if (shape->keeps_unknown)
            detach_unknown((UnknownMembers *)((char *)value + shape->unknown_offset), arena);
    }
}

void *shape_copy(const Shape *shape, const void *record, Arena *arena) {
    void *copy = duplicate(record, shape_size(shape), arena);
    detach(shape, copy, arena);
    return copy;
}
