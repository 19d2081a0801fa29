#include "base/text.h"
#include "render/page/paper.h"

/* A name or an id may be megabytes long, and be repeated in every table. */
enum { TEXT_BYTES_MAX = 2000, PARAGRAPH_BYTES_MAX = 6000, MARKUP_BYTES = 150, ESCAPE_BYTES = 6 };

Page *page_new(Medium medium, GString *out) {
    const PageWriter *writer = medium == MEDIUM_HTML       ? &HTML_WRITER
                               : medium == MEDIUM_MARKDOWN ? &MARKDOWN_WRITER
                                                           : &TERMINAL_WRITER;
    Page *page = g_new(Page, 1);
    *page = (Page){writer, medium, out, arena_new(), .start = out->len};
    return page;
}

void page_free(Page *page) {
    if (!page)
        return;
    if (page->writer->finish)
        page->writer->finish(page);
    arena_free(page->arena);
    g_free(page);
}

Arena *page_arena(const Page *page) {
    return page->arena;
}

static const char *keep_within(Arena *arena, const char *text, ptrdiff_t most) {
    if (!text)
        return NULL;
    const char *end = text;
    while (*end && end - text < most)
        text_next(&end);
    return arena_printf(arena, "%.*s%s", (int)(end - text), text, *end ? "…" : "");
}

static const char *keep(Arena *arena, const char *text) {
    return keep_within(arena, text, TEXT_BYTES_MAX);
}

static size_t room_in(const Page *page) {
    size_t most = PAGE_BYTES_MAX + page->added_room;
    return most - MIN(most, page->out->len - page->start);
}

void page_add_room(Page *page, size_t bytes) {
    page->added_room += bytes;
}

bool page_is_full(const Page *page) {
    return room_in(page) == 0;
}

/* At least the bytes that a text takes in any medium. */
static size_t size_of(const char *text) {
    size_t size = 0;
    for (; text && *text; text++)
        size += g_ascii_isalnum(*text) || *text == ' ' ? 1 : ESCAPE_BYTES;
    return size;
}

static void put_cut(Page *page, size_t count) {
    if (count)
        page_aside(page, TR("Rows left out to keep this file small: %s."), NUMBER(count));
}

/* In every medium, a blank line parts two blocks. */
const PageWriter *page_next_block(Page *page) {
    if (page->started)
        g_string_append_c(page->out, '\n');
    page->started = true;
    return page->writer;
}

void page_open_document(Page *page, DocumentHeader header) {
    header.title = keep(page->arena, header.title);
    header.subtitle = keep(page->arena, header.subtitle);
    page_next_block(page)->open_document(page, header);
}

void page_close_document(Page *page, const char *footer) {
    page_next_block(page)->close_document(page, keep(page->arena, footer));
}

void page_heading(Page *page, const char *text) {
    page->heading = keep(page->arena, text);
    if (page->contents_at)
        *LIST_ADD(page->arena, page->chapters) = page->heading;
    page_next_block(page)->heading(page, page->heading);
}

void page_subheading(Page *page, const char *text) {
    page->heading = keep(page->arena, text);
    page_next_block(page)->subheading(page, page->heading);
}

void page_contents(Page *page) {
    page->contents_at = page->out->len;
}

void page_chart(Page *page, const Chart *chart) {
    if (!page->writer->chart || !chart->plots.count || page_is_full(page))
        return;
    FOR_EACH (plot, chart->plots) {
        plot->title = keep_within(page->arena, plot->title, MARKUP_BYTES);
        plot->note = keep_within(page->arena, plot->note, MARKUP_BYTES);
    }
    Chart kept = *chart;
    kept.title = keep_within(page->arena, chart->title, MARKUP_BYTES);
    kept.legend = keep(page->arena, chart->legend);
    page_next_block(page)->chart(&kept, page->out);
}

void page_findings(Page *page, Cells sentences) {
    TextList texts = {0};
    FOR_EACH (sentence, sentences)
        *LIST_ADD(page->arena, texts) = sentence->text = keep(page->arena, sentence->text);
    if (page->writer->findings && sentences.count)
        page_next_block(page)->findings(page, sentences);
    else
        page_list(page, texts);
}

