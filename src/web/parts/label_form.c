#include "web/parts/label_form.h"

#include "base/markup/visible_line.h"
#include "base/text.h"
#include "base/typed_count.h"
#include "base/url.h"
#include "ops/input.h"
#include "web/http/call.h"
#include "web/parts/disputes.h"
#include "web/parts/tone_form.h"

#define SAVED_COOKIE "saved"

static bool is_ticked(const WebRequest *request, const char *name, const char *subject_id) {
    return text_list_has(request_texts(request, name), subject_id);
}

static Maybe read_maybe(const WebRequest *request, const char *name) {
    const char *typed = request_text(request, name);
    return typed ? MAYBE_FROM(text_equal(typed, "yes")) : MAYBE_UNKNOWN;
}

static int64_t read_position(const WebRequest *request, const char *subject_id, Check *check) {
    const char *typed =
        request_text(request, arena_printf(request->arena, "position-%s", subject_id));
    int64_t number = 0;
    if (typed && !typed_count_parse(typed, 0, INT32_MAX, &number))
        check_report(check, RULE_RANKING_SHAPE, "/ranking/subjectPosition",
                     "%s is not a place in a list.\nGive a whole number, or leave it empty.",
                     QUOTE(typed));
    return number;
}

/* A checked claim travels in the form as the JSON that the journal will hold. */
static FactChecks read_facts(const WebRequest *request, const char *subject_id, Check *check) {
    FactChecks facts = {0};
    TextList texts = request_texts(request, arena_printf(request->arena, "fact-%s", subject_id));
    FOR_EACH (text, texts) {
        const FactCheck *fact = shape_read_file(&FACT_CHECK_SHAPE, *text, strlen(*text), check);
        if (fact)
            *LIST_ADD(request->arena, facts) = *fact;
    }
    if (!facts.count && is_ticked(request, "no-claims", subject_id))
        LIST_SET_EMPTY(request->arena, facts);
    return facts;
}

static Review read_review(const WebRequest *request, const char *subject_id, Check *check) {
    Review review = {.subject_id = subject_id,
                     .mentioned = is_ticked(request, "mentioned", subject_id),
                     .recommended = is_ticked(request, "recommended", subject_id),
                     .cited = MAYBE_FROM(is_ticked(request, "cited", subject_id)),
                     .identity_correct = read_maybe(request, "identity"),
                     .explicitly_ordered = read_maybe(request, "ordered"),
                     .fact_checks = read_facts(request, subject_id, check)};
    tone_form_read(request, &review);
    if (request_text(request, "sources-unknown"))
        review.cited = MAYBE_UNKNOWN;
    /* The numbers are filled in even while nobody has confirmed them. */
    if (review.explicitly_ordered == MAYBE_YES)
        review.subject_position = read_position(request, subject_id, check);
    return review;
}

Review label_form_read(WebRequest *request, const char *subject_id) {
    return read_review(request, subject_id, &(Check){request->problems, .arena = request->arena});
}

static void remember_reviewer(WebRequest *request) {
    const char *name = request_text(request, REVIEWER);
    if (name && !text_equal(name, request_recall(request, REVIEWER)))
        request_remember(request, REVIEWER, name);
}

const char *label_form_reviewer(const WebRequest *request) {
    return request->person ? request->person : request_recall(request, REVIEWER);
}

OpCall *label_form_prepare(WebRequest *request, const Operation *operation) {
    bool is_ranked = read_maybe(request, "ordered") == MAYBE_YES;
    OpCall *call = request_prepare(request, operation,
                                   FORM_NAMES("mentioned", NULL, "recommended", NULL, "cited", NULL,
                                              "length", is_ranked ? "length" : NULL));
    if (request->person)
        OP_SET(call, REVIEWER, const char *) = request->person;
    else
        remember_reviewer(request);
    return call;
}

static const char *draft_key(const WebRequest *request, const char *route, const char *id) {
    return arena_printf(request->arena, "%s %s %s %s", request->handle->base, route,
                        request_escape(request, id),
                        request_escape(request, request->person ? request->person : ""));
}

