/* Perplexity's Agent API, and saved replies of the retired Sonar API. */
#include "base/text.h"
#include "sources/llm/api.h"
#include "sources/llm/citations.h"
#include "sources/llm/form_completions.h"
#include "sources/llm/form_responses.h"

#define DEFAULT_PRESET "fast"
/* A preset brings such words itself. Without them a bare model may not search, and cites nothing.
 */
#define BARE_MODEL_INSTRUCTIONS                                                                   \
    "Search the web before you answer. After each statement that rests on a search result, give " \
    "that result's id in square brackets, like [1]."

static const char *const PRESETS[] = {"fast", "low", "medium", "high", "xhigh", NULL};

/* The service takes two-letter codes only. */
static json_t *language_of(const Engine *engine, const Prompt *prompt) {
    const char *language = engine_locale(engine, prompt).language;
    if (!language || strspn(language, G_CSET_a_2_z) != 2)
        return NULL;
    return json_stringn(language, 2);
}

/* Any member that the service does not know, at any depth, fails the request. */
static json_t *members(const Engine *engine, const Prompt *prompt) {
    const char *model = engine->model ? engine->model : DEFAULT_PRESET;
    bool is_preset = g_strv_contains(PRESETS, model);
    bool needs_limit = g_str_has_prefix(model, "anthropic/");
    return json_pack("{so so sb s[{ss so*}] ss* so* so*}", is_preset ? "preset" : "model",
                     model_api_text(model), "input", model_api_text(prompt->text), "store", false,
                     "tools", "type", "web_search", "user_location",
                     model_api_location(engine, prompt, NULL), "instructions",
                     is_preset ? NULL : BARE_MODEL_INSTRUCTIONS, "max_output_tokens",
                     needs_limit ? json_integer(MODEL_OUTPUT_TOKENS_MAX) : NULL,
                     "language_preference", language_of(engine, prompt));
}

/* An id that two searches gave to different pages stands for neither. */
static void number_result(json_t *pages, json_t *result) {
    const json_t *id = json_at(result, "id");
    g_autofree char *number = json_is_number(id) ? g_strdup_printf("%.0f", json_number_value(id))
                                                 : g_strdup(json_string_value(id));
    if (!number)
        return;
    const json_t *held = json_object_get(pages, number);
    bool clashes = held && !json_equal(json_at(held, "url"), json_at(result, "url"));
    json_object_set(pages, number, clashes ? json_null() : result);
}

static void read_agent_reply(ModelAnswer *answer, const json_t *reply) {
    responses_read(answer, reply);
    g_autoptr(json_t) pages = json_object();
    size_t i;
    size_t j;
    json_t *item;
    json_t *result;
    json_array_foreach (json_at(reply, "output"), i, item)
        json_array_foreach (json_at(item, "results"), j, result)
            number_result(pages, result);
    citations_read_text(answer, pages, MARKERS_IN_BRACKETS);
    answer_add_searches(answer, json_at(reply, "usage.tool_calls_details.search_web.invocation"));
}

static void read_reply(ModelAnswer *answer, const json_t *reply) {
    if (responses_has_form(reply))
        read_agent_reply(answer, reply);
    else
        completions_read(answer, reply);
    answer_add_cost(answer, json_at(reply, "usage.cost.total_cost"), 1);
}

static bool has_form(const json_t *reply) {
    return responses_has_form(reply) || completions_has_form(reply);
}

static bool recognises(const json_t *reply) {
    const char *model = json_text_at(reply, "model");
    size_t i;
    const json_t *item;
    json_array_foreach (json_at(reply, "output"), i, item)
        if (item_is(item, "search_results") || item_is(item, "fetch_url_results"))
            return true;
    return has_form(reply) &&
           (json_at(reply, "usage.cost.total_cost") || (model && g_str_has_prefix(model, "sonar")));
}

static const ModelApi API = {
    "perplexity",         "/agent",          .has_default_model = true, .members = members,
    .has_form = has_form, .read = read_reply};

MODEL_ADAPTER(ADAPTER_PERPLEXITY, API, "perplexity", "https://api.perplexity.ai/v1", KEY_BEARER,
              {"PERPLEXITY_API_KEY"}, .recognises = recognises);
