#include "render/unmatched.h"

#include <stdlib.h>

enum { UNFOLDED_ROWS_MAX = 12 };

typedef LIST_OF(Unmatched) UnmatchedList;

/* One failed answer leaves every subject unmatched, so subjects share a line. */
static int compare_lines(const Unmatched *a, const Unmatched *b) {
    int order = conditions_compare(&a->key.setting->conditions, &b->key.setting->conditions);
    order = order ? order : (int)a->period - (int)b->period;
    return order ? order : (int)(a->key.prompt - b->key.prompt);
}

static int compare_entries(const void *left, const void *right) {
    const Unmatched *a = left;
    const Unmatched *b = right;
    int order = compare_lines(a, b);
    return order ? order : setting_compare(a->key.setting, b->key.setting);
}

static UnmatchedList first_line(const Unmatched *end, Unmatched *first) {
    UnmatchedList line = {first, 1};
    while (first + line.count < end && compare_lines(first, first + line.count) == 0)
        line.count++;
    return line;
}

static const char *subjects_text(const View *view, UnmatchedList line) {
    TextList names = {0};
    FOR_EACH (entry, line) {
        const char *name = labels_subject(view->labels, entry->key.setting).text;
        *LIST_ADD(view->arena, names) = name;
        if (view_leads_with(view, entry->key.setting)) {
            names.items[names.count - 1] = names.items[0];
            names.items[0] = name;
        }
    }
    return names_text(names, view->arena);
}

static void add_line(const View *view, Table *table, UnmatchedList line) {
    const RowKey *key = &line.items[0].key;
    table_add_cell(table, labels_surface(view->labels, key->setting));
    table_add_cell(table, (Cell){key->prompt->text, key->prompt->id});
    table_add_text(table, line.items[0].period == BEFORE ? "before only" : "after only");
    table_add_text(table, subjects_text(view, line));
}

/* Returns the number of lines, which may be more than the table was given. */
static size_t add_lines(const View *view, Table *table, const Comparison *comparison) {
    size_t count = comparison->unmatched.count;
    g_autofree Unmatched *sorted = g_memdup2(comparison->unmatched.items, count * sizeof *sorted);
    qsort(sorted, count, sizeof *sorted, compare_entries);
    size_t lines = 0;
    for (size_t i = 0; i < count; lines++) {
        UnmatchedList line = first_line(sorted + count, sorted + i);
        if (lines < view->extent.rows_max)
            add_line(view, table, line);
        i += line.count;
    }
    return lines;
}

void unmatched_put_surfaces(View *view, const Comparison *comparison) {
    g_autoptr(Interner) seen = interner_new();
    FOR_EACH (row, view->summary)
        interner_add(seen, row->key->setting->conditions.surface, NULL);
    TextList names = {0};
    FOR_EACH (entry, comparison->unmatched) {
        const char *surface = entry->key.setting->conditions.surface;
        bool is_new = false;
        interner_add(seen, surface, &is_new);
        if (is_new)
            *LIST_ADD(view->arena, names) = surface_label(surface);
    }
    if (names.count)
        page_paragraph(view->page,
                       "Not compared: %s. No question there has a valid answer in both periods "
                       "under the same conditions.",
                       names_text(names, view->arena));
}

void unmatched_put_questions(View *view, const Comparison *comparison) {
    if (!comparison->unmatched.count)
        return;
    Table *table = table_new(view->page);
    table_add_column(table, "Surface", COLUMN_GROUP);
    table_add_column(table, "Question", COLUMN_TEXT);
    table_add_column(table, "Valid answer", COLUMN_TEXT);
    table_add_column(table, "Subjects", COLUMN_TEXT);
    size_t lines = add_lines(view, table, comparison);

    page_heading(view->page, "Unmatched questions");
    page_paragraph(
        view->page,
        "These have a valid answer in one period only, so they enter no change. In the "
        "other period they failed, were not asked, or were asked under other "
        "conditions. The count at the top of the page takes each once for each subject.");
    if (lines > UNFOLDED_ROWS_MAX)
        page_open_section(view->page, "The list of unmatched questions");
    page_table(view->page, table);
    view_put_rest(view, lines, view->extent.rows_max);
    if (lines > UNFOLDED_ROWS_MAX)
        page_close_section(view->page);
}
