/* answer/ID: one answer, what was recorded of it, and the forms that correct that. A capture's
 * address opens the review of its first subject, and an observation's opens its own. */
#include "base/text.h"
#include "web/parts/answer_history.h"
#include "web/parts/label_form.h"
#include "workflow/review/review.h"
#include "workflow/run/correction.h"

static const Attempt *attempt_for(const Visit *visit, const ShownAnswer *answer,
                                  const Tracked *tracked) {
    return answer->entry ? review_find(visit->study, answer->entry->id, tracked->subject.id) : NULL;
}

static const Attempt *choose_attempt(const Visit *visit, const ShownAnswer *answer) {
    const Attempt *chosen = answer->attempt;
    FOR_EACH (tracked, visit->study->roster->subjects)
        chosen = chosen ? chosen : attempt_for(visit, answer, tracked);
    return chosen;
}

static json_t *describe_record(const Visit *visit, const Attempt *attempt, const Attempt *chosen) {
    const Observation *record = study_read_observation(visit->study, attempt, visit->arena);
    if (!record)
        return NULL;
    return json_pack(
        "{s:o, s:s, s:b, s:o, s:o, s:o}", "subject", template_text(record->subject.name),
        "escapedId", visit_escape(visit, record->id), "chosen", attempt == chosen, "labels",
        template_text(answer_history_labels(record, visit->arena)), "who",
        template_text(record->reviewed_by), "when", answer_describe_time(record->reviewed_at.at));
}

static json_t *describe_records(const Visit *visit, const ShownAnswer *answer,
                                const Attempt *chosen) {
    json_t *records = json_array();
    bool listed = !chosen;
    FOR_EACH (tracked, visit->study->roster->subjects) {
        const Attempt *attempt = attempt_for(visit, answer, tracked);
        if (attempt)
            json_array_append_new(records, describe_record(visit, attempt, chosen));
        listed |= attempt == chosen;
    }
    if (!listed)
        json_array_append_new(records, describe_record(visit, chosen, chosen));
    return records;
}

/* The subject as the observation has it, which the roster may not. */
static LabelRows row_of(Visit *visit, const ShownAnswer *answer, const Attempt *attempt,
                        Suggestions suggestions) {
    const Study *study = visit->study;
    const Observation *record = study_read_observation(study, attempt, visit->arena);
    LabelRows rows = {0};
    if (!record || !record->classification)
        return rows;
    const Tracked *known = roster_find(study->roster, record->subject.id);
    Tracked *tracked = ARENA_NEW(visit->arena, Tracked, 1);
    *tracked = known ? *known : (Tracked){record->subject};
    tracked->domain = attempts_setting(study->attempts, attempt->setting)->subject_domain;
    Review *held = ARENA_NEW(visit->arena, Review, 1);
    *held = review_of_observation(record);
    if (!known)
        suggestions = answer_suggest(visit, answer, &(Roster){{tracked, 1}});
    size_t place = known ? (size_t)(known - study->roster->subjects.items) : 0;
    *LIST_ADD(visit->arena, rows) = (LabelRow){tracked, &suggestions.subjects.items[place], held};
    return rows;
}

static json_t *describe(Visit *visit, const ShownAnswer *answer) {
    const Attempt *chosen = choose_attempt(visit, answer);
    const Roster *roster = visit->study->roster;
    Suggestions suggestions = answer_suggest(visit, answer, roster);
    LabelRows rows = chosen ? row_of(visit, answer, chosen, suggestions) : (LabelRows){0};
    MarkedSubjects others = {0};
    for (size_t i = 0; i < roster->subjects.count; i++)
        if (!rows.count || rows.items->suggestion != &suggestions.subjects.items[i])
            *LIST_ADD(visit->arena, others) = (MarkedSubject){
                roster->subjects.items[i].subject.name, &suggestions.subjects.items[i]};
    bool answered = outcome_status(answer->capture->outcome) == STATUS_VALID;
    json_t *values = label_form_describe(visit, answer, rows, others);
    json_object_update_new(
        values, json_pack("{s:b, s:o, s:b, s:b, s:b, s:s?, s:s?}", "hasAnswer", true, "records",
                          answered ? describe_records(visit, answer, chosen) : json_array(),
                          "amendable", rows.count > 0, "owed",
                          answered && answer->entry && review_is_owed(visit->study, answer->entry),
                          "hasCapture", answer->entry != NULL, "chosenId",
                          chosen ? visit_escape(visit, chosen->id) : NULL, "stamp",
                          chosen ? correction_stamp(visit->study, chosen, visit->arena) : NULL));
    return values;
}

