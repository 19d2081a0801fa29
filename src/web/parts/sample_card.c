#include "web/parts/sample_card.h"

#include "base/text.h"
#include "web/http/call.h"
#include "workflow/review/audit.h"
#include "workflow/review/sample.h"
#include "workflow/run/backlog.h"
#include "workflow/setup/next_step.h"

enum { SIZE_USUAL = 100 };

/* Half of the answers, within the sizes that the method asks for. */
static size_t default_size(size_t answered, size_t kept) {
    size_t size = kept ? kept + SAMPLE_LEAST : CLAMP(answered / 2, SAMPLE_LEAST, SIZE_USUAL);
    return MIN(size, answered);
}

static json_t *describe_drawing(const WebRequest *request, size_t answered, size_t kept) {
    const char *typed = request->is_post ? request_text(request, "size") : NULL;
    const char *size =
        typed ? typed : arena_printf(request->arena, "%zu", default_size(answered, kept));
    return json_pack("{s:o, s:I, s:b}", "size", template_text(size), "draw",
                     (json_int_t)request->open_run->audit->draw, "few", answered <= SAMPLE_LEAST);
}

const char *sample_card_later_words(const OpenRun *open_run, Arena *arena) {
    size_t later = sample_count_later(open_run);
    return later ? arena_strdup(
                       arena, TR_COUNT(later,
                                       "%s answer was not part of the draw, so the figures stay "
                                       "provisional until you review it or draw a new sample.",
                                       "%s answers were not part of the draw, so the figures stay "
                                       "provisional until you review them or draw a new sample."))
                 : NULL;
}

const char *sample_card_uncollected_words(const OpenRun *open_run, Arena *arena) {
    Progress progress = next_step_progress(open_run, arena);
    size_t left = progress.due.count + progress.later.count;
    return left ? arena_strdup(arena, TR_COUNT(left, "%s planned answer is still to be collected.",
                                               "%s planned answers are still to be collected."))
                : NULL;
}

json_t *sample_card_describe(const WebRequest *request) {
    const OpenRun *open_run = request->open_run;
    const Backlog *backlog = backlog_of(open_run);
    Rate awaiting = sample_count_awaiting(open_run);
    bool covers = awaiting.of && audit_covers_run(open_run);
    const char *state = awaiting.count      ? "underWay"
                        : !backlog->pending ? "allReviewed"
                        : awaiting.of       ? "done"
                                            : "undrawn";
    return json_pack(
        "{s:s?, s:s?, s:b, s:b, s:b, s:s, s:s, s:s, s:i, s:i, s:o}", "later",
        awaiting.of ? sample_card_later_words(open_run, request->arena) : NULL, "uncollected",
        sample_card_uncollected_words(open_run, request->arena), state, true, "wasDrawn",
        awaiting.of > 0, "outdated", awaiting.of && !covers, "answers",
        TR_COUNT(backlog->answered, "%s answer", "%s answers"), "unreviewed",
        TR_COUNT(backlog->pending, "%s answer awaits review.", "%s answers await review."), "left",
        TR_COUNT(awaiting.count, "%s answer to go", "%s answers to go"), "drawn", awaiting.of,
        "reviewed", awaiting.of - awaiting.count, "drawing",
        describe_drawing(request, backlog->answered, covers ? awaiting.of : 0));
}

/* The form names the draw that it was shown with, so that sending it again draws nothing. */
static bool is_sent_again(const WebRequest *request) {
    const char *shown = request_text(request, "draw");
    return shown && g_ascii_strtoll(shown, NULL, 10) < request->open_run->audit->draw;
}

void sample_card_post(WebRequest *request) {
    const char *address = request_address(request, "%s", request->route->path);
    if (is_sent_again(request))
        request_redirect_repeat(request, address, TR("The sample was already drawn."));
    else if (request_call(request, &OPERATION_REVIEW_SAMPLE, NULL))
        request_redirect(request, address, TR("The sample is drawn."));
}
