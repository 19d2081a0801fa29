/* Another tool's export: a table, a workbook, JSON or JSON Lines. */
#include "base/json/tree.h"
#include "properties.h"
#include "workflow/import/row_capture.h"

void fuzz_history(const Trial *trial) {
    g_autoptr(Spool) bytes = spool_new();
    g_assert_true(spool_add(bytes, trial->bytes, trial->length, trial->problems));
    ImportRequest request = {{&(ExportFile){"export", bytes}, 1},
                             .method = &(CollectionMethod){METHOD_API}};
    ImportResult result = {0};
    g_autoptr(PastAnswers) answers = past_answers_read(&request, &result, trial->arena, trial->job);
    expect_explained(trial, answers != NULL, 0);
    if (!answers)
        return;
    int64_t accounted = result.already_filed + answers->rows->len;
    FOR_EACH (left, result.left_out)
        accounted += left->rows;
    g_assert_cmpint(accounted, ==, result.rows);
    FOR_EACH (row, past_rows(answers)) {
        RowTexts texts;
        size_t line;
        g_assert_true(past_row_texts(answers, row, &texts, trial->arena, trial->problems));
        g_autoptr(json_t) evidence = json_tree_parse(texts.record, strlen(texts.record), &line);
        g_assert_true(json_is_object(evidence) && !strchr(texts.record, '\n'));
        row->question->prompt = trial->panel->prompts.items;
        expect_reviewable(trial, row_capture(row, &texts, trial->arena));
    }
}
