#include "render/report/section_headline.h"

#include "base/markup/markdown.h"

#include <math.h>

enum { CHART_BRANDS_MAX = 5 };

static Cell *add_sentence(View *view, Cells *sentences, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
static Cell *add_sentence(View *view, Cells *sentences, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Cell *sentence = LIST_ADD(view->arena, *sentences);
    sentence->text = arena_take(view->arena, g_strdup_vprintf(format, arguments));
    va_end(arguments);
    return sentence;
}

static double mention_of(const Row *row) {
    return row->measured ? rate_value(row_rate(row, METRIC_MENTION))
                         : fabs(row->compared->changes[METRIC_MENTION].change);
}

static bool is_visible(const Row *row) {
    return row_is_unbranded(row) && !isnan(mention_of(row));
}

/* The client's rows, or all where there is no client. */
static Rows leading_rows(const View *view, Rows rows) {
    return view_own(view, view_select(view, rows, is_visible));
}

static const Row *extreme_of(Rows rows, double sign) {
    const Row *extreme = rows.items;
    FOR_EACH (row, rows)
        extreme = sign * mention_of(row) > sign * mention_of(extreme) ? row : extreme;
    return extreme;
}

static const char *mentions_text(const View *view, const Row *row) {
    return rate_sentence(row_rate(row, METRIC_MENTION), row->measured->spreads[METRIC_MENTION],
                         view->arena);
}

static void link_mentions(View *view, const Row *row, Cell *sentence) {
    cell_link(sentence, answers_text(row_rate(row, METRIC_MENTION), view->arena),
              figure_link(view, &row->measured->group, (Subset){SUBSET_COUNT, METRIC_MENTION},
                          metric_title(METRIC_MENTION)),
              view->arena);
}

static void add_visibility(View *view, Cells *sentences) {
    Rows rows = leading_rows(view, view->summary);
    if (!rows.count)
        return;
    const Row *most = extreme_of(rows, 1), *least = extreme_of(rows, -1);
    const char *name = row_labels_subject(view->labels, most->key->subject_conditions).text;
    const char *surface = view_surface_text(view, most->key->subject_conditions);
    bool is_client = view_leads_with(view, most->key->subject_conditions);
    link_mentions(view, most,
                  add_sentence(view, sentences,
                               most == least ? TR("Mentions of %s on %s: %s")
                               : is_client   ? TR("%s is mentioned most often on %s: %s")
                                             : TR("The most mentioned is %s, on %s: %s"),
                               name, surface, mentions_text(view, most)));
    if (most != least && is_client)
        link_mentions(view, least,
                      add_sentence(view, sentences, TR("It is mentioned least often on %s: %s"),
                                   view_surface_text(view, least->key->subject_conditions),
                                   mentions_text(view, least)));
}

static void add_estimate(View *view, Cells *sentences) {
    const CorrectedRow *best = NULL;
    for (size_t i = 0; view->results->corrected && i < view->results->corrected->summary.count;
         i++) {
        const CorrectedRow *row = &view->results->corrected->summary.items[i];
        if (!row->key.subject_conditions->control &&
            view_leads_with(view, row->key.subject_conditions) &&
            row->rates[0].estimate.value > (best ? best->rates[0].estimate.value : -1))
            best = row;
    }
    if (best)
        add_sentence(view, sentences,
                     TR_PLURAL(best->rates[0].suggested.of,
                               "Estimated from a random sample, the highest rate of mentions is on "
                               "%s: %s of %s answer, approximate 95%% range %s.",
                               "Estimated from a random sample, the highest rate of mentions is on "
                               "%s: %s of %s answers, approximate 95%% range %s."),
                     view_surface_text(view, best->key.subject_conditions),
                     percent_text(best->rates[0].estimate.value, view->arena),
                     NUMBER(best->rates[0].suggested.of),
                     range_text(best->rates[0].estimate.range, view->arena));
}

static void add_rivals(View *view, Cells *sentences) {
    const Rivalry *rivalry = &view->results->rivalry;
    TextList leaders = {0};
    uint32_t contested = 0;
    FOR_EACH (standings, rivalry->all_standings) {
        const HeadToHead *first = standings->head_to_heads.items;
        contested += standings->head_to_heads.count > 0;
        if (standings->head_to_heads.count &&
            first->their_mentions.count > tally_of(first->own).rates[METRIC_MENTION].count)
            *LIST_ADD(view->arena, leaders) = row_labels_subject(view->labels, first->rival).text;
    }
    if (leaders.count)
        add_sentence(
            view, sentences,
            TR_PLURAL(contested,
                      "A rival is mentioned more often than %s on %s of %s surface, led by %s.",
                      "A rival is mentioned more often than %s on %s of %s surfaces, led by %s."),
            view->client, NUMBER(leaders.count), NUMBER(contested),
            names_text(text_list_distinct(leaders, view->arena), view->arena));
    else if (contested)
        add_sentence(view, sentences,
                     TR("The most mentioned rival is not ahead of %s on any surface."),
                     view->client);
    if (!rivalry->losses.count)
        return;
    const Loss *worst = rivalry->losses.items;
    const char *fraction =
        answers_text((Rate){(uint32_t)worst->lost.count, worst->answers}, view->arena);
    cell_link(
        add_sentence(
            view, sentences,
            TR("On the weakest question, only a rival is recommended in %s across surfaces: “%s”"),
            fraction, worst->prompt->text),
        fraction,
        figure_drilldown(view, (Drilldown){TR("Only a rival is recommended"), NULL, worst->lost}),
        view->arena);
}

static void add_change(View *view, Cells *sentences) {
    Rows rows = leading_rows(view, view->moved);
    if (!rows.count)
        return;
    const Row *largest = extreme_of(rows, 1);
    const char *name = row_labels_subject(view->labels, largest->key->subject_conditions).text;
    const char *surface = view_surface_text(view, largest->key->subject_conditions);
    const char *change = change_sentence(largest->compared->changes[METRIC_MENTION], view->arena);
    if (rows.count == 1)
        add_sentence(view, sentences, TR("Mentions of %s on %s, against the period before. %s"),
                     name, surface, change);
    else
        add_sentence(
            view, sentences,
            TR_PLURAL(
                rows.count,
                "Of %s change in mentions since the period before, the largest is for %s on %s. %s",
                "Of %s changes in mentions since the period before, the largest is for %s on %s. "
                "%s"),
            NUMBER(rows.count), name, surface, change);
}

static void add_claims(View *view, Cells *sentences) {
    Rate accuracy = {0};
    FOR_EACH (row, view->summary)
        if (view_leads_with(view, row->key->subject_conditions))
            rate_add(&accuracy, row_rate(row, METRIC_FACT_ACCURACY));
    if (accuracy.count < accuracy.of)
        add_sentence(view, sentences,
                     TR_PLURAL(accuracy.of,
                               "Claims about %s that were found incorrect, across surfaces: %s of "
                               "%s that could be checked.",
                               "Claims about %s that were found incorrect, across surfaces: %s of "
                               "%s that could be checked."),
                     view->client, NUMBER(accuracy.of - accuracy.count), NUMBER(accuracy.of));
}

Cells headline_sentences(View *view) {
    Cells sentences = {0};
    if (view->results->report) {
        add_visibility(view, &sentences);
        add_estimate(view, &sentences);
        add_rivals(view, &sentences);
    }
    add_change(view, &sentences);
    if (view->results->report)
        add_claims(view, &sentences);
    return sentences;
}

static Dot rate_dot(const View *view, const Row *row) {
    const SubjectConditions *subject_conditions = row->key->subject_conditions;
    return (Dot){row_labels_subject(view->labels, subject_conditions).text,
                 percent_text(mention_of(row), view->arena), mention_of(row),
                 row->measured->spreads[METRIC_MENTION].range,
                 view->client && !view_leads_with(view, subject_conditions)};
}

/* Keeps the client, and the most mentioned of the rest, in order. */
static void add_dot(Plot *plot, Dot dot) {
    size_t place = plot->dots.count;
    for (; place && (plot->dots.items[place - 1].muted != dot.muted
                         ? !dot.muted
                         : plot->dots.items[place - 1].value < dot.value);
         place--)
        plot->dots.items[place] = plot->dots.items[place - 1];
    plot->dots.items[place] = dot;
    plot->dots.count = MIN(plot->dots.count + 1, CHART_BRANDS_MAX);
}

void headline_put_chart(View *view) {
    Chart chart = {CHART_RATES, TR("How often each brand is mentioned"),
                   TR("A dot is the observed rate, and its band the approximate 95% range for "
                      "questions like these.")};
    const Conditions *plotted[CHART_PLOTS_MAX];
    Rows rows = view_select(view, view->summary, is_visible);
    FOR_EACH (row, rows) {
        const SubjectConditions *subject_conditions = row->key->subject_conditions;
        size_t at = 0;
        while (at < chart.plots.count &&
               conditions_compare(plotted[at], &subject_conditions->conditions) != 0)
            at++;
        if (at == CHART_PLOTS_MAX)
            continue;
        if (at == chart.plots.count) {
            Cell surface = row_labels_surface(view->labels, subject_conditions);
            plotted[at] = &subject_conditions->conditions;
            *LIST_ADD(view->arena, chart.plots) = (Plot){
                surface.text, surface.note, {ARENA_NEW(view->arena, Dot, CHART_BRANDS_MAX + 1)}};
        }
        add_dot(&chart.plots.items[at], rate_dot(view, row));
    }
    page_chart(view->page, &chart);
}

void headline_put_notes(View *view) {
    if (!view->presentation.notes)
        return;
    Markdown notes = markdown_parse(view->presentation.notes, view->arena);
    TextList items = {0};
    page_heading(view->page, TR("Notes from the author"));
    FOR_EACH (block, notes.blocks) {
        char *text = g_strdelimit(arena_strndup(view->arena, notes.text + block->span.start,
                                                block->span.end - block->span.start),
                                  "\n", ' ');
        if (block->kind == MARKDOWN_ITEM) {
            *LIST_ADD(view->arena, items) = text;
            continue;
        }
        page_list(view->page, items);
        items = (TextList){0};
        if (block->kind == MARKDOWN_HEADING)
            page_subheading(view->page, text);
        else if (*text)
            page_paragraph(view->page, "%s", text);
    }
    page_list(view->page, items);
}
