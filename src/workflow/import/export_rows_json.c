/* Chooses the list that holds the rows, and reads each of its objects as a row. */
#include "base/json/tree.h"
#include "base/text.h"
#include "workflow/import/engine_names.h"
#include "workflow/import/export_rows.h"
#include "workflow/import/json_outline.h"

typedef struct {
    const Spool *bytes;
    const ExportReader *reader;
    Arena *scratch;
    Check *check;
} JsonRows;

/* The nearest name above the list that is an engine's, else the nearest. Or NULL. */
static const char *name_of_list(const OutlineNode *node) {
    const char *nearest = NULL;
    for (; node; node = node->parent) {
        if (node->key && engine_name_is_known(node->key))
            return node->key;
        nearest = nearest ? nearest : node->key;
    }
    return nearest;
}

static bool lies_under(const OutlineNode *node, const char *key) {
    while (node && !text_equal(node->key, key))
        node = node->parent;
    return node != NULL;
}

static bool lies_in_rows(const OutlineNode *node) {
    while (node && !node->data)
        node = node->parent;
    return node != NULL;
}

/* With a question and an answer, it is 6 or more. */
static int rate(const Layout *layout) {
    const ptrdiff_t *at = layout->positions;
    return 3 * (at[COLUMN_QUESTION] >= 0) + 3 * (at[COLUMN_ANSWER] >= 0) + (at[COLUMN_TIME] >= 0) +
           (at[COLUMN_ENGINE] >= 0);
}

/* Those that have the most fields. Each gets its layout as its `data`. */
static OutlineNodes choose_lists(const JsonRows *rows, OutlineNodes lists) {
    Arena *arena = rows->check->arena;
    const ExportReader *reader = rows->reader;
    int *ratings = ARENA_NEW(arena, int, lists.count), best = 0;
    for (size_t i = 0; i < lists.count; i++) {
        arena_reset(rows->scratch);
        bool is_wanted = !reader->list || lies_under(lists.items[i], reader->list);
        ratings[i] =
            is_wanted ? rate(layout_find(reader->rules, lists.items[i]->keys, rows->scratch)) : -1;
        best = MAX(best, ratings[i]);
    }
    OutlineNodes chosen = {0};
    for (size_t i = 0; i < lists.count; i++)
        if (ratings[i] == best && !lies_in_rows(lists.items[i]) && (best >= 6 || !chosen.count)) {
            lists.items[i]->data = layout_find(reader->rules, lists.items[i]->keys, arena);
            *LIST_ADD(arena, chosen) = lists.items[i];
        }
    return chosen;
}

/* Several lists are one table where they lie under the names of engines, or under days. */
static bool check_lists(const JsonRows *rows, OutlineNodes chosen) {
    Check *check = rows->check;
    if (!chosen.count)
        return check_report(
            check, RULE_SHEET_FORMAT, NULL,
            "The JSON holds no list of answers%s.\nCheck that it is the right file.",
            rows->reader->list ? " under that " NAME_FIELD("list") : "");
    bool by_engine = false, by_day = true;
    FOR_EACH (list, chosen) {
        const char *name = name_of_list(*list);
        by_engine |= name && engine_name_is_known(name);
        by_day &= name && g_ascii_isdigit(*name);
    }
    if (chosen.count > 1 && !by_engine && !by_day)
        return check_report(check, RULE_SHEET_FORMAT, NULL,
                            "The lists %s and %s could each hold the answers.\n"
                            "Name the right one with " NAME_FIELD_AS("list", "NAME") ".",
                            QUOTE(name_of_list(chosen.items[0])),
                            QUOTE(name_of_list(chosen.items[1])));
    FOR_EACH (list, chosen) {
        Layout *layout = (*list)->data;
        if (by_engine)
            layout->fixed[COLUMN_ENGINE] = name_of_list(*list);
        if (!layout_check(layout, rows->reader->rules, check))
            return false;
    }
    return true;
}

/* An object stands for its link or its words. NULL for one that has neither, and for null. */
static const char *plain_text(const json_t *value, Arena *arena) {
    static const char *const WITHIN[] = {"url",  "link",    "uri",  "href", "domain",
                                         "text", "content", "name", "id"};
    for (size_t i = 0; json_is_object(value) && i < G_N_ELEMENTS(WITHIN); i++)
        if (json_text_at(value, WITHIN[i]))
            return json_text_at(value, WITHIN[i]);
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    if (json_is_number(value))
        return arena_strdup(
            arena, g_ascii_formatd(number, sizeof number, "%.15g", json_number_value(value)));
    return json_string_value(value);
}

/* The items of a list are the lines of a cell. */
static const char *cell_of(const json_t *value, Arena *arena) {
    const char *text = plain_text(value, arena);
    if (!json_is_array(value))
        return text ? cell_trim(text, strlen(text), arena) : NULL;
    TextList lines = {0};
    for (size_t i = 0; i < json_array_size(value); i++)
        if ((text = plain_text(json_array_get(value, i), arena)))
            *LIST_ADD(arena, lines) = text;
    return lines.count == json_array_size(value) ? arena_take(arena, text_list_join(lines, "\n"))
                                                 : NULL;
}

static bool take_object(const JsonRows *rows, const json_t *object, ExportRow row) {
    const Layout *layout = row.layout;
    for (size_t i = 0; i < layout->titles.count; i++) {
        const json_t *value =
            layout_reads(layout, i) ? json_object_get(object, layout->titles.items[i]) : NULL;
        const char *cell = *LIST_ADD(rows->scratch, row.cells) = cell_of(value, rows->scratch);
        if (!cell && (ptrdiff_t)i == layout->positions[COLUMN_ANSWER] &&
            json_object_size(value) + json_array_size(value))
            return check_report(rows->check, RULE_SHEET_VALUE, NULL,
                                "The member %s holds no text.\nName the one that holds the answer "
                                "with " NAME_FIELD_AS("map", "answer=MEMBER") ".",
                                QUOTE(layout->titles.items[i]));
    }
    return rows->reader->visit(&row, rows->reader->context);
}

static bool take_range(const OutlineNode *node, FileRange range, size_t line, void *context) {
    const JsonRows *rows = context;
    Check *check = rows->check;
    check->place.line = line;
    if (range.length > JSON_BYTES_MAX)
        return check_report(check, RULE_LIMIT, NULL,
                            "The row is longer than 16 MiB.\nCheck that it is the right file.");
    arena_reset(rows->scratch);
    char *text = arena_alloc(rows->scratch, range.length + 1);
    if (spool_read_at(rows->bytes, text, range.length, range.offset) < 0)
        return fs_fail(check->problems, "read", check->place.file);
    size_t faulty = 1;
    g_autoptr(json_t) object = json_tree_parse(text, range.length, &faulty);
    if (object)
        return take_object(rows, object,
                           (ExportRow){node->data, {0}, line, g_strdelimit(text, "\r\n", ' ')});
    check->place.line += MAX(faulty, 1) - 1;
    return check_report(check, RULE_JSON_SYNTAX, NULL,
                        "The row is not JSON in UTF-8.\nExport it again, or mend it in an editor.");
}

bool export_rows_read_json(const Spool *bytes, const ExportReader *reader, Check *check) {
    g_autoptr(Arena) scratch = arena_new();
    JsonRows rows = {bytes, reader, scratch, check};
    g_autoptr(JsonOutline) outline = json_outline_read(bytes, check);
    return outline && check_lists(&rows, choose_lists(&rows, json_outline_lists(outline))) &&
           json_outline_walk(outline, take_range, &rows);
}
