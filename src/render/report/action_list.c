/* Each action, with the step that it has reached. */
#include "render/report/section_changes.h"

static Moment latest_step(const Action *action) {
    if (action->decision)
        return action->decision->decided_at;
    return action->implemented_at.text ? action->implemented_at : action->created_at;
}

/* A retest has no time of its own, so its date would be the implementation's. */
static Cell status_cell(const Action *action, Arena *arena) {
    const char *status = changes_status_text(action, arena);
    if (action->status == ACTION_RETESTED)
        return (Cell){status};
    return (Cell){status, arena_strdup(arena, DAY_TEXT(time_day(latest_step(action).at)))};
}

static void add_action(Table *table, const Action *action, Arena *arena) {
    table_add_cell(table, (Cell){action->id, action->subject_id});
    table_add_cell(table, status_cell(action, arena));
    table_add_cell(table, (Cell){action->proposed_change, action->url});
    table_add_text(table, NUMBER(action->prompt_ids.count));
}

void render_action_list(const ActionLog *actions, Medium medium, GString *out) {
    g_autoptr(Page) page = page_new(medium, out);
    if (action_log_count(actions) == 0) {
        page_paragraph(page, "No actions yet.");
        return;
    }
    Table *table = table_new(page);
    table_add_column(table, "Action", COLUMN_KEY);
    table_add_column(table, "Status", COLUMN_TEXT);
    table_add_column(table, "Change", COLUMN_TEXT);
    table_add_column(table, "Questions", COLUMN_NUMBER);
    for (size_t i = 0; i < action_log_count(actions); i++)
        add_action(table, action_log_get(actions, i), page_arena(page));
    page_table(page, table);
}