json_t *label_form_draft_key(const WebRequest *request, const char *route, const char *id) {
    return template_text(draft_key(request, route, id));
}

void label_form_note_saved(WebRequest *request) {
    request_remember(request, SAVED_COOKIE,
                     draft_key(request, request->route->path, request->rest));
}

void label_form_add_saved(WebRequest *request, json_t *values) {
    const char *key = request_recall(request, SAVED_COOKIE);
    if (key)
        request_remember(request, SAVED_COOKIE, NULL);
    json_object_set_new(values, "savedKey", template_text(key));
}

json_t *label_form_describe_fact(const WebRequest *request, const FactCheck *fact,
                                 const char *subject_id) {
    const char *categories[FACT_CATEGORIES] = {TR("price"), TR("feature"), TR("category"),
                                               TR("limit")};
    const char *verdicts[VERDICTS] = {TR("correct"), TR("wrong"), TR("unverifiable")};
    g_autoptr(GString) json = g_string_new("");
    shape_write_line(json, &FACT_CHECK_SHAPE, fact);
    json_t *references = json_array();
    FOR_EACH (url, fact->reference_urls)
        json_array_append_new(references,
                              json_pack("{s:o, s:o}", "name", template_text(*url), "address",
                                        template_text(url_parse_web(*url, NULL) ? *url : NULL)));
    return json_pack("{s:o, s:o, s:o, s:s, s:s, s:s, s:o, s:o, s:o}", "subjectId",
                     template_text(subject_id), "json", template_text(g_strchomp(json->str)),
                     "claim", template_text(markdown_visible_line(fact->claim, request->arena)),
                     "category", categories[fact->category], "verdictName", verdicts[fact->verdict],
                     "verdict", VERDICT_NAMES[fact->verdict], "references", references, "version",
                     template_text(fact->reference_version), "copies",
                     answer_describe_evidence(request, fact->evidence_refs));
}

static bool was_sent(const WebRequest *request, const LabelRow *row) {
    return request->is_post && is_ticked(request, "subject", row->tracked->subject.id);
}

/* A suggested ranking is never filled in as confirmed. */
static Review review_shown(const WebRequest *request, const LabelRow *row) {
    if (was_sent(request, row))
        return read_review(request, row->tracked->subject.id, &(Check){.arena = request->arena});
    if (row->held)
        return *row->held;
    return (Review){.subject_id = row->tracked->subject.id,
                    .tone = row->suggestion->tone,
                    .mentioned = row->suggestion->mentioned,
                    .recommended = row->suggestion->recommended,
                    .cited = MAYBE_FROM(row->suggestion->citation_urls.count > 0)};
}

static json_t *describe_number(const WebRequest *request, const LabelRow *row, const char *name,
                               int64_t number) {
    if (was_sent(request, row))
        return template_text(request_text(request, name));
    return number ? json_integer(number) : json_null();
}

/* The ranking whose numbers are filled in. */
static Review ranking_shown(const LabelRow *row) {
    return row->held && row->held->explicitly_ordered == MAYBE_YES
               ? *row->held
               : review_of_suggestion(row->suggestion);
}

static json_t *describe_claims(const WebRequest *request, const Suggestion *suggestion) {
    json_t *claims = json_array();
    FOR_EACH (claim, suggestion->claims)
        json_array_append_new(
            claims, json_pack("{s:o, s:o}", "extract", template_text(*claim), "visible",
                              template_text(markdown_visible_line(*claim, request->arena))));
    return claims;
}

