#include "workflow/capture/slips.h"

#include "base/text.h"
#include "sources/paste/no_answer.h"

/* Copying an answer again may give other bytes, so the latest captures are also held by their text.
 */
enum { TEXTS_COMPARED = 20 };

#define SLIP(check) (&CHECK_AT_FIELD(check, "careful"))

static bool cites_only_chatgpt_links(const Capture *capture) {
    FOR_EACH (source, capture->sources)
        if (source->cited && !(source->url && strstr(source->url, "utm_source=chatgpt.com")))
            return false;
    return capture_cites_any(capture);
}

void slips_check_engine(const Capture *read, const char *stated, Check *check) {
    const char *shown = read->conditions.surface;
    if (!shown && cites_only_chatgpt_links(read))
        shown = SURFACE_CHATGPT;
    if (shown && stated && !surface_is_api(shown) && !text_equal(shown, stated))
        check_report(SLIP(check), RULE_USAGE, NULL,
                     "This looks like an answer from %s, and this attempt is for %s.\n"
                     "Copy the right answer, and paste it in its place.",
                     surface_label(shown), surface_label(stated));
}

static bool is_notice(const Submission *submission, const Prompt *prompt, Arena *arena) {
    g_autoptr(Problems) ignored = problems_new();
    Check quiet = {ignored, .arena = arena};
    Reply reply = {submission->file.bytes, submission->file.length, prompt};
    Capture capture = capture_blank();
    const Format *format = format_choose(submission->format, &reply, &quiet);
    return format && format->read(&reply, &capture, &quiet) &&
           no_answer_find_notice(capture.text, prompt, arena).reason;
}

void slips_check_outcome(const Submission *submission, const Prompt *prompt, Check *check) {
    if (!submission->file.length ||
        (!submission->more.count && is_notice(submission, prompt, check->arena)))
        return;
    check_report(SLIP(check), RULE_USAGE, NULL,
                 "You pasted what may be an answer, and this would file the attempt as having "
                 "none.\nIf the engine did answer, save the answer instead.");
}

static bool repeats(const OpenRun *open_run, const CaptureEntry *entry, const Filing *filing) {
    if (text_equal(entry->evidence, filing->evidence.items[0].ref))
        return true;
    if (!filing->capture.text ||
        entry->position + TEXTS_COMPARED < captures_count(open_run->captures))
        return false;
    g_autoptr(Arena) scratch = arena_new();
    const Capture *held = open_run_read_capture(open_run, entry, scratch);
    return held && text_equal(held->text, filing->capture.text);
}

void slips_check_repeat(const OpenRun *open_run, const Filing *filing, Check *check) {
    if (outcome_status(filing->capture.outcome) != STATUS_VALID)
        return;
    for (size_t i = captures_count(open_run->captures); i-- > 0;) {
        const CaptureEntry *entry = captures_get(open_run->captures, i);
        if (outcome_status(entry->outcome) != STATUS_VALID || !repeats(open_run, entry, filing))
            continue;
        check_report(SLIP(check), RULE_CAPTURE_DUPLICATE, NULL,
                     "The very same is already filed for %s, under %s.\n"
                     "The new one may not have been copied. Copy it, and paste it in its place.",
                     surface_label(entry->surface), QUOTE(entry->prompt->text));
        return;
    }
}
