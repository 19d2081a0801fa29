/* Review: the next answer in the queue or, at review/ID, that one. */
#include "base/text.h"
#include "web/parts/label_form.h"
#include "workflow/answers/search.h"
#include "workflow/review/audit.h"
#include "workflow/review/undo.h"

#define TRAIL "review-trail"

static ReviewTrail *trail_of(const Visit *visit) {
    if (!g_datalist_get_data(&visit->desk->kept, TRAIL))
        g_datalist_set_data_full(&visit->desk->kept, TRAIL, review_trail_new(visit->study),
                                 (GDestroyNotify)review_trail_free);
    return g_datalist_get_data(&visit->desk->kept, TRAIL);
}

/* The subjects that await this answer's review, or with none left, those of a form that lost. */
static LabelRows rows_of(Visit *visit, const ShownAnswer *answer) {
    const Study *study = visit->study;
    LabelRows rows = {0};
    if (!answer->entry || outcome_status(answer->entry->outcome) != STATUS_VALID)
        return rows;
    Suggestions suggestions = answer_suggest(visit, answer, study->roster);
    bool lost = visit->is_post && !review_is_owed(study, answer->entry);
    TextList sent = lost ? visit_texts(visit, "subject") : (TextList){0};
    for (size_t i = 0; i < study->roster->subjects.count; i++) {
        const Tracked *tracked = &study->roster->subjects.items[i];
        const char *id = tracked->subject.id;
        if (tracked_is_admitted(tracked, answer->prompt, study->panel) &&
            (!review_find(study, answer->entry->id, id) || text_list_has(sent, id)))
            *LIST_ADD(visit->arena, rows) =
                (LabelRow){tracked, &suggestions.subjects.items[i],
                           review_trail_undone(trail_of(visit), answer->entry->id, id)};
    }
    return rows;
}

static json_t *describe_last(const Visit *visit) {
    const char *reviewer = visit_recall(visit, REVIEWER);
    const CaptureEntry *last = review_trail_last(trail_of(visit), reviewer);
    return last ? json_pack("{s:s, s:o, s:o}", "escapedId", visit_escape(visit, last->id),
                            "question", template_text(last->prompt->text), REVIEWER,
                            template_text(reviewer))
                : json_null();
}

static void get(Visit *visit) {
    Catalogue *catalogue = visit_catalogue(visit);
    if (!catalogue)
        return;
    const char *id = visit->rest;
    const CaptureEntry *next =
        *id ? NULL : catalogue_next_pending(catalogue, visit_text(visit, "after"));
    ShownAnswer answer = {0};
    bool found = (*id || next) && answer_find(visit, next ? next->id : id, &answer);
    LabelRows rows = found ? rows_of(visit, &answer) : (LabelRows){0};
    if (!rows.count && *id && !visit->is_post && !problems_errors(visit->problems))
        visit_redirect(visit, visit_address(visit, "answer/%s", visit_escape(visit, id)), NULL);
    else if (!rows.count && (*id || next) && problems_errors(visit->problems))
        visit_show(visit, "review_gone", "Review",
                   json_pack("{s:s}", "escapedId", visit_escape(visit, next ? next->id : id)));
    if (visit->status)
        return;
    json_t *values =
        rows.count ? label_form_describe(visit, &answer, rows, (MarkedSubjects){0}) : json_object();
    size_t pending = catalogue_count_pending(catalogue);
    json_object_update_new(
        values, json_pack("{s:b, s:s, s:b, s:o, s:b, s:b, s:b, s:b}", "hasAnswer", rows.count > 0,
                          "left", COUNTED(pending, "answer"), "isLast", pending == 1, "last",
                          describe_last(visit), "undone", rows.count && rows.items->held, "lost",
                          rows.count && !review_is_owed(visit->study, answer.entry), "hasSubjects",
                          visit->study->roster->subjects.count > 0, "hasRecords",
                          captures_count(visit->study->captures) ||
                              attempts_count(visit->study->attempts)));
    size_t drawn = auditing_count_pending(visit->study);
    json_object_set_new(values, "drawn", template_text(drawn ? COUNTED(drawn, "answer") : NULL));
    json_object_set_new(values, "audited", json_boolean(visit->study->audit->draw && !drawn));
    visit_show(visit, "review", "Review", values);
}

static void accept_labels(Visit *visit, const char *reviewer) {
    ReviewBatch batch = {.reviewer = reviewer};
    TextList subjects = text_list_distinct(visit_texts(visit, "subject"), visit->arena);
    FOR_EACH (subject, subjects) {
        Review *review = LIST_ADD(visit->arena, batch.reviews);
        if (!label_form_read(visit, *subject, review))
            return;
        review->capture_id = visit->rest;
    }
    if (!subjects.count)
        problems_add(visit->problems, RULE_USAGE, NOWHERE,
                     "The form names no subject.\nLoad the page again.");
    else if (review_trail_record(trail_of(visit), &batch))
        visit_redirect(
            visit, visit_address(visit, "review?after=%s", visit_escape(visit, visit->rest)), NULL);
}

static void post(Visit *visit) {
    const char *reviewer = label_form_reviewer(visit);
    if (!reviewer)
        return;
    if (!visit_field(visit, "undo"))
        accept_labels(visit, reviewer);
    else if (review_trail_undo(trail_of(visit), visit->rest, reviewer))
        visit_redirect(visit, visit_address(visit, "review/%s", visit_escape(visit, visit->rest)),
                       NULL);
}

const Route ROUTE_REVIEW = {"review", "Review", .takes_rest = true, .get = get, .post = post};
