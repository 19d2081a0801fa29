#include "sources/common/adapter.h"

#include "base/text.h"
#include "sources/common/service.h"
#include "sources/llm/api.h"
#include "sources/serp/dataforseo.h"
#include "sources/serp/serpapi.h"

/* The chat adapter recognises any chat completion, so it comes after the services that also reply
 * in that form. */
const Adapter *const ADAPTERS[] = {&ADAPTER_SERPAPI,    &ADAPTER_DATAFORSEO, &ADAPTER_OPENAI,
                                   &ADAPTER_ANTHROPIC,  &ADAPTER_PERPLEXITY, &ADAPTER_XAI,
                                   &ADAPTER_OPENROUTER, &ADAPTER_CHAT,       NULL};
const char *const ADAPTER_NAMES[] = {"serpapi", "dataforseo", "openai", "anthropic", "perplexity",
                                     "xai",     "openrouter", "chat",   NULL};

const Adapter *adapter_named(const char *name) {
    for (const Adapter *const *adapter = ADAPTERS; *adapter; adapter++)
        if (text_equal((*adapter)->name, name))
            return *adapter;
    return NULL;
}

const Adapter *adapter_recognise(const Reply *reply) {
    g_autoptr(json_t) json = service_parse(reply);
    for (const Adapter *const *adapter = ADAPTERS; json && *adapter; adapter++)
        if ((*adapter)->recognises(json))
            return *adapter;
    return NULL;
}
