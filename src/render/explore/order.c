#include "render/explore/order.h"

#include "render/report/section_order.h"

static NamedFirst named_in(const Explorer *explorer, ObservationEntries attempts) {
    return named_first_of(&explorer->results->mention_order, attempts, explorer->arena);
}

void explore_say_order(Explorer *explorer, Cells *sentences, const BoardRow *row) {
    NamedFirst named = named_in(explorer, row->attempts);
    if (!named.named.count)
        return;
    order_link_counts(explorer->view,
                      explorer_say(explorer, sentences,
                                   TR("It is the first tracked brand named in %s."),
                                   answers_text(named.rate, explorer->arena)),
                      &named, NULL);
}

static Table *table_by(const Explorer *explorer, const char *title) {
    Table *table = table_new(explorer->page);
    table_add_column(table, title, COLUMN_TEXT);
    order_add_columns(table);
    return table;
}

static void add_figures(Explorer *explorer, Table *table, ObservationEntries attempts,
                        bool is_muted) {
    NamedFirst named = named_in(explorer, attempts);
    Cell first = order_first_cell(explorer->view, &named, NULL);
    first.is_muted = is_muted;
    table_add_cell(table, first);
    table_add_cell(table, order_place_cell(explorer->view, &named, NULL));
}

static void put_table(Explorer *explorer, Table *table) {
    page_heading(explorer->page, TR("Order of mention"));
    page_table(explorer->page, table);
    order_put_notes(explorer->view);
}

void explore_put_order(Explorer *explorer, const BrandBoard *board) {
    if (!explorer->results->mention_order.read)
        return;
    Table *table = table_by(explorer, TR("Brand"));
    FOR_EACH (row, board->rows) {
        table_add_cell(table, explorer_brand_cell(explorer, row->subject->subject_id));
        add_figures(explorer, table, row->attempts, !view_leads_with(explorer->view, row->subject));
    }
    put_table(explorer, table);
}

void explore_put_order_by_engine(Explorer *explorer, Contrasts surfaces, const char *path) {
    if (!explorer->results->mention_order.read || !surfaces.count)
        return;
    Table *table = table_by(explorer, TR("Engine"));
    FOR_EACH (surface, surfaces) {
        table_add_cell(table, explorer_engine_cell(explorer, surface->key, path));
        add_figures(explorer, table, surface->theirs, false);
    }
    put_table(explorer, table);
}
