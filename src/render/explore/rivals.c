#include "render/explore/rivals.h"

#include "render/explore/order.h"
#include "render/report/joined_names.h"

static const char *name_of(const Explorer *explorer, const BoardRow *row) {
    return explorer_brand_name(explorer, row->subject->subject_id);
}

static const char *rate_of(const Explorer *explorer, const BoardRow *row) {
    return percent_text(row->rates[MAIN_MENTION].rate, explorer->arena);
}

static void link_mentions(Explorer *explorer, Cell *cell, const BoardRow *row) {
    explorer_link(explorer, cell, rate_of(explorer, row), row->attempts,
                  (Subset){SUBSET_COUNT, METRIC_MENTION});
}

static TextList names_in_place(const Explorer *explorer, const BrandBoard *board, uint32_t place,
                               const BoardRow *except) {
    TextList names = {0};
    FOR_EACH (row, board->rows)
        if (row->place == place && row != except)
            *LIST_ADD(explorer->arena, names) = name_of(explorer, row);
    return names;
}

static const char *ordinal(uint32_t number, Arena *arena) {
    if (number == 1)
        return TR("1st");
    static const char *const FORMS[] = {TR_LATER("%sth"), TR_LATER("%sst"), TR_LATER("%snd"),
                                        TR_LATER("%srd")};
    bool is_plain = number % 10 >= G_N_ELEMENTS(FORMS) || number / 10 % 10 == 1;
    GString *words = g_string_new(TR(FORMS[is_plain ? 0 : number % 10]));
    g_string_replace(words, "%s", NUMBER(number), 1);
    return arena_take(arena, g_string_free(words, FALSE));
}

static const char *counted_engines(const Explorer *explorer, const BrandBoard *board) {
    TextList names = {0};
    FOR_EACH (surface, board->surfaces)
        *LIST_ADD(explorer->arena, names) = explorer_engine_name(explorer, *surface);
    return joined_names(names, explorer->arena);
}

void rivals_say_place(Explorer *explorer, Cells *sentences, const BrandBoard *board,
                      const BoardRow *row) {
    Arena *arena = explorer->arena;
    bool is_tied = names_in_place(explorer, board, row->place, row).count;
    bool has_place = board->rows.count > 1 && board->rows.items->rates[MAIN_MENTION].rate > 0;
    const char *place =
        has_place ? arena_printf(arena, is_tied ? TR(", joint %s of %s") : TR(", %s of %s"),
                                 ordinal(row->place, arena),
                                 TR_COUNT(board->rows.count, "%s brand", "%s brands"))
                  : "";
    const char *name = name_of(explorer, row), *rate = rate_of(explorer, row);
    link_mentions(explorer,
                  board->leaves_out
                      ? explorer_say(explorer, sentences,
                                     TR("On %s, %s is mentioned in %s of answers%s."),
                                     counted_engines(explorer, board), name, rate, place)
                      : explorer_say(explorer, sentences, TR("%s is mentioned in %s of answers%s."),
                                     name, rate, place),
                  row);
}

/* Of the best of the brands other than `own`, which is in the board with at least one more. */
static void say_best_other(Explorer *explorer, Cells *sentences, const BrandBoard *board,
                           const BoardRow *own) {
    const BoardRow *best = board->rows.items + (board->rows.items == own);
    TextList names = names_in_place(explorer, board, best->place, own);
    if (best->rates[MAIN_MENTION].rate == 0) {
        explorer_say(explorer, sentences, TR("No tracked rival is mentioned at all."));
        return;
    }
    const char *who = names_text(names, explorer->arena), *rate = rate_of(explorer, best);
    link_mentions(
        explorer,
        explorer_say(
            explorer, sentences,
            best->place == own->place
                ? TR_PLURAL(names.count, "%s is level, with %s.", "%s are level, with %s.")
            : best->place < own->place
                ? TR_PLURAL(names.count, "%s leads, with %s.", "%s lead, with %s.")
                : TR_PLURAL(names.count, "%s comes next, with %s.", "%s come next, with %s."),
            who, rate),
        best);
}

void rivals_say_change(Explorer *explorer, Cells *sentences, const BoardRow *row) {
    if (!row->change.questions)
        return;
    Cell moved = figure_change(explorer->view, row->change, METRIC_MENTION, row->pairs);
    Cell *sentence = explorer_say(
        explorer, sentences,
        TR("Where this cycle and the one before can be compared, it went from %s to %s%s."),
        percent_text(row->change.before, explorer->arena),
        percent_text(row->change.after, explorer->arena),
        change_is_notable(row->change) || row->change.change == 0 ? ""
                                                                  : TR(", which may be chance"));
    memcpy(sentence->links, moved.links, sizeof moved.links);
}

