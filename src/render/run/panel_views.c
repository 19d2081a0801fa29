#include "render/run/panel_views.h"

#include "base/text.h"

enum { QUESTIONS_SHOWN_MAX = 100 };

/* Its cohort, unless that is the default, and all else that sorts it. NULL when there is nothing.
 */
static const char *describe_sorting(const Prompt *prompt, Arena *arena) {
    const char *named[] = {text_equal(prompt->cohort, "general") ? NULL : prompt->cohort,
                           prompt->persona, prompt->funnel_stage};
    TextList parts = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(named); i++)
        if (named[i])
            *LIST_ADD(arena, parts) = named[i];
    FOR_EACH (tag, prompt->tags)
        *LIST_ADD(arena, parts) = *tag;
    return parts.count ? arena_take(arena, text_list_join(text_list_distinct(parts, arena), " · "))
                       : NULL;
}

void panel_views_put_questions(Page *page, const Panel *panel) {
    Table *table = table_new(page);
    table_add_column(table, "Id", COLUMN_KEY);
    table_add_column(table, "Intent", COLUMN_KEY);
    table_add_column(table, "Language", COLUMN_KEY);
    table_add_column(table, "Question", COLUMN_TEXT);
    size_t shown = MIN(panel->prompts.count, QUESTIONS_SHOWN_MAX);
    for (const Prompt *prompt = panel->prompts.items; prompt < panel->prompts.items + shown;
         prompt++) {
        table_add_text(table, prompt->id);
        table_add_text(table, INTENT_NAMES[prompt->intent]);
        table_add_text(table, prompt->language);
        table_add_cell(table, (Cell){prompt->text, describe_sorting(prompt, page_arena(page))});
    }
    page_table(page, table);
    if (shown < panel->prompts.count)
        page_aside(page, "The file has %s.",
                   COUNTED(panel->prompts.count - shown, "more question"));
}

static const char *describe(const PanelChange *change, Arena *arena) {
    if (change->before && change->after)
        return arena_printf(arena, "%s: %s → %s", change->member, change->before, change->after);
    return change->before ? change->before : change->after;
}

void panel_views_put_diff(Page *page, const PanelDiff *diff) {
    Table *table = table_new(page);
    table_add_column(table, "Id", COLUMN_KEY);
    table_add_column(table, "Change", COLUMN_KEY);
    table_add_column(table, "What", COLUMN_TEXT);
    FOR_EACH (change, diff->changes) {
        table_add_text(table, change->id ? change->id : "(panel)");
        table_add_text(table, change->change);
        table_add_text(table, describe(change, page_arena(page)));
    }
    page_table(page, table);
    page_paragraph(page, "%s: %s.", diff->changes.count ? "Unchanged" : "Nothing differs",
                   COUNTED(diff->unchanged, "question"));
}
