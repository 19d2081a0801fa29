#include "render/report/section_rivals.h"

enum { SURFACE_COLUMNS_MAX = 8, LOSSES_MAX = 60, NAMES_MAX = 12 };

static Cell head_to_head_cell(View *view, const SubjectConditions *client,
                              const HeadToHead *head_to_head, Metric metric) {
    Arena *arena = view->arena;
    const ObservationEntries sides[] = {head_to_head->own, head_to_head->theirs};
    const SubjectConditions *brands[] = {client, head_to_head->rival};
    Rate rates[] = {tally_of(head_to_head->own).rates[metric],
                    tally_of(head_to_head->theirs).rates[metric]};
    if (!rates[0].of)
        return unmeasured_cell();
    const char *percents[] = {percent_text(rate_value(rates[0]), arena),
                              percent_text(rate_value(rates[1]), arena)};
    Cell cell = {
        arena_printf(arena, TR("%s vs %s"), percents[0], percents[1]),
        arena_printf(arena, TR("%s vs %s"), NUMBER(rates[0].count), fraction_text(rates[1], arena)),
        .is_head_to_head = true, .bar_count = 2,
        .bars = {rate_value(rates[0]), rate_value(rates[1])}};
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++) {
        const char *title =
            arena_printf(arena, TR("%s: %s"), metric_title(metric), fraction_text(rates[i], arena));
        cell_link(&cell, percents[i],
                  figure_drilldown(view, (Drilldown){title,
                                                     figure_place(view, brands[i]),
                                                     sides[i],
                                                     {SUBSET_COUNT, metric}}),
                  arena);
    }
    return cell;
}

static void put_head_to_heads(View *view) {
    Table *table = table_new(view->page);
    table_add_column(table, TR("Surface"), COLUMN_GROUP);
    table_add_column(table, TR("Rival"), COLUMN_TEXT);
    figure_add_main_columns(view, table);
    size_t count = 0;
    FOR_EACH (standings, view->results->rivalry.all_standings) {
        const SubjectConditions *client = standings->client->group.key.subject_conditions;
        FOR_EACH (head_to_head, standings->head_to_heads) {
            if (count++ >= view->rows_max)
                continue;
            table_add_cell(table, row_labels_surface(view->labels, client));
            table_add_text(table, row_labels_subject(view->labels, head_to_head->rival).text);
            for (size_t i = 0; i < MAIN_METRIC_COUNT; i++)
                table_add_cell(table,
                               head_to_head_cell(view, client, head_to_head, MAIN_METRICS[i]));
        }
    }
    page_subheading(view->page,
                    arena_printf(view->arena, TR("%s beside each rival"), view->client));
    page_paragraph(view->page,
                   TR("Each figure gives %s first and the rival second, on the answers that were "
                      "labelled for both."),
                   view->client);
    page_table(view->page, table);
    view_put_rest(view, count, view->rows_max);
}

typedef LIST_OF(const Standings) Contests;

static Contests surface_columns(View *view, Table *table, const char *first, ColumnKind kind) {
    const Rivalry *rivalry = &view->results->rivalry;
    Contests shown = {rivalry->all_standings.items,
                      MIN(rivalry->all_standings.count, SURFACE_COLUMNS_MAX)};
    table_add_column(table, first, kind);
    FOR_EACH (standings, shown)
        table_add_column(table,
                         view_surface_text(view, standings->client->group.key.subject_conditions),
                         COLUMN_NUMBER);
    return shown;
}

static void put_surface_table(View *view, const Table *table) {
    page_table(view->page, table);
    if (view->results->rivalry.all_standings.count > SURFACE_COLUMNS_MAX)
        page_aside(view->page, TR("Only the first %d surfaces fit here."), SURFACE_COLUMNS_MAX);
}

