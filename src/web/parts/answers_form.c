#include "web/parts/answers_form.h"

#include "base/phrase.h"
#include "base/text.h"
#include "render/report/method.h"
#include "workflow/answers/brand_filter.h"
#include "workflow/report/best_basis.h"

enum { PAGE_SIZE = 25, WORDS_MAX = 70 };

typedef enum { CONTROL_HIDDEN, CONTROL_MAIN, CONTROL_MORE, CONTROL_OWN } Control;

/* In the order of the form and of the chips. */
static const struct {
    Filter filter;
    const char *title;
    Control control;
    const char *alias; /* its name in the address of a client's page */
} FIELDS[FILTERS] = {
    {FILTER_FIGURE, TR_LATER("Figure")},
    {FILTER_SET, TR_LATER("Only")},
    {FILTER_TEXT, TR_LATER("Search"), CONTROL_OWN},
    {FILTER_SUBJECT_ID, TR_LATER("Brand"), CONTROL_MAIN},
    {FILTER_LABEL, TR_LATER("Label"), CONTROL_MAIN},
    {FILTER_RIVALS, TR_LATER("Rivals"), CONTROL_OWN},
    {FILTER_BRAND, TR_LATER("Brand"), CONTROL_OWN},
    {FILTER_METRIC, TR_LATER("Counted as")},
    {FILTER_PART, TR_LATER("Attempts")},
    {FILTER_SURFACE, TR_LATER("Engine"), CONTROL_MAIN, "engine"},
    {FILTER_COHORT, TR_LATER("Topic"), CONTROL_MAIN, "topic"},
    {FILTER_REVIEW, TR_LATER("Review"), CONTROL_MAIN},
    {FILTER_PROMPT, TR_LATER("Question"), CONTROL_MORE},
    {FILTER_TAG, TR_LATER("Tag"), CONTROL_MORE},
    {FILTER_MARKET, TR_LATER("Country"), CONTROL_MORE, "country"},
    {FILTER_LANGUAGE, TR_LATER("Language"), CONTROL_MORE},
    {FILTER_INTENT, TR_LATER("Kind of question"), CONTROL_MORE},
    {FILTER_OUTCOME, TR_LATER("Outcome"), CONTROL_MORE},
    {FILTER_SOURCES, TR_LATER("Sources"), CONTROL_MORE},
    {FILTER_CONTROL, TR_LATER("Identity check"), CONTROL_MORE},
    {FILTER_SUBJECT_DOMAIN, TR_LATER("Brand’s site"), CONTROL_MORE},
    {FILTER_KIND, TR_LATER("Kind of brand"), CONTROL_MORE},
    {FILTER_MODEL, TR_LATER("Model"), CONTROL_MORE},
    {FILTER_METHOD, TR_LATER("Collected by"), CONTROL_MORE},
    {FILTER_CONTEXT, TR_LATER("Session"), CONTROL_MORE},
    {FILTER_COUNTRY, TR_LATER("Asked from"), CONTROL_MORE},
    {FILTER_LOCATION, TR_LATER("Place set by"), CONTROL_MORE},
    {FILTER_STATUS, TR_LATER("Status"), CONTROL_MORE},
    {FILTER_VERDICT, TR_LATER("Claim’s verdict"), CONTROL_MORE},
    {FILTER_FACT_CATEGORY, TR_LATER("Claim’s category"), CONTROL_MORE},
    {FILTER_CITED_SITE, TR_LATER("Cites the site"), CONTROL_OWN},
    {FILTER_CITED_PAGE, TR_LATER("Cites the page"), CONTROL_OWN},
    {FILTER_DAY, TR_LATER("Day"), CONTROL_OWN},
};

static const struct {
    const char *words; /* with %s for the client's name */
    const char *client;
    const char *rivals;
} READY_MADE[] = {
    {TR_LATER("A rival is recommended, and not %s"), "not_recommended", "recommended"},
    {TR_LATER("A rival is mentioned, and not %s"), "not_mentioned", "mentioned"},
    {TR_LATER("A rival is cited, and not %s"), "not_cited", "cited"},
    {TR_LATER("Only %s is mentioned"), "mentioned", "not_mentioned"},
};

