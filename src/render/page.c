#include "base/text.h"
#include "render/page_writer.h"

/* A name or an id may be megabytes long, and be repeated in every table. */
enum { TEXT_BYTES_MAX = 2000 };

Page *page_new(Medium medium, GString *out) {
    const PageWriter *writer = medium == MEDIUM_HTML       ? &HTML_WRITER
                               : medium == MEDIUM_MARKDOWN ? &MARKDOWN_WRITER
                                                           : &TERMINAL_WRITER;
    Page *page = g_new(Page, 1);
    *page = (Page){writer, medium, out, arena_new()};
    return page;
}

void page_free(Page *page) {
    if (page)
        arena_free(page->arena);
    g_free(page);
}

Arena *page_arena(const Page *page) {
    return page->arena;
}

static const char *keep(Arena *arena, const char *text) {
    if (!text)
        return NULL;
    const char *end = text;
    while (*end && end - text < TEXT_BYTES_MAX)
        text_next(&end);
    return arena_printf(arena, "%.*s%s", (int)(end - text), text, *end ? "…" : "");
}

/* In every medium, a blank line parts two blocks. */
static const PageWriter *next_block(Page *page) {
    if (page->started)
        g_string_append_c(page->out, '\n');
    page->started = true;
    return page->writer;
}

void page_open_document(Page *page, const char *title, const char *subtitle) {
    next_block(page)->open_document(page, keep(page->arena, title), keep(page->arena, subtitle));
}

void page_close_document(Page *page, const char *footer) {
    next_block(page)->close_document(page, footer);
}

void page_heading(Page *page, const char *text) {
    page->heading = keep(page->arena, text);
    next_block(page)->heading(page, page->heading);
}

void page_paragraph(Page *page, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    next_block(page)->paragraph(page, text);
}

void page_aside(Page *page, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    next_block(page)->aside(page, text);
}

void page_notice(Page *page, const char *title, const char *text) {
    next_block(page)->notice(page, title, text);
}

void page_list(Page *page, TextList items) {
    if (items.count)
        next_block(page)->list(page, items);
}

void page_terms(Page *page, Terms terms) {
    if (terms.count)
        next_block(page)->terms(page, terms);
}

void page_figures(Page *page, Terms figures) {
    if (figures.count)
        next_block(page)->figures(page, figures);
}

void page_open_section(Page *page, const char *title) {
    page->depth++;
    page->heading = keep(page->arena, title);
    next_block(page)->open_section(page, page->heading);
}

void page_close_section(Page *page) {
    if (page->writer->close_section)
        page->writer->close_section(page);
    page->depth--;
}

void page_table(Page *page, const Table *table) {
    if (table_row_count(table))
        next_block(page)->table(page, table);
}

Table *table_new(Page *page) {
    Table *table = ARENA_NEW(page->arena, Table, 1);
    table->arena = page->arena;
    return table;
}

void table_add_column(Table *table, const char *title, ColumnKind kind) {
    *LIST_ADD(table->arena, table->columns) = (Column){keep(table->arena, title), kind};
}

void table_add_cell(Table *table, Cell cell) {
    cell.text = keep(table->arena, cell.text ? cell.text : "");
    cell.note = cell.note && *cell.note ? keep(table->arena, cell.note) : NULL;
    *LIST_ADD(table->arena, table->cells) = cell;
}

void table_add_text(Table *table, const char *text) {
    table_add_cell(table, (Cell){text});
}

size_t table_row_count(const Table *table) {
    return table->columns.count ? table->cells.count / table->columns.count : 0;
}

const Cell *table_cell(const Table *table, size_t row, size_t column) {
    return &table->cells.items[row * table->columns.count + column];
}

size_t table_first_column(const Table *table) {
    return table->columns.items[0].kind == COLUMN_GROUP;
}

bool table_opens_group(const Table *table, size_t row) {
    if (table_first_column(table) == 0)
        return false;
    if (row == 0)
        return true;
    const Cell *above = table_cell(table, row - 1, 0);
    const Cell *cell = table_cell(table, row, 0);
    return !text_equal(above->text, cell->text) || !text_equal(above->note, cell->note);
}
