#include "render/report/section_order.h"

#include "render/report/section_metrics.h"

#include <math.h>

static void link_answers(View *view, Cell *cell, const char *words, Drilldown drilldown) {
    if (drilldown.attempts.count)
        cell_link(cell, words, figure_drilldown(view, drilldown), view->arena);
}

void order_link_counts(View *view, Cell *cell, const NamedFirst *named, const char *place) {
    link_answers(view, cell, NUMBER(named->rate.count),
                 (Drilldown){TR("Named first"), place, named->first});
    link_answers(view, cell, NUMBER(named->rate.of),
                 (Drilldown){TR("Read for order of mention"), place, named->answers});
}

Cell order_first_cell(View *view, const NamedFirst *named, const char *place) {
    Cell cell = rate_cell(named->rate, named->spread.range, view->arena);
    link_answers(view, &cell, cell.text, (Drilldown){TR("Named first"), place, named->first});
    /* A saved page has room for only so many lists. */
    if (view->results->records.count && view->results->records.items->address)
        order_link_counts(view, &cell, named, place);
    return cell;
}

Cell order_place_cell(View *view, const NamedFirst *named, const char *place) {
    if (!named->named.count)
        return named->rate.of ? quiet_cell(TR("never named")) : unmeasured_cell();
    Arena *arena = view->arena;
    size_t low = (size_t)floor(named->usual_place), high = (size_t)ceil(named->usual_place);
    Cell cell = {
        low == high ? arena_strdup(arena, NUMBER(low))
                    : arena_printf(arena, TR("%s or %s"), NUMBER(low), NUMBER(high)),
        arena_strdup(arena, TR_COUNT(named->named.count, "in %s answer", "in %s answers"))};
    link_answers(view, &cell, cell.note,
                 (Drilldown){metric_title(METRIC_MENTION), place, named->named});
    return cell;
}

void order_put_notes(View *view) {
    const MentionOrder *order = &view->results->mention_order;
    page_aside(view->page,
               TR("Order of mention is not a ranking. A program reads it from each answer's text, "
                  "among the tracked brands alone. The usual place is the median in the answers "
                  "that name the brand."));
    if (order->unplaced)
        page_aside(view->page,
                   TR_PLURAL(order->unplaced,
                             "%s answer of this cycle is left out: it is labelled as naming a "
                             "brand that the program cannot find in its text.",
                             "%s answers of this cycle are left out: each is labelled as naming a "
                             "brand that the program cannot find in its text."),
                   NUMBER(order->unplaced));
    if (order->skipped)
        page_aside(view->page, TR("Of so many answers, an evenly spaced sample was read."));
}

void order_add_columns(Table *table) {
    table_add_columns(table, TITLES(TR("Named first"), TR("Usual place")), COLUMN_NUMBER);
}

static void fill_row(View *view, Table *table, const Row *row) {
    NamedFirst named =
        named_first_of(&view->results->mention_order, row->measured->group.attempts, view->arena);
    const char *place = figure_place(view, row->key->subject_conditions);
    table_add_cell(table, order_first_cell(view, &named, place));
    table_add_cell(table, order_place_cell(view, &named, place));
}

void order_put(View *view) {
    const MentionOrder *order = &view->results->mention_order;
    Rows rows = view_select(view, view->summary, row_is_unbranded);
    if (!rows.count)
        return;
    page_open_only(view->page, ON_SCREEN);
    page_subheading(view->page, TR("Order of mention"));
    if (order->read) {
        page_paragraph(view->page, TR("How often each brand is the first tracked brand that an "
                                      "answer names, out of the answers that have a text."));
        section_put_folded(view, rows, (Columns){{0}, order_add_columns, fill_row});
        order_put_notes(view);
    } else {
        page_paragraph(view->page, "%s",
                       order->places
                           ? TR("Not measured: no answer has a text that shows the order.")
                           : TR("Not measured: it takes at least two tracked brands."));
    }
    page_close_only(view->page);
}
