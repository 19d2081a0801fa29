#include "web/parts/client_filter.h"

#include "base/text.h"

static const char *const NAMES[] = {"basis",   "engine",   "topic", "tag",
                                    "country", "language", "since", NULL};

static bool is_filter(const char *name) {
    return g_strv_contains(NAMES, name);
}

/* Such as the address that a source's page is about. */
static bool is_own(const char *name) {
    return !is_filter(name) && !text_equal(name, "until");
}

static bool is_kept(const char *name) {
    return is_filter(name) || is_own(name);
}

static const char *query_of(const WebRequest *request, bool (*keeps)(const char *name)) {
    GString *query = g_string_new("");
    FOR_EACH (field, request->fields)
        if (keeps(field->name) && !text_is_blank(field->value))
            g_string_append_printf(query, "%c%s=%s", query->len ? '&' : '?',
                                   request_escape(request, field->name),
                                   request_escape(request, field->value));
    return arena_take(request->arena, g_string_free(query, FALSE));
}

const char *client_filter_query(const WebRequest *request) {
    return query_of(request, is_filter);
}

const char *client_filter_whole_query(const WebRequest *request) {
    return query_of(request, is_kept);
}

static TextList cycle_names(const History *history, size_t first, size_t end, Arena *arena) {
    TextList names = {0};
    for (size_t i = first; i < end; i++)
        if (!history->cycles.items[i].missing &&
            (!history->cycles.items[i].archived || i == history->position))
            *LIST_ADD(arena, names) = history->cycles.items[i].name;
    return names;
}

Scope client_filter_scope(const WebRequest *request, const History *history) {
    const char *since = request_text(request, "since");
    TextList cycles = cycle_names(history, 0, history->position + 1, request->arena);
    if (since && !text_list_has(cycles, since))
        problems_add(request->problems, RULE_CYCLE_LEFT_OUT, NOWHERE,
                     "The span cannot begin with %s, which is not an earlier cycle.\n"
                     "The change is since the cycle before, until you choose an earlier one.",
                     QUOTE(since));
    return (Scope){.surface = request_text(request, "engine"),
                   .topic = request_text(request, "topic"),
                   .tag = request_text(request, "tag"),
                   .country = request_text(request, "country"),
                   .language = request_text(request, "language"),
                   .since = since && text_list_has(cycles, since) ? since : NULL};
}

typedef struct {
    const char *name;
    const char *label;
    const char *any; /* the words for no choice, or NULL where one is needed */
    const char *chosen;
    TextList values;
    const char *(*words)(const char *value, TextList values); /* or NULL */
} Choice;

static json_t *describe_option(const Choice *choice, const char *value) {
    return json_pack("{s:o, s:o, s:b}", "value", template_text(value), "words",
                     template_text(choice->words ? choice->words(value, choice->values) : value),
                     "chosen", text_equal(value, choice->chosen));
}

/* What the address asks for is always shown, so that it can be undone. */
static void add_choice(json_t *choices, Choice choice) {
    bool is_stray = choice.chosen && !text_list_has(choice.values, choice.chosen);
    bool is_set = choice.chosen && choice.any;
    if (choice.values.count < 2 && !is_set)
        return;
    json_t *options = json_array();
    FOR_EACH (value, choice.values)
        json_array_append_new(options, describe_option(&choice, *value));
    if (is_stray)
        json_array_append_new(options, describe_option(&choice, choice.chosen));
    json_array_append_new(choices, json_pack("{s:s, s:s, s:s?, s:o, s:b}", "name", choice.name,
                                             "label", choice.label, "any", choice.any, "options",
                                             options, "set", is_set));
}

static void add_engines(json_t *choices, const Report *report, Scope scope, Arena *arena) {
    TextList surfaces = {0};
    FOR_EACH (row, report->summary)
        *LIST_ADD(arena, surfaces) = row->group.key.subject_conditions->conditions.surface;
    add_choice(choices, (Choice){"engine", TR("Engine"), TR("All engines"), scope.surface,
                                 text_list_distinct(surfaces, arena), surface_label_among});
}