static const Term WORDINGS[] = {
    {REVIEW_PENDING, TR_LATER("Awaiting review")},
    {REVIEW_DONE, TR_LATER("Reviewed")},
    {"no_overview", TR_LATER("No Overview")},
    {"api", "API"},
    {"api_stateless", TR_LATER("API, no history")},
    {"api_stateful", TR_LATER("API, with history")},
    {"explicit_ui", TR_LATER("On screen")},
    {"incorrect", TR_LATER("Wrong")},
    {"true", TR_LATER("Yes")},
    {"false", TR_LATER("No")},
    {"attempts", TR_LATER("All")},
    {MODEL_NOT_DISCLOSED, TR_LATER("Not disclosed")},
};

const char *answers_form_word(const char *name, Arena *arena) {
    for (size_t i = 0; i < G_N_ELEMENTS(WORDINGS); i++)
        if (text_equal(WORDINGS[i].name, name))
            return TR(WORDINGS[i].text);
    return phrase_capitalised(TR(g_strdelimit(arena_strdup(arena, name), "_", ' ')), arena);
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

/* "Any mentioned", "None cited". */
static const char *word_rivals(const char *value, Arena *arena) {
    const Label *label = NULL;
    const LabelSide *side = label_side_named(value, &label);
    if (!side)
        return value;
    g_autofree char *verb = g_utf8_strdown(TR(label->yes.title), -1);
    return arena_printf(arena, side == &label->yes ? TR("Any %s") : TR("None %s"), verb);
}

static const char *word_value(const WebRequest *request, Filter filter, const char *value) {
    const LabelSide *side = filter == FILTER_LABEL ? label_side_named(value, NULL) : NULL;
    if (side)
        return TR(side->title);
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
        return text_equal(value, MODEL_NOT_DISCLOSED) ? answers_form_word(value, request->arena)
                                                      : value;
    case FILTER_RIVALS:
        return word_rivals(value, request->arena);
    case FILTER_TEXT:
    case FILTER_TAG:
    case FILTER_CITED_SITE:
    case FILTER_CITED_PAGE:
    case FILTER_SUBJECT_DOMAIN:
    case FILTER_COHORT:
    case FILTER_LANGUAGE:
    case FILTER_MARKET:
        return value;
    default:
        return answers_form_word(value, request->arena);
    }
}

/* A list that asks nothing of the labels has every answer on any basis, so "best" spares it the
 * wait for suggestions. */
static Basis basis_of(const WebRequest *request, const Filters *filters) {
    if (text_equal(request_text(request, "basis"), BEST_BASIS) && filters_ask_of_labels(filters))
        return best_basis_alone(request->open_run);
    Basis named = MAX(request_choice(request, "basis", BASIS_NAMES), BASIS_REVIEWED);
    return basis_counts_all(named) ? named : BASIS_REVIEWED;
}

/* Not trimmed: an id may begin or end with a space. */
static TextList read_values(const WebRequest *request, Filter filter, const char *alias) {
    TextList values = {0};
    FOR_EACH (field, request->fields)
        if ((text_equal(field->name, FILTER_NAMES[filter]) || text_equal(field->name, alias)) &&
            !text_is_blank(field->value) && (!values.count || filter_takes_several(filter)))
            *LIST_ADD(request->arena, values) = field->value;
    return text_list_distinct(values, request->arena);
}

ListQuery answers_form_read(const WebRequest *request) {
    ListQuery query = {.page_size = PAGE_SIZE};
    for (size_t i = 0; i < FILTERS; i++)
        query.filters.values[FIELDS[i].filter] =
            read_values(request, FIELDS[i].filter, FIELDS[i].alias);
    if (!filters_get(&query.filters, FILTER_SET))
        answers_form_set(&query, FILTER_FIGURE, NULL, request->arena);
    query.basis = basis_of(request, &query.filters);
    const char *page = request_text(request, "page");
    query.page = page ? (size_t)MAX(g_ascii_strtoll(page, NULL, 10), 1) - 1 : 0;
    return query;
}

void answers_form_set(ListQuery *query, Filter filter, const char *value, Arena *arena) {
    query->page = 0;
    query->filters.values[filter] = (TextList){0};
    if (value)
        *LIST_ADD(arena, query->filters.values[filter]) = value;
}

