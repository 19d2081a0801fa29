#include "render/page/paper.h"

#include "base/language.h"
#include "base/text.h"

typedef enum { FIGURES_NONE, FIGURES_ZERO_RATES, FIGURES_SOME } ColumnContent;

static ColumnContent cell_content(const Cell *cell) {
    if (cell->quiet || !*cell->text || (text_equal(cell->text, "0") && !cell->note))
        return FIGURES_NONE;
    bool is_zero = cell->bar_count == 1 && !cell->shades && cell->bars[0] == 0;
    return is_zero ? FIGURES_ZERO_RATES : FIGURES_SOME;
}

static ColumnContent column_content(const Table *table, size_t column) {
    ColumnContent content = FIGURES_NONE;
    for (size_t row = 0; row < table_row_count(table); row++)
        content = MAX(content, cell_content(table_cell(table, row, column)));
    return content;
}

/* A rate of zero is a finding, so the first column of rates always stays, and the titles of any
 * others that go are given. */
static TextList mark_columns(Table *table) {
    TextList zero_rates = {0};
    bool has_figures = false;
    FOR_EACH (column, table->columns) {
        if (column->kind != COLUMN_NUMBER)
            continue;
        ColumnContent content = column_content(table, (size_t)(column - table->columns.items));
        column->is_off_paper = content < (has_figures ? FIGURES_SOME : FIGURES_ZERO_RATES);
        has_figures |= !column->is_off_paper;
        if (column->is_off_paper && content == FIGURES_ZERO_RATES)
            *LIST_ADD(table->arena, zero_rates) = column->title;
    }
    FOR_EACH (column, table->columns)
        column->is_off_paper &= has_figures;
    return zero_rates;
}

static bool mark_rows(Table *table) {
    bool any = false;
    table->off_paper = ARENA_NEW(table->arena, bool, table_row_count(table));
    for (size_t row = 0, place = 0; row < table_row_count(table); row++) {
        place = table_opens_group(table, row) ? 1 : place + 1;
        table->off_paper[row] = table->paper_rows && place > table->paper_rows;
        any |= table->off_paper[row];
    }
    return any;
}

const char *paper_mark(Table *table) {
    Arena *arena = table->arena;
    TextList zero_rates = mark_columns(table), sentences = {0};
    if (zero_rates.count)
        *LIST_ADD(arena, sentences) =
            arena_printf(arena, TR("0%% wherever it was measured: %s."),
                         arena_take(arena, text_list_join(zero_rates, ", ")));
    if (mark_rows(table))
        *LIST_ADD(arena, sentences) = TR("The list goes on in the report's HTML file.");
    return sentences.count ? arena_take(arena, text_list_join(sentences, " ")) : NULL;
}

Table paper_copy(const Table *table) {
    Table copy = {table->arena};
    FOR_EACH (column, table->columns)
        if (!column->is_off_paper)
            *LIST_ADD(copy.arena, copy.columns) = *column;
    for (size_t i = 0; i < table->cells.count; i++) {
        size_t row = i / table->columns.count, column = i % table->columns.count;
        Cell cell = table->cells.items[i];
        cell.note = cell.note_is_id ? NULL : cell.note;
        if (row < table_row_count(table) && !table->off_paper[row] &&
            !table->columns.items[column].is_off_paper)
            *LIST_ADD(copy.arena, copy.cells) = cell;
    }
    return copy;
}

void table_limit_on_paper(Table *table, size_t rows) {
    table->paper_rows = rows;
}

void page_keep_to_paper(Page *page) {
    page->is_paper = true;
}

void page_open_only(Page *page, Output output) {
    static const char *const CLASSES[] = {
        [ON_BOTH] = "on-both", [ON_SCREEN] = "on-screen", [ON_PAPER] = "on-paper"};
    page->only_depth++;
    page_open_box(page, CLASSES[output]);
    Output unwanted = page->is_paper ? ON_SCREEN : ON_PAPER;
    if (page->writer->box || page->dropped_depth || output != unwanted)
        return;
    page->dropped_depth = page->only_depth;
    page->dropped_from = page->out->len;
}

void page_close_only(Page *page) {
    page_close_box(page);
    if (page->only_depth-- != page->dropped_depth)
        return;
    g_string_truncate(page->out, page->dropped_from);
    page->dropped_depth = 0;
}

void page_mark_every_sheet(Page *page, const char *text) {
    if (!page->writer->box)
        return;
    page_open_box(page, "on-paper sheet-mark");
    page_paragraph(page, "%s", text);
    page_close_box(page);
}