static Cell share_cell(View *view, const Standings *standings, const SubjectConditions *brand) {
    FOR_EACH (share, standings->shares) {
        if (!text_equal(share->brand->subject_id, brand->subject_id))
            continue;
        Cell cell = rate_cell(share->mentions, NO_RANGE, view->arena);
        cell.bar_count = 0;
        cell_link(&cell, cell.text,
                  figure_drilldown(view, (Drilldown){metric_title(METRIC_MENTION),
                                                     figure_place(view, share->brand),
                                                     share->answers,
                                                     {SUBSET_COUNT, METRIC_MENTION}}),
                  view->arena);
        return cell;
    }
    return unmeasured_cell();
}

static void put_shares(View *view) {
    Table *table = table_new(view->page);
    Contests all_standings = surface_columns(view, table, TR("Subject"), COLUMN_TEXT);
    g_autoptr(Interner) listed = interner_new();
    FOR_EACH (first, all_standings) {
        FOR_EACH (share, first->shares) {
            bool is_new = false;
            if (interner_add(listed, share->brand->subject_id, &is_new) >= view->rows_max ||
                !is_new)
                continue;
            table_add_text(table, row_labels_subject(view->labels, share->brand).text);
            FOR_EACH (standings, all_standings)
                table_add_cell(table, share_cell(view, standings, share->brand));
        }
    }
    page_subheading(view->page, TR("Share of mentions among the tracked brands"));
    page_paragraph(view->page,
                   TR("A brand's mentions, out of those of all the tracked brands, in the answers "
                      "that were labelled for every one of them. It changes with the choice of "
                      "rivals, and it is not market share."));
    put_surface_table(view, table);
    view_put_rest(view, interner_count(listed), view->rows_max);
}

static void add_loss(View *view, Table *table, const Loss *loss) {
    Arena *arena = view->arena;
    TextList winners = {0};
    FOR_EACH (winner, loss->winners)
        *LIST_ADD(arena, winners) =
            arena_printf(arena, "%s (%s)", row_labels_subject(view->labels, winner->rival).text,
                         NUMBER(winner->answers));
    Cell lost = fraction_cell((Rate){(uint32_t)loss->lost.count, loss->answers}, arena);
    cell_link(
        &lost, lost.text,
        figure_drilldown(view, (Drilldown){TR("Only a rival is recommended"), NULL, loss->lost}),
        arena);
    table_add_cell(table, (Cell){loss->prompt->text, loss->prompt->id});
    table_add_cell(table, lost);
    table_add_text(table, names_text(winners, arena));
}

static void put_losses(View *view) {
    const Rivalry *rivalry = &view->results->rivalry;
    if (!rivalry->contested)
        return;
    Table *table = table_new(view->page);
    table_add_column(table, TR("Question"), COLUMN_PROSE);
    table_add_column(table, TR("Only a rival is recommended"), COLUMN_NUMBER);
    table_add_column(table, TR("Recommended instead (answers)"), COLUMN_TEXT);
    for (size_t i = 0; i < MIN(rivalry->losses.count, LOSSES_MAX); i++)
        add_loss(view, table, &rivalry->losses.items[i]);
    page_subheading(
        view->page,
        arena_printf(view->arena, TR("Where rivals are recommended and %s is not"), view->client));
    page_paragraph(view->page, "%s",
                   rivalry->losses.count
                       ? TR("Commercial questions, the weakest first. The counts take in the "
                            "answers of every surface, so this is a list of work and not a rate.")
                       : TR("Of the commercial answers that were labelled for both, none "
                            "recommends only a rival."));
    page_table(view->page, table);
    view_put_rest(view, rivalry->losses.count, LOSSES_MAX);
}

/* For each question of the panel. */
static ObservationEntries *split_by_question(const View *view, const Standings *standings) {
    ObservationEntries *lists =
        ARENA_NEW(view->arena, ObservationEntries, view->panel->prompts.count);
    FOR_EACH (attempt, standings->client->group.attempts)
        *LIST_ADD(view->arena, lists[(*attempt)->prompt]) = *attempt;
    return lists;
}

