/* OpenAI's Responses API, with its web search tool. */
#include "sources/llm/api.h"
#include "sources/llm/form_responses.h"

static json_t *members(const Engine *engine, const Prompt *prompt) {
    return json_pack("{so* so sb s[{ss so*}] s[s]}", "model", model_api_text(engine->model),
                     "input", model_api_text(prompt->text), "store", false, "tools", "type",
                     "web_search", "user_location",
                     model_api_location(engine, prompt, "approximate"), "include",
                     "web_search_call.action.sources");
}

static void read_reply(ModelAnswer *answer, const json_t *reply) {
    responses_read(answer, reply);
    answer_add_searches(answer, json_at(reply, "tool_usage.web_search.num_requests"));
}

static bool recognises(const json_t *reply) {
    const char *model = json_text_at(reply, "model");
    return responses_has_form(reply) && model &&
           g_regex_match_simple("^(gpt-(?!oss)|chatgpt-|o[0-9])", model, 0, 0);
}

const ModelApi API_OPENAI = {"openai",
                             "/responses",
                             .assumes_us = true,
                             .members = members,
                             .has_form = responses_has_form,
                             .read = read_reply};

MODEL_ADAPTER(ADAPTER_OPENAI, API_OPENAI, "openai", "https://api.openai.com/v1", KEY_BEARER,
              {"OPENAI_API_KEY"}, .recognises = recognises);
