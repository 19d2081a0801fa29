#include "workflow/import/engine_names.h"

#include "base/fold.h"
#include "base/text.h"

typedef struct {
    const char *words;    /* any of which, in a folded name, tells the engine */
    const char *provider; /* of its API, or NULL */
    const char *surface;  /* public; NULL for none, and "" where it has several */
} KnownEngine;

/* The first that fits wins. */
static const KnownEngine ENGINES[] = {
    {"ai overview|ai overviews|aioverview|aioverviews|aio", NULL, SURFACE_OVERVIEWS},
    {"ai mode|aimode", NULL, SURFACE_AI_MODE},
    {"copilot|bing chat", NULL, "copilot"},
    {"perplexity|sonar|pplx", "perplexity", SURFACE_PERPLEXITY},
    {"chatgpt|openai|open ai|gpt|gpt4|gpt4o|gpt5|searchgpt", "openai", SURFACE_CHATGPT},
    {"claude|anthropic", "anthropic", "claude_search"},
    {"gemini", "google", "gemini"},
    {"grok|xai|x ai", "xai", NULL},
    {"deepseek", "deepseek", NULL},
    {"mistral|le chat", "mistral", NULL},
    {"meta ai|llama", "meta", NULL},
    {"google", "google", ""},
};

static bool has_word(const char *name, const char *words) {
    g_autofree char *folded = fold_text(name);
    g_autofree char *padded = g_strconcat(" ", folded, " ", NULL);
    g_auto(GStrv) each = g_strsplit(words, "|", -1);
    for (char **word = each; *word; word++) {
        g_autofree char *sought = g_strconcat(" ", *word, " ", NULL);
        if (strstr(padded, sought))
            return true;
    }
    return false;
}

static const KnownEngine *find_known(const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(ENGINES); i++)
        if (has_word(name, ENGINES[i].words))
            return &ENGINES[i];
    return NULL;
}

bool engine_name_is_known(const char *name) {
    return find_known(name) != NULL;
}

EngineFinding engine_name_find(const char *name, CollectionMethod method, const char **surface,
                               Arena *arena) {
    bool is_api = method == METHOD_API;
    if (is_api && surface_is_valid(name) && surface_is_api(name)) {
        *surface = name;
        return ENGINE_FOUND;
    }
    const KnownEngine *known = find_known(name);
    bool contradicts = has_word(name, is_api ? "ui|scraper|scraped" : "api");
    if (!known || contradicts || (!is_api && text_equal(known->surface, "")))
        return ENGINE_UNCLEAR;
    if (!(is_api ? known->provider : known->surface))
        return ENGINE_WITHOUT_SURFACE;
    *surface = is_api ? arena_printf(arena, "api/%s/imported", known->provider) : known->surface;
    return ENGINE_FOUND;
}

bool engine_name_is_model(const char *name) {
    return !surface_is_valid(name) && (strpbrk(name, "0123456789") || has_word(name, "sonar"));
}
