/* OpenRouter's chat completions, with its web search tool. */
#include "sources/llm/api.h"
#include "sources/llm/form_completions.h"

static json_t *members(const Engine *engine, const Prompt *prompt) {
    return json_pack("{so* so s[{ss s{si so*}}]}", "model", model_api_text(engine->model),
                     "messages", model_api_messages(prompt), "tools", "type",
                     "openrouter:web_search", "parameters", "max_uses", MODEL_SEARCHES_MAX,
                     "user_location", model_api_location(engine, prompt, "approximate"));
}

static void read_reply(ModelAnswer *answer, const json_t *reply) {
    const char *model = json_text_at(reply, "model");
    completions_read(answer, reply);
    /* Perplexity's models search by themselves, and those searches are not counted. */
    if (json_is_object(json_at(reply, "usage")) &&
        !(model && g_str_has_prefix(model, "perplexity/")))
        answer_expect_searches(answer);
    answer_add_searches(answer,
                        json_at(reply, "usage.server_tool_use_details.web_search_requests"));
    answer_add_cost(answer, json_at(reply, "usage.cost"), 1);
}

static bool recognises(const json_t *reply) {
    const char *id = json_text_at(reply, "id");
    return completions_has_form(reply) &&
           ((id && g_str_has_prefix(id, "gen-")) ||
            json_at(json_array_get(json_at(reply, "choices"), 0), "native_finish_reason"));
}

static const ModelApi API = {"openrouter", "/chat/completions", .members = members,
                             .has_form = completions_has_form, .read = read_reply};

MODEL_ADAPTER(ADAPTER_OPENROUTER, API, "openrouter", "https://openrouter.ai/api/v1", KEY_BEARER,
              {"OPENROUTER_API_KEY"}, .recognises = recognises);
