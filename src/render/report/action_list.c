#include "render/report/action_list.h"

#include "render/report/day_words.h"
#include "render/report/section_changes.h"

static Moment latest_step(const Action *action) {
    if (action->decision)
        return action->decision->decided_at;
    return action->implemented_at.text ? action->implemented_at : action->created_at;
}

/* A retest has no time of its own, so its date would be the implementation's. */
static Cell status_cell(const Action *action, Medium medium, Arena *arena) {
    const char *status = changes_status_text(action, arena);
    if (action->status == ACTION_RETESTED)
        return (Cell){status};
    Micros at = latest_step(action).at;
    return (Cell){status, medium == MEDIUM_HTML ? day_words_with_year(at, arena)
                                                : arena_strdup(arena, DAY_TEXT(time_day(at)))};
}

/* Only a command takes a brand's id, and the address says whose site it is. */
static void add_action(Table *table, const ActionState *state, Medium medium, Arena *arena) {
    const Action *action = &state->action;
    table_add_cell(table, (Cell){state->ref, medium == MEDIUM_HTML ? NULL : action->subject_id});
    table_add_cell(table, status_cell(action, medium, arena));
    table_add_cell(table, (Cell){action->proposed_change, action->url});
    table_add_text(table, NUMBER(action->prompt_ids.count));
}

static void put_overruled(Page *page, const ActionState *state, const ActionCopy *copy) {
    Arena *arena = page_arena(page);
    const Action *action = &copy->corrected;
    const char *live = action->implemented_at.text
                           ? arena_printf(arena, TR(", live since %s"),
                                          DAY_TEXT(time_day(action->implemented_at.at)))
                           : "";
    page_paragraph(page, TR("The cycle %s has an overruled record of %s: %s%s. %s"),
                   copy->cycle_name, state->ref, changes_status_text(action, arena), live,
                   action->decision ? action->decision->note : action->proposed_change);
}

void render_action_list(ActionStates states, Medium medium, GString *out) {
    g_autoptr(Page) page = page_new(medium, out);
    if (!states.count) {
        page_paragraph(page, "No actions yet.");
        return;
    }
    Table *table = table_new(page);
    table_add_column(table, TR("Action"), COLUMN_KEY);
    table_add_column(table, TR("Status"), COLUMN_TEXT);
    table_add_column(table, TR("Change"), COLUMN_TEXT);
    table_add_column(table, TR("Questions"), COLUMN_NUMBER);
    FOR_EACH (state, states)
        add_action(table, state, medium, page_arena(page));
    page_table(page, table);
    FOR_EACH (state, states)
        FOR_EACH (copy, state->copies)
            if (copy->overruled)
                put_overruled(page, state, copy);
}