static void add_traits(json_t *choices, const Panel *panel, Scope scope, Arena *arena) {
    TextList topics = {0}, tags = {0}, countries = {0}, languages = {0};
    FOR_EACH (prompt, panel->prompts) {
        if (prompt_is_control(prompt))
            continue;
        *LIST_ADD(arena, topics) = prompt->cohort;
        *LIST_ADD(arena, countries) = prompt->market;
        *LIST_ADD(arena, languages) = prompt->language;
        FOR_EACH (tag, prompt->tags)
            *LIST_ADD(arena, tags) = *tag;
    }
    add_choice(choices, (Choice){"topic", TR("Topic"), TR("All topics"), scope.topic,
                                 text_list_distinct(topics, arena)});
    add_choice(choices, (Choice){"tag", TR("Tag"), TR("Any tag"), scope.tag,
                                 text_list_distinct(tags, arena)});
    add_choice(choices, (Choice){"country", TR("Country"), TR("All countries"), scope.country,
                                 text_list_distinct(countries, arena)});
    add_choice(choices, (Choice){"language", TR("Language"), TR("All languages"), scope.language,
                                 text_list_distinct(languages, arena)});
}

static void add_span(json_t *choices, const History *history, Scope scope, Arena *arena) {
    add_choice(choices, (Choice){"since", TR("Since"), TR("The cycle before"), scope.since,
                                 cycle_names(history, 0, history->position + 1, arena)});
    add_choice(choices,
               (Choice){"until", TR("To"), NULL, history->cycles.items[history->position].name,
                        cycle_names(history, 0, history->cycles.count, arena)});
}

static const char *basis_words(const char *name, G_GNUC_UNUSED TextList names) {
    return text_equal(name, BASIS_NAMES[BASIS_REVIEWED])  ? TR("Reviewed answers only")
           : text_equal(name, BASIS_NAMES[BASIS_AUDITED]) ? TR("All, checked by a sample")
                                                          : TR("All, provisionally");
}

/* The best basis is no choice, so that an address goes on to a better one once there is one. */
static void add_bases(json_t *choices, const LentResults *lent, bool is_named, Arena *arena) {
    if (lent->best == BASIS_REVIEWED && !is_named)
        return;
    TextList others = {0};
    *LIST_ADD(arena, others) = BASIS_NAMES[lent->best];
    if (lent->best != BASIS_REVIEWED)
        *LIST_ADD(arena, others) = BASIS_NAMES[BASIS_REVIEWED];
    add_choice(choices, (Choice){"basis", TR("Counting"), TR("Best available"),
                                 is_named ? BASIS_NAMES[lent->basis] : NULL, others, basis_words});
}

static json_t *describe_own_fields(const WebRequest *request) {
    json_t *fields = json_array();
    FOR_EACH (field, request->fields)
        if (is_own(field->name))
            json_array_append_new(fields,
                                  json_pack("{s:o, s:o}", "name", template_text(field->name),
                                            "value", template_text(field->value)));
    return fields;
}

json_t *client_filter_describe(const WebRequest *request, const LentResults *lent, Scope scope) {
    Arena *arena = request->arena;
    g_autoptr(json_t) choices = json_array();
    add_engines(choices, lent->owner->results.report, scope, arena);
    add_traits(choices, lent->open_run->panel, scope, arena);
    add_span(choices, lent->owner->periods->history, scope, arena);
    add_bases(choices, lent, *request_basis_query(request), arena);
    if (!json_array_size(choices))
        return json_null();
    const char *unfiltered =
        request_address(request, "%s%s%s%s", request->route->path, *request->rest ? "/" : "",
                        request_escape(request, request->rest), query_of(request, is_own));
    return json_pack("{s:O, s:o, s:s?}", "choices", choices, "own", describe_own_fields(request),
                     "unfiltered", *client_filter_query(request) ? unfiltered : NULL);
}
