/* answer/ID: one answer, what was recorded of it, and the forms that correct that. A capture's
 * address opens the review of its first subject, and an observation's opens its own. */
#include "base/text.h"
#include "ops/review/review.h"
#include "web/parts/answer_history.h"
#include "web/parts/label_form.h"
#include "web/parts/tone_form.h"
#include "workflow/review/review.h"
#include "workflow/review/tones.h"
#include "workflow/run/correction.h"

static const ObservationEntry *attempt_for(const WebRequest *request, const ShownAnswer *answer,
                                           const Tracked *tracked) {
    return answer->entry ? review_find(request->open_run, answer->entry->id, tracked->subject.id)
                         : NULL;
}

static const ObservationEntry *choose_attempt(const WebRequest *request,
                                              const ShownAnswer *answer) {
    const ObservationEntry *chosen = answer->attempt;
    FOR_EACH (tracked, request->open_run->roster->subjects)
        chosen = chosen ? chosen : attempt_for(request, answer, tracked);
    return chosen;
}

static json_t *describe_record(const WebRequest *request, const ObservationEntry *attempt,
                               const ObservationEntry *chosen) {
    const Observation *record =
        open_run_read_observation(request->open_run, attempt, request->arena);
    if (!record)
        return NULL;
    return json_pack(
        "{s:o, s:s, s:b, s:o, s:o, s:o}", "subject", template_text(record->subject.name),
        "escapedId", request_escape(request, record->id), "chosen", attempt == chosen, "labels",
        template_text(answer_history_labels(record, request->arena)), "who",
        template_text(record->reviewed_by), "when", answer_describe_time(record->reviewed_at.at));
}

static json_t *describe_records(const WebRequest *request, const ShownAnswer *answer,
                                const ObservationEntry *chosen) {
    json_t *records = json_array();
    bool listed = !chosen;
    FOR_EACH (tracked, request->open_run->roster->subjects) {
        const ObservationEntry *attempt = attempt_for(request, answer, tracked);
        if (attempt)
            json_array_append_new(records, describe_record(request, attempt, chosen));
        listed |= attempt == chosen;
    }
    if (!listed)
        json_array_append_new(records, describe_record(request, chosen, chosen));
    return records;
}

/* The subject as the observation has it, which the roster may not. */
static LabelRows row_of(WebRequest *request, const ShownAnswer *answer,
                        const ObservationEntry *attempt, Suggestions suggestions) {
    const OpenRun *open_run = request->open_run;
    const Observation *record = open_run_read_observation(open_run, attempt, request->arena);
    LabelRows rows = {0};
    if (!record || !record->classification)
        return rows;
    const Tracked *known = roster_find(open_run->roster, record->subject.id);
    Tracked *tracked = ARENA_NEW(request->arena, Tracked, 1);
    *tracked = known ? *known : (Tracked){record->subject};
    tracked->domain =
        observation_set_subject_conditions(open_run->attempts, attempt->subject_conditions)
            ->subject_domain;
    Review *held = ARENA_NEW(request->arena, Review, 1);
    *held = tones_review_of(open_run, record, request->arena);
    if (!known)
        suggestions = answer_suggest(request, answer, &(Roster){{tracked, 1}});
    size_t place = known ? (size_t)(known - open_run->roster->subjects.items) : 0;
    *LIST_ADD(request->arena, rows) = (LabelRow){tracked, &suggestions.subjects.items[place], held};
    return rows;
}

/* A refused form keeps its stamp until its sender has been told that the record changed. */
static const char *stamp_of(const WebRequest *request, const ShownAnswer *answer,
                            const ObservationEntry *chosen) {
    const char *sent = request->is_post && answer->attempt ? request_text(request, "stamp") : NULL;
    return sent && !problems_has_rule(request->problems, RULE_REVIEW_CONFLICT)
               ? sent
               : correction_stamp(request->open_run, chosen, request->arena);
}

static const char *field_of(const WebRequest *request, const char *prefix, const char *subject_id) {
    return arena_printf(request->arena, "%s-%s", prefix, subject_id);
}

static json_t *describe_number(const WebRequest *request, const char *field, int64_t number) {
    if (request->is_post && request_field(request, field))
        return template_text(request_text(request, field));
    return number ? json_integer(number) : json_null();
}

/* Until the answer is ranked, the suggested places are filled in. */
static json_t *describe_place(const WebRequest *request, const Review *other, bool is_ranked,
                              Suggestions suggestions) {
    const Roster *roster = request->open_run->roster;
    const char *id = other->subject_id;
    const Tracked *tracked = roster_find(roster, id);
    bool is_settled = is_ranked || other->explicitly_ordered == MAYBE_YES;
    int64_t position =
        is_settled ? other->subject_position
                   : suggestions.subjects.items[tracked - roster->subjects.items].subject_position;
    return json_pack("{s:o, s:o, s:b, s:o, s:o}", "subjectId", template_text(id), "subject",
                     template_text(tracked->subject.name), "isSettled", is_settled, "was",
                     describe_number(request, field_of(request, "was", id), position), "position",
                     describe_number(request, field_of(request, "position", id), position));
}

static void add_amending(const WebRequest *request, const ShownAnswer *answer, const Review *held,
                         Suggestions suggestions, json_t *values) {
    Reviews reviews = {0};
    json_t *places = json_array();
    if (answer->entry)
        reviews_add_held(&reviews, request->open_run, answer->entry->id, request->arena);
    FOR_EACH (other, reviews)
        if (other->mentioned && !text_equal(other->subject_id, held->subject_id))
            json_array_append_new(
                places,
                describe_place(request, other, held->explicitly_ordered == MAYBE_YES, suggestions));
    json_object_update_new(values,
                           json_pack("{s:o, s:b, s:o}", "otherPlaces", places, "hasOthers",
                                     json_array_size(places) > 0, "earlierKey",
                                     label_form_draft_key(request, "review", answer->capture->id)));
}

