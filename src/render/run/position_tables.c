#include "base/text.h"
#include "render/report/row_labels.h"
#include "render/run/position_views.h"

#include <inttypes.h>

/* As many as stay readable side by side. Further runs get a further table. */
enum { RUNS_A_TABLE = 4 };

typedef struct {
    Page *page;
    const Positions *positions;
    Arena *arena;
    bool shows_unknown;
} PositionTables;

static const char *placing_text(const Placing *placing, Arena *arena) {
    switch (placing->outcome) {
    case PLACING_NOT_COLLECTED:
        return "not collected";
    case PLACING_FAILED:
        return "failed";
    case PLACING_EMPTY:
        return "empty page";
    case PLACING_UNDETERMINED:
        return arena_printf(arena, "undetermined (%" PRId64 " of %" PRId64 " unknown)",
                            placing->unknown, placing->depth);
    case PLACING_NOT_FOUND:
        return arena_printf(arena, "not in the first %" PRId64, placing->depth);
    case PLACING_RANKED:
        break;
    }
    const char *text = arena_printf(arena, "%" PRId64, placing->position);
    if (placing->further_domain == MAYBE_YES)
        text = arena_printf(arena, "%s (further domain %s)", text, placing->host);
    if (placing->unknown)
        text = arena_printf(arena, "%s (%" PRId64 " unknown above)", text, placing->unknown);
    return text;
}

static Cell sessions_cell(PositionTables *tables, Searches searches, const Tracked *tracked) {
    TextList texts = {0};
    bool ranked = false;
    FOR_EACH (search, searches) {
        if (search->retried)
            continue;
        Placing placing = placing_of(search->capture, tracked);
        const SearchDepth *coverage = search->capture->coverage;
        bool cut_short = placing.depth && !placing.position && coverage && coverage->partial;
        *LIST_ADD(tables->arena, texts) =
            arena_printf(tables->arena, "%s%s", placing_text(&placing, tables->arena),
                         cut_short ? " (a page did not come)" : "");
        ranked |= placing.outcome == PLACING_RANKED;
        tables->shows_unknown |= placing.unknown > 0;
    }
    const char *text = texts.count ? arena_take(tables->arena, text_list_join(texts, " · "))
                                   : placing_text(&(Placing){PLACING_NOT_COLLECTED}, tables->arena);
    return (Cell){text, .quiet = !ranked};
}

static void add_rows(PositionTables *tables, Table *table, const Keyword *keyword, size_t run,
                     size_t end) {
    const char *question =
        arena_printf(tables->arena, "%s  %s", keyword->prompt->id, keyword->prompt->text);
    FOR_EACH (tracked, tables->positions->subjects) {
        if (!tracked_is_admitted(*tracked, keyword->prompt, tables->positions->panel))
            continue;
        table_add_text(table, question);
        table_add_text(table, (*tracked)->subject.name);
        for (size_t i = run; i < end; i++)
            table_add_cell(table, sessions_cell(tables, keyword_searches_in(keyword, i), *tracked));
    }
}

static void put_locale(PositionTables *tables, const Keyword *first, const Keyword *end) {
    const Locale *locale = &first->locale;
    TextList runs = tables->positions->runs;
    page_heading(tables->page,
                 arena_printf(tables->arena, "Requested: %s, %s, %s",
                              locale->country ? locale->country : "country not recorded",
                              locale->language ? locale->language : "language not recorded",
                              locale->device ? locale->device : "device not recorded"));
    for (size_t run = 0; run < runs.count; run += RUNS_A_TABLE) {
        size_t last = MIN(run + RUNS_A_TABLE, runs.count);
        Table *table = table_new(tables->page);
        table_add_column(table, "Question", COLUMN_GROUP);
        table_add_column(table, "Brand", COLUMN_TEXT);
        for (size_t i = run; i < last; i++)
            table_add_column(table, runs.count > 1 ? runs.items[i] : "Position", COLUMN_TEXT);
        for (const Keyword *keyword = first; keyword < end; keyword++)
            add_rows(tables, table, keyword, run, last);
        page_table(tables->page, table);
    }
}

static void put_notes(const PositionTables *tables) {
    const Positions *positions = tables->positions;
    size_t retried = 0;
    FOR_EACH (search, positions->searches)
        retried += search->retried;
    if (positions->not_collected.count)
        page_paragraph(tables->page, "Not collected: %s (%s).",
                       COUNTED(positions->not_collected.count, "question"),
                       names_text(positions->not_collected, tables->arena));
    page_aside(tables->page,
               "Each entry is one search of Google's organic results, in the order of "
               "the sessions. Country, language and device are what was requested, "
               "which does not show where Google placed the searcher.");
    if (tables->shows_unknown)
        page_aside(tables->page, "An unknown result is one whose destination could not be read. "
                                 "It may be the brand's own.");
    if (retried)
        page_aside(tables->page, "Left out: %s that a retry made good. The JSON lists all.",
                   COUNTED(retried, "failed attempt"));
}

void position_views_put_tables(Page *page, const Positions *positions) {
    PositionTables tables = {page, positions, page_arena(page)};
    if (positions->panel->sample)
        page_notice(page, "Invented sample data.", "These are not real search positions.");
    const Keyword *first = positions->keywords.items;
    FOR_EACH (keyword, positions->keywords) {
        const Keyword *next = keyword + 1;
        if (next < positions->keywords.items + positions->keywords.count &&
            locale_compare(&next->locale, &first->locale) == 0)
            continue;
        put_locale(&tables, first, next);
        first = next;
    }
    put_notes(&tables);
}
