/* Lines of at most 100 columns, whatever the terminal, so that output is the same in a pipe. */
#include "base/text.h"
#include "render/page/page_writer.h"

enum { LINE_WIDTH = 100, GAP = 2, NARROWEST_COLUMN = 12 };

static const char BOLD[] = "1", DIM[] = "2", WARNING[] = "1;33";

/* Text that is safe to print and fits its place. `style` is NULL for plain text. */
typedef struct {
    const char *text;
    const char *style;
} StyledText;

typedef LIST_OF(StyledText) StyledTexts;

static const char *visible(Page *page, const char *text) {
    GString *shown = g_string_new("");
    text_append_visible(shown, text ? text : "");
    return arena_take(page->arena, g_string_free(shown, FALSE));
}

static size_t visible_width(Page *page, const char *text) {
    return text_width(visible(page, text));
}

/* After the last word that fits, or inside a word that is wider than the line. */
static const char *line_end(const char *text, size_t width) {
    const char *space = NULL;
    size_t used = 0;
    const char *at = text;
    for (; *at; at = g_utf8_next_char(at)) {
        char character[8] = "";
        g_utf8_strncpy(character, at, 1);
        used += text_width(character);
        space = *at == ' ' && at > text ? at : space;
        if (used > width && at > text)
            return space ? space : at;
    }
    return at;
}

static void wrap(Page *page, StyledTexts *lines, const char *text, const char *style,
                 size_t width) {
    for (const char *rest = visible(page, text); *rest;) {
        const char *end = line_end(rest, width);
        *LIST_ADD(page->arena, *lines) =
            (StyledText){arena_strndup(page->arena, rest, (size_t)(end - rest)), style};
        rest = end + strspn(end, " ");
    }
}

static void put_span(Page *page, StyledText span) {
    if (span.style && *span.text && page->medium == MEDIUM_COLOUR_TERMINAL)
        g_string_append_printf(page->out, "\x1b[%sm%s\x1b[0m", span.style, span.text);
    else
        g_string_append(page->out, span.text);
}

static void put_spaces(Page *page, size_t count) {
    g_string_append_printf(page->out, "%*s", (int)count, "");
}

static void end_line(Page *page) {
    GString *out = page->out;
    while (out->len && out->str[out->len - 1] == ' ')
        g_string_truncate(out, out->len - 1);
    g_string_append_c(out, '\n');
}

/* Lines after the first are indented as far as `marker` reaches. */
static void put_wrapped(Page *page, const char *marker, const char *text, const char *style) {
    StyledTexts lines = {0};
    wrap(page, &lines, text, style, LINE_WIDTH - strlen(marker));
    FOR_EACH (line, lines) {
        g_string_append_printf(page->out, "%*s", (int)strlen(marker),
                               line == lines.items ? marker : "");
        put_span(page, *line);
        end_line(page);
    }
}

static void put_heading(Page *page, const char *text) {
    put_wrapped(page, "", text, BOLD);
}

static void put_paragraph(Page *page, const char *text) {
    put_wrapped(page, "", text, NULL);
}

static void put_aside(Page *page, const char *text) {
    put_wrapped(page, "", text, DIM);
}

static void open_document(Page *page, DocumentHeader header) {
    put_heading(page, header.title);
    put_aside(page, header.subtitle);
}

static void open_section(Page *page, const char *title) {
    put_heading(page, title);
}

static void put_notice(Page *page, const Cell *notice) {
    put_wrapped(page, "! ", arena_printf(page->arena, "%s %s", notice->text, notice->note),
                WARNING);
}

static void put_list(Page *page, TextList items) {
    FOR_EACH (item, items)
        put_wrapped(page, "- ", *item, NULL);
}

static void put_terms(Page *page, Terms terms) {
    FOR_EACH (term, terms)
        put_wrapped(page, "- ", arena_printf(page->arena, "%s: %s", term->name, term->text), NULL);
}

static void put_figures(Page *page, Terms figures) {
    TextList parts = {0};
    FOR_EACH (figure, figures)
        *LIST_ADD(page->arena, parts) =
            arena_printf(page->arena, "%s: %s", figure->name, figure->text);
    put_paragraph(page, arena_take(page->arena, text_list_join(parts, "   ")));
}

typedef struct {
    size_t width;
    size_t text_width;
    size_t note_width;
    size_t note_indent;
    bool note_beside; /* otherwise it goes below */
} ColumnLayout;

typedef struct {
    const Table *table;
    size_t first;
    size_t indent;
    ColumnLayout *slots; /* for each column */
} TableLayout;

static size_t layout_width(const TableLayout *layout) {
    size_t width = layout->indent;
    for (size_t column = layout->first; column < layout->table->columns.count; column++)
        width += layout->slots[column].width + (column > layout->first ? GAP : 0);
    return width;
}

static ColumnLayout measure_column(Page *page, const Table *table, size_t column,
                                   bool notes_beside) {
    bool number = table->columns.items[column].kind == COLUMN_NUMBER;
    ColumnLayout slot = {.note_indent = number ? 0 : GAP};
    for (size_t row = 0; row < table_row_count(table); row++) {
        size_t text = visible_width(page, table_cell(table, row, column)->text);
        size_t note = visible_width(page, table_cell(table, row, column)->note);
        slot.width = MAX(slot.width, MAX(text, note ? slot.note_indent + note : 0));
        slot.text_width = MAX(slot.text_width, note ? text : 0);
        slot.note_width = MAX(slot.note_width, note);
    }
    slot.note_beside = notes_beside && slot.note_width && number;
    if (slot.note_beside)
        slot.width = MAX(slot.width, slot.text_width + GAP + slot.note_width);
    size_t title = visible_width(page, table->columns.items[column].title);
    slot.width = MAX(slot.width, title);
    return slot;
}