const char *answers_form_address(const WebRequest *request, const ListQuery *query) {
    g_autoptr(GString) rest = g_string_new("");
    for (Filter filter = 0; filter < FILTERS; filter++)
        FOR_EACH (value, query->filters.values[filter])
            g_string_append_printf(rest, "&%s=%s", FILTER_NAMES[filter],
                                   request_escape(request, *value));
    if (query->basis != BASIS_REVIEWED)
        g_string_append_printf(rest, "&basis=%s", BASIS_NAMES[query->basis]);
    if (query->page)
        g_string_append_printf(rest, "&page=%zu", query->page + 1);
    return request_address(request, "answers%s%s", rest->len ? "?" : "",
                           rest->str + (rest->len > 0));
}

static const char *address_without(const WebRequest *request, ListQuery query, Filter filter,
                                   const char *value) {
    query.page = 0;
    query.filters.values[filter] =
        text_list_without(query.filters.values[filter], (TextList){&value, 1}, request->arena);
    if (filter == FILTER_METRIC || filter == FILTER_SET)
        answers_form_set(&query, filter == FILTER_SET ? FILTER_FIGURE : FILTER_PART, NULL,
                         request->arena);
    return answers_form_address(request, &query);
}

static Term word_chip(const WebRequest *request, const Filters *filters, size_t field,
                      const char *value) {
    Filter filter = FIELDS[field].filter;
    const char *part = filter == FILTER_METRIC ? filters_get(filters, FILTER_PART) : NULL;
    if (filter == FILTER_SET)
        return (Term){TR(FIELDS[field].title), TR("the figure’s answers")};
    BrandTerm term = brand_term_parse(value, request->arena);
    if (filter == FILTER_BRAND && term.subject_id)
        return (Term){word_subject(request->open_run, term.subject_id),
                      word_value(request, FILTER_LABEL, term.side)};
    return (Term){text_equal(part, PART_WHOLE)  ? TR("Measured for")
                  : text_equal(part, PART_REST) ? TR("Not counted as")
                                                : TR(FIELDS[field].title),
                  word_value(request, filter, value)};
}

json_t *answers_form_chips(const WebRequest *request, const ListQuery *query) {
    const Filters *filters = &query->filters;
    json_t *chips = json_array();
    for (size_t i = 0; i < FILTERS; i++) {
        Filter filter = FIELDS[i].filter;
        if (filter == FILTER_FIGURE ||
            (filter == FILTER_PART && filters_get(filters, FILTER_METRIC)))
            continue;
        FOR_EACH (value, filters->values[filter]) {
            Term words = word_chip(request, filters, i, *value);
            json_array_append_new(chips,
                                  json_pack("{s:o, s:o, s:s}", "title", template_text(words.name),
                                            "value", template_text(words.text), "without",
                                            address_without(request, *query, filter, *value)));
        }
    }
    return chips;
}

static void add_choice(json_t *choices, const char *value, const char *words, bool is_chosen) {
    json_array_append_new(choices, json_pack("{s:o, s:o, s:b}", "value", template_text(value),
                                             "words", template_text(words), "chosen", is_chosen));
}

static json_t *describe_select(Filter filter, const char *title, const char *blank,
                               json_t *choices) {
    return json_pack("{s:s, s:o, s:s, s:o}", "name", FILTER_NAMES[filter], "title",
                     template_text(title), "blank", blank, "choices", choices);
}

static void add_hidden(json_t *hidden, Filter filter, TextList values) {
    FOR_EACH (value, values)
        json_array_append_new(hidden, json_pack("{s:s, s:o}", "name", FILTER_NAMES[filter], "value",
                                                template_text(*value)));
}

/* A list shows one value. Several go to `hidden`, and the list then adds to them. */
static void add_select(const WebRequest *request, Filter filter, const char *title, TextList chosen,
                       json_t *selects, json_t *hidden) {
    /* The form keeps a value that nothing in the run has. */
    TextList values = text_list_union(filter_choices(request->open_run, filter, request->arena),
                                      chosen, request->arena);
    if (!values.count)
        return;
    json_t *choices = json_array();
    FOR_EACH (value, values)
        add_choice(choices, *value, word_value(request, filter, *value),
                   chosen.count == 1 && text_equal(*value, chosen.items[0]));
    if (chosen.count > 1)
        add_hidden(hidden, filter, chosen);
    json_array_append_new(selects, describe_select(filter, title,
                                                   chosen.count > 1          ? TR("Several")
                                                   : filter == FILTER_RIVALS ? TR("Either way")
                                                                             : TR("Any"),
                                                   choices));
}

