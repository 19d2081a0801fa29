/* Who wins instead, and where: the brands, the engines and the topics. */
#include "render/brief/parts.h"

#include <math.h>

enum { TOPIC_WORDS_MAX = 5 };

static Cell bar_cell(const Brief *brief, double rate, const char *note, const char *address) {
    Cell cell = {percent_text(rate, brief->arena), note, .bar_count = 1, .bars = {rate}};
    cell_link(&cell, cell.text, address, brief->arena);
    return cell;
}

static Cell counts_cell(const Brief *brief, Rate counts, const char *note, const char *address) {
    Cell cell = {fraction_text(counts, brief->arena), note, .quiet = note != NULL};
    cell_link(&cell, NUMBER(counts.count), address, brief->arena);
    return cell;
}

static void put_rest(const Brief *brief, size_t count, size_t shown, const char *what) {
    if (count > shown)
        page_aside(brief->view->page, "%s",
                   arena_printf(brief->arena, TR("%s: %s of %s shown."), what, NUMBER(shown),
                                NUMBER(count)));
}

static void add_brand(const Brief *brief, Table *table, const Leaderboard *board,
                      const RankedBrand *brand) {
    const Overall *overall = &brief->standing->overall;
    bool is_own = brand == board->client;
    bool is_tied =
        (brand > board->brands.items && brand[-1].place == brand->place) ||
        (brand + 1 < board->brands.items + board->brands.count && brand[1].place == brand->place);
    const char *address = brief_link(brief, brand->subject, overall->surfaces.counted,
                                     &overall->whole, brief->metric);
    Cell rate = brief->standing->is_enough ? bar_cell(brief, brand->rate.rate, NULL, address)
                                           : counts_cell(brief, brand->rate.counts, NULL, address);
    const char *name = brief_brand(brief, brand->subject);
    if (brief->standing->is_enough)
        name = arena_printf(brief->arena, "%s%u. %s", is_tied ? "=" : "", brand->place, name);
    rate.is_strong = is_own;
    rate.is_muted = !is_own;
    table_add_cell(table, (Cell){name, .is_strong = is_own});
    table_add_cell(table, rate);
}

void brief_put_leaderboard(const Brief *brief) {
    const Leaderboard *board = &brief->standing->overall.whole.leaderboards[brief->metric];
    Page *page = brief->view->page;
    Table *table = table_new(page);
    table_add_column(table, TR("Brand"), COLUMN_TEXT);
    table_add_column(table, TR("On the same answers"), COLUMN_NUMBER);
    size_t rows = brief->room.rows;
    size_t leading = (size_t)(board->client - board->brands.items) < rows ? rows : rows - 1;
    FOR_EACH (brand, board->brands)
        if ((size_t)(brand - board->brands.items) < leading || brand == board->client)
            add_brand(brief, table, board, brand);
    page_subheading(page, BY_METRIC(brief, TR("Who is named most"), TR("Who is cited most")));
    page_table(page, table);
    put_rest(brief, board->brands.count, rows, TR("Brands"));
    brief_put_order(brief);
}

static Table *table_by(const Brief *brief, const char *title) {
    Table *table = table_new(brief->view->page);
    table_add_column(table, title, COLUMN_TEXT);
    table_add_column(table, brief->name, COLUMN_NUMBER);
    if (brief->standing->overall.whole.leaderboards[brief->metric].client)
        table_add_column(table, TR("Leading rival"), COLUMN_TEXT);
    return table;
}

/* `pools` gives the share of the answers, as an engine's own row has it, in place of the mean. */
static void add_rival(const Brief *brief, Table *table, const Figures *figures, TextList surfaces,
                      bool pools) {
    if (!brief->standing->overall.whole.leaderboards[brief->metric].client)
        return;
    const Leaderboard *board = figures ? &figures->leaderboards[brief->metric] : NULL;
    const RankedBrand *rival = board ? leaderboard_rival(board) : NULL;
    if (!rival || !rival->rate.counts.count) {
        table_add_cell(table, quiet_cell(rival ? TR("no rival") : ""));
        return;
    }
    size_t tied = 0;
    FOR_EACH (brand, board->brands)
        tied += brand != rival && brand != board->client && brand->place == rival->place;
    const char *rate =
        percent_text(pools ? rate_value(rival->rate.counts) : rival->rate.rate, brief->arena);
    Cell cell = {arena_printf(brief->arena, "%s %s", rate, brief_brand(brief, rival->subject)),
                 tied ? arena_strdup(brief->arena, TR_COUNT(tied, "and %s more", "and %s more"))
                      : NULL};
    cell_link(&cell, rate, brief_link(brief, rival->subject, surfaces, figures, brief->metric),
              brief->arena);
    table_add_cell(table, cell);
}

static Cell change_cell_of(const Brief *brief, const EngineStanding *engine, TextList alone) {
    Change change = engine->change ? engine->change->changes[brief->metric] : (Change){0};
    if (change.questions < THIN_QUESTIONS)
        return quiet_cell(TR("not comparable"));
    bool is_notable = change_is_notable(change);
    Cell cell = {signed_text(change.change, brief->arena), is_notable ? TR("clear") : NULL,
                 .quiet = !is_notable, .is_strong = is_notable};
    cell_link(&cell, cell.text, brief_link_change(brief, brief->standing->shift, alone, AFTER),
              brief->arena);
    return cell;
}

