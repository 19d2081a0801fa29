/* The list of answers, with its filters and search. Every figure of the workbench leads here. */
#include "base/markup/visible_line.h"
#include "base/text.h"
#include "render/report/day_words.h"
#include "render/report/method.h"
#include "web/jobs/indexer.h"
#include "web/parts/answers_form.h"
#include "workflow/report/best_basis.h"

static void add_piece(json_t *pieces, const char *text, Span span, bool marked) {
    g_autofree char *piece = g_strndup(text + span.start, span.end - span.start);
    if (*piece)
        json_array_append_new(
            pieces, json_pack("{s:o, s:b}", "text", template_text(piece), "marked", marked));
}

static json_t *describe_marked(HighlightedText marked) {
    json_t *pieces = json_array();
    size_t at = 0;
    FOR_EACH (mark, marked.marks) {
        add_piece(pieces, marked.text, (Span){at, mark->start}, false);
        add_piece(pieces, marked.text, *mark, true);
        at = mark->end;
    }
    add_piece(pieces, marked.text, (Span){at, strlen(marked.text)}, false);
    return pieces;
}

static json_t *describe_labels(const WebRequest *request, const Listing *listing,
                               const ListedAnswer *row) {
    json_t *subjects = json_array();
    FOR_EACH (judged, row->judged) {
        TextList titles = {0};
        FOR_EACH_LABEL (label) {
            const LabelSide *side = label_side_of(label, judged->attempt->marks);
            if (judged->attempt->status == STATUS_VALID && side && side->is_listed)
                *LIST_ADD(request->arena, titles) =
                    arena_take(request->arena, g_utf8_strdown(TR(side->title), -1));
        }
        g_autofree char *words = text_list_join(titles, ", ");
        const SubjectConditions *subject_conditions = observation_set_subject_conditions(
            listing->attempts, judged->attempt->subject_conditions);
        json_array_append_new(subjects,
                              json_pack("{s:o, s:s, s:b, s:b}", "name",
                                        template_text(subject_conditions->subject_name), "words",
                                        words, "named", judged->attempt->marks & MARK_MENTIONED,
                                        "guessed", judged->is_suggested));
    }
    return subjects;
}

static json_t *describe_row(const WebRequest *request, const Listing *listing,
                            const ListedAnswer *row) {
    const Capture *capture = row->capture;
    json_t *claims = json_array();
    FOR_EACH (fact, row->claims)
        json_array_append_new(
            claims, json_pack("{s:o, s:s, s:s, s:s}", "claim",
                              template_text(markdown_visible_line(fact->claim, request->arena)),
                              "verdict", VERDICT_NAMES[fact->verdict], "verdictWords",
                              fact->verdict == VERDICT_INCORRECT ? TR("wrong")
                                                                 : TR(VERDICT_NAMES[fact->verdict]),
                              "categoryWords", TR(FACT_CATEGORY_NAMES[fact->category])));
    bool has_model = !text_equal(capture->conditions.model, MODEL_NOT_DISCLOSED);
    const char *outcome = answers_form_word(OUTCOME_NAMES[capture->outcome], request->arena);
    return json_pack(
        "{s:s, s:o, s:o, s:o, s:o, s:o, s:s, s:s?, s:b, s:b, s:o, s:o, s:b, s:b}", "address",
        request_address(request, "answer/%s", request_escape(request, capture->id)), "question",
        describe_marked(row->question), "snippet", describe_marked(row->snippet), "topic",
        template_text(panel_find_prompt(request->open_run->panel, capture->prompt_id)->cohort),
        "surface", template_text(surface_label(capture->conditions.surface)), "model",
        template_text(has_model ? capture->conditions.model : NULL), "day",
        day_words_with_year(capture->observed_at.at, request->arena), "outcome",
        capture->outcome == OUTCOME_ANSWERED ? NULL : outcome, "failed",
        outcome_status(capture->outcome) != STATUS_VALID, "pending", row->is_pending, "subjects",
        describe_labels(request, listing, row), "claims", claims, "isCounted",
        row->is_counted == MAYBE_YES, "isUncounted", row->is_counted == MAYBE_NO);
}

