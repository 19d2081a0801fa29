#include "workflow/answers/brand_filter.h"

#include "base/text.h"
#include "measure/answers.h"
#include "workflow/run/backlog.h"

typedef struct {
    const Label *label;
    const LabelSide *side;  /* NULL for a name that makes no sense */
    const char *subject_id; /* NULL for the rivals */
} Condition;

BrandTerm brand_term_parse(const char *text, Arena *arena) {
    size_t length = strcspn(text, ":");
    return (BrandTerm){arena_strndup(arena, text, length), text[length] ? text + length + 1 : NULL};
}

static Condition condition_of(const char *side, const char *subject_id) {
    Condition condition = {.subject_id = subject_id};
    condition.side = label_side_named(side, &condition.label);
    return condition;
}

static bool lacks_labels(const OpenRun *open_run, const ObservationEntry *attempt) {
    const Backlog *backlog = backlog_of(open_run);
    uint32_t capture =
        backlog_capture_of(backlog, observation_set_position(open_run->attempts, attempt));
    return capture != NO_CAPTURE && backlog_owes(backlog, capture);
}

static bool meets(const OpenRun *open_run, ObservationEntries answer, const Condition *condition) {
    if (!condition->side)
        return false;
    const char *client_id = roster_client_id(open_run->roster);
    bool has_yes = false, has_no = false;
    FOR_EACH (attempt, answer) {
        const char *id =
            observation_set_subject_conditions(open_run->attempts, (*attempt)->subject_conditions)
                ->subject_id;
        if (condition->subject_id ? !text_equal(id, condition->subject_id)
                                  : text_equal(id, client_id))
            continue;
        const LabelSide *side = label_side_of(condition->label, (*attempt)->marks);
        has_yes |= side == &condition->label->yes;
        has_no |= side == &condition->label->no;
    }
    if (condition->side == &condition->label->yes)
        return has_yes;
    return has_no && !has_yes &&
           (condition->subject_id || !lacks_labels(open_run, answer.items[0]));
}

bool *brand_filter_match(const OpenRun *open_run, TextList terms, const char *rivals,
                         Arena *arena) {
    LIST_OF(Condition) conditions = {0};
    FOR_EACH (text, terms) {
        BrandTerm term = brand_term_parse(*text, arena);
        *LIST_ADD(arena, conditions) =
            condition_of(term.subject_id ? term.side : NULL, term.subject_id);
    }
    if (rivals)
        *LIST_ADD(arena, conditions) = condition_of(rivals, NULL);
    bool *flags = ARENA_NEW(arena, bool, observation_set_count(open_run->attempts));
    g_autoptr(Arena) scratch = arena_new();
    Answers answers = answers_of(open_run->attempts, scratch);
    FOR_EACH (answer, answers.all) {
        bool passes = true;
        FOR_EACH (condition, conditions)
            passes = passes && meets(open_run, *answer, condition);
        FOR_EACH (attempt, *answer)
            flags[observation_set_position(open_run->attempts, *attempt)] = passes;
    }
    return flags;
}
