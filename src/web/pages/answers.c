/* The list of answers, with its filters and search. Every count of a report leads here. */
#include "base/text.h"
#include "render/report/method.h"
#include "web/http/request.h"
#include "workflow/answers/list.h"

enum { PAGE_SIZE = 25, WORDS_MAX = 70 };

typedef enum { CONTROL_HIDDEN, CONTROL_MAIN, CONTROL_MORE, CONTROL_OWN } Control;

/* In the order of the form and of the chips. */
static const struct {
    Filter filter;
    const char *title;
    Control control;
} FIELDS[FILTERS] = {
    {FILTER_TEXT, "Search", CONTROL_OWN},
    {FILTER_SUBJECT_ID, "Subject", CONTROL_MAIN},
    {FILTER_LABEL, "Label", CONTROL_MAIN},
    {FILTER_METRIC, "Counted as"},
    {FILTER_PART, "Attempts"},
    {FILTER_SURFACE, "Surface", CONTROL_MAIN},
    {FILTER_REVIEW, "Review", CONTROL_MAIN},
    {FILTER_OUTCOME, "Outcome", CONTROL_MAIN},
    {FILTER_PROMPT, "Question", CONTROL_MORE},
    {FILTER_COHORT, "Cohort", CONTROL_MORE},
    {FILTER_INTENT, "Intent", CONTROL_MORE},
    {FILTER_LANGUAGE, "Language", CONTROL_MORE},
    {FILTER_MARKET, "Market", CONTROL_MORE},
    {FILTER_CONTROL, "Identity control", CONTROL_MORE},
    {FILTER_SUBJECT_DOMAIN, "Domain", CONTROL_MORE},
    {FILTER_KIND, "Kind", CONTROL_MORE},
    {FILTER_MODEL, "Model", CONTROL_MORE},
    {FILTER_METHOD, "Method", CONTROL_MORE},
    {FILTER_CONTEXT, "Session", CONTROL_MORE},
    {FILTER_COUNTRY, "Country", CONTROL_MORE},
    {FILTER_LOCATION, "Location method", CONTROL_MORE},
    {FILTER_STATUS, "Status", CONTROL_MORE},
    {FILTER_VERDICT, "Claim’s verdict", CONTROL_MORE},
    {FILTER_FACT_CATEGORY, "Claim’s category", CONTROL_MORE},
    {FILTER_DAY, "Day", CONTROL_OWN},
};

static const Term WORDINGS[] = {
    {REVIEW_PENDING, "Awaiting review"},
    {REVIEW_DONE, "Reviewed"},
    {"no_overview", "No Overview"},
    {"api", "API"},
    {"api_stateless", "API, no history"},
    {"api_stateful", "API, with history"},
    {"explicit_ui", "On screen"},
    {"true", "Yes"},
    {"false", "No"},
    {"attempts", "All"},
    {MODEL_NOT_DISCLOSED, "Not disclosed"},
};

/* For the names that the formats fix, like "fresh_logged_out". */
static const char *word_name(const char *name, Arena *arena) {
    for (size_t i = 0; i < G_N_ELEMENTS(WORDINGS); i++)
        if (text_equal(WORDINGS[i].name, name))
            return WORDINGS[i].text;
    char *words = g_strdelimit(arena_strdup(arena, name), "_", ' ');
    words[0] = g_ascii_toupper(words[0]);
    return words;
}

static const char *word_subject(const OpenRun *open_run, const char *id) {
    const Tracked *tracked = roster_find(open_run->roster, id);
    for (uint32_t i = 0;
         !tracked && i < observation_set_subject_conditions_count(open_run->attempts); i++)
        if (text_equal(observation_set_subject_conditions(open_run->attempts, i)->subject_id, id))
            return observation_set_subject_conditions(open_run->attempts, i)->subject_name;
    return tracked ? tracked->subject.name : id;
}

static const char *word_prompt(const WebRequest *request, const char *id) {
    const Prompt *prompt = panel_find_prompt(request->open_run->panel, id);
    if (!prompt)
        return id;
    return arena_printf(request->arena, "%s · %s", id,
                        text_shorten(prompt->text, WORDS_MAX, request->arena));
}