void page_paragraph(Page *page, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    page_next_block(page)->paragraph(page, keep_within(page->arena, text, PARAGRAPH_BYTES_MAX));
}

void page_aside(Page *page, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    page_next_block(page)->aside(page, keep(page->arena, text));
}

void page_linked_aside(Page *page, const Cell *aside) {
    if (page->writer->linked_aside)
        page_next_block(page)->linked_aside(page, aside);
    else
        page_aside(page, "%s", aside->text);
}

void page_notice(Page *page, const char *title, const char *text) {
    page_linked_notice(page, &(Cell){title, text});
}

void page_linked_notice(Page *page, const Cell *notice) {
    page_next_block(page)->notice(page, notice);
}

void page_list(Page *page, TextList items) {
    TextList kept = {0};
    FOR_EACH (item, items)
        *LIST_ADD(page->arena, kept) = keep(page->arena, *item);
    if (kept.count)
        page_next_block(page)->list(page, kept);
}

void page_terms(Page *page, Terms terms) {
    Terms kept = {0};
    size_t size = 0;
    /* The first few always stand, because definitions come late in a page. */
    for (size_t i = 0; i < terms.count && (size < room_in(page) || size < PARAGRAPH_BYTES_MAX);
         i++) {
        Term term = {keep(page->arena, terms.items[i].name), keep(page->arena, terms.items[i].text),
                     terms.items[i].linked};
        size += size_of(term.name) + size_of(term.text) + MARKUP_BYTES;
        *LIST_ADD(page->arena, kept) = term;
    }
    if (kept.count)
        page_next_block(page)->terms(page, kept);
    put_cut(page, terms.count - kept.count);
}

void page_figures(Page *page, Terms figures) {
    if (figures.count)
        page_next_block(page)->figures(page, figures);
}

void page_open_section(Page *page, const char *title) {
    if (page->is_paper)
        page_open_only(page, ON_SCREEN);
    page->depth++;
    page->heading = keep(page->arena, title);
    page_next_block(page)->open_section(page, page->heading);
}

void page_close_section(Page *page) {
    if (page->writer->close_section)
        page->writer->close_section(page);
    page->depth--;
    if (page->is_paper)
        page_close_only(page);
}

static size_t cell_size(const Cell *cell) {
    size_t size = size_of(cell->text) + size_of(cell->note) + size_of(cell->detail);
    for (size_t i = 0; i < CELL_LINKS_MAX && cell->links[i].words; i++)
        size += size_of(cell->links[i].address);
    return size + MARKUP_BYTES * (1 + (size_t)cell->bar_count);
}

static void put_table(Page *page, Table *table) {
    const char *left_off = paper_mark(table);
    Table shown = page->is_paper ? paper_copy(table) : *table;
    page_next_block(page)->table(page, &shown);
    if (!left_off)
        return;
    page_open_only(page, ON_PAPER);
    page_aside(page, "%s", left_off);
    page_close_only(page);
}

void page_table(Page *page, const Table *table) {
    Table kept = *table;
    size_t size = 0, room = page->medium == MEDIUM_HTML ? room_in(page) : SIZE_MAX;
    for (kept.cells.count = 0; kept.cells.count < table->cells.count && size < room;)
        size += cell_size(&table->cells.items[kept.cells.count++]);
    if (table_row_count(&kept))
        put_table(page, &kept);
    put_cut(page, table_row_count(table) - table_row_count(&kept));
}

Table *table_new(Page *page) {
    Table *table = ARENA_NEW(page->arena, Table, 1);
    table->arena = page->arena;
    return table;
}

void table_add_column(Table *table, const char *title, ColumnKind kind) {
    *LIST_ADD(table->arena, table->columns) = (Column){keep(table->arena, title), kind};
}

void table_add_columns(Table *table, const char *const *titles, ColumnKind kind) {
    for (; *titles; titles++)
        table_add_column(table, *titles, kind);
}

void table_add_cell(Table *table, Cell cell) {
    cell.text = keep(table->arena, cell.text ? cell.text : "");
    cell.note = cell.note && *cell.note ? keep(table->arena, cell.note) : NULL;
    cell.detail = keep(table->arena, cell.detail);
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
