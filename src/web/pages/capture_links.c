#include "base/text.h"
#include "web/pages/capture.h"

#define GOOGLE "https://www.google.com/search?"

static const struct {
    const char *surface;
    const char *address; /* the question follows a closing "=" */
} LINKS[] = {
    {SURFACE_CHATGPT, "https://chatgpt.com/?hints=search&q="},
    {SURFACE_PERPLEXITY, "https://www.perplexity.ai/search?q="},
    {SURFACE_AI_MODE, GOOGLE "udm=50&q="},
    {SURFACE_OVERVIEWS, GOOGLE "q="},
    {"claude_search", "https://claude.ai/new?q="},
    {"gemini", "https://gemini.google.com/app"},
    {"copilot", "https://copilot.microsoft.com/"},
};

static const char *google_locale(const WebRequest *request, const Prompt *prompt) {
    Locale locale = engine_locale(&(Engine){0}, prompt);
    return arena_printf(request->arena, "&hl=%s%s%s", request_escape(request, prompt->language),
                        locale.country ? "&gl=" : "", locale.country ? locale.country : "");
}

const char *capture_link(const WebRequest *request, const char *surface, const Prompt *prompt,
                         bool *filled) {
    for (size_t i = 0; i < G_N_ELEMENTS(LINKS); i++) {
        const char *address = LINKS[i].address;
        if (!text_equal(LINKS[i].surface, surface))
            continue;
        *filled = g_str_has_suffix(address, "=");
        return arena_printf(
            request->arena, "%s%s%s", address, *filled ? request_escape(request, prompt->text) : "",
            g_str_has_prefix(address, GOOGLE) ? google_locale(request, prompt) : "");
    }
    return NULL;
}
