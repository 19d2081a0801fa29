/* xAI's Responses API, with its web search tool. It documents no location for this form. */
#include "sources/llm/api.h"
#include "sources/llm/form_responses.h"

#define TICKS_A_DOLLAR 1e10

static json_t *members(const Engine *engine, const Prompt *prompt) {
    return json_pack("{so* so sb s[{ss}]}", "model", model_api_text(engine->model), "input",
                     model_api_messages(prompt), "store", false, "tools", "type", "web_search");
}

static void read_reply(ModelAnswer *answer, const json_t *reply) {
    responses_read(answer, reply);
    answer_add_retrieved(answer, json_at(reply, "citations"));
    answer_add_searches(answer,
                        json_at(reply, "usage.server_side_tool_usage_details.web_search_calls"));
    answer_add_cost(answer, json_at(reply, "usage.cost_in_usd_ticks"), TICKS_A_DOLLAR);
}

static bool recognises(const json_t *reply) {
    const char *model = json_text_at(reply, "model");
    return responses_has_form(reply) && model && g_str_has_prefix(model, "grok");
}

static const ModelApi API = {"xai", "/responses", .members = members,
                             .has_form = responses_has_form, .read = read_reply};

MODEL_ADAPTER(ADAPTER_XAI, API, "xai", "https://api.x.ai/v1", KEY_BEARER, {"XAI_API_KEY"},
              .recognises = recognises);
