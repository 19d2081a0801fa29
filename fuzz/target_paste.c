/* Pastes, from their bytes to an observation with suggested labels. */
#include "properties.h"
#include "sources/paste/no_answer.h"
#include "sources/paste/paste.h"

/* NULL leaves the format to be recognised. */
static void read_paste(const Trial *trial, const char *format_name) {
    Reply reply = {trial->bytes, trial->length, trial->panel->prompts.items};
    Check check = trial_check(trial);
    Capture capture = capture_blank();
    no_answer_check_file(&reply, &(Check){0});
    const Format *format = format_choose(format_name, &reply, &check);
    bool accepted = format && format->read(&reply, &capture, &check);
    expect_explained(trial, accepted, 0);
    if (!accepted)
        return;
    g_assert_true(g_utf8_validate(capture.text, -1, NULL));
    no_answer_check_text(capture.text, trial->panel, &(Check){0});
    Notice notice = no_answer_find_notice(capture.text, reply.prompt, check.arena);
    g_assert_true(!notice.reason || g_utf8_validate(notice.reason, -1, NULL));
    expect_reviewable(trial, capture);
}

void fuzz_markdown(const Trial *trial) {
    read_paste(trial, trial->length % 4 ? NULL : "markdown");
    /* An imported answer reaches the labeller without passing through a format. */
    if (g_utf8_validate(trial->bytes, -1, NULL))
        expect_labels(trial, trial->bytes, (TextList){0});
}

void fuzz_html(const Trial *trial) {
    read_paste(trial, "html");
}
