#include "render/explore/rival.h"

#include "measure/brand_profile.h"
#include "render/explore/order.h"
#include "render/explore/rivals.h"
#include "render/explore/sources.h"

typedef struct {
    const char *id;
    const char *name;
    const char *path;
    BrandProfile profile;
} Brand;

static void say_contrast(Explorer *explorer, Cells *sentences, const Brand *brand) {
    const BrandProfile *profile = &brand->profile;
    if (!profile->whole.own.count)
        return;
    if (!profile->questions.count)
        explorer_say(explorer, sentences, TR("It is ahead of %s on no question."),
                     explorer->client);
    else
        explorer_say(explorer, sentences, TR("It is ahead of %s on %s of %s."), explorer->client,
                     NUMBER(profile->questions.count),
                     TR_COUNT(profile->contested, "%s question", "%s questions"));
}

static void put_lead(Explorer *explorer, const Brand *brand, const BrandBoard *board) {
    const BoardRow *row = brand_board_find(board, brand->id);
    ObservationEntries attempts = brand->profile.whole.theirs;
    Cells sentences = {0};
    if (row) {
        rivals_say_place(explorer, &sentences, board, row);
        rivals_say_change(explorer, &sentences, row);
        explore_say_order(explorer, &sentences, row);
    } else if (attempts_rate(attempts, METRIC_MENTION).of) {
        explorer_say_mentions(explorer, &sentences, brand->id, attempts);
        explorer_say(explorer, &sentences,
                     TR("Too few answers were labelled for it to be ranked."));
    } else if (board->rows.count) {
        explorer_say(
            explorer, &sentences,
            TR("No answer here is labelled for %s yet. Review the answers, or count all of "
               "them provisionally in the filter above."),
            brand->name);
    } else {
        explorer_lead_with_nothing(explorer);
        return;
    }
    say_contrast(explorer, &sentences, brand);
    explorer_lead(explorer, sentences);
}

static void add_line(Explorer *explorer, LineChart *chart, const OverallLine *overall) {
    if (!overall)
        return;
    const char *id = overall->subject->subject_id;
    ChartLine line = {explorer_brand_name(explorer, id), !chart->lines.count};
    FOR_EACH (point, overall->points) {
        MeanRate rate = point->rates[MAIN_MENTION];
        *LIST_ADD(explorer->arena, line.points) =
            (LinePoint){point->cycle,
                        rate.rate,
                        percent_text(rate.rate, explorer->arena),
                        rate.range,
                        point->join == JOIN_CONTINUED,
                        figure_cycle_link(explorer->view, &explorer->cycles.items[point->cycle],
                                          overall->subject, point->surfaces, METRIC_MENTION)};
    }
    *LIST_ADD(explorer->arena, chart->lines) = line;
}

/* Of the brand's lines, that of the board's way of collecting, or else any. */
static const OverallLine *find_line(OverallLines lines, const char *id, const BrandBoard *board) {
    FOR_EACH (line, lines)
        if (text_equal(line->subject->subject_id, id) &&
            (!board->rows.count ||
             line->subject->conditions.method == board->rows.items->subject->conditions.method))
            return line;
    return NULL;
}

static void put_history(Explorer *explorer, const Brand *brand, const BrandBoard *board,
                        OverallLines lines) {
    const OverallLine *theirs = find_line(lines, brand->id, board);
    const OverallLine *own = find_line(lines, explorer->results->client_id, board);
    if (!theirs)
        return;
    LineChart chart = {arena_printf(explorer->arena, TR("How often each brand is mentioned on %s"),
                                    explorer_engine_names(explorer, theirs->surfaces))};
    add_line(explorer, &chart, theirs);
    add_line(explorer, &chart, own == theirs ? NULL : own);
    explorer_put_history(explorer, chart);
}

static Cell client_cell(Explorer *explorer, const Contrast *contrast) {
    Cell cell = explorer_rate_cell(explorer, contrast->own, METRIC_MENTION);
    cell.is_muted = true;
    return cell;
}

static void put_engines(Explorer *explorer, const Brand *brand) {
    const BrandProfile *profile = &brand->profile;
    Metrics metrics = explorer_metrics(explorer, profile->whole.theirs);
    if (!metrics.count)
        return;
    Table *table = table_new(explorer->page);
    table_add_column(table, TR("Engine"), COLUMN_TEXT);
    explorer_add_metric_columns(table, metrics);
    if (profile->whole.own.count)
        table_add_column(table,
                         arena_printf(explorer->arena, TR("%s is mentioned"), explorer->client),
                         COLUMN_NUMBER);
    FOR_EACH (surface, profile->surfaces) {
        table_add_cell(table, explorer_engine_cell(explorer, surface->key, brand->path));
        FOR_EACH (metric, metrics)
            table_add_cell(table, explorer_rate_cell(explorer, surface->theirs, *metric));
        if (profile->whole.own.count)
            table_add_cell(table, client_cell(explorer, surface));
    }
    page_heading(explorer->page, TR("Engines"));
    page_table(explorer->page, table);
}

