#include "render/report/section_rivals.h"

#include <stdlib.h>

enum { SURFACE_COLUMNS_MAX = 8, LOSSES_MAX = 60, NAMES_MAX = 12 };
enum { BRANDS_PRINTED = 12, LOSSES_PRINTED = 5, QUESTIONS_PRINTED = 60 };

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
    table_add_column(table, TR("Engine"), COLUMN_GROUP);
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
    page_open_section(view->page,
                      arena_printf(view->arena, TR("%s beside each rival"), view->client));
    page_paragraph(view->page,
                   TR("Each figure gives %s first and the rival second, on the answers that were "
                      "labelled for both."),
                   view->client);
    page_table(view->page, table);
    view_put_rest(view, count, view->rows_max);
    page_close_section(view->page);
}

typedef LIST_OF(const Standings) Contests;

/* The engine, with its conditions only where another column has it too. */
static const char *column_title(const View *view, Contests shown, const Standings *standings) {
    const SubjectConditions *own = standings->client->group.key.subject_conditions;
    FOR_EACH (other, shown)
        if (other != standings &&
            text_equal(other->client->group.key.subject_conditions->conditions.surface,
                       own->conditions.surface))
            return view_surface_text(view, own);
    return row_labels_surface_name(view->labels, own->conditions.surface);
}

static Contests surface_columns(View *view, Table *table, const char *first, ColumnKind kind) {
    const Rivalry *rivalry = &view->results->rivalry;
    Contests shown = {rivalry->all_standings.items,
                      MIN(rivalry->all_standings.count, SURFACE_COLUMNS_MAX)};
    table_add_column(table, first, kind);
    FOR_EACH (standings, shown)
        table_add_column(table, column_title(view, shown, standings), COLUMN_NUMBER);
    return shown;
}

static void put_surface_table(View *view, Table *table, size_t count, size_t printed) {
    view_put_list(view, table, count, view->rows_max, printed);
    if (view->results->rivalry.all_standings.count > SURFACE_COLUMNS_MAX)
        page_aside(view->page, TR("Only the first %d engines fit here."), SURFACE_COLUMNS_MAX);
}

typedef struct {
    const SubjectConditions *brand;
    const ReportRow *rows[SURFACE_COLUMNS_MAX];
    size_t mentions;
    size_t place; /* in the report's rows, where the client comes first */
} BrandLine;

typedef LIST_OF(BrandLine) BrandLines;

static int compare_brand_lines(const void *left, const void *right) {
    const BrandLine *a = left, *b = right;
    if (a->mentions != b->mentions)
        return a->mentions > b->mentions ? -1 : 1;
    return a->place < b->place ? -1 : 1;
}

/* The client, and then the most mentioned. */
static BrandLines brand_lines(const View *view, Contests columns) {
    g_autoptr(Interner) seen = interner_new();
    BrandLines lines = {0};
    FOR_EACH (row, view->summary) {
        const SubjectConditions *brand = row->key->subject_conditions;
        for (size_t i = 0; row_is_unbranded(row) && i < columns.count; i++) {
            const SubjectConditions *client = columns.items[i].client->group.key.subject_conditions;
            if (conditions_compare(&client->conditions, &brand->conditions) != 0)
                continue;
            uint32_t number = interner_add(seen, brand->subject_id, NULL);
            if (number == lines.count)
                *LIST_ADD(view->arena, lines) = (BrandLine){brand, .place = number};
            lines.items[number].rows[i] = row->measured;
            lines.items[number].mentions += row_rate(row, METRIC_MENTION).count;
        }
    }
    if (lines.count)
        qsort(lines.items + 1, lines.count - 1, sizeof *lines.items, compare_brand_lines);
    return lines;
}

static Cell shaded_mentions(View *view, const ReportRow *row) {
    Cell cell = row ? figure_rate(view, row, METRIC_MENTION) : unmeasured_cell();
    cell.shades = !cell.quiet;
    cell.detail = NULL;
    return cell;
}

static void put_brands(View *view) {
    Table *table = table_new(view->page);
    Contests columns = surface_columns(view, table, TR("Brand"), COLUMN_TEXT);
    BrandLines lines = brand_lines(view, columns);
    for (size_t line = 0; line < MIN(lines.count, view->rows_max); line++) {
        const BrandLine *own = &lines.items[line];
        table_add_cell(table, (Cell){row_labels_subject(view->labels, own->brand).text,
                                     .is_strong = view_leads_with(view, own->brand)});
        for (size_t i = 0; i < columns.count; i++)
            table_add_cell(table, shaded_mentions(view, own->rows[i]));
    }
    page_subheading(view->page, TR("How often each engine mentions each brand"));
    put_surface_table(view, table, lines.count, BRANDS_PRINTED);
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
    Contests all_standings = surface_columns(view, table, TR("Brand"), COLUMN_TEXT);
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
    put_surface_table(view, table, interner_count(listed), 0);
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
    table_add_cell(table, (Cell){loss->prompt->text, loss->prompt->id, .note_is_id = true});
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
                            "answers of every engine, so this is a list of work and not a rate.")
                       : TR("Of the commercial answers that were labelled for both, none "
                            "recommends only a rival."));
    view_put_list(view, table, rivalry->losses.count, LOSSES_MAX, LOSSES_PRINTED);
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
        table_add_cell(table, (Cell){prompt->text, prompt->id, .note_is_id = true});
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
    page_open_box(view->page, "question-grid");
    page_paragraph(view->page,
                   TR("The answers that mention %s, out of the valid ones. The darker the cell, "
                      "the larger their share."),
                   view->client);
    view->rest_place = IN_EXPORT;
    put_surface_table(view, table, count, QUESTIONS_PRINTED);
    view->rest_place = IN_REPORT;
    page_close_box(view->page);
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

static void put_standings(View *view) {
    bool has_rivals = false;
    FOR_EACH (standings, view->results->rivalry.all_standings)
        has_rivals |= standings->head_to_heads.count > 0;
    if (has_rivals) {
        page_heading(view->page, TR("Who wins instead?"));
        put_brands(view);
        put_head_to_heads(view);
        page_open_only(view->page, ON_SCREEN);
        put_shares(view);
        page_close_only(view->page);
        put_losses(view);
    } else {
        page_open_only(view->page, ON_SCREEN);
        page_heading(view->page, TR("Who wins instead?"));
        page_paragraph(view->page, TR("No answer was labelled for both %s and a rival."),
                       view->client);
        page_close_only(view->page);
    }
    put_grid(view);
}

void rivals_put(View *view) {
    bool has_standings = view->results->rivalry.all_standings.count > 0;
    if (has_standings)
        put_standings(view);
    /* The names are the answers' own words, and nobody has checked them. */
    if (!view->results->names.found.count || view->presentation.is_public)
        return;
    page_open_only(view->page, ON_SCREEN);
    if (!has_standings)
        page_heading(view->page, TR("Who wins instead?"));
    put_names(view);
    page_close_only(view->page);
}
