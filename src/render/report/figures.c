#include "render/report/figures.h"

/* An address in the workbench is long, and must not cost a table its rows. */
static const char *with_room(const View *view, const char *address) {
    if (address && address[0] != '#')
        page_add_room(view->page, strlen(address));
    return address;
}

const char *figure_drilldown(View *view, Drilldown drilldown) {
    return view->drilldowns ? with_room(view, drilldowns_add(view->drilldowns, drilldown)) : NULL;
}

const char *figure_cycle_link(View *view, const TrendCycle *cycle, const SubjectConditions *subject,
                              TextList surfaces, Metric metric) {
    if (!view->drilldowns || !cycle->address)
        return NULL;
    return with_room(view,
                     link_to_surfaces(cycle->address, subject, surfaces, view->presentation.scope,
                                      metric, cycle->summary->basis, view->arena));
}

const char *figure_filter_link(View *view, const ObservationSet *period, const char *filter,
                               const char *value) {
    FOR_EACH (records, view->results->records)
        if (view->drilldowns && records->attempts == period && records->address)
            return link_to_filter(records->address, filter, value,
                                  observation_set_run_context(period)->basis, view->arena);
    return NULL;
}

const char *figure_place(const View *view, const SubjectConditions *subject_conditions) {
    return arena_printf(view->arena, "%s, %s",
                        row_labels_subject(view->labels, subject_conditions).text,
                        view_surface_text(view, subject_conditions));
}

/* The run's address in the workbench, or NULL. */
static const char *listed_at(const View *view, const Group *row) {
    if (!view->drilldowns || !row->attempts.count)
        return NULL;
    return drilldowns_records_of(view->drilldowns, row->attempts.items[0])->address;
}

const char *figure_link(View *view, const Group *row, Subset subset, const char *what) {
    if (listed_at(view, row))
        return with_room(view, link_to_row(listed_at(view, row), &row->key, subset,
                                           view->run_context.basis, view->arena));
    return figure_drilldown(view, (Drilldown){what, figure_place(view, row->key.subject_conditions),
                                              row->attempts, subset});
}

static Cell unlinked_rate(View *view, const ReportRow *row, Metric metric) {
    Arena *arena = view->arena;
    Rate rate = row->tally.rates[metric];
    /* How much was reviewed is a count of work, and not an estimate of anything. */
    bool is_work = metric == METRIC_RANKING_REVIEWED || metric == METRIC_FACTS_REVIEWED;
    Cell cell =
        metric == METRIC_COVERAGE
            ? fraction_cell(rate, arena)
            : rate_cell(rate, is_work || !row->spreads ? NO_RANGE : row->spreads[metric].range,
                        arena);
    view->shown[metric] = true;
    return cell;
}

static const char *rate_title(const View *view, Rate rate, Metric metric) {
    return arena_printf(view->arena, TR("%s: %s"), metric_title(metric),
                        fraction_text(rate, view->arena));
}

static void link_rate(const View *view, Cell *cell, Rate rate, const char *address) {
    cell_link(cell, cell->note ? cell->text : NUMBER(rate.count), address, view->arena);
}

/* The workbench lists the count and the denominator apart. */
static Cell listed_rate(View *view, const ReportRow *row, Metric metric, const char *run) {
    Arena *arena = view->arena;
    Rate rate = row->tally.rates[metric];
    Cell cell = unlinked_rate(view, row, metric);
    Basis basis = view->run_context.basis;
    const RowKey *key = &row->group.key;
    const char *count = link_to_row(run, key, (Subset){SUBSET_COUNT, metric}, basis, arena);
    link_rate(view, &cell, rate, with_room(view, count));
    if (!cell.note)
        return cell;
    cell_link(&cell, NUMBER(rate.count), with_room(view, count), arena);
    cell_link(
        &cell, NUMBER(rate.of),
        with_room(view, link_to_row(run, key, (Subset){SUBSET_DENOMINATOR, metric}, basis, arena)),
        arena);
    return cell;
}

Cell figure_rate(View *view, const ReportRow *row, Metric metric) {
    Rate rate = row->tally.rates[metric];
    if (rate.of && listed_at(view, &row->group))
        return listed_rate(view, row, metric, listed_at(view, &row->group));
    Cell cell = unlinked_rate(view, row, metric);
    if (view->drilldowns && rate.of)
        link_rate(view, &cell, rate,
                  figure_link(view, &row->group, (Subset){SUBSET_COUNT, metric},
                              rate_title(view, rate, metric)));
    return cell;
}

