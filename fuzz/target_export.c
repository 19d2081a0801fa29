/* A ChatGPT export: conversations.json, or a ZIP. */
#include "base/json/tree.h"
#include "properties.h"
#include "workflow/capture/chatgpt_files.h"

static bool take_answer(const ExportedAnswer *answer, void *trial) {
    size_t line;
    g_autoptr(json_t) evidence = json_tree_parse(answer->evidence, strlen(answer->evidence), &line);
    g_assert_nonnull(evidence);
    g_assert_nonnull(answer->conversation_id);
    g_assert_nonnull(answer->capture.observed_at.text);
    expect_reviewable(trial, answer->capture);
    return true;
}

void fuzz_export(const Trial *trial) {
    ExportReading reading = {trial->panel, 0, take_answer, (void *)trial};
    expect_explained(trial, chatgpt_files_read(trial_file(trial), &reading, trial->problems), 0);
}
