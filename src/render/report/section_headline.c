#include "render/report/section_headline.h"

#include "base/markup/markdown.h"
#include "render/report/section_overall.h"

#include <math.h>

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
    return fabs(row->compared->changes[METRIC_MENTION].change);
}

static bool is_visible(const Row *row) {
    return row_is_unbranded(row) && !isnan(mention_of(row));
}

/* The client's rows, or all where there is no client. */
static Rows leading_rows(const View *view, Rows rows) {
    return view_own(view, view_select(view, rows, is_visible));
}

static const Row *largest_of(Rows rows) {
    const Row *extreme = rows.items;
    FOR_EACH (row, rows)
        extreme = mention_of(row) > mention_of(extreme) ? row : extreme;
    return extreme;
}

/* The client's, where any engine answered enough for it. */
static const Overall *leading_overall(const View *view, Overalls overalls) {
    const Overall *overall = overalls_find_leading(overalls, view->results->client_id);
    return overall && overall->surfaces.counted.count ? overall : NULL;
}

static void add_change(View *view, Cells *sentences) {
    const Comparison *comparison = view->results->comparison;
    const Overall *overall = comparison ? leading_overall(view, comparison->overall) : NULL;
    if (overall) {
        add_sentence(view, sentences, TR("Mentions of %s on %s, against the period before. %s"),
                     view->client, overall_surfaces_text(view, overall->surfaces.counted),
                     change_sentence(overall->whole.changes[MAIN_MENTION], view->arena));
        return;
    }
    Rows rows = leading_rows(view, view->moved);
    if (!rows.count)
        return;
    const Row *largest = largest_of(rows);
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

Cells headline_sentences(View *view) {
    Cells sentences = {0};
    add_change(view, &sentences);
    return sentences;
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
