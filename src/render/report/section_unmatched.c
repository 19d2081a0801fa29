#include "render/report/section_unmatched.h"

#include <stdlib.h>

enum { UNFOLDED_ROWS_MAX = 12 };

typedef LIST_OF(Unmatched) UnmatchedList;

/* One failed answer leaves every subject unmatched, so subjects share a line. */
static int compare_lines(const Unmatched *a, const Unmatched *b) {
    int order = conditions_compare(&a->key.subject_conditions->conditions,
                                   &b->key.subject_conditions->conditions);
    order = order ? order : (int)a->period - (int)b->period;
    return order ? order : (int)(a->key.prompt - b->key.prompt);
}

static int compare_entries(const void *left, const void *right) {
    const Unmatched *a = left;
    const Unmatched *b = right;
    int order = compare_lines(a, b);
    return order ? order
                 : subject_conditions_compare(a->key.subject_conditions, b->key.subject_conditions);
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
        const char *name = row_labels_subject(view->labels, entry->key.subject_conditions).text;
        *LIST_ADD(view->arena, names) = name;
        if (view_leads_with(view, entry->key.subject_conditions)) {
            names.items[names.count - 1] = names.items[0];
            names.items[0] = name;
        }
    }
    return names_text(names, view->arena);
}

static void add_line(const View *view, Table *table, UnmatchedList line) {
    const RowKey *key = &line.items[0].key;
    table_add_cell(table, row_labels_surface(view->labels, key->subject_conditions));
    table_add_cell(table, (Cell){key->prompt->text, key->prompt->id, .note_is_id = true});
    table_add_text(table, line.items[0].period == BEFORE ? TR("before only") : TR("after only"));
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
        if (lines < view->rows_max)
            add_line(view, table, line);
        i += line.count;
    }
    return lines;
}

void unmatched_put_surfaces(View *view) {
    g_autoptr(Interner) seen = interner_new();
    FOR_EACH (row, view->moved)
        interner_add(seen, row->key->subject_conditions->conditions.surface, NULL);
    TextList names = {0};
    FOR_EACH (entry, view->results->comparison->unpaired) {
        const char *surface = entry->group.key.subject_conditions->conditions.surface;
        bool is_new = false;
        interner_add(seen, surface, &is_new);
        if (is_new)
            *LIST_ADD(view->arena, names) = row_labels_surface_name(view->labels, surface);
    }
    if (names.count)
        page_paragraph(view->page,
                       TR("Not compared: %s. No question there has a valid answer in both periods "
                          "under the same conditions."),
                       names_text(names, view->arena));
}

static void add_unpaired(View *view, Table *table, const Unpaired *entry) {
    const SubjectConditions *subject_conditions = entry->group.key.subject_conditions;
    Cell surface = row_labels_surface(view->labels, subject_conditions);
    table_add_cell(table,
                   (Cell){row_labels_subject(view->labels, subject_conditions).text, surface.text});
    table_add_cell(table,
                   (Cell){entry->period == BEFORE ? TR("Before") : TR("After"), surface.note});
    ReportRow row = {entry->group, entry->tally};
    for (size_t i = 0; i < MAIN_METRIC_COUNT; i++)
        table_add_cell(table, figure_rate(view, &row, MAIN_METRICS[i]));
}

void unmatched_put_unpaired(View *view) {
    Table *table = table_new(view->page);
    table_add_column(table, TR("Brand"), COLUMN_GROUP);
    table_add_column(table, TR("Period"), COLUMN_TEXT);
    figure_add_main_columns(view, table);
    size_t count = 0;
    /* A report is about its client, and a comparison about everyone. */
    bool client_only = view->client && view->results->report;
    for (int own = 1; own >= client_only; own--)
        FOR_EACH (entry, view->results->comparison->unpaired)
            if (!entry->group.key.subject_conditions->control &&
                view_leads_with(view, entry->group.key.subject_conditions) == own &&
                count++ < view->rows_max)
                add_unpaired(view, table, entry);
    if (!count)
        return;
    page_subheading(view->page, TR("Side by side, with no change figure"));
    page_paragraph(
        view->page,
        TR("Here the model or another condition differs between the periods, or one period has no "
           "answer. The two are different measurements, so nothing is subtracted."));
    page_table(view->page, table);
    view_put_rest(view, count, view->rows_max);
}

void unmatched_put_questions(View *view) {
    const Comparison *comparison = view->results->comparison;
    if (!comparison->unmatched.count)
        return;
    Table *table = table_new(view->page);
    table_add_column(table, TR("Engine"), COLUMN_GROUP);
    table_add_columns(table, TITLES(TR("Question"), TR("Valid answer"), TR("Brands")), COLUMN_TEXT);
    size_t lines = add_lines(view, table, comparison);

    if (lines > UNFOLDED_ROWS_MAX)
        page_open_only(view->page, ON_SCREEN);
    page_subheading(view->page, TR("Unmatched questions"));
    page_paragraph(
        view->page,
        TR("These have a valid answer in one period only, so they enter no change. In "
           "the other period they failed, were not asked, or were asked under other "
           "conditions. The count of unmatched questions takes each once for each brand."));
    if (lines > UNFOLDED_ROWS_MAX)
        page_open_section(view->page, TR("The list of unmatched questions"));
    page_table(view->page, table);
    view_put_rest(view, lines, view->rows_max);
    if (lines > UNFOLDED_ROWS_MAX) {
        page_close_section(view->page);
        page_close_only(view->page);
    }
}