static json_t *describe_row(const WebRequest *request, const LabelRow *row, TextList cited,
                            size_t place) {
    const char *id = row->tracked->subject.id;
    Review review = review_shown(request, row);
    json_t *facts = json_array();
    FOR_EACH (fact, review.fact_checks)
        json_array_append_new(facts, label_form_describe_fact(request, fact, id));
    return json_pack(
        "{s:o, s:o, s:o, s:i, s:o, s:b, s:b, s:b, s:b, s:b, s:o, s:o, s:b, s:o, s:o}", "dispute",
        row->held ? json_null() : dispute_describe(row->suggestion), "subjectId", template_text(id),
        "subject", template_text(row->tracked->subject.name), "place", (int)place, "digit",
        place < 9 ? json_integer((json_int_t)place + 1) : json_null(), "unsure",
        !row->held && !row->suggestion->sure, "mentioned", review.mentioned, "recommended",
        review.recommended, "cited", review.cited == MAYBE_YES, "citable",
        tracked_citations(row->tracked, cited, request->arena).count > 0, "position",
        describe_number(request, row, arena_printf(request->arena, "position-%s", id),
                        ranking_shown(row).subject_position),
        "facts", facts, "noClaims", review.fact_checks.items && !review.fact_checks.count, "claims",
        describe_claims(request, row->suggestion), "tone",
        tone_form_describe(request, &review, row->held, row->suggestion));
}

/* What holds for the answer as a whole is taken from its first row. */
static json_t *describe_whole(const WebRequest *request, const ShownAnswer *answer,
                              const LabelRow *row) {
    Review review = review_shown(request, row);
    bool has_extras = request->open_run->panel->record_shape > 1;
    bool has_text = answer->capture->outcome == OUTCOME_ANSWERED;
    bool ranks = answer->prompt->intent == INTENT_COMMERCIAL ||
                 (row->held && row->held->explicitly_ordered != MAYBE_UNKNOWN);
    return json_pack(
        "{s:b, s:b, s:b, s:b, s:b, s:b, s:b, s:b, s:b, s:b, s:o, s:o}", "hasText", has_text,
        "asksTone", has_text && !prompt_is_control(answer->prompt), "asksFacts", has_extras,
        "asksRanking", has_extras && ranks, "asksIdentity",
        has_text && prompt_is_control(answer->prompt), "identityRight",
        review.identity_correct == MAYBE_YES, "identityWrong", review.identity_correct == MAYBE_NO,
        "ranked", review.explicitly_ordered == MAYBE_YES, "unranked",
        review.explicitly_ordered == MAYBE_NO, "rankingOpen",
        review.explicitly_ordered == MAYBE_UNKNOWN, "length",
        describe_number(request, row, "length", ranking_shown(row).list_length), "suggestedLength",
        row->suggestion->explicitly_ordered ? json_integer(row->suggestion->list_length)
                                            : json_null());
}

json_t *label_form_describe(WebRequest *request, const ShownAnswer *answer, LabelRows rows,
                            MarkedSubjects others) {
    MarkedSubjects marked = {0};
    TextList cited = capture_cited_urls(answer->capture, request->arena);
    json_t *described = json_array();
    size_t offered = 0;
    FOR_EACH (row, rows) {
        json_array_append_new(described, describe_row(request, row, cited, marked.count));
        *LIST_ADD(request->arena, marked) =
            (MarkedSubject){row->tracked->subject.name, row->suggestion};
        offered += row->suggestion->claims.count;
    }
    FOR_EACH (other, others)
        *LIST_ADD(request->arena, marked) = *other;
    json_t *values = answer_describe(request, answer, marked);
    if (rows.count)
        json_object_update_new(values, describe_whole(request, answer, rows.items));
    const char *typed = request_text(request, REVIEWER);
    json_object_update_new(
        values,
        json_pack("{s:o, s:b, s:s?, s:o, s:s, s:b}", "rows", described, "severalRows",
                  rows.count > 1, "offered",
                  offered ? TR_COUNT(offered, "%s claim offered.", "%s claims offered.") : NULL,
                  REVIEWER, template_text(typed ? typed : label_form_reviewer(request)), "today",
                  DAY_TEXT(time_day(request->job->now)), "wasRefused",
                  rows.count && was_sent(request, rows.items)));
    return values;
}