static const char *word_value(const WebRequest *request, Filter filter, const char *value) {
    const LabelSide *side = filter == FILTER_LABEL ? label_side_named(value, NULL) : NULL;
    if (side)
        return side->title;
    for (Metric metric = 0; filter == FILTER_METRIC && metric < METRICS; metric++)
        if (text_equal(metric_name(metric), value))
            return metric_title(metric);
    switch (filter) {
    case FILTER_SUBJECT_ID:
        return word_subject(request->open_run, value);
    case FILTER_PROMPT:
        return word_prompt(request, value);
    case FILTER_SURFACE:
        return surface_label(value);
    case FILTER_MODEL:
        return text_equal(value, MODEL_NOT_DISCLOSED) ? word_name(value, request->arena) : value;
    case FILTER_TEXT:
    case FILTER_SUBJECT_DOMAIN:
    case FILTER_COHORT:
    case FILTER_LANGUAGE:
    case FILTER_MARKET:
        return value;
    default:
        return word_name(value, request->arena);
    }
}

static ListQuery read_query(const WebRequest *request) {
    ListQuery query = {.basis = request_basis(request), .page_size = PAGE_SIZE};
    for (Filter filter = 0; filter < FILTERS; filter++) {
        /* Not trimmed: an id may begin or end with a space. */
        const Field *field = request_field(request, FILTER_NAMES[filter]);
        query.values[filter] = request_text(request, FILTER_NAMES[filter]) ? field->value : NULL;
    }
    const char *page = request_text(request, "page");
    query.page = page ? (size_t)MAX(g_ascii_strtoll(page, NULL, 10), 1) - 1 : 0;
    return query;
}

static const char *address_of(const WebRequest *request, const ListQuery *query) {
    g_autoptr(GString) rest = g_string_new("");
    for (Filter filter = 0; filter < FILTERS; filter++)
        if (query->values[filter])
            g_string_append_printf(rest, "&%s=%s", FILTER_NAMES[filter],
                                   request_escape(request, query->values[filter]));
    if (query->basis != BASIS_REVIEWED)
        g_string_append_printf(rest, "&basis=%s", BASIS_NAMES[query->basis]);
    if (query->page)
        g_string_append_printf(rest, "&page=%zu", query->page + 1);
    return request_address(request, "answers%s%s", rest->len ? "?" : "",
                           rest->str + (rest->len > 0));
}

static json_t *describe_chips(const WebRequest *request, const ListQuery *query) {
    json_t *chips = json_array();
    for (size_t i = 0; i < FILTERS; i++) {
        Filter filter = FIELDS[i].filter;
        if (!query->values[filter] || (filter == FILTER_PART && query->values[FILTER_METRIC]))
            continue;
        ListQuery without = *query;
        without.page = 0;
        without.values[filter] = NULL;
        if (filter == FILTER_METRIC)
            without.values[FILTER_PART] = NULL;
        bool is_whole = filter == FILTER_METRIC && text_equal(query->values[FILTER_PART], "of");
        json_array_append_new(
            chips,
            json_pack("{s:s, s:o, s:s}", "title", is_whole ? "Measured for" : FIELDS[i].title,
                      "value", template_text(word_value(request, filter, query->values[filter])),
                      "without", address_of(request, &without)));
    }
    return chips;
}

static json_t *describe_choices(const WebRequest *request, Filter filter, const char *chosen) {
    TextList values = filter_choices(request->open_run, filter, request->arena);
    json_t *choices = json_array();
    /* The form keeps a value that nothing in the run has. */
    for (size_t i = 0; i < values.count + (chosen && !text_list_has(values, chosen)); i++) {
        const char *value = i < values.count ? values.items[i] : chosen;
        json_array_append_new(choices,
                              json_pack("{s:o, s:o, s:b}", "value", template_text(value), "words",
                                        template_text(word_value(request, filter, value)), "chosen",
                                        text_equal(value, chosen)));
    }
    return choices;
}

