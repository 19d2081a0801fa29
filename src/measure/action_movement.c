#include "measure/action_movement.h"

#include "base/text.h"

static Meeting split_at(const Meeting *meeting, Micros at, Arena *arena) {
    Meeting split = {meeting->key};
    for (Side side = BEFORE; side < PERIODS; side++)
        FOR_EACH (attempt, meeting->attempts[side])
            if ((*attempt)->status == STATUS_VALID &&
                (side == BEFORE ? (*attempt)->observed_at < at : (*attempt)->observed_at > at))
                *LIST_ADD(arena, split.attempts[side]) = *attempt;
    return split;
}

static void add_meeting(Movement *movement, Meeting meeting, Arena *arena) {
    Tally before = tally_of(meeting.attempts[BEFORE]), after = tally_of(meeting.attempts[AFTER]);
    for (size_t i = 0; i < MAIN_METRIC_COUNT; i++)
        change_add(&movement->changes[i], before.rates[MAIN_METRICS[i]],
                   after.rates[MAIN_METRICS[i]]);
    *LIST_ADD(arena, movement->meetings) = meeting;
}

static void finish(Movement *movement, Period periods[PERIODS]) {
    for (size_t i = 0; i < MAIN_METRIC_COUNT; i++)
        change_finish(&movement->changes[i]);
    FOR_EACH (meeting, movement->meetings)
        for (Side side = BEFORE; side < PERIODS; side++)
            FOR_EACH (attempt, meeting->attempts[side])
                period_add(&periods[side], *attempt);
}

static void keep_row(Progression *progression, ActionRow *row, Arena *arena) {
    if (!row->own.meetings.count)
        return;
    finish(&row->own, progression->periods);
    finish(&row->untouched, progression->periods);
    *LIST_ADD(arena, progression->rows) = *row;
}

static bool is_touched(const Meeting *meeting, ActionList all) {
    Period later = {0};
    FOR_EACH (attempt, meeting->attempts[AFTER])
        period_add(&later, *attempt);
    FOR_EACH (action, all)
        if ((*action)->implemented_at.text && later.last &&
            (*action)->implemented_at.at < later.last->observed_at &&
            text_list_has((*action)->prompt_ids, meeting->key.prompt->id))
            return true;
    return false;
}

Progression progression_of(const Action *action, Meetings meetings, ActionList all, Arena *arena) {
    Progression progression = {action};
    ActionRow row = {0};
    FOR_EACH (meeting, meetings) {
        if (!text_equal(meeting->key.setting->subject_id, action->subject_id))
            continue;
        if (!row.setting || setting_compare(row.setting, meeting->key.setting) != 0) {
            keep_row(&progression, &row, arena);
            row = (ActionRow){meeting->key.setting};
        }
        Meeting split = split_at(meeting, action->implemented_at.at, arena);
        if (!split.attempts[BEFORE].count || !split.attempts[AFTER].count)
            continue;
        if (text_list_has(action->prompt_ids, meeting->key.prompt->id))
            add_meeting(&row.own, split, arena);
        else if (!is_touched(&split, all))
            add_meeting(&row.untouched, split, arena);
    }
    keep_row(&progression, &row, arena);
    return progression;
}
