/* Any server of chat completions, such as Ollama or llama.cpp. It has no usual key variable, so
 * that no other service's key goes to it unasked. */
#include "sources/common/service.h"
#include "sources/llm/api.h"
#include "sources/llm/form_completions.h"

/* Only a search model takes these options, and any other refuses them: the user says which it is,
 * by naming them in `extra`. */
static json_t *search_options(const Engine *engine, const Prompt *prompt) {
    g_autoptr(json_t) extra = json_object();
    service_lay_extra(extra, engine);
    json_t *location =
        json_at(extra, "web_search_options") ? model_api_location(engine, prompt, NULL) : NULL;
    return location ? json_pack("{s{ss so}}", "user_location", "type", "approximate", "approximate",
                                location)
                    : NULL;
}

static json_t *members(const Engine *engine, const Prompt *prompt) {
    return json_pack("{so* so sb so*}", "model", model_api_text(engine->model), "messages",
                     model_api_messages(prompt), "stream", false, "web_search_options",
                     search_options(engine, prompt));
}

const ModelApi API_CHAT = {"chat",
                           "/chat/completions",
                           .is_any_server = true,
                           .members = members,
                           .has_form = completions_has_form,
                           .read = completions_read};

MODEL_ADAPTER(ADAPTER_CHAT, API_CHAT, "chat", "http://localhost:11434/v1", KEY_BEARER,
              .key_optional = true, .recognises = completions_has_form);