static void add_contrast_columns(Explorer *explorer, Table *table, const char *first,
                                 const Brand *brand) {
    table_add_column(table, first, COLUMN_PROSE);
    table_add_columns(table, TITLES(brand->name, explorer->client), COLUMN_NUMBER);
}

static void add_contrast(Explorer *explorer, Table *table, Cell first, const Contrast *contrast) {
    table_add_cell(table, first);
    table_add_cell(table, explorer_rate_cell(explorer, contrast->theirs, METRIC_MENTION));
    table_add_cell(table, client_cell(explorer, contrast));
}

static void add_topic_columns(Explorer *explorer, Table *table, const void *brand) {
    add_contrast_columns(explorer, table, TR("Topic"), brand);
}

static void add_topic(Explorer *explorer, Table *table, const void *items, size_t row) {
    const Brand *brand = items;
    const Contrast *topic = &brand->profile.topics.items[row];
    add_contrast(explorer, table, explorer_topic_cell(explorer, topic->key, brand->path), topic);
}

static void add_question_columns(Explorer *explorer, Table *table, const void *brand) {
    add_contrast_columns(explorer, table, TR("Question"), brand);
}

static void add_question(Explorer *explorer, Table *table, const void *items, size_t row) {
    const Contrast *question = &((const Brand *)items)->profile.questions.items[row];
    const Prompt *prompt = panel_find_prompt(explorer->results->report->panel, question->key);
    add_contrast(explorer, table, explorer_question_cell(explorer, prompt), question);
}

static void put_ahead(Explorer *explorer, const Brand *brand) {
    const BrandProfile *profile = &brand->profile;
    if (!profile->questions.count)
        return;
    page_heading(explorer->page,
                 arena_printf(explorer->arena, TR("Where it is ahead of %s"), explorer->client));
    page_paragraph(
        explorer->page,
        TR("How many of the same answers mention each of the two, the widest lead first."));
    explorer_put_listing(explorer,
                         (Listing){profile->topics.count, brand, add_topic_columns, add_topic});
    explorer_put_listing(
        explorer, (Listing){profile->questions.count, brand, add_question_columns, add_question});
}

static void add_shift_columns(Explorer *explorer G_GNUC_UNUSED, Table *table,
                              const void *items G_GNUC_UNUSED) {
    table_add_column(table, TR("Question"), COLUMN_PROSE);
    table_add_columns(table, TITLES(TR("The cycle before"), TR("This cycle")), COLUMN_NUMBER);
}

static void add_shift(Explorer *explorer, Table *table, const void *items, size_t row) {
    const QuestionShift *shift = (const QuestionShift *)items + row;
    table_add_cell(table, explorer_question_cell(explorer, shift->prompt));
    for (Side side = BEFORE; side < PERIODS; side++)
        table_add_cell(table, explorer_rate_cell(explorer, shift->attempts[side], METRIC_MENTION));
}

static void put_shift_list(Explorer *explorer, const char *heading, QuestionShifts shifts) {
    if (!shifts.count)
        return;
    page_subheading(explorer->page, heading);
    explorer_put_listing(explorer,
                         (Listing){shifts.count, shifts.items, add_shift_columns, add_shift});
}

static void put_shifts(Explorer *explorer, const Brand *brand) {
    const BrandProfile *profile = &brand->profile;
    if (!profile->gained.count && !profile->lost.count)
        return;
    page_heading(explorer->page, TR("Since the cycle before"));
    page_paragraph(
        explorer->page,
        TR("Of the %s answered in both cycles, %s gained %s and lost %s. Only engines that "
           "answered a question both times count, and one answer can turn by chance."),
        TR_COUNT(profile->compared, "%s question", "%s questions"), brand->name,
        profile->gained.count ? NUMBER(profile->gained.count) : TR("none"),
        profile->lost.count ? NUMBER(profile->lost.count) : TR("none"));
    put_shift_list(explorer, TR("Gained: mentioned now, and not before"), profile->gained);
    put_shift_list(explorer, TR("Lost: mentioned before, and not now"), profile->lost);
}

void explore_rival(Explorer *explorer, const char *subject_id) {
    Brand brand = {
        subject_id, explorer_brand_name(explorer, subject_id),
        explorer_path(explorer, "rival/", subject_id),
        brand_profile_of(explorer->results, explorer->scope, subject_id, explorer->arena)};
    Standing standing = standing_of(explorer->results, explorer->scope, explorer->arena);
    BrandBoard board =
        brand_board_of(explorer->results, explorer->scope, &standing, explorer->arena);
    put_lead(explorer, &brand, &board);
    put_history(explorer, &brand, &board, standing.lines);
    put_engines(explorer, &brand);
    explore_put_order_by_engine(explorer, brand.profile.surfaces, brand.path);
    put_ahead(explorer, &brand);
    put_shifts(explorer, &brand);
    sources_put_pages(explorer, TR("Its cited pages"), &(Source){.owner_id = subject_id});
}