static void get(Visit *visit) {
    ShownAnswer answer;
    bool found = answer_find(visit, visit->rest, &answer);
    g_autoptr(json_t) history = answer_history(visit, found ? answer.capture->id : visit->rest);
    if (!history || (!found && !json_array_size(history)))
        return;
    json_t *values = found ? describe(visit, &answer) : json_object();
    json_object_update_new(values,
                           json_pack("{s:b, s:O, s:b, s:b}", "saved", !visit->is_post, "history",
                                     history, "hasHistory", json_array_size(history) > 0, "voiding",
                                     visit->is_post && visit_field(visit, "void")));
    visit_show(visit, "answer", found ? answer.prompt->text : "Retracted", values);
}

static const char *as_line(const Observation *observation, const Panel *panel, Arena *arena) {
    GString *line = g_string_new("");
    shape_write_line(line, observation_shape(panel), observation);
    return arena_take(arena, g_string_free(line, FALSE));
}

static bool is_same(const Visit *visit, const Observation *old, const Review *review) {
    Observation with_facts = *old;
    with_facts.fact_checks = review->fact_checks;
    return review_same_labels(*review, review_of_observation(old)) &&
           text_equal(as_line(old, visit->study->panel, visit->arena),
                      as_line(&with_facts, visit->study->panel, visit->arena));
}

/* Each gives what to tell the reviewer, or NULL after a problem. */
static const char *amend(Visit *visit, Correction *correction, const Attempt *attempt) {
    const Observation *old = study_read_observation(visit->study, attempt, visit->arena);
    Review review;
    if (!old || !label_form_read(visit, old->subject.id, &review))
        return NULL;
    if (!old->classification || !text_equal(visit_text(visit, "subject"), old->subject.id)) {
        problems_add(visit->problems, RULE_USAGE, NOWHERE,
                     "The form holds no labels for this record.\nLoad the page again.");
        return NULL;
    }
    if (is_same(visit, old, &review))
        return "These are the labels that it has, so nothing was written.";
    return correction_relabel(correction, attempt, &review)
               ? "Amended. The old record is kept, with who, when and why."
               : NULL;
}

static const char *correct(Visit *visit, Correction *correction) {
    const CaptureEntry *entry = captures_find(visit->study->captures, visit->rest);
    bool voids = visit_field(visit, "void") != NULL;
    bool is_signed = correction->by && correction->reason;
    if (entry && voids)
        return is_signed && correction_void(correction, entry)
                   ? "Voided. It is in no figure now, and its session is open again."
                   : NULL;
    /* Even for an unsigned form, since it comes back with a new stamp. */
    const Attempt *attempt =
        correction_find_unchanged(correction, visit->rest, visit_text(visit, "stamp"));
    if (!attempt || !is_signed)
        return NULL;
    if (!voids)
        return amend(visit, correction, attempt);
    return correction_retract(correction, attempt) ? "Voided. It is in no figure now." : NULL;
}

static void post(Visit *visit) {
    Correction correction = {visit->study, label_form_reviewer(visit), visit_text(visit, "reason"),
                             visit->arena};
    if (!correction.reason)
        problems_add(visit->problems, RULE_USAGE, NOWHERE,
                     "The correction has no reason.\nSay why: it is kept with the old record.");
    g_autoptr(FolderLock) lock = study_lock(visit->study);
    const char *notice = lock ? correct(visit, &correction) : NULL;
    if (notice && correction_commit(&correction))
        visit_redirect(visit, visit_address(visit, "answer/%s", visit_escape(visit, visit->rest)),
                       notice);
}

const Route ROUTE_ANSWER = {"answer", .takes_rest = true, .get = get, .post = post};
