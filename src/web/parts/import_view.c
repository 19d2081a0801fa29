#include "web/parts/import_view.h"

#include "base/phrase.h"
#include "base/text.h"

enum { TITLES_MAX = 200, ENGINES_MAX = 100 };

typedef struct {
    const char *name, *label;
} Named;

/* The first four are needed. */
static const Named COLUMNS[] = {
    {"question", TR_LATER("Question")}, {"answer", TR_LATER("Answer")},
    {"time", TR_LATER("Date")},         {"engine", TR_LATER("Engine")},
    {"sources", TR_LATER("Sources")},   {"topic", TR_LATER("Topic")},
    {"country", TR_LATER("Country")},   {"language", TR_LATER("Language")},
};
enum { COLUMNS_NEEDED = 4 };

static const Named PROVIDERS[] = {
    {"openai", "OpenAI"},     {"anthropic", "Anthropic"},
    {"google", "Google"},     {"perplexity", "Perplexity"},
    {"xai", "xAI"},           {"mistral", "Mistral"},
    {"deepseek", "DeepSeek"}, {"meta", "Meta"},
};

/* The fields that have a control with room for a question. */
static const char *const ASKED[] = {"method", "dateOrder", "map", "engine", "list", NULL};

/* A list of choices, each of which sends "NAME=VALUE" in one field. */
typedef struct {
    const char *name;
    TextList sent;
    json_t *options;
    Arena *arena;
} Choices;

static void add_choice(const Choices *choices, const char *value, const char *label) {
    const char *pair = arena_printf(choices->arena, "%s=%s", choices->name, value);
    json_array_append_new(choices->options,
                          json_pack("{s:o, s:o, s:b}", "value", template_text(pair), "words",
                                    template_text(label), "chosen",
                                    text_list_has(choices->sent, pair)));
}

static const char *column_taken(const ImportResult *result, const char *field) {
    FOR_EACH (taken, result->columns)
        if (text_equal(taken->field, field))
            return taken->column;
    return NULL;
}

static json_t *describe_columns(const WebRequest *request, const ImportResult *result) {
    TextList titles = text_list_distinct(result->titles, request->arena);
    titles.count = MIN(titles.count, TITLES_MAX);
    json_t *columns = json_array();
    for (size_t i = 0; titles.count && i < G_N_ELEMENTS(COLUMNS); i++) {
        Choices choices = {COLUMNS[i].name, request_texts(request, "map"), json_array(),
                           request->arena};
        FOR_EACH (title, titles)
            if (**title)
                add_choice(&choices, *title, text_shorten(*title, 50, request->arena));
        if (i >= COLUMNS_NEEDED)
            add_choice(&choices, "", TR("No column"));
        json_array_append_new(columns,
                              json_pack("{s:s, s:o, s:o}", "label", TR(COLUMNS[i].label), "taken",
                                        template_text(column_taken(result, COLUMNS[i].name)),
                                        "options", choices.options));
    }
    return columns;
}

static json_t *describe_engine(const WebRequest *request, const TakenEngine *engine) {
    Arena *arena = request->arena;
    Choices choices = {engine->name, request_texts(request, "engine"), json_array(), arena};
    for (const char *const *surface = PUBLIC_SURFACES; *surface; surface++)
        add_choice(&choices, *surface, surface_label(*surface));
    const char *taken = engine->surface ? surface_label(engine->surface) : NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(PROVIDERS); i++) {
        const char *surface = arena_printf(arena, "api/%s/imported", PROVIDERS[i].name);
        const char *label = arena_printf(arena, TR("%s, through its API"), PROVIDERS[i].label);
        add_choice(&choices, surface, label);
        taken = text_equal(surface, engine->surface) ? label : taken;
    }
    add_choice(&choices, "skip", TR("Leave its rows out"));
    return json_pack("{s:o, s:s, s:o, s:o}", "label", template_text(engine->name), "rows",
                     TR_COUNT((size_t)engine->rows, "%s row", "%s rows"), "taken",
                     template_text(taken), "options", choices.options);
}