static json_t *describe_total(const Filters *filters, const Listing *listing, Arena *arena) {
    const char *answers =
        arena_strdup(arena, TR_COUNT(listing->answers, "%s answer", "%s answers"));
    const size_t *claims = listing->claims;
    size_t decided = claims[VERDICT_CORRECT] + claims[VERDICT_INCORRECT];
    if (listing->counts_claims)
        return json_pack(
            "{s:s, s:s}", "count",
            TR_COUNT(decided + claims[VERDICT_UNVERIFIABLE], "%s claim", "%s claims"), "note",
            arena_printf(arena, TR("in %s: %s correct, %s wrong, %s unverifiable"), answers,
                         NUMBER(claims[VERDICT_CORRECT]), NUMBER(claims[VERDICT_INCORRECT]),
                         NUMBER(claims[VERDICT_UNVERIFIABLE])));
    if (listing->counts_questions)
        return json_pack("{s:s, s:s}", "count",
                         TR_COUNT(listing->questions, "%s question", "%s questions"), "note",
                         arena_printf(arena, TR("with %s"), answers));
    /* A period's totals count an answer once for each brand. */
    bool is_total = filters_get(filters, FILTER_STATUS) || filters_get(filters, FILTER_PART);
    return json_pack("{s:s, s:s?}", "count", answers, "note",
                     is_total && listing->observations > listing->answers
                         ? arena_printf(arena, TR("or %s when each counts once for each brand"),
                                        NUMBER(listing->observations))
                         : NULL);
}

static json_t *describe_paging(const WebRequest *request, ListQuery query, const Listing *listing) {
    if (listing->pages == 1)
        return json_null();
    query.page = listing->page - 1;
    const char *previous = listing->page ? answers_form_address(request, &query) : NULL;
    query.page = listing->page + 1;
    const char *next = query.page < listing->pages ? answers_form_address(request, &query) : NULL;
    return json_pack("{s:s?, s:s?, s:s, s:s}", "previous", previous, "next", next, "page",
                     NUMBER(listing->page + 1), "pages", NUMBER(listing->pages));
}

/* The counted part of a rate, the rest and the whole. Null unless one brand's rate is listed. */
static json_t *describe_parts(const WebRequest *request, ListQuery query, Rate rate) {
    const Filters *filters = &query.filters;
    if (!rate.of ||
        (filters->values[FILTER_SUBJECT_ID].count != 1 && !filters_get(filters, FILTER_SET)))
        return json_null();
    const struct {
        const char *name, *title;
        uint32_t count;
    } parts[] = {{PART_COUNT, TR("Counted"), rate.count},
                 {PART_REST, TR("Not counted"), rate.of - rate.count},
                 {PART_WHOLE, TR("All"), rate.of}};
    const char *asked = filters_get(filters, FILTER_PART);
    json_t *links = json_array();
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        answers_form_set(&query, FILTER_PART, parts[i].name, request->arena);
        json_array_append_new(links,
                              json_pack("{s:s, s:s, s:s, s:b}", "title", parts[i].title, "count",
                                        NUMBER(parts[i].count), "address",
                                        answers_form_address(request, &query), "current",
                                        text_equal(asked ? asked : PART_COUNT, parts[i].name)));
    }
    return json_pack("{s:o, s:b}", "links", links, "marks", text_equal(asked, PART_WHOLE));
}

/* The basis that the form keeps, and the same list with or without what awaits review. Null when
 * nothing does. */
