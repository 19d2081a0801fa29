/* What a judge replies, held against one answer. */
#include "properties.h"
#include "sources/llm/judge.h"
#include "workflow/review/second_opinion.h"

static const char ANSWER[] = "1. **Brindle** is cheap, at £9 a month.\n2. Avoid Café Cœur: its "
                             "support is slow.\n\nKeep each till roll.";

static void expect_sound_suggestion(const Suggestion *suggestion, const char *visible) {
    g_assert_true(suggestion->mentioned || !suggestion->recommended);
    g_assert_false(suggestion->disputed && suggestion->sure);
    FOR_EACH (span, suggestion->mentions)
        g_assert_cmpuint(span->end, <=, strlen(visible));
    FOR_EACH (span, suggestion->recommendations)
        g_assert_cmpuint(span->end, <=, strlen(visible));
}

void fuzz_judge(const Trial *trial) {
    Check check = trial_check(trial);
    Judgement judgement = {"c-1", moment_from(check.now, trial->arena), "model", 1};
    FOR_EACH (tracked, trial->roster->subjects)
        *LIST_ADD(trial->arena, judgement.subject_ids) = tracked->subject.id;
    judge_reply_has_form(trial->bytes);
    judge_read_reply(trial->bytes, ANSWER, &judgement, trial->arena);
    judgement_check(&judgement, &check);
    judgement_check_quotes(&judgement, ANSWER, &check);
    expect_no_error(trial->problems);
    expect_round_trip(&JUDGEMENT_SHAPE, &judgement, trial->arena);

    Suggestions all = expect_labels(trial, ANSWER, (TextList){0});
    FOR_EACH (opinion, judgement.opinions) {
        const Tracked *tracked = roster_find(trial->roster, opinion->subject_id);
        Suggestion *suggestion = &all.subjects.items[tracked - trial->roster->subjects.items];
        suggestion_take_opinion(suggestion, opinion, "model", ANSWER, all.visible, trial->arena);
        expect_sound_suggestion(suggestion, all.visible);
    }
}