static json_t *describe_engines(const WebRequest *request, const ImportResult *result) {
    json_t *engines = json_array();
    FOR_EACH (engine, result->engines)
        if (json_array_size(engines) < ENGINES_MAX)
            json_array_append_new(engines, describe_engine(request, engine));
    return engines;
}

/* For each control, what is wrong, without the remedy that the control is. */
static json_t *describe_questions(WebRequest *request, const OpCall *call) {
    g_autoptr(json_t) worded = request_describe_problems(call->problems, call->operation);
    json_t *asks = json_object();
    for (size_t i = 0; i < problems_count(call->problems); i++) {
        const Problem *problem = problems_get(call->problems, i);
        const Member *field = op_faulty_field(call->operation, problem);
        if (!field || !text_list_has(text_list_from(ASKED), field->name)) {
            problems_add(request->problems, problem->rule, problem->place, "%s\n%s", problem->what,
                         problem->remedy);
            continue;
        }
        if (!json_object_get(asks, field->name))
            json_object_set_new(asks, field->name, json_pack("{s:[]}", "doubts"));
        json_array_append(json_object_get(json_object_get(asks, field->name), "doubts"),
                          json_array_get(worded, i));
    }
    return asks;
}

static json_t *describe_outcome(const ImportResult *result, Arena *arena) {
    json_t *cycles = json_array(), *notes = json_array();
    FOR_EACH (cycle, result->cycles) {
        g_autofree char *name = g_path_get_basename(cycle->dir);
        json_array_append_new(cycles,
                              json_pack("{s:o, s:b, s:s}", "name", template_text(name), "new",
                                        cycle->is_new, "count", NUMBER((size_t)cycle->filed)));
    }
    if (result->already_filed)
        json_array_append_new(
            notes, json_string(TR_COUNT((size_t)result->already_filed, "%s row is there already.",
                                        "%s rows are there already.")));
    if (result->failed)
        json_array_append_new(
            notes, json_string(TR_COUNT((size_t)result->failed,
                                        "%s row has no answer, and counts as a failure.",
                                        "%s rows have no answer, and count as failures.")));
    if (result->new_questions)
        json_array_append_new(
            notes, json_string(TR_COUNT((size_t)result->new_questions, "%s question is new.",
                                        "%s questions are new.")));
    FOR_EACH (left, result->left_out)
        json_array_append_new(notes,
                              json_sprintf("%s %s",
                                           TR_COUNT((size_t)left->rows, "%s row is left out.",
                                                    "%s rows are left out."),
                                           phrase_translate(left->reason, arena)));
    return json_pack("{s:s?, s:b, s:o, s:o}", "filed",
                     result->filed ? TR_COUNT((size_t)result->filed, "%s answer will be brought in",
                                              "%s answers will be brought in")
                                   : NULL,
                     "joins", !result->is_new_client, "cycles", cycles, "notes", notes);
}

/* For a template to tell which choice was sent, as in {{#sent.method.api}}. */
static json_t *describe_sent(const WebRequest *request) {
    static const char *const FIELDS[] = {"method", "dateOrder", "cycle", NULL};
    json_t *sent = json_object();
    for (const char *const *field = FIELDS; *field; field++)
        if (request_text(request, *field))
            json_object_set_new(sent, *field,
                                json_pack("{s:b}", request_text(request, *field), true));
    return sent;
}

json_t *import_view_describe(WebRequest *request, const OpCall *call) {
    const ImportResult *result = call->result ? call->result : &(ImportResult){0};
    json_t *asks = describe_questions(request, call);
    return json_pack(
        "{s:o, s:o, s:b, s:b, s:b, s:o, s:b, s:o, s:b, s:o}", "asks", asks, "sent",
        describe_sent(request), "showsMethod",
        json_object_get(asks, "method") || request_text(request, "method"), "showsOrder",
        json_object_get(asks, "dateOrder") || request_text(request, "dateOrder"), "showsList",
        json_object_get(asks, "list") || request_text(request, "list"), "columns",
        describe_columns(request, result), "hasColumns", result->titles.count > 0, "engines",
        describe_engines(request, result), "hasEngines", result->engines.count > 0, "outcome",
        problems_errors(call->problems) ? json_null() : describe_outcome(result, request->arena));
}