static json_t *describe(WebRequest *request, const ShownAnswer *answer) {
    const ObservationEntry *chosen = choose_attempt(request, answer);
    const Roster *roster = request->open_run->roster;
    Suggestions suggestions = answer_suggest(request, answer, roster);
    LabelRows rows = chosen ? row_of(request, answer, chosen, suggestions) : (LabelRows){0};
    MarkedSubjects others = {0};
    for (size_t i = 0; i < roster->subjects.count; i++)
        if (!rows.count || rows.items->suggestion != &suggestions.subjects.items[i])
            *LIST_ADD(request->arena, others) = (MarkedSubject){
                roster->subjects.items[i].subject.name, &suggestions.subjects.items[i]};
    bool answered = outcome_status(answer->capture->outcome) == STATUS_VALID;
    json_t *values = label_form_describe(request, answer, rows, others);
    json_object_update_new(
        values,
        json_pack("{s:b, s:o, s:b, s:b, s:b, s:s?, s:o}", "hasAnswer", true, "records",
                  answered ? describe_records(request, answer, chosen) : json_array(), "amendable",
                  rows.count > 0, "owed",
                  answered && answer->entry && review_is_owed(request->open_run, answer->entry),
                  "hasCapture", answer->entry != NULL, "chosenId",
                  chosen ? request_escape(request, chosen->id) : NULL, "stamp",
                  template_text(chosen ? stamp_of(request, answer, chosen) : NULL)));
    json_object_set_new(values, "toneCard", tone_card_describe(request, answer, suggestions));
    if (rows.count && chosen) {
        add_amending(request, answer, rows.items->held, suggestions, values);
        json_object_set_new(values, "draftKey",
                            label_form_draft_key(request, "answer", chosen->id));
    }
    return values;
}

static void get(WebRequest *request) {
    ShownAnswer answer;
    bool found = answer_find(request, request->rest, &answer);
    g_autoptr(json_t) history = answer_history(request, found ? answer.capture->id : request->rest);
    if (!history || (!found && !json_array_size(history)))
        return;
    json_t *values = found ? describe(request, &answer) : json_object();
    json_object_update_new(values, json_pack("{s:O, s:b, s:b}", "history", history, "hasHistory",
                                             json_array_size(history) > 0, "voiding",
                                             request->is_post && request_field(request, "void")));
    label_form_add_saved(request, values);
    request_show(request, "answer", found ? answer.prompt->text : TR("Retracted"), values);
}

/* A place that the form only showed is not sent on, since someone may have amended it since. */
static void set_places(const WebRequest *request, OpCall *call) {
    TextList others = request_texts(request, "other");
    FOR_EACH (id, others) {
        const char *was = field_of(request, "was", *id);
        const char *typed = request_text(request, field_of(request, "position", *id));
        if (!request_field(request, was) || !text_equal(typed, request_text(request, was)))
            op_set_text(call, "places",
                        arena_printf(request->arena, "%s=%s", *id, typed ? typed : "0"));
    }
}

/* The form holds every label, so one that is blank is given too. */
static void set_labels(WebRequest *request, OpCall *call) {
    const char *subject = request_text(request, "subject");
    if (!subject) {
        op_refuse(call, NULL, "The form holds no labels for this record.\nLoad the page again.");
        return;
    }
    Review review = label_form_read(request, subject);
    OP_SET(call, "mentioned", Maybe) = MAYBE_FROM(review.mentioned);
    OP_SET(call, "recommended", Maybe) = MAYBE_FROM(review.recommended);
    OP_SET(call, "cited", Maybe) = review.cited;
    tone_form_amend(request, &review, call);
    OP_SET(call, "ordered", Maybe) = review.explicitly_ordered;
    if (review.explicitly_ordered == MAYBE_YES) {
        OP_SET(call, "position", int64_t) = review.subject_position;
        set_places(request, call);
        if (!op_given(call, "length"))
            OP_SET(call, "length", int64_t) = 0;
    }
    FOR_EACH (fact, review.fact_checks)
        OP_SET(call, "factChecks", FactCheck) = *fact;
    if (!review.fact_checks.count)
        op_set_text(call, "claims", review.fact_checks.items ? "none" : "unreviewed");
}

static const char *describe_done(const OpCall *call) {
    if (call->operation == &OPERATION_VOID)
        return ((const VoidResult *)call->result)->capture_id
                   ? TR("Voided. It is in no figure now, and its session is open again.")
                   : TR("Voided. It is in no figure now.");
    return ((const AmendResult *)call->result)->amended
               ? TR("Amended. The old record is kept, with who, when and why.")
               : TR("These are the labels that it has, so nothing was written.");
}

static void post(WebRequest *request) {
    bool voids = request_field(request, "void") != NULL;
    OpCall *call = label_form_prepare(request, voids ? &OPERATION_VOID : &OPERATION_AMEND);
    op_set_text(call, "id", request->rest);
    /* A form with no stamp has seen no state of the record, and so cannot match it. */
    if (!op_given(call, "stamp"))
        op_set_text(call, "stamp", "");
    if (!voids)
        set_labels(request, call);
    if (!op_run(call))
        return;
    label_form_note_saved(request);
    request_redirect(request,
                     request_address(request, "answer/%s", request_escape(request, request->rest)),
                     describe_done(call));
}

const Route ROUTE_ANSWER = {"answer",         .role = ROLE_VIEWER, .takes_rest = true,
                            .corrects = true, .get = get,          .post = post};
