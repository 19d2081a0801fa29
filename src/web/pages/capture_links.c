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

static const char *google_locale(const Visit *visit, const Prompt *prompt) {
    Locale locale = engine_locale(&(Engine){0}, prompt);
    return arena_printf(visit->arena, "&hl=%s%s%s", visit_escape(visit, prompt->language),
                        locale.country ? "&gl=" : "", locale.country ? locale.country : "");
}

const char *capture_link(const Visit *visit, const char *surface, const Prompt *prompt,
                         bool *filled) {
    for (size_t i = 0; i < G_N_ELEMENTS(LINKS); i++) {
        const char *address = LINKS[i].address;
        if (!text_equal(LINKS[i].surface, surface))
            continue;
        *filled = g_str_has_suffix(address, "=");
        return arena_printf(visit->arena, "%s%s%s", address,
                            *filled ? visit_escape(visit, prompt->text) : "",
                            g_str_has_prefix(address, GOOGLE) ? google_locale(visit, prompt) : "");
    }
    return NULL;
}