static Cell grid_cell(View *view, const Group *group) {
    Tally tally = tally_of(group->attempts);
    Rate mention = tally.rates[METRIC_MENTION], recommendation = tally.rates[METRIC_RECOMMENDATION];
    if (!tally.valid)
        return tally.attempts ? quiet_cell(TR("failed")) : unmeasured_cell();
    Cell cell = {fraction_text(mention, view->arena),
                 recommendation.of ? arena_printf(view->arena, TR("recommended: %s"),
                                                  NUMBER(recommendation.count))
                                   : NULL,
                 .shades = true, .bar_count = 1, .bars = {rate_value(mention)}};
    cell_link(&cell, cell.text,
              figure_link(view, group, (Subset){SUBSET_DENOMINATOR, METRIC_MENTION},
                          metric_title(METRIC_MENTION)),
              view->arena);
    return cell;
}

static void put_grid(View *view) {
    Table *table = table_new(view->page);
    Contests all_standings = surface_columns(view, table, TR("Question"), COLUMN_PROSE);
    ObservationEntries *columns[SURFACE_COLUMNS_MAX];
    for (size_t i = 0; i < all_standings.count; i++)
        columns[i] = split_by_question(view, &all_standings.items[i]);
    size_t count = 0;
    FOR_EACH (prompt, view->panel->prompts) {
        if (prompt_is_control(prompt) || count++ >= view->rows_max)
            continue;
        table_add_cell(table, (Cell){prompt->text, prompt->id});
        for (size_t i = 0; i < all_standings.count; i++)
            table_add_cell(
                table,
                grid_cell(
                    view,
                    &(Group){{BY_QUESTION,
                              all_standings.items[i].client->group.key.subject_conditions, prompt},
                             columns[i][prompt - view->panel->prompts.items]}));
    }
    page_subheading(view->page, TR("Question by question"));
    page_paragraph(view->page,
                   TR("The answers that mention %s, out of the valid ones. The darker the cell, "
                      "the larger their share."),
                   view->client);
    put_surface_table(view, table);
    view_put_rest(view, count, view->rows_max);
}

static void put_names(View *view) {
    const ListedNames *names = &view->results->names;
    Table *table = table_new(view->page);
    table_add_column(table, TR("Name"), COLUMN_PROSE);
    table_add_column(table, TR("Answers that list it"), COLUMN_NUMBER);
    for (size_t i = 0; i < MIN(names->found.count, NAMES_MAX); i++) {
        table_add_text(table, names->found.items[i]->text);
        table_add_cell(table, figure_counted(view, names->found.items[i],
                                             names->found.items[i]->text, names->answers));
    }
    page_subheading(view->page, TR("Names that are not tracked yet"));
    page_paragraph(view->page,
                   TR_PLURAL(names->answers,
                             "A machine picked these from the lists in %s answer, and nobody "
                             "reviewed them. Those that are rivals are candidates for tracking.",
                             "A machine picked these from the lists in %s answers, and nobody "
                             "reviewed them. Those that are rivals are candidates for tracking."),
                   NUMBER(names->answers));
    page_table(view->page, table);
}

void rivals_put(View *view) {
    const Results *results = view->results;
    bool has_rivals = false;
    FOR_EACH (standings, results->rivalry.all_standings)
        has_rivals |= standings->head_to_heads.count > 0;
    if (!results->rivalry.all_standings.count && !results->names.found.count)
        return;
    page_heading(view->page, TR("Who wins instead?"));
    if (has_rivals) {
        put_head_to_heads(view);
        put_shares(view);
        put_losses(view);
    } else if (results->rivalry.all_standings.count) {
        page_paragraph(view->page, TR("No answer was labelled for both %s and a rival."),
                       view->client);
    }
    if (results->rivalry.all_standings.count)
        put_grid(view);
    if (results->names.found.count)
        put_names(view);
}