static json_t *describe_controls(const WebRequest *request, const ListQuery *query,
                                 Control control) {
    json_t *controls = json_array();
    for (size_t i = 0; i < FILTERS; i++) {
        Filter filter = FIELDS[i].filter;
        const char *value = query->values[filter];
        if (FIELDS[i].control != control || (control == CONTROL_HIDDEN && !value))
            continue;
        json_array_append_new(controls,
                              json_pack("{s:s, s:s, s:o, s:o}", "name", FILTER_NAMES[filter],
                                        "title", FIELDS[i].title, "value", template_text(value),
                                        "choices", describe_choices(request, filter, value)));
    }
    return controls;
}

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
                    arena_take(request->arena, g_ascii_strdown(side->title, -1));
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
        json_array_append_new(claims,
                              json_pack("{s:o, s:s, s:s}", "claim", template_text(fact->claim),
                                        "verdict", VERDICT_NAMES[fact->verdict], "category",
                                        FACT_CATEGORY_NAMES[fact->category]));
    bool has_model = !text_equal(capture->conditions.model, MODEL_NOT_DISCLOSED);
    const char *outcome = word_name(OUTCOME_NAMES[capture->outcome], request->arena);
    return json_pack("{s:s, s:o, s:o, s:o, s:o, s:o, s:s, s:s?, s:b, s:b, s:o, s:o}", "address",
                     request_address(request, "answer/%s", request_escape(request, capture->id)),
                     "question", describe_marked(row->question), "snippet",
                     describe_marked(row->snippet), "prompt", template_text(capture->prompt_id),
                     "surface", template_text(surface_label(capture->conditions.surface)), "model",
                     template_text(has_model ? capture->conditions.model : NULL), "day",
                     DAY_TEXT(time_day(capture->observed_at.at)), "outcome",
                     capture->outcome == OUTCOME_ANSWERED ? NULL : outcome, "failed",
                     outcome_status(capture->outcome) != STATUS_VALID, "pending", row->is_pending,
                     "subjects", describe_labels(request, listing, row), "claims", claims);
}

static json_t *describe_total(const Listing *listing, Arena *arena) {
    const char *answers = arena_strdup(arena, COUNTED(listing->answers, "answer"));
    const size_t *claims = listing->claims;
    size_t decided = claims[VERDICT_CORRECT] + claims[VERDICT_INCORRECT];
    if (listing->counts_claims)
        return json_pack(
            "{s:s, s:s}", "count", COUNTED(decided + claims[VERDICT_UNVERIFIABLE], "claim"), "note",
            arena_printf(arena, "in %s: %s correct, %s incorrect, %s unverifiable", answers,
                         NUMBER(claims[VERDICT_CORRECT]), NUMBER(claims[VERDICT_INCORRECT]),
                         NUMBER(claims[VERDICT_UNVERIFIABLE])));
    if (listing->counts_questions)
        return json_pack("{s:s, s:s}", "count", COUNTED(listing->questions, "question"), "note",
                         arena_printf(arena, "with %s", answers));
    return json_pack("{s:s}", "count", answers);
}

static json_t *describe_paging(const WebRequest *request, ListQuery query, const Listing *listing) {
    if (listing->pages == 1)
        return json_null();
    query.page = listing->page - 1;
    const char *previous = listing->page ? address_of(request, &query) : NULL;
    query.page = listing->page + 1;
    const char *next = query.page < listing->pages ? address_of(request, &query) : NULL;
    return json_pack("{s:s?, s:s?, s:s, s:s}", "previous", previous, "next", next, "page",
                     NUMBER(listing->page + 1), "pages", NUMBER(listing->pages));
}

static void get(WebRequest *request) {
    OpenRun *open_run = request->open_run;
    AnswerSearch *answer_search = request_answer_search(request);
    ListQuery query = read_query(request);
    g_auto(Listing) listing = {0};
    if (!answer_search || !answer_list(answer_search, open_run, &query, &listing, request->arena))
        return;
    json_t *rows = json_array();
    FOR_EACH (row, listing.rows)
        json_array_append_new(rows, describe_row(request, &listing, row));
    ListQuery reviewed = query;
    reviewed.basis = BASIS_REVIEWED;
    ListQuery searched = {.values[FILTER_TEXT] = query.values[FILTER_TEXT]};
    json_t *chips = describe_chips(request, &query);
    bool is_narrowed = query.values[FILTER_TEXT] && json_array_size(chips) > 1;
    request_show(
        request, "answers", "Answers",
        json_pack("{s:b, s:b, s:o, s:o, s:o, s:b, s:o, s:o, s:o, s:o, s:s?, s:s?}", "isEmptyRun",
                  !captures_count(open_run->captures) && !observation_set_count(open_run->attempts),
                  "hasRows", listing.answers > 0, "rows", rows, "total",
                  describe_total(&listing, request->arena), "chips", chips, "isFiltered",
                  json_array_size(chips) > 0, "main",
                  describe_controls(request, &query, CONTROL_MAIN), "more",
                  describe_controls(request, &query, CONTROL_MORE), "hidden",
                  describe_controls(request, &query, CONTROL_HIDDEN), "paging",
                  describe_paging(request, query, &listing), "reviewedOnly",
                  query.basis == BASIS_SUGGESTED ? address_of(request, &reviewed) : NULL,
                  "everywhere", is_narrowed ? address_of(request, &searched) : NULL));
}

const Route ROUTE_ANSWERS = {"answers", "Answers", .get = get};
