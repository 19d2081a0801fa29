#include "render/run/run_views.h"

#include "base/text.h"

static Table *table_of(Page *page, const char *const *titles, size_t texts) {
    Table *table = table_new(page);
    for (size_t i = 0; titles[i]; i++)
        table_add_column(table, titles[i],
                         i == 0      ? COLUMN_KEY
                         : i < texts ? COLUMN_TEXT
                                     : COLUMN_NUMBER);
    return table;
}

static const char *joined(Page *page, const char *lead, TextList items) {
    g_autofree char *text = text_list_join(items, ", ");
    return items.count ? arena_printf(page_arena(page), "%s%s", lead, text) : NULL;
}

void run_views_put_roster(Page *page, const Roster *roster) {
    Table *table =
        table_of(page, (const char *const[]){"Id", "Role", "Name", "Domain", "Is not", NULL}, 5);
    FOR_EACH (tracked, roster->subjects) {
        table_add_text(table, tracked->subject.id);
        table_add_text(table, tracked == roster->subjects.items ? "client" : "rival");
        table_add_cell(table,
                       (Cell){tracked->subject.name, joined(page, "also ", tracked->aliases)});
        table_add_cell(table,
                       (Cell){tracked->domain, joined(page, "also ", tracked->other_domains)});
        table_add_text(table, joined(page, "", tracked->not_phrases));
    }
    page_table(page, table);
}

void run_views_put_planned(Page *page, PlannedList attempts) {
    Table *table =
        table_of(page, (const char *const[]){"Day", "Engine", "Question", "Session", NULL}, 3);
    FOR_EACH (planned, attempts) {
        table_add_text(table, DAY_TEXT(planned->day));
        table_add_text(table, planned->surface);
        table_add_text(table, planned->prompt->id);
        table_add_text(table, NUMBER(planned->session_number));
    }
    page_table(page, table);
}

static void add_work(Table *table, const char *name, Work work, bool with_extra) {
    table_add_text(table, name);
    table_add_text(table, NUMBER(work.planned));
    table_add_cell(table,
                   (Cell){NUMBER(work.captured), .bar_count = work.planned > 0,
                          .bars = {work.planned ? (double)work.captured / work.planned : 0}});
    table_add_text(table, NUMBER(work.failed));
    table_add_text(table, NUMBER(work.due));
    if (with_extra)
        table_add_text(table, NUMBER(work.extra));
}

static void add_unplanned(Table *table, const char *name, Work work) {
    table_add_text(table, name);
    table_add_text(table, NUMBER(work.captured));
    table_add_text(table, NUMBER(work.failed));
}

static void put_unplanned(Page *page, const Progress *progress) {
    Table *table = table_of(page, TITLES("Engine", "Captured", "Failed"), 1);
    FOR_EACH (work, progress->surfaces)
        add_unplanned(table, surface_label(work->surface), work->questions);
    if (progress->surfaces.count > 1)
        add_unplanned(table, "All engines", progress->questions);
    if (progress->controls.extra)
        add_unplanned(table, "Identity controls, apart", progress->controls);
    page_table(page, table);
}

void run_views_put_progress(Page *page, const Progress *progress) {
    if (!progress->questions.planned && !progress->controls.planned) {
        put_unplanned(page, progress);
        return;
    }
    bool with_extra = progress->questions.extra || progress->controls.extra;
    Table *table = table_of(page,
                            (const char *const[]){"Engine", "Planned", "Captured", "Failed", "Due",
                                                  with_extra ? "Outside the plan" : NULL, NULL},
                            1);
    FOR_EACH (work, progress->surfaces)
        add_work(table, surface_label(work->surface), work->questions, with_extra);
    if (progress->surfaces.count > 1)
        add_work(table, "All engines", progress->questions, with_extra);
    if (progress->controls.planned || progress->controls.extra)
        add_work(table, "Identity controls, apart", progress->controls, with_extra);
    page_table(page, table);
}
