#include "workflow/run/awaiting.h"

#include "workflow/run/backlog.h"

AwaitingAnswers awaiting_answers(const OpenRun *open_run, TextList prompt_ids,
                                 const char *subject_id, Arena *arena) {
    const Tracked *tracked = subject_id ? roster_find(open_run->roster, subject_id) : NULL;
    const Backlog *backlog = backlog_of(open_run);
    TextList sorted = text_list_sorted(prompt_ids, arena);
    AwaitingAnswers answers = {0};
    for (size_t i = 0; (tracked || !subject_id) && i < captures_count(open_run->captures); i++) {
        const CaptureEntry *entry = captures_get(open_run->captures, i);
        if (backlog_owes(backlog, i) && outcome_status(entry->outcome) == STATUS_VALID &&
            text_list_search(sorted, entry->prompt->id) &&
            (!tracked || review_awaits(open_run, entry, tracked)))
            *LIST_ADD(arena, answers) = entry;
    }
    return answers;
}

AwaitingAnswers awaiting_between(AwaitingAnswers answers, Micros after, Micros until,
                                 Arena *arena) {
    AwaitingAnswers kept = {0};
    FOR_EACH (entry, answers)
        if ((*entry)->observed_at > after && (*entry)->observed_at <= until)
            *LIST_ADD(arena, kept) = *entry;
    return kept;
}

TextList awaiting_questions(AwaitingAnswers answers, Arena *arena) {
    TextList ids = {0};
    FOR_EACH (entry, answers)
        *LIST_ADD(arena, ids) = (*entry)->prompt->id;
    return text_list_distinct(ids, arena);
}
