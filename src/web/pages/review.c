/* Review: the next answer in the queue or, at review/ID, that one. */
#include "base/text.h"
#include "ops/input.h"
#include "ops/table.h"
#include "web/parts/label_form.h"
#include "workflow/answers/search.h"
#include "workflow/review/audit.h"
#include "workflow/review/undo.h"

static UndoStack *undo_stack_of(const WebRequest *request) {
    return undo_stack_kept(&request->handle->kept, request->open_run);
}

/* The subjects that await this answer's review, or, where someone else has just reviewed it, those
 * of the form that was sent. */
static LabelRows rows_of(WebRequest *request, const ShownAnswer *answer) {
    const OpenRun *open_run = request->open_run;
    LabelRows rows = {0};
    if (!answer->entry || outcome_status(answer->entry->outcome) != STATUS_VALID)
        return rows;
    Suggestions suggestions = answer_suggest(request, answer, open_run->roster);
    bool lost = request->is_post && !review_is_owed(open_run, answer->entry);
    TextList sent = lost ? request_texts(request, "subject") : (TextList){0};
    for (size_t i = 0; i < open_run->roster->subjects.count; i++) {
        const Tracked *tracked = &open_run->roster->subjects.items[i];
        const char *id = tracked->subject.id;
        if (tracked_is_admitted(tracked, answer->prompt, open_run->panel) &&
            (!review_find(open_run, answer->entry->id, id) || text_list_has(sent, id)))
            *LIST_ADD(request->arena, rows) =
                (LabelRow){tracked, &suggestions.subjects.items[i],
                           undo_stack_undone(undo_stack_of(request), answer->entry->id, id)};
    }
    return rows;
}

static json_t *describe_last(const WebRequest *request) {
    const char *reviewer = request_recall(request, REVIEWER);
    const CaptureEntry *last = undo_stack_last(undo_stack_of(request), reviewer);
    return last ? json_pack("{s:s, s:o, s:o}", "escapedId", request_escape(request, last->id),
                            "question", template_text(last->prompt->text), REVIEWER,
                            template_text(reviewer))
                : json_null();
}

static void get(WebRequest *request) {
    AnswerSearch *answer_search = request_answer_search(request);
    if (!answer_search)
        return;
    const char *id = request->rest;
    const CaptureEntry *next =
        *id ? NULL : answer_search_next_pending(answer_search, request_text(request, "after"));
    ShownAnswer answer = {0};
    bool found = (*id || next) && answer_find(request, next ? next->id : id, &answer);
    LabelRows rows = found ? rows_of(request, &answer) : (LabelRows){0};
    if (!rows.count && *id && !request->is_post && !problems_errors(request->problems))
        request_redirect(request,
                         request_address(request, "answer/%s", request_escape(request, id)), NULL);
    else if (!rows.count && (*id || next) && problems_errors(request->problems))
        request_show(
            request, "review_gone", "Review",
            json_pack("{s:s}", "escapedId", request_escape(request, next ? next->id : id)));
    if (request->status)
        return;
    json_t *values = rows.count ? label_form_describe(request, &answer, rows, (MarkedSubjects){0})
                                : json_object();
    size_t pending = answer_search_count_pending(answer_search);
    json_object_update_new(
        values,
        json_pack("{s:b, s:s, s:b, s:o, s:b, s:b, s:b, s:b}", "hasAnswer", rows.count > 0, "left",
                  COUNTED(pending, "answer"), "isLast", pending == 1, "last",
                  describe_last(request), "undone", rows.count && rows.items->held, "lost",
                  rows.count && !review_is_owed(request->open_run, answer.entry), "hasSubjects",
                  request->open_run->roster->subjects.count > 0, "hasRecords",
                  captures_count(request->open_run->captures) ||
                      observation_set_count(request->open_run->attempts)));
    size_t drawn = audit_count_pending(request->open_run);
    json_object_set_new(values, "drawn", template_text(drawn ? COUNTED(drawn, "answer") : NULL));
    json_object_set_new(values, "audited", json_boolean(request->open_run->audit->draw && !drawn));
    request_show(request, "review", "Review", values);
}

static OpCall *prepare_record(WebRequest *request) {
    OpCall *call = label_form_prepare(request, &OPERATION_REVIEW_RECORD);
    TextList subjects = text_list_distinct(request_texts(request, "subject"), request->arena);
    FOR_EACH (subject, subjects)
        OP_SET(call, "subjects", Review) = label_form_read(request, *subject);
    return call;
}

static void post(WebRequest *request) {
    bool undoes = request_field(request, "undo") != NULL;
    OpCall *call =
        undoes ? label_form_prepare(request, &OPERATION_REVIEW_UNDO) : prepare_record(request);
    op_set_text(call, "capture", request->rest);
    if (op_run(call))
        request_redirect(request,
                         request_address(request, "review%s%s", undoes ? "/" : "?after=",
                                         request_escape(request, request->rest)),
                         NULL);
}

const Route ROUTE_REVIEW = {"review", "Review", .takes_rest = true, .get = get, .post = post};