static void add_engine(const Brief *brief, Table *table, const EngineStanding *engine) {
    MeanRate rate = engine->figures.rates[brief->metric];
    TextList alone = {(const char **)&engine->surface, 1};
    const char *address =
        brief_link(brief, engine->subject, alone, &engine->figures, brief->metric);
    bool is_enough = rate.questions >= THIN_QUESTIONS;
    const char *counts = fraction_text(rate.counts, brief->arena);
    table_add_cell(table, (Cell){brief_engine(brief, engine->surface),
                                 engine->is_thin && is_enough ? TR("partly answered") : NULL});
    table_add_cell(table, is_enough ? bar_cell(brief, rate_value(rate.counts), counts, address)
                          : rate.questions
                              ? counts_cell(brief, rate.counts, TR("too few for a rate"), address)
                              : unmeasured_cell());
    add_rival(brief, table, is_enough ? &engine->figures : NULL, alone, true);
    if (brief->standing->shift)
        table_add_cell(table, change_cell_of(brief, engine, alone));
}

/* The highest first, and then those with too few questions. */
static int compare_figures(const Figures *a, const Figures *b, MainMetric metric, uint32_t enough) {
    MeanRate first = a->rates[metric], second = b->rates[metric];
    int order = ORDER(second.questions >= enough, first.questions >= enough);
    return order || !first.questions || !second.questions ? order : ORDER(second.rate, first.rate);
}

static int compare_engines(const void *left, const void *right, void *brief) {
    const EngineStanding *a = left, *b = right;
    return a->is_thin != b->is_thin
               ? ORDER(a->is_thin, b->is_thin)
               : compare_figures(&a->figures, &b->figures, ((const Brief *)brief)->metric,
                                 THIN_QUESTIONS);
}

void brief_put_engines(const Brief *brief) {
    const Standing *standing = brief->standing;
    size_t count = standing->engines.count;
    if (count < 2)
        return;
    g_autofree EngineStanding *engines =
        g_memdup2(standing->engines.items, count * sizeof *engines);
    g_qsort_with_data(engines, (int)count, sizeof *engines, compare_engines, (void *)brief);
    /* A table that is cut short keeps the weakest engine, or it would flatter the client. */
    for (size_t i = brief->room.rows; i < count && !engines[i].is_thin; i++)
        engines[brief->room.rows - 1] = engines[i];
    Table *table = table_by(brief, TR("Engine"));
    if (standing->shift)
        table_add_column(table,
                         arena_printf(brief->arena, TR("Points since %s"),
                                      brief_day(brief, standing->shift->since)),
                         COLUMN_NUMBER);
    for (size_t i = 0; i < MIN(count, brief->room.rows); i++)
        add_engine(brief, table, &engines[i]);
    page_subheading(brief->view->page, TR("Engine by engine"));
    page_table(brief->view->page, table);
    put_rest(brief, count, brief->room.rows, TR("Engines"));
}

static int compare_topics(const void *left, const void *right, void *brief) {
    return compare_figures(left, right, ((const Brief *)brief)->metric, 0);
}

FiguresList brief_topics(const Brief *brief) {
    FiguresList topics = {0};
    FOR_EACH (topic, brief->standing->overall.parts[BY_TOPIC])
        if (brief->standing->is_enough &&
            topic->rates[brief->metric].questions >= TOPIC_QUESTIONS_MIN &&
            topic->prompts.count < brief->standing->questions.count)
            *LIST_ADD(brief->arena, topics) = *topic;
    if (topics.count)
        g_qsort_with_data(topics.items, (int)topics.count, sizeof(Figures), compare_topics,
                          (void *)brief);
    return topics;
}

const char *brief_topic(const Brief *brief, const Figures *topic) {
    return brief_clip(brief, topic->name, TOPIC_WORDS_MAX);
}

void brief_put_topics(const Brief *brief) {
    const Overall *overall = &brief->standing->overall;
    FiguresList topics = brief_topics(brief);
    if (!topics.count)
        return;
    Table *table = table_by(brief, TR("Topic"));
    size_t shown = MIN(topics.count, brief->room.rows), strongest = shown / 2;
    for (size_t row = 0; row < shown; row++) {
        const Figures *topic = &topics.items[row < strongest ? row : topics.count - shown + row];
        MeanRate rate = topic->rates[brief->metric];
        table_add_text(table, brief_topic(brief, topic));
        table_add_cell(table,
                       bar_cell(brief, rate.rate,
                                TR_COUNT(rate.questions, "%s question", "%s questions"),
                                brief_link(brief, overall->subject, overall->surfaces.counted,
                                           topic, brief->metric)));
        add_rival(brief, table, topic, overall->surfaces.counted, false);
    }
    page_subheading(brief->view->page, TR("Topic by topic"));
    page_table(brief->view->page, table);
    put_rest(brief, overall->parts[BY_TOPIC].count, shown, TR("The strongest and weakest topics"));
}