static bool has_change(const BrandBoard *board) {
    FOR_EACH (row, board->rows)
        if (row->change.questions)
            return true;
    return false;
}

static Cell mean_cell(Explorer *explorer, const BoardRow *row, MainMetric metric) {
    Cell cell = mean_rate_cell(row->rates[metric], explorer->arena);
    cell.note = cell.detail = NULL;
    cell.is_muted = !view_leads_with(explorer->view, row->subject);
    explorer_link(explorer, &cell, cell.text, row->attempts,
                  (Subset){SUBSET_COUNT, MAIN_METRICS[metric]});
    return cell;
}

static void put_board(Explorer *explorer, const BrandBoard *board, const BoardRow *own) {
    bool changes = has_change(board);
    Table *table = table_new(explorer->page);
    table_add_column(table, TR("Brand"), COLUMN_TEXT);
    explorer_add_metric_columns(table, explorer_metrics(explorer, own->attempts));
    if (changes)
        table_add_column(table, TR("Mentions since the cycle before"), COLUMN_NUMBER);
    FOR_EACH (row, board->rows) {
        table_add_cell(table, explorer_brand_cell(explorer, row->subject->subject_id));
        for (MainMetric metric = 0; metric < MAIN_METRIC_COUNT; metric++)
            if (own->rates[metric].questions)
                table_add_cell(table, mean_cell(explorer, row, metric));
        if (changes)
            table_add_cell(table,
                           figure_change(explorer->view, row->change, METRIC_MENTION, row->pairs));
    }
    page_heading(explorer->page, TR("On the same answers"));
    page_table(explorer->page, table);
    page_aside(explorer->page,
               TR("%s on %s. Each question and each engine weighs the same, and a bar shows the "
                  "approximate 95%% range."),
               TR_COUNT(own->rates[MAIN_MENTION].questions, "%s question", "%s questions"),
               explorer_engine_names(explorer, board->surfaces));
    if (changes)
        page_aside(explorer->page,
                   TR("A change counts only the questions and engines that both cycles answered "
                      "alike, so it may end at another figure than the first column."));
    if (board->thin.count)
        page_aside(explorer->page, TR("Left out, with too few answers: %s."),
                   explorer_engine_names(explorer, board->thin));
    if (board->apart.count)
        page_aside(
            explorer->page,
            TR("Left out, since answers that are collected in different ways are never pooled: "
               "%s. Choose one in the filter to rank the brands there."),
            explorer_engine_names(explorer, board->apart));
}

static void put_unranked(Explorer *explorer, const BrandBoard *board) {
    const Roster *roster = observation_set_run_context(explorer->attempts)->roster;
    Cells names = {0};
    FOR_EACH (tracked, roster->subjects)
        if (!brand_board_find(board, tracked->subject.id))
            *LIST_ADD(explorer->arena, names) = explorer_brand_cell(explorer, tracked->subject.id);
    if (!names.count)
        return;
    Table *table = table_new(explorer->page);
    table_add_column(table, TR("Brand"), COLUMN_TEXT);
    FOR_EACH (name, names)
        table_add_cell(table, *name);
    page_heading(explorer->page, TR("Tracked, but not ranked"));
    page_paragraph(
        explorer->page,
        TR("Too few of these answers were labelled for them. Review the answers, or count "
           "all of them provisionally in the filter above."));
    page_table(explorer->page, table);
}

void explore_rivals(Explorer *explorer) {
    Standing standing = standing_of(explorer->results, explorer->scope, explorer->arena);
    BrandBoard board =
        brand_board_of(explorer->results, explorer->scope, &standing, explorer->arena);
    const BoardRow *own = brand_board_find(&board, explorer->results->client_id);
    if (!own) {
        explorer_lead_with_nothing(explorer);
        return;
    }
    Cells sentences = {0};
    rivals_say_place(explorer, &sentences, &board, own);
    if (board.rows.count > 1)
        say_best_other(explorer, &sentences, &board, own);
    else
        explorer_say(explorer, &sentences, TR("No rival is measured on the same answers yet."));
    explorer_lead(explorer, sentences);
    put_board(explorer, &board, own);
    explore_put_order(explorer, &board);
    put_unranked(explorer, &board);
}