Cell figure_cycle_rate(View *view, const TrendCycle *cycle, const ReportRow *row,
                       size_t main_metric) {
    Metric metric = MAIN_METRICS[main_metric];
    Rate rate = row->tally.rates[metric];
    if (row->group.attempts.count || !view->drilldowns || !rate.of)
        return figure_rate(view, row, metric);
    if (cycle->address)
        return listed_rate(view, row, metric, cycle->address);
    Cell cell = unlinked_rate(view, row, metric);
    Drilldown heading = {rate_title(view, rate, metric),
                         figure_place(view, row->group.key.subject_conditions)};
    link_rate(view, &cell, rate,
              drilldowns_add_counts(view->drilldowns, heading, cycle, row, main_metric));
    return cell;
}

Cell figure_count(View *view, size_t count, const Group *row, Subset subset, const char *what) {
    Cell cell = count_cell(count, view->arena);
    cell_link(&cell, cell.text, count && row ? figure_link(view, row, subset, what) : NULL,
              view->arena);
    return cell;
}

Cell figure_counted(View *view, const Counted *counted, const char *what, size_t answers) {
    Rate rate = {counted->count, (uint32_t)answers};
    Cell cell = {fraction_text(rate, view->arena), .bar_count = 1, .bars = {rate_value(rate)}};
    cell_link(&cell, NUMBER(rate.count),
              figure_drilldown(view, (Drilldown){what, NULL, counted_answers(counted, view->arena),
                                                 .total = counted->count}),
              view->arena);
    return cell;
}

Cell figure_attempts(View *view, Drilldown drilldown) {
    Cell cell = count_cell(drilldown.attempts.count, view->arena);
    cell_link(&cell, cell.text, figure_drilldown(view, drilldown), view->arena);
    return cell;
}

static bool has_denominator(ObservationEntries attempts, Metric metric) {
    FOR_EACH (attempt, attempts)
        if (attempt_rate(*attempt, metric).of)
            return true;
    return false;
}

/* A question is paired when both periods have a denominator of `pairs_on`. */
static const char *link_period(View *view, QuestionPairs question_pairs, Side side, Metric metric,
                               Metric pairs_on) {
    g_autoptr(GPtrArray) paired = g_ptr_array_new();
    FOR_EACH (question_pair, question_pairs)
        if (has_denominator(question_pair->attempts[BEFORE], pairs_on) &&
            has_denominator(question_pair->attempts[AFTER], pairs_on))
            FOR_EACH (attempt, question_pair->attempts[side])
                g_ptr_array_add(paired, (void *)*attempt);
    const SubjectConditions *first = question_pairs.items[0].key.subject_conditions;
    bool is_mixed = false;
    FOR_EACH (question_pair, question_pairs)
        is_mixed |= subject_conditions_compare(first, question_pair->key.subject_conditions) != 0;
    return figure_drilldown(
        view, (Drilldown){arena_printf(view->arena, TR("%s: %s"), metric_title(metric),
                                       side == BEFORE ? TR("before") : TR("after")),
                          is_mixed ? row_labels_subject(view->labels, first).text
                                   : figure_place(view, first),
                          {(const ObservationEntry **)paired->pdata, paired->len},
                          {SUBSET_COUNT, metric}});
}

const char *figure_link_period(View *view, QuestionPairs question_pairs, Side side, Metric metric) {
    return view->drilldowns && question_pairs.count
               ? link_period(view, question_pairs, side, metric, metric)
               : NULL;
}

void figure_link_change(View *view, Cell *cell, double before, double after, Metric metric,
                        QuestionPairs question_pairs) {
    for (Side side = BEFORE; side < PERIODS; side++)
        cell_link(cell, percent_text(side == BEFORE ? before : after, view->arena),
                  figure_link_period(view, question_pairs, side, metric), view->arena);
}

Cell figure_change(View *view, Change change, Metric metric, QuestionPairs question_pairs) {
    Cell cell = change_cell(change, view->arena);
    view->shown[metric] = true;
    if (change.questions)
        figure_link_change(view, &cell, change.before, change.after, metric, question_pairs);
    return cell;
}

/* Each period's answers to the paired questions, pooled. Every valid answer can be a mention. */
static Cell paired_rates(View *view, const ComparisonRow *row, Metric metric) {
    const Tally *paired = row->paired;
    Cell cell =
        rate_pair_cell(paired[BEFORE].rates[metric], paired[AFTER].rates[metric], view->arena);
    view->shown[metric] = true;
    for (Side side = BEFORE; view->drilldowns && side < PERIODS; side++)
        if (paired[side].rates[metric].of)
            cell_link(&cell, percent_text(rate_value(paired[side].rates[metric]), view->arena),
                      link_period(view, row->question_pairs, side, metric, METRIC_MENTION),
                      view->arena);
    return cell;
}

void figure_add_outcome_columns(Table *table) {
    table_add_columns(table, TITLES(TR("Attempts"), TR("Valid"), TR("Errors"), TR("Unavailable")),
                      COLUMN_NUMBER);
}

