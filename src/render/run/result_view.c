#include "render/run/result_view.h"

#include "base/message.h"
#include "base/text.h"

enum { ITEMS_SHOWN = 5 };

static const char *words_of(const char *name, Arena *arena) {
    char *words = arena_strdup(arena, message_split_name(name, ' ', arena));
    *words = g_ascii_toupper(*words);
    return words;
}

const char *result_view_label(const Member *member, Arena *arena) {
    return TR(member->label ? member->label : words_of(member->name, arena));
}

/* NULL for null, and for a list with no item. */
static const char *text_of(json_t *value, Arena *arena) {
    if (json_is_string(value))
        return arena_strdup(arena, json_string_value(value));
    if (json_is_boolean(value))
        return TR(NO_YES[json_is_true(value)]);
    if (json_is_number(value))
        return arena_take(arena, json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(6)));
    TextList parts = {0};
    size_t position = 0;
    const char *name = NULL, *text = NULL;
    json_t *item = NULL;
    json_array_foreach (value, position, item)
        if ((text = text_of(item, arena)))
            *LIST_ADD(arena, parts) = text;
    if (parts.count > ITEMS_SHOWN + 1) {
        parts.items[ITEMS_SHOWN] = arena_printf(arena, "and %zu more", parts.count - ITEMS_SHOWN);
        parts.count = ITEMS_SHOWN + 1;
    }
    json_object_foreach (value, name, item)
        if ((text = text_of(item, arena)))
            *LIST_ADD(arena, parts) =
                arena_printf(arena, "%s %s", message_split_name(name, ' ', arena), text);
    return parts.count ? arena_take(arena, text_list_join(parts, ", ")) : NULL;
}

/* `words` are those for the values of the member that `value` belongs to, or NULL. */
static json_t *reworded(json_t *value, json_t *names, json_t *words) {
    json_t *known = json_is_string(value) ? json_object_get(words, json_string_value(value)) : NULL;
    if (known || !(json_is_array(value) || json_is_object(value)))
        return json_incref(known ? known : value);
    json_t *copy = json_is_array(value) ? json_array() : json_object(), *item = NULL;
    size_t position = 0;
    const char *name = NULL;
    json_array_foreach (value, position, item)
        json_array_append_new(copy, reworded(item, names, words));
    json_object_foreach (value, name, item) {
        json_t *named = json_object_get(names, name);
        if (!json_is_null(named))
            json_object_set_new(copy, name,
                                reworded(item, names, json_object_get(named, "values")));
    }
    return copy;
}

static const char *label_among(const Member *member, json_t *names, Arena *arena) {
    json_t *label = json_object_get(json_object_get(names, member->name), "label");
    return label ? json_string_value(label) : result_view_label(member, arena);
}

static bool has_values(const Member *column, json_t *rows, Arena *arena) {
    for (size_t row = 0; row < json_array_size(rows); row++)
        if (text_of(json_object_get(json_array_get(rows, row), column->name), arena))
            return true;
    return false;
}

static void put_table(Page *page, const Shape *shape, json_t *rows, json_t *names) {
    Arena *arena = page_arena(page);
    Table *table = table_new(page);
    TextList columns = {0};
    for (const Member *each = shape->members; each < shape->members + shape->member_count; each++)
        if (has_values(each, rows, arena)) {
            *LIST_ADD(arena, columns) = each->name;
            table_add_column(table, label_among(each, names, arena),
                             each->shape->kind == SHAPE_COUNT ? COLUMN_NUMBER : COLUMN_TEXT);
        }
    for (size_t row = 0; row < json_array_size(rows); row++)
        FOR_EACH (column, columns)
            table_add_text(table,
                           text_of(json_object_get(json_array_get(rows, row), *column), arena));
    if (columns.count)
        page_table(page, table);
}

static void put_lines(Page *page, const char *text) {
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++)
        if (!text_is_blank(*line))
            page_paragraph(page, "%s", *line);
}

static bool is_table(const Member *member) {
    return member->shape->kind == SHAPE_LIST && member->shape->items->kind == SHAPE_OBJECT;
}

void result_view_put(Page *page, const Shape *shape, const void *result, json_t *names) {
    Arena *arena = page_arena(page);
    g_autoptr(GString) line = g_string_new("");
    shape_write_line(line, shape, result);
    g_autoptr(json_t) written = json_loadb(line->str, line->len, JSON_ALLOW_NUL, NULL);
    g_autoptr(json_t) object = reworded(written, names, NULL);
    LIST_OF(const Member) members = {shape->members, shape->member_count};
    Terms terms = {0}, passages = {0};
    FOR_EACH (member, members) {
        const char *text =
            is_table(member) ? NULL : text_of(json_object_get(object, member->name), arena);
        Terms *kind = text && strchr(text, '\n') ? &passages : &terms;
        if (text)
            *LIST_ADD(arena, *kind) = (Term){label_among(member, names, arena), text};
    }
    if (terms.count)
        page_terms(page, terms);
    FOR_EACH (passage, passages) {
        page_subheading(page, passage->name);
        put_lines(page, passage->text);
    }
    FOR_EACH (member, members) {
        json_t *rows = json_object_get(object, member->name);
        if (is_table(member) && json_array_size(rows)) {
            page_subheading(page, result_view_label(member, arena));
            put_table(page, member->shape->items, rows, names);
        }
    }
}