static json_t *describe_basis(const WebRequest *request, ListQuery query, const Listing *listing) {
    const RunContext *counted = observation_set_run_context(listing->attempts);
    if (!counted->pending)
        return json_null();
    bool counts_all = basis_counts_all(query.basis);
    bool is_settled = counts_all || filters_ask_of_labels(&query.filters) ||
                      text_equal(request_text(request, "basis"), BASIS_NAMES[BASIS_REVIEWED]);
    const char *all = counts_all ? BASIS_NAMES[query.basis] : BEST_BASIS;
    query.basis = counts_all ? BASIS_REVIEWED : best_basis_alone(request->open_run);
    const char *other = is_settled ? answers_form_address(request, &query) : NULL;
    /* A figure's answers are those of its own basis. */
    bool is_fixed = filters_get(&query.filters, FILTER_SET) != NULL;
    return json_pack(
        "{s:s, s:b, s:b, s:b, s:s?, s:b, s:s?, s:s}", "all", all, "countsAll", counts_all,
        "reviewedOnly", is_settled && !counts_all, "isFixed", is_fixed, "other",
        is_fixed ? NULL : other, "frozen", counted->basis == BASIS_AUDITED, "suggested",
        listing->suggested ? TR_COUNT(listing->suggested, "%s answer", "%s answers") : NULL,
        "pending", TR_COUNT(counted->pending, "%s answer", "%s answers"));
}

/* Null unless the list is of a figure's own answers. */
static json_t *describe_figure(const WebRequest *request, const ListQuery *query,
                               const Listing *listing) {
    if (!filters_get(&query->filters, FILTER_SET))
        return json_null();
    return json_pack("{s:o, s:b, s:b, s:s}", "name",
                     template_text(filters_get(&query->filters, FILTER_FIGURE)), "isLost",
                     listing->selection == SELECTION_LOST, "isRelabelled",
                     listing->selection == SELECTION_RELABELLED, "report",
                     request_address(request, "report?basis=%s", BASIS_NAMES[query->basis]));
}

/* The same search with no filter. NULL where that is the same list. */
static const char *address_everywhere(const WebRequest *request, const ListQuery *query,
                                      size_t filters_in_use) {
    ListQuery searched = {.filters.values[FILTER_TEXT] = query->filters.values[FILTER_TEXT],
                          .basis = query->basis};
    return filters_get(&query->filters, FILTER_TEXT) && filters_in_use > 1
               ? answers_form_address(request, &searched)
               : NULL;
}

static void get(WebRequest *request) {
    OpenRun *open_run = request->open_run;
    bool is_indexed = false;
    AnswerSearch *answer_search = indexer_answer_search(request, &is_indexed);
    if (!answer_search || !open_run_refresh(open_run))
        return;
    ListQuery query = answers_form_read(request);
    if (!is_indexed && filters_get(&query.filters, FILTER_TEXT)) {
        request_show(request, "answers_unindexed", TR("Answers"),
                     json_pack("{s:s}", "again", answers_form_address(request, &query)));
        return;
    }
    g_auto(Listing) listing = {0};
    if (!answer_list(answer_search, open_run, &query, &listing, request->arena))
        return;
    json_t *rows = json_array();
    FOR_EACH (row, listing.rows)
        json_array_append_new(rows, describe_row(request, &listing, row));
    json_t *chips = answers_form_chips(request, &query);
    request_show(
        request, "answers", TR("Answers"),
        json_pack("{s:b, s:b, s:o, s:o, s:o, s:b, s:o, s:o, s:o, s:o, s:o, s:s?}", "isEmptyRun",
                  !captures_count(open_run->captures) && !observation_set_count(open_run->attempts),
                  "hasRows", listing.answers > 0, "rows", rows, "total",
                  describe_total(&query.filters, &listing, request->arena), "chips", chips,
                  "isFiltered", json_array_size(chips) > 0, "controls",
                  answers_form_describe(request, &query), "figure",
                  describe_figure(request, &query, &listing), "parts",
                  describe_parts(request, query, listing.rate), "paging",
                  describe_paging(request, query, &listing), "basis",
                  describe_basis(request, query, &listing), "everywhere",
                  address_everywhere(request, &query, json_array_size(chips))));
}

const Route ROUTE_ANSWERS = {"answers", TR_LATER("Answers"), .role = ROLE_VIEWER, .get = get};