void figure_add_outcomes(View *view, Table *table, const Tally *tally, const Group *row) {
    table_add_cell(table,
                   figure_count(view, tally->attempts, row, (Subset){SUBSET_ALL}, TR("Attempts")));
    table_add_cell(table, figure_count(view, tally->valid, row,
                                       (Subset){SUBSET_STATUS, STATUS_VALID}, TR("Valid")));
    table_add_cell(table, figure_count(view, tally->errors, row,
                                       (Subset){SUBSET_STATUS, STATUS_ERROR}, TR("Errors")));
    table_add_cell(table,
                   figure_count(view, tally->unavailable, row,
                                (Subset){SUBSET_STATUS, STATUS_UNAVAILABLE}, TR("Unavailable")));
}

void figure_add_period_outcomes(View *view, Table *table, const Tally *tally,
                                const ObservationSet *period) {
    const struct {
        uint32_t count;
        const char *filter, *value;
    } outcomes[] = {{tally->attempts, "part", "attempts"},
                    {tally->valid, "status", STATUS_NAMES[STATUS_VALID]},
                    {tally->errors, "status", STATUS_NAMES[STATUS_ERROR]},
                    {tally->unavailable, "status", STATUS_NAMES[STATUS_UNAVAILABLE]}};
    for (size_t i = 0; i < G_N_ELEMENTS(outcomes); i++) {
        Cell cell = count_cell(outcomes[i].count, view->arena);
        if (outcomes[i].count)
            cell_link(&cell, cell.text,
                      figure_filter_link(view, period, outcomes[i].filter, outcomes[i].value),
                      view->arena);
        table_add_cell(table, cell);
    }
}

void figure_add_main_columns(View *view, Table *table) {
    for (size_t i = 0; i < MAIN_METRIC_COUNT; i++) {
        table_add_column(table, metric_title(MAIN_METRICS[i]), COLUMN_NUMBER);
        view->shown[MAIN_METRICS[i]] = true;
    }
}

static Cell metric_cell(View *view, const Row *row, Metric metric) {
    if (row->measured)
        return figure_rate(view, row->measured, metric);
    for (size_t i = 0; i < COMPARED_METRIC_COUNT; i++)
        if (metric == COMPARED_METRICS[i])
            return figure_change(view, row->compared->changes[metric], metric,
                                 row->compared->question_pairs);
    return paired_rates(view, row->compared, metric);
}

static Table *keyed_table(View *view, Grain grain, const Columns *columns) {
    Table *table = table_new(view->page);
    table_add_column(table, grain == BY_SUBJECT_CONDITIONS ? TR("Brand") : TR("Engine"),
                     COLUMN_GROUP);
    table_add_column(table, grain == BY_SUBJECT_CONDITIONS ? TR("Engine") : TR("Questions"),
                     COLUMN_TEXT);
    FOR_EACH (metric, columns->metrics)
        table_add_column(table, metric_title(*metric), COLUMN_NUMBER);
    if (columns->add_columns)
        columns->add_columns(table);
    return table;
}

static void add_key(View *view, Table *table, const RowKey *key, bool marks_controls) {
    Cell surface = row_labels_surface(view->labels, key->subject_conditions);
    if (marks_controls && key->subject_conditions->control)
        surface.text = arena_printf(view->arena, TR("%s, identity controls"), surface.text);
    if (key->grain == BY_SUBJECT_CONDITIONS)
        table_add_cell(table, row_labels_subject(view->labels, key->subject_conditions));
    table_add_cell(table, surface);
    if (key->grain != BY_SUBJECT_CONDITIONS)
        table_add_cell(table, row_labels_segment(view->labels, key->prompt));
}

/* Showing only some of a subject's rows would mislead, so the cut falls between subjects where it
 * can. */
static Rows rows_that_fit(Rows rows, size_t most) {
    if (rows.count <= most)
        return rows;
    const SubjectConditions *first_left = rows.items[most].key->subject_conditions;
    size_t count = most;
    while (count && subject_conditions_share_subject(rows.items[count - 1].key->subject_conditions,
                                                     first_left))
        count--;
    return (Rows){rows.items, count ? count : most};
}

void figure_put_table(View *view, Rows rows, Columns columns) {
    if (!rows.count)
        return;
    Rows shown = rows_that_fit(rows, view->rows_max);
    Table *table = keyed_table(view, rows.items[0].key->grain, &columns);
    FOR_EACH (row, shown) {
        add_key(view, table, row->key, columns.marks_controls);
        FOR_EACH (metric, columns.metrics)
            table_add_cell(table, metric_cell(view, row, *metric));
        if (columns.fill)
            columns.fill(view, table, row);
    }
    page_table(view->page, table);
    view_put_rest(view, rows.count, shown.count);
}