static TableLayout measure_table(Page *page, const Table *table, bool notes_beside) {
    size_t first = table_first_column(table);
    TableLayout layout = {table, first, first ? GAP : 0,
                          ARENA_NEW(page->arena, ColumnLayout, table->columns.count)};
    for (size_t column = first; column < table->columns.count; column++)
        layout.slots[column] = measure_column(page, table, column, notes_beside);
    return layout;
}

/* A column of figures gives way only by wrapping its notes. */
static bool can_narrow(const TableLayout *layout, size_t column, bool wraps_notes) {
    ColumnKind kind = layout->table->columns.items[column].kind;
    const ColumnLayout *slot = &layout->slots[column];
    return kind <= COLUMN_PROSE ||
           (wraps_notes && kind == COLUMN_NUMBER && slot->width > slot->text_width);
}

/* Narrows the widest column that can be, by one character. False when there is none. */
static bool narrow(TableLayout *layout, bool wraps_notes) {
    ColumnLayout *widest = NULL;
    for (size_t column = layout->first; column < layout->table->columns.count; column++) {
        ColumnLayout *slot = &layout->slots[column];
        if (can_narrow(layout, column, wraps_notes) &&
            slot->width > (widest ? widest->width : NARROWEST_COLUMN))
            widest = slot;
    }
    if (widest)
        widest->width--;
    return widest != NULL;
}

static bool make_fit(TableLayout *layout, bool wraps_notes) {
    while (layout_width(layout) > LINE_WIDTH)
        if (!narrow(layout, wraps_notes))
            return false;
    return true;
}

static TableLayout lay_out(Page *page, const Table *table) {
    TableLayout layout = measure_table(page, table, true);
    if (make_fit(&layout, false))
        return layout;
    layout = measure_table(page, table, false);
    if (make_fit(&layout, false))
        return layout;
    layout = measure_table(page, table, false);
    make_fit(&layout, true);
    return layout;
}

/* A note below is indented, so that it does not read as a row where there is no colour. */
static StyledTexts cell_lines(Page *page, const Cell *cell, const ColumnLayout *slot) {
    StyledTexts lines = {0};
    wrap(page, &lines, cell->text, cell->quiet ? DIM : NULL, slot->width);
    StyledTexts notes = {0};
    if (!slot->note_beside)
        wrap(page, &notes, cell->note, DIM, slot->width - slot->note_indent);
    FOR_EACH (note, notes)
        *LIST_ADD(page->arena, lines) = (StyledText){
            arena_printf(page->arena, "%*s%s", (int)slot->note_indent, "", note->text), DIM};
    return lines;
}

static void put_aligned(Page *page, StyledText span, size_t width, bool right) {
    size_t used = text_width(span.text);
    size_t spare = width - MIN(width, used);
    put_spaces(page, right ? spare : 0);
    put_span(page, span);
    put_spaces(page, right ? 0 : spare);
}

/* `note` is NULL unless it stands beside the text. */
static void put_slot(Page *page, const TableLayout *layout, size_t column, StyledText span,
                     const char *note) {
    const ColumnLayout *slot = &layout->slots[column];
    size_t note_room = note ? GAP + slot->note_width : 0;
    put_spaces(page, column == layout->first ? layout->indent : GAP);
    put_aligned(page, span, slot->width - note_room,
                layout->table->columns.items[column].kind == COLUMN_NUMBER);
    if (note)
        put_aligned(page, (StyledText){visible(page, note), DIM}, note_room, true);
}

static void put_row(Page *page, const TableLayout *layout, const Cell *cells) {
    size_t count = layout->table->columns.count;
    StyledTexts *lines = ARENA_NEW(page->arena, StyledTexts, count);
    size_t height = 1;
    for (size_t column = layout->first; column < count; column++) {
        lines[column] = cell_lines(page, &cells[column], &layout->slots[column]);
        height = MAX(height, lines[column].count);
    }
    for (size_t line = 0; line < height; line++) {
        for (size_t column = layout->first; column < count; column++) {
            StyledText span =
                line < lines[column].count ? lines[column].items[line] : (StyledText){""};
            bool beside = line == 0 && layout->slots[column].note_beside;
            put_slot(page, layout, column, span, beside ? cells[column].note : NULL);
        }
        end_line(page);
    }
}

static void put_titles(Page *page, const TableLayout *layout) {
    const Table *table = layout->table;
    Cell *titles = ARENA_NEW(page->arena, Cell, table->columns.count);
    for (size_t column = 0; column < table->columns.count; column++)
        titles[column] = (Cell){table->columns.items[column].title, .quiet = true};
    put_row(page, layout, titles);
}

static void put_group(Page *page, const Cell *cell) {
    put_heading(page, cell->note ? arena_printf(page->arena, "%s (%s)", cell->text, cell->note)
                                 : cell->text);
}

static void put_table(Page *page, const Table *table) {
    TableLayout layout = lay_out(page, table);
    put_titles(page, &layout);
    for (size_t row = 0; row < table_row_count(table); row++) {
        if (table_opens_group(table, row))
            put_group(page, table_cell(table, row, 0));
        put_row(page, &layout, table_cell(table, row, 0));
    }
}

const PageWriter TERMINAL_WRITER = {
    .open_document = open_document,
    .close_document = put_aside,
    .heading = put_heading,
    .subheading = put_heading,
    .paragraph = put_paragraph,
    .aside = put_aside,
    .notice = put_notice,
    .list = put_list,
    .terms = put_terms,
    .figures = put_figures,
    .open_section = open_section,
    .table = put_table,
};