static const char *brand_term(const char *side, const char *subject_id, Arena *arena) {
    return arena_printf(arena, "%s:%s", side, subject_id);
}

/* A list for the rivals together, and one for each brand. None where there is no rival. */
static json_t *describe_brands(const WebRequest *request, const Filters *filters, json_t *hidden) {
    Arena *arena = request->arena;
    TextList ids = filter_choices(request->open_run, FILTER_SUBJECT_ID, arena);
    TextList sides = filter_choices(request->open_run, FILTER_RIVALS, arena);
    TextList terms = filters->values[FILTER_BRAND], shown = {0};
    json_t *selects = json_array();
    if (ids.count > 1 || filters_get(filters, FILTER_RIVALS))
        add_select(request, FILTER_RIVALS, TR("Rivals"), filters->values[FILTER_RIVALS], selects,
                   hidden);
    for (size_t i = 0; ids.count > 1 && i < ids.count; i++) {
        json_t *choices = json_array();
        size_t before = shown.count;
        FOR_EACH (side, sides) {
            const char *term = brand_term(*side, ids.items[i], arena);
            bool is_chosen = shown.count == before && text_list_has(terms, term);
            if (is_chosen)
                *LIST_ADD(arena, shown) = term;
            add_choice(choices, term, word_value(request, FILTER_LABEL, *side), is_chosen);
        }
        json_array_append_new(
            selects, describe_select(FILTER_BRAND, word_subject(request->open_run, ids.items[i]),
                                     TR("Either way"), choices));
    }
    add_hidden(hidden, FILTER_BRAND, text_list_without(terms, shown, arena));
    return selects;
}

/* Each keeps the filters that ask nothing of a brand or its labels. */
static json_t *describe_ready_made(const WebRequest *request, const ListQuery *asked) {
    Arena *arena = request->arena;
    const char *client_id = roster_client_id(request->open_run->roster);
    json_t *links = json_array();
    if (!client_id || filter_choices(request->open_run, FILTER_SUBJECT_ID, arena).count < 2)
        return links;
    ListQuery query = *asked;
    for (Filter filter = 0; filter < FILTERS; filter++)
        if (filter < FILTER_SURFACE || filter >= FILTER_FIGURE)
            answers_form_set(&query, filter, NULL, arena);
    bool is_open = query.basis == BASIS_REVIEWED && !filters_ask_of_labels(&asked->filters) &&
                   !text_equal(request_text(request, "basis"), BASIS_NAMES[BASIS_REVIEWED]);
    for (size_t i = 0; i < G_N_ELEMENTS(READY_MADE); i++) {
        answers_form_set(&query, FILTER_BRAND, brand_term(READY_MADE[i].client, client_id, arena),
                         arena);
        answers_form_set(&query, FILTER_RIVALS, READY_MADE[i].rivals, arena);
        g_autoptr(GString) words = g_string_new(TR(READY_MADE[i].words));
        g_string_replace(words, "%s", word_subject(request->open_run, client_id), 1);
        json_array_append_new(links, json_pack("{s:o, s:s+}", "words", template_text(words->str),
                                               "address", answers_form_address(request, &query),
                                               is_open ? "&basis=" BEST_BASIS : ""));
    }
    return links;
}

json_t *answers_form_describe(const WebRequest *request, const ListQuery *query) {
    const Filters *filters = &query->filters;
    json_t *main = json_array(), *more = json_array(), *hidden = json_array();
    for (size_t i = 0; i < FILTERS; i++) {
        Filter filter = FIELDS[i].filter;
        if (FIELDS[i].control == CONTROL_HIDDEN)
            add_hidden(hidden, filter, filters->values[filter]);
        else if (FIELDS[i].control != CONTROL_OWN)
            add_select(request, filter, TR(FIELDS[i].title), filters->values[filter],
                       FIELDS[i].control == CONTROL_MAIN ? main : more, hidden);
    }
    json_t *brands = describe_brands(request, filters, hidden);
    return json_pack("{s:o, s:o, s:o, s:b, s:o, s:o}", "main", main, "more", more, "brands", brands,
                     "hasBrands", json_array_size(brands) > 0, "hidden", hidden, "readyMade",
                     describe_ready_made(request, query));
}
