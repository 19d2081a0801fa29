#include "render/report/section_overall.h"

#include "render/report/figures.h"

enum { SUBJECTS_MAX = 6, TOPICS_PRINTED = 20, BRANDS_PRINTED = 12 };

/* One subject and method while its table is written. */
typedef struct {
    View *view;
    const Overall *overall;
    /* For each question of the panel, on the surfaces that count. NULL where there are no links. */
    ObservationEntries *attempts;
    QuestionPairs *pairs;
} Section;

const char *overall_surfaces_text(const View *view, TextList surfaces) {
    TextList names = {0};
    FOR_EACH (surface, surfaces)
        *LIST_ADD(view->arena, names) = row_labels_surface_name(view->labels, *surface);
    return names_text(names, view->arena);
}

const char *overall_place_text(const Leaderboard *leaderboard, Arena *arena) {
    if (!leaderboard->client)
        return NULL;
    const char *place = fraction_text(
        (Rate){leaderboard->client->place, (uint32_t)leaderboard->brands.count}, arena);
    return leaderboard->tied ? arena_printf(arena, TR("%s, tied"), place) : place;
}

static bool counts_in(const Overall *overall, const SubjectConditions *key) {
    return !key->control && grid_compare_keys(overall->subject, key) == 0 &&
           text_list_search(overall->surfaces.counted, key->conditions.surface);
}

static void gather_attempts(Section *section) {
    View *view = section->view;
    section->attempts = ARENA_NEW(view->arena, ObservationEntries, view->panel->prompts.count);
    FOR_EACH (row, view->results->report->summary)
        if (counts_in(section->overall, row->group.key.subject_conditions))
            FOR_EACH (attempt, row->group.attempts)
                *LIST_ADD(view->arena, section->attempts[(*attempt)->prompt]) = *attempt;
}

static void gather_pairs(Section *section) {
    View *view = section->view;
    const Comparison *comparison = view->results->comparison;
    section->pairs = ARENA_NEW(view->arena, QuestionPairs, comparison->panel->prompts.count);
    FOR_EACH (row, comparison->summary)
        if (counts_in(section->overall, row->key.subject_conditions))
            FOR_EACH (pair, row->question_pairs)
                *LIST_ADD(view->arena,
                          section->pairs[pair->key.prompt - comparison->panel->prompts.items]) =
                    *pair;
}

static Cell linked_rate(const Section *section, const Figures *figures, MainMetric metric) {
    View *view = section->view;
    Cell cell = mean_rate_cell(figures->rates[metric], view->arena);
    if (!section->attempts)
        return cell;
    g_autoptr(Arena) scratch = arena_new();
    Drilldown drilldown = {metric_title(MAIN_METRICS[metric]), figures->name,
                           .subset = {SUBSET_COUNT, MAIN_METRICS[metric]}};
    FOR_EACH (prompt, figures->prompts)
        FOR_EACH (attempt, section->attempts[*prompt])
            *LIST_ADD(scratch, drilldown.attempts) = *attempt;
    cell_link(&cell, cell.text, figure_drilldown(view, drilldown), view->arena);
    return cell;
}

static Cell linked_change(const Section *section, const Figures *figures, MainMetric metric) {
    g_autoptr(Arena) scratch = arena_new();
    QuestionPairs pairs = {0};
    for (size_t i = 0; section->pairs && i < figures->prompts.count; i++)
        FOR_EACH (pair, section->pairs[figures->prompts.items[i]])
            *LIST_ADD(scratch, pairs) = *pair;
    return figure_change(section->view, figures->changes[metric], MAIN_METRICS[metric], pairs);
}

typedef Cell (*MakeCell)(const Section *section, const Figures *figures, MainMetric metric);

static void add_row(const Section *section, Table *table, Cell title, const Figures *figures,
                    MakeCell make_cell) {
    table_add_cell(table, title);
    for (MainMetric metric = 0; metric < MAIN_METRIC_COUNT; metric++)
        table_add_cell(table, make_cell(section, figures, metric));
    if (section->overall->whole.leaderboards[MAIN_MENTION].client)
        table_add_text(
            table, overall_place_text(&figures->leaderboards[MAIN_MENTION], section->view->arena));
}

static void put_table(const Section *section, MakeCell make_cell) {
    View *view = section->view;
    const Overall *overall = section->overall;
    Table *table = table_new(view->page);
    table_add_column(table, TR("Questions"), COLUMN_TEXT);
    figure_add_main_columns(view, table);
    if (overall->whole.leaderboards[MAIN_MENTION].client)
        table_add_column(table, TR("Place by mentions"), COLUMN_NUMBER);
    add_row(section, table, (Cell){TR("All questions")}, &overall->whole, make_cell);
    size_t count = 0;
    for (Sorting sorting = 0; sorting < SORTINGS; sorting++)
        FOR_EACH (part, overall->parts[sorting])
            if (part->prompts.count < overall->whole.prompts.count && count++ < view->rows_max)
                add_row(section, table,
                        (Cell){part->name, sorting == BY_TOPIC ? TR("topic") : TR("tag")}, part,
                        make_cell);
    /* Of the changes, a report prints only the one over all questions. */
    bool prints_topics = make_cell == linked_rate || !view->results->report;
    view_put_list(view, table, count, view->rows_max, prints_topics ? 1 + TOPICS_PRINTED : 1);
}

