/* Review: the next answer in the queue or, at review/ID, that one. */
#include "base/text.h"
#include "ops/input.h"
#include "ops/table.h"
#include "web/jobs/indexer.h"
#include "web/parts/action_baseline.h"
#include "web/parts/claim_view.h"
#include "web/parts/label_form.h"
#include "web/parts/sample_card.h"
#include "workflow/answers/search.h"
#include "workflow/report/results_cache.h"
#include "workflow/review/audit.h"
#include "workflow/review/leases.h"
#include "workflow/review/sample.h"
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
    const char *reviewer = label_form_reviewer(request);
    const CaptureEntry *last = undo_stack_last(undo_stack_of(request), reviewer);
    return last ? json_pack("{s:s, s:o, s:o}", "escapedId", request_escape(request, last->id),
                            "question", template_text(last->prompt->text), REVIEWER,
                            template_text(reviewer))
                : json_null();
}

/* The run's queue or, for one who came from an action, the answers to its questions. */
typedef struct {
    const CaptureEntry *next;
    size_t count;
    bool is_unordered; /* until the index is ready */
} Queue;

static Queue queue_after(WebRequest *request, AnswerSearch *answer_search, const char *after) {
    TextList prompt_ids = request_texts(request, "prompt");
    if (!prompt_ids.count)
        return (Queue){answer_search_next_pending(answer_search, after),
                       answer_search_count_pending(answer_search)};
    AwaitingAnswers answers = awaiting_answers(request->open_run, prompt_ids, NULL, request->arena);
    const CaptureEntry *passed = after ? captures_find(request->open_run->captures, after) : NULL;
    FOR_EACH (entry, answers)
        if (!passed || (*entry)->position > passed->position)
            return (Queue){*entry, answers.count};
    return (Queue){answers.count ? answers.items[0] : NULL, answers.count};
}

/* Whoever else has the answer open. The lone local user has nobody to share with. */
static const char *holder_of(const WebRequest *request, const CaptureEntry *entry) {
    return request->person && entry
               ? leases_other_holder(leases_kept(&request->handle->kept), request->person,
                                     entry->id, request->job->now)
               : NULL;
}

/* Its next answer is one that someone else has open only when all are. */
static Queue queue_of(WebRequest *request, AnswerSearch *answer_search) {
    Queue queue = queue_after(request, answer_search, request_text(request, "after"));
    size_t tries = leases_count(leases_kept(&request->handle->kept));
    while (tries-- && holder_of(request, queue.next))
        queue = queue_after(request, answer_search, queue.next->id);
    return queue;
}

/* The queue ends with the random sample, but for one who has asked to go on. */
static bool stops_at_sample(const WebRequest *request) {
    const OpenRun *open_run = request->open_run;
    const char *after = request_text(request, "after");
    return !*request->rest && !action_draft_query(request) && !request_field(request, "others") &&
           (!after || audit_has_drawn(open_run->audit, after)) && sample_is_reviewed(open_run) &&
           !audit_count_pending(open_run);
}

static json_t *describe_sample_done(const WebRequest *request, size_t size, Queue queue) {
    return json_pack("{s:s, s:s?, s:s?, s:s?}", "size", NUMBER(size), "others",
                     queue.count ? TR_COUNT(queue.count, "Review %s other answer too",
                                            "Review %s other answers too")
                                 : NULL,
                     "later", sample_card_later_words(request->open_run, request->arena),
                     "uncollected",
                     sample_card_uncollected_words(request->open_run, request->arena));
}

static void add_sample(const WebRequest *request, Queue queue, const CaptureEntry *shown,
                       json_t *values) {
    size_t size = sample_count_awaiting(request->open_run).of;
    size_t left = MIN(audit_count_pending(request->open_run), size);
    if (left)
        json_object_set_new(values, "sampling",
                            json_pack("{s:s, s:s, s:I, s:I}", "done", NUMBER(size - left), "size",
                                      NUMBER(size), "reached", (json_int_t)(size - left), "most",
                                      (json_int_t)size));
    else if (stops_at_sample(request))
        json_object_set_new(values, "sampleDone", describe_sample_done(request, size, queue));
    else
        json_object_set_new(
            values, "beyondSample",
            json_boolean(size && !(shown && audit_has_drawn(request->open_run->audit, shown->id))));
    if (left == 1)
        json_object_set_new(values, "isLast", json_true());
}

