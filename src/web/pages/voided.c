/* voided: the answers that were voided. voided/ID: one of them, and the form that restores it. */
#include "workflow/capture/voided.h"

#include "base/text.h"
#include "ops/capture/capture.h"
#include "web/http/call.h"
#include "web/parts/answer_history.h"
#include "web/parts/answer_view.h"

enum { ROWS_A_PAGE = 50 };

static const char *address_in(const WebRequest *request, const char *route, const char *id) {
    return request_address(request, "%s/%s", route, request_escape(request, id));
}

static json_t *describe_voiding(const WebRequest *request, const VoidedAnswer *answer) {
    const Amendment *voiding = answer->amendment;
    const CaptureEntry *restored = voided_restored_as(request->open_run, answer);
    return json_pack("{s:s, s:o, s:s, s:b, s:o, s:o, s:o, s:s?}", "address",
                     address_in(request, "voided", voiding->record_id), "question",
                     template_text(answer->prompt->text), "engine",
                     surface_label(answer->capture->conditions.surface), "failed",
                     outcome_status(answer->capture->outcome) != STATUS_VALID, "who",
                     template_text(voiding->amended_by), "when",
                     answer_describe_time(voiding->amended_at.at), "why",
                     template_text(voiding->reason), "restored",
                     restored ? address_in(request, "answer", restored->id) : NULL);
}

static void show_list(WebRequest *request) {
    Amendments voidings = {0};
    int64_t first = 0;
    if (!request_number(request, "from", TR("The first row"), 0, INT32_MAX, &first) ||
        !voided_list(request->open_run, &voidings, request->arena))
        return;
    size_t from = (size_t)first < voidings.count ? (size_t)first : 0, end = from + ROWS_A_PAGE;
    json_t *rows = json_array();
    for (size_t i = from; i < MIN(end, voidings.count); i++) {
        VoidedAnswer answer;
        if (voided_read(request->open_run, &voidings.items[i], &answer, request->arena))
            json_array_append_new(rows, describe_voiding(request, &answer));
    }
    request_show(
        request, "voided", TR("Voided answers"),
        json_pack("{s:o, s:s?, s:s?}", "rows", rows, "count",
                  voidings.count
                      ? TR_COUNT(voidings.count, "%s answer was voided.", "%s answers were voided.")
                      : NULL,
                  "older",
                  end < voidings.count ? request_address(request, "voided?from=%zu", end) : NULL));
}

static void show_answer(WebRequest *request) {
    VoidedAnswer answer;
    if (!voided_find(request->open_run, request->rest, &answer, request->arena))
        return;
    json_t *history = answer_history(request, request->rest);
    if (!history)
        return;
    const CaptureEntry *newer = voided_replaced_by(request->open_run, &answer);
    const char *typed = request_text(request, "reviewer");
    json_t *values = answer_describe(request, &(ShownAnswer){answer.capture, answer.prompt},
                                     (MarkedSubjects){0});
    json_object_update_new(
        values,
        json_pack("{s:o, s:o, s:b, s:b, s:s?, s:o}", "voiding", describe_voiding(request, &answer),
                  "history", history, "hasHistory",
                  json_array_size(history) > (answer.amendment->journal == AMENDED_CAPTURES),
                  "imported", answer.amendment->journal != AMENDED_CAPTURES, "newer",
                  newer ? address_in(request, "answer", newer->id) : NULL, "reviewer",
                  template_text(typed ? typed : request_recall(request, "reviewer"))));
    request_show(request, "voided_answer", answer.prompt->text, values);
}

static void get(WebRequest *request) {
    (*request->rest ? show_answer : show_list)(request);
}

static void post(WebRequest *request) {
    OpCall *call = request_prepare(request, &OPERATION_CAPTURE_RESTORE, FORM_NAMES("id", NULL));
    op_set_text(call, "id", request->rest);
    if (op_run(call))
        request_redirect(request,
                         address_in(request, "answer",
                                    ((const CaptureResult *)call->result)->captures.items->id),
                         TR("Restored, with its own time and evidence."));
}

const Route ROUTE_VOIDED = {"voided", .role = ROLE_REVIEWER, .takes_rest = true, .get = get,
                            .post = post};
