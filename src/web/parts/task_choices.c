#include "web/parts/task_choices.h"

#include "base/text.h"
#include "ops/input.h"
#include "web/parts/answers_form.h"
#include "web/parts/choice_words.h"
#include "workflow/client/history.h"

static void offer(json_t *choices, const char *value, const char *words) {
    json_object_set_new(choices, value, template_text(words));
}

static json_t *list_questions(const WebRequest *request) {
    json_t *choices = json_object();
    FOR_EACH (prompt, request->open_run->panel->prompts)
        offer(choices, prompt->id, prompt->text);
    return choices;
}

static json_t *list_brands(const WebRequest *request) {
    json_t *choices = json_object();
    FOR_EACH (tracked, request->open_run->roster->subjects)
        offer(choices, tracked->subject.id,
              arena_printf(request->arena, "%s (%s)", tracked->subject.name,
                           tracked->subject.domain));
    return choices;
}

static json_t *list_surfaces(const WebRequest *request) {
    const Plan *plan = request->open_run->settings->plan;
    TextList planned = plan ? plan->surfaces : (TextList){0};
    json_t *choices = json_object();
    FOR_EACH (surface, planned)
        offer(choices, *surface, surface_label_among(*surface, planned));
    for (const char *const *surface = PUBLIC_SURFACES; *surface; surface++)
        offer(choices, *surface, surface_label(*surface));
    return choices;
}

static json_t *list_engines(const WebRequest *request) {
    json_t *choices = json_object();
    FOR_EACH (engine, request->open_run->settings->engines)
        offer(
            choices, engine->name,
            arena_printf(request->arena, "%s (%s)", surface_label(engine->surface), engine->name));
    return choices;
}

static json_t *list_cycles(const WebRequest *request) {
    g_autoptr(Problems) ignored = problems_new(); /* the operation reports them when it is called */
    g_autoptr(History) history = history_of_run(request->open_run->run, &(Job){ignored});
    json_t *choices = json_object();
    FOR_EACH (cycle, history->cycles)
        offer(choices, cycle->name, cycle->name);
    return choices;
}

typedef struct {
    const char *operation; /* how its name begins */
    const char *field;
    json_t *(*list)(const WebRequest *request);
} Listed;

static const Listed LISTED[] = {
    {"", "prompt", list_questions},           {"", "prompts", list_questions},
    {"", "question", list_questions},         {"", "subject", list_brands},
    {"answer.list", "brand", list_brands},    {"subject.edit", "id", list_brands},
    {"subject.remove", "id", list_brands},    {"", "cycle", list_cycles},
    {"figures.", "since", list_cycles},       {"capture", "surface", list_surfaces},
    {"plan", "surfaces", list_surfaces},      {"figures.", "engine", list_surfaces},
    {"answer.list", "engine", list_surfaces}, {"collect", "engine", list_engines},
    {"engine.key", "name", list_engines},     {"engine.test", "name", list_engines},
    {"engine.remove", "name", list_engines},
};

static const Listed *find_listed(const Operation *operation, const Member *field) {
    for (const Listed *listed = LISTED; listed < LISTED + G_N_ELEMENTS(LISTED); listed++)
        if (g_str_has_prefix(operation->name, listed->operation) &&
            text_equal(field->name, listed->field))
            return listed;
    return NULL;
}

static const char *words_of_choice(const Member *field, const char *name, Arena *arena) {
    static const char *const FORMATS[][2] = {
        {"html", TR_LATER("Web page (HTML)")},
        {"md", TR_LATER("Text (Markdown)")},
        {"json", TR_LATER("Data (JSON)")},
        {"xlsx", TR_LATER("Excel workbook")},
        {"csv", TR_LATER("Plain CSV")},
        {"spreadsheet", TR_LATER("CSV for a spreadsheet")},
        {"serp", TR_LATER("Google results, as records")},
        {"keyword", TR_LATER("Keywords, as records")},
        {"evidence", TR_LATER("Evidence, as records")},
    };
    for (size_t i = 0; text_equal(field->name, "format") && i < G_N_ELEMENTS(FORMATS); i++)
        if (text_equal(FORMATS[i][0], name))
            return TR(FORMATS[i][1]);
    for (Basis basis = 0; text_equal(field->name, "basis") && BASIS_NAMES[basis]; basis++)
        if (text_equal(BASIS_NAMES[basis], name))
            return basis_title(basis);
    bool is_language = text_equal(field->name, "lang") || text_equal(field->name, "language");
    return is_language ? language_title(language_named(name)) : answers_form_word(name, arena);
}

json_t *task_choices_of(const WebRequest *request, const Operation *operation,
                        const Member *field) {
    const Listed *listed = find_listed(operation, field);
    if (listed && request->open_run)
        return listed->list(request);
    const Shape *shape = op_value_shape(field);
    const char *const *names =
        shape->kind == SHAPE_BOOL && shape->nullable ? NO_YES : shape->choices;
    json_t *choices = names ? json_object() : NULL;
    for (; names && *names; names++)
        offer(choices, *names, words_of_choice(field, *names, request->arena));
    return choices;
}

bool task_choices_replace_help(const Operation *operation, const Member *field) {
    static const char *const WORDED[] = {"basis", "format", "lang", NULL};
    return find_listed(operation, field) || g_strv_contains(WORDED, field->name);
}

bool task_field_is_for_scripts(const Member *field) {
    static const char *const NAMES[] = {"stamp",  "basedOn", "failuresSeen", "httpStatus",
                                        "before", "retest",  "places",       NULL};
    return field->optional && g_strv_contains(NAMES, field->name);
}

static json_t *name_member(const char *label, json_t *values) {
    return json_pack("{s:s, s:O}", "label", label, "values", values);
}

json_t *task_result_names(const WebRequest *request) {
    if (!request->open_run)
        return NULL;
    g_autoptr(json_t) questions = list_questions(request);
    g_autoptr(json_t) brands = list_brands(request);
    g_autoptr(json_t) surfaces = list_surfaces(request);
    return json_pack("{s:o, s:o, s:o, s:o, s:n, s:n, s:n}", "promptId",
                     name_member(TR("Question"), questions), "subjectId",
                     name_member(TR("Brand"), brands), "surface",
                     name_member(TR("Engine"), surfaces), "surfaces",
                     name_member(TR("Engines"), surfaces), "dir", "sessionId", "promptText");
}