static json_t *describe_answer(WebRequest *request, const ShownAnswer *answer, LabelRows rows) {
    json_t *values = label_form_describe(request, answer, rows, (MarkedSubjects){0});
    bool lost = !review_is_owed(request->open_run, answer->entry);
    const LabelRow *first = rows.items;
    if (first->tracked == roster_client(request->open_run->roster) &&
        !(first->held && first->held->fact_checks.items))
        json_object_set_new(values, "knownClaims", claim_describe_known(request, answer));
    json_object_update_new(
        values, json_pack("{s:b, s:b, s:b, s:b, s:o, s:o}", "hasAnswer", true, "undone",
                          rows.items->held != NULL, "lost", lost, "waits",
                          request_text(request, "after") != NULL, "holder",
                          template_text(lost ? NULL : holder_of(request, answer->entry)),
                          "draftKey", label_form_draft_key(request, "review", answer->entry->id)));
    return values;
}

static json_t *describe_no_answer(const WebRequest *request, const CaptureEntry *taken) {
    const OpenRun *open_run = request->open_run;
    return json_pack(
        "{s:b, s:b, s:o?}", "hasSubjects", open_run->roster->subjects.count > 0, "hasRecords",
        captures_count(open_run->captures) || observation_set_count(open_run->attempts), "taken",
        taken ? json_pack("{s:o, s:s}", "holder", template_text(holder_of(request, taken)),
                          "escapedId", request_escape(request, taken->id))
              : NULL);
}

/* It takes over `values`. `shown` may be NULL. */
static void show(WebRequest *request, Queue queue, const CaptureEntry *shown, json_t *values) {
    const char *draft = action_draft_query(request);
    json_object_update_new(
        values,
        json_pack("{s:s, s:b, s:o, s:o}", "left",
                  TR_COUNT(queue.count, "%s answer to review", "%s answers to review"), "isLast",
                  queue.count == 1, "last", describe_last(request), "draft", template_text(draft)));
    json_object_set_new(values, "isUnordered", json_boolean(queue.is_unordered));
    if (!draft)
        add_sample(request, queue, shown, values);
    if (request->person)
        leases_take(leases_kept(&request->handle->kept), request->person, shown ? shown->id : NULL,
                    request->job->now);
    label_form_add_saved(request, values);
    request_show(request, "review", TR("Review"), values);
}

static void get(WebRequest *request) {
    bool is_indexed = false;
    AnswerSearch *answer_search = indexer_answer_search(request, &is_indexed);
    if (!answer_search)
        return;
    Queue queue = queue_of(request, answer_search);
    queue.is_unordered = !is_indexed && !request_field(request, "prompt");
    const CaptureEntry *next = stops_at_sample(request) ? NULL : queue.next;
    if (!*request->rest && (!next || holder_of(request, next))) {
        show(request, queue, NULL, describe_no_answer(request, next));
        return;
    }
    const char *id = *request->rest ? request->rest : next->id;
    ShownAnswer answer = {0};
    LabelRows rows = answer_find(request, id, &answer) ? rows_of(request, &answer) : (LabelRows){0};
    if (rows.count)
        show(request, queue, answer.entry, describe_answer(request, &answer, rows));
    else if (problems_errors(request->problems))
        request_show(request, "review_gone", TR("Review"),
                     json_pack("{s:s}", "escapedId", request_escape(request, id)));
    else
        request_redirect(request,
                         request_address(request, "answer/%s", request_escape(request, id)), NULL);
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
    /* An undo is quick only while nothing else holds the journal. */
    if (undoes)
        results_cache_drop(workspace_results(request->workspace), request->handle->dir);
    if (!op_run(call))
        return;
    if (!undoes)
        label_form_note_saved(request);
    const char *draft = action_draft_query(request);
    const char *address = request_address(
        request, "review%s%s", undoes ? "/" : "?after=", request_escape(request, request->rest));
    request_redirect(
        request,
        draft ? arena_printf(request->arena, "%s%c%s", address, undoes ? '?' : '&', draft)
              : address,
        NULL);
}

const Route ROUTE_REVIEW = {"review",           TR_LATER("Review"), .role = ROLE_REVIEWER,
                            .takes_rest = true, .corrects = true,   .get = get,
                            .post = post};