const char *overall_weighting_text(void) {
    return TR("An engine's own rate counts every answer alike, while the overall figure averages "
              "the questions' rates, so the two can differ even with one engine.");
}

static void put_surfaces(View *view, SurfaceSplit surfaces, bool is_change) {
    TextList sentences = {0};
    Arena *arena = view->arena;
    *LIST_ADD(arena, sentences) =
        surfaces.counted.count
            ? arena_printf(arena,
                           TR("The average of %s, in which each engine and each question "
                              "weighs the same."),
                           overall_surfaces_text(view, surfaces.counted))
            : TR("No engine answered enough questions for an overall figure.");
    if (surfaces.counted.count && !is_change)
        *LIST_ADD(arena, sentences) = overall_weighting_text();
    if (surfaces.thin.count)
        *LIST_ADD(arena, sentences) =
            arena_printf(arena,
                         is_change ? TR("Left out, with too few questions answered both times: %s.")
                                   : TR("Left out, with too few questions answered: %s."),
                         overall_surfaces_text(view, surfaces.thin));
    if (surfaces.silent.count)
        *LIST_ADD(arena, sentences) = arena_printf(
            arena,
            is_change ? TR("Left out, with no question answered both times under the same "
                           "conditions: %s.")
                      : TR("Left out, with no answer at all: %s."),
            overall_surfaces_text(view, surfaces.silent));
    page_paragraph(view->page, "%s", arena_take(arena, text_list_join(sentences, " ")));
}

static Cell ranked_rate(View *view, const RankedBrand *brand) {
    Cell cell = mean_rate_cell(brand->rate, view->arena);
    if (!view->drilldowns)
        return cell;
    g_autoptr(Arena) scratch = arena_new();
    Drilldown drilldown = {metric_title(METRIC_MENTION),
                           row_labels_subject(view->labels, brand->subject).text,
                           .subset = {SUBSET_COUNT, METRIC_MENTION}};
    FOR_EACH (row, view->results->report->summary) {
        if (grid_compare_keys(brand->subject, row->group.key.subject_conditions) != 0)
            continue;
        bool *is_shared = ARENA_NEW(scratch, bool, view->panel->prompts.count);
        FOR_EACH (shared, brand->grid->cells)
            is_shared[shared->prompt] |= shared->key == row->group.key.subject_conditions;
        FOR_EACH (attempt, row->group.attempts)
            if (is_shared[(*attempt)->prompt])
                *LIST_ADD(scratch, drilldown.attempts) = *attempt;
    }
    cell_link(&cell, cell.text, figure_drilldown(view, drilldown), view->arena);
    return cell;
}

static void put_leaderboard(View *view, const Overall *overall) {
    const Leaderboard *leaderboard = &overall->whole.leaderboards[MAIN_MENTION];
    Table *table = table_new(view->page);
    table_add_column(table, TR("Brand, on the same answers"), COLUMN_TEXT);
    table_add_columns(table, TITLES(TR("Place"), metric_title(METRIC_MENTION)), COLUMN_NUMBER);
    for (size_t i = 0; i < MIN(leaderboard->brands.count, view->rows_max); i++) {
        const RankedBrand *brand = &leaderboard->brands.items[i];
        table_add_text(table, row_labels_subject(view->labels, brand->subject).text);
        table_add_cell(table, count_cell(brand->place, view->arena));
        table_add_cell(table, ranked_rate(view, brand));
    }
    view_put_list(view, table, leaderboard->brands.count, view->rows_max, BRANDS_PRINTED);
    if (overall->unranked.count)
        page_aside(view->page,
                   TR("Not placed, since too few of these answers were labelled for "
                      "them: %s."),
                   names_text(overall->unranked, view->arena));
}

Output overall_output(const View *view, const SubjectConditions *subject) {
    const Results *results = view->results;
    if (results->overall.count < 2)
        return ON_BOTH;
    const Overall *leading = overalls_find_leading(results->overall, subject->subject_id);
    bool leads = !leading || leading->subject->conditions.method == subject->conditions.method;
    return view->client && leads ? ON_BOTH : ON_SCREEN;
}

static void put_one(View *view, const Overall *overall, bool is_change) {
    const char *name = row_labels_subject(view->labels, overall->subject).text;
    page_subheading(view->page, arena_printf(view->arena,
                                             overall->subject->conditions.method == METHOD_API
                                                 ? TR("%s overall, through APIs")
                                                 : TR("%s overall"),
                                             name));
    put_surfaces(view, overall->surfaces, is_change);
    if (!overall->surfaces.counted.count)
        return;
    Section section = {view, overall};
    if (view->drilldowns)
        (is_change ? gather_pairs : gather_attempts)(&section);
    put_table(&section, is_change ? linked_change : linked_rate);
    put_leaderboard(view, overall);
}

static void put_each(View *view, Overalls overalls, bool is_change) {
    size_t shown = 0;
    FOR_EACH (overall, overalls) {
        if ((view->client && !view_leads_with(view, overall->subject)) || shown++ >= SUBJECTS_MAX)
            continue;
        page_open_only(view->page, overall_output(view, overall->subject));
        put_one(view, overall, is_change);
        page_close_only(view->page);
    }
}

void overall_put_rates(View *view) {
    put_each(view, view->results->overall, false);
}

void overall_put_changes(View *view) {
    put_each(view, view->results->comparison->overall, true);
}
