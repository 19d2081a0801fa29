/* The blocks that only HTML can set out, and what stands for them in the other media. */
#include "base/text.h"
#include "render/page/page_writer.h"

enum { UNDRAWN_STEPS_MAX = 6 };

static Table *table_of_steps(Page *page, const LineChart *chart, size_t first) {
    Table *table = table_new(page);
    table_add_column(table, TR("Cycle"), COLUMN_TEXT);
    FOR_EACH (line, chart->lines)
        table_add_column(table, line->name, COLUMN_NUMBER);
    for (size_t step = first; step < chart->steps.count; step++) {
        table_add_text(table, chart->steps.items[step]);
        FOR_EACH (line, chart->lines) {
            const LinePoint *point = chart_line_point(line, step);
            Cell cell = {point ? point->text : TR("not measured"), .quiet = !point};
            if (point && point->address)
                cell.links[0] = (CellLink){point->text, point->address};
            if (point && line->leads && point > line->points.items && !point->continues)
                cell.note = TR("after a break");
            table_add_cell(table, cell);
        }
    }
    return table;
}

void page_line_chart(Page *page, const LineChart *chart) {
    size_t count = chart->steps.count;
    if (!count || !chart->lines.count)
        return;
    if (!page->writer->line_chart) {
        page_table(page, table_of_steps(page, chart, count - MIN(count, UNDRAWN_STEPS_MAX)));
        return;
    }
    page_next_block(page)->line_chart(chart, page->out);
    page_open_section(page, TR("The chart as a table"));
    page_table(page, table_of_steps(page, chart, 0));
    page_close_section(page);
}

void page_open_box(Page *page, const char *classes) {
    if (page->writer->box)
        page->writer->box(page, classes);
}

void page_close_box(Page *page) {
    page_open_box(page, NULL);
}

void page_headline(Page *page, const char *text) {
    if (page->writer->headline)
        page_next_block(page)->headline(page, text);
    else
        page_heading(page, text);
}

void page_tiles(Page *page, Tiles tiles) {
    if (page->writer->tiles && tiles.count) {
        page_next_block(page)->tiles(page, tiles);
        return;
    }
    Terms terms = {0};
    FOR_EACH (tile, tiles)
        *LIST_ADD(page->arena, terms) =
            (Term){tile->name,
                   tile->figure.note
                       ? arena_printf(page->arena, "%s (%s)", tile->figure.text, tile->figure.note)
                       : tile->figure.text};
    page_terms(page, terms);
}

void page_quote(Page *page, Cell quote) {
    if (page->writer->quote)
        page_next_block(page)->quote(page, &quote);
    else
        page_paragraph(page, "%s%s%s (%s)", quote.text, quote.detail ? " " : "",
                       quote.detail ? quote.detail : "", quote.note);
}

void page_steps(Page *page, Cells steps) {
    if (page->writer->steps && steps.count) {
        page_next_block(page)->steps(page, steps);
        return;
    }
    TextList items = {0};
    FOR_EACH (step, steps)
        *LIST_ADD(page->arena, items) = arena_printf(page->arena, "%s %s", step->text, step->note);
    page_list(page, items);
}
