#include "model/conditions.h"

#include "base/text.h"

#include <pthread.h>

const char *const METHOD_NAMES[] = {"public_interface", "api", NULL};
const char *const CONTEXT_NAMES[] = {"fresh_logged_out",
                                     "fresh_logged_in",
                                     "existing_conversation",
                                     "api_stateless",
                                     "api_stateful",
                                     "unknown",
                                     NULL};
const char *const LOCATION_NAMES[] = {"unavailable", "account_setting", "explicit_ui",
                                      "other_recorded", NULL};

const char *const PUBLIC_SURFACES[] = {
    SURFACE_CHATGPT, SURFACE_PERPLEXITY, SURFACE_AI_MODE, SURFACE_OVERVIEWS,
    "claude_search", "gemini",           "copilot",       NULL};
static const char *const SURFACE_LABELS[] = {
    "ChatGPT Search", "Perplexity", "Google AI Mode", "Google AI Overviews",
    "Claude",         "Gemini",     "Copilot"};

/* What follows one part of an API's name, or NULL when there is no such part. */
static const char *skip_api_part(const char *part) {
    if (!part || *part++ != '/' || !g_ascii_isalnum(*part))
        return NULL;
    while (g_ascii_isalnum(*part) || *part == '_' || *part == '-')
        part++;
    return part;
}

bool surface_is_api(const char *surface) {
    return strncmp(surface, "api/", 4) == 0;
}

bool surface_is_valid(const char *surface) {
    if (surface_is_api(surface))
        return text_equal(skip_api_part(skip_api_part(surface + 3)), "");
    return g_strv_contains(PUBLIC_SURFACES, surface);
}

static char *api_engine_name(const char *provider) {
    static const struct {
        const char *provider, *name;
    } KNOWN[] = {{"openai", "ChatGPT"}, {"anthropic", "Claude"},      {"google", "Gemini"},
                 {"xai", "Grok"},       {"openrouter", "OpenRouter"}, {"deepseek", "DeepSeek"}};
    for (size_t i = 0; i < G_N_ELEMENTS(KNOWN); i++)
        if (g_ascii_strcasecmp(provider, KNOWN[i].provider) == 0)
            return g_strdup(KNOWN[i].name);
    return g_strdup_printf("%c%s", g_ascii_toupper(*provider), provider + 1);
}

/* ThreadSanitizer cannot see GLib's own lock. */
static const char *intern_label(const char *label) {
    static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&mutex);
    const char *kept = g_intern_string(label);
    pthread_mutex_unlock(&mutex);
    return kept;
}

static const char *api_label(const char *surface, bool in_full) {
    static const char *const USUAL[] = {"imported", "saved-reply", "search", "web-search", NULL};
    g_auto(GStrv) parts = g_strsplit(surface, "/", 3);
    const char *provider = parts[1], *configuration = parts[2];
    bool is_usual = text_equal(configuration, provider) || g_strv_contains(USUAL, configuration);
    g_autofree char *name = api_engine_name(provider);
    g_autofree char *label = is_usual && !in_full
                                 ? g_strdup_printf("%s (API)", name)
                                 : g_strdup_printf("%s (API, %s)", name, configuration);
    return intern_label(label);
}

const char *surface_label_among(const char *surface, TextList surfaces) {
    const char *label = surface_label(surface);
    FOR_EACH (other, surfaces)
        if (surface_label(*other) == label && !text_equal(*other, surface))
            return api_label(surface, true);
    return label;
}

const char *surface_label(const char *surface) {
    if (surface_is_api(surface) && surface_is_valid(surface))
        return api_label(surface, false);
    for (size_t i = 0; PUBLIC_SURFACES[i]; i++)
        if (strcmp(surface, PUBLIC_SURFACES[i]) == 0)
            return SURFACE_LABELS[i];
    return surface;
}

static bool is_country(const char *text) {
    return g_ascii_isupper(text[0]) && g_ascii_isupper(text[1]) && !text[2];
}

const char *country_code(const char *written, Arena *arena) {
    const char *code = written ? arena_take(arena, g_ascii_strup(written, -1)) : NULL;
    return text_equal(code, "UK") ? "GB" : code;
}

static const TextForm SURFACE_FORM = {
    surface_is_valid, RULE_SCHEMA, "a known surface",
    "Use chatgpt_search, perplexity, google_ai_mode, google_ai_overviews, claude_search, gemini "
    "or copilot; or api/PROVIDER/CONFIGURATION, like api/openai/web-search."};
static const TextForm COUNTRY_FORM = {is_country, RULE_SCHEMA, "a country code",
                                      "Use two capital letters, like US or FR."};

const Shape SURFACE_SHAPE = {
    SHAPE_TEXT, .form = &SURFACE_FORM,
    .schema = "{\"pattern\": \"^(chatgpt_search|perplexity|google_ai_mode|google_ai_overviews|"
              "claude_search|gemini|copilot|api(/[A-Za-z0-9][A-Za-z0-9_-]*){2})$\"}"};
const Shape COUNTRY_SHAPE = {SHAPE_TEXT, .nullable = true, .form = &COUNTRY_FORM,
                             .schema = "{\"pattern\": \"^[A-Z]{2}$\"}"};
const Shape METHOD_SHAPE = {SHAPE_CHOICE, .choices = METHOD_NAMES};
const Shape CONTEXT_SHAPE = {SHAPE_CHOICE, .choices = CONTEXT_NAMES};
const Shape LOCATION_SHAPE = {SHAPE_CHOICE, .choices = LOCATION_NAMES};

static void check_location(const Conditions *conditions, Check *check) {
    bool located = conditions->location != LOCATION_UNAVAILABLE;
    if (conditions->country && !located)
        check_report(check, RULE_LOCATION_MISMATCH, "/locationMethod",
                     "The observed country is %s, but locationMethod is \"unavailable\".\n"
                     "Say how the country was seen (account_setting, explicit_ui or "
                     "other_recorded), or leave the country null.",
                     QUOTE(conditions->country));
    if (!conditions->country && located)
        check_report(check, RULE_LOCATION_MISMATCH, "/observedCountry",
                     "locationMethod is \"%s\", but the observed country is null.\n"
                     "Give the country that was seen, or set locationMethod to \"unavailable\".",
                     LOCATION_NAMES[conditions->location]);
}

void conditions_check(const Conditions *conditions, Check *check) {
    bool api = surface_is_api(conditions->surface);
    SessionContext context = conditions->context;
    if (api != (conditions->method == METHOD_API))
        check_report(check, RULE_METHOD_MISMATCH, "/collectionMethod",
                     "collectionMethod is \"%s\", but %s is %s.\n"
                     "Set it to \"%s\", or correct the surface.",
                     METHOD_NAMES[conditions->method], QUOTE(conditions->surface),
                     api ? "an API" : "a public surface", METHOD_NAMES[api]);
    if (context != CONTEXT_UNKNOWN &&
        api != (context == CONTEXT_API_STATELESS || context == CONTEXT_API_STATEFUL))
        check_report(check, RULE_CONTEXT_MISMATCH, "/sessionContext",
                     "sessionContext is \"%s\", which does not suit %s.\nUse %s or unknown.",
                     CONTEXT_NAMES[context], QUOTE(conditions->surface),
                     api ? "api_stateless, api_stateful"
                         : "fresh_logged_out, fresh_logged_in, existing_conversation");
    check_location(conditions, check);
}

int conditions_compare(const Conditions *a, const Conditions *b) {
    int order = strcmp(a->surface, b->surface);
    order = order ? order : strcmp(a->model, b->model);
    order = order ? order : (int)a->method - (int)b->method;
    order = order ? order : (int)a->context - (int)b->context;
    order = order ? order : g_strcmp0(a->country, b->country);
    return order ? order : (int)a->location - (int)b->location;
}

char *conditions_key(const Conditions *conditions) {
    return g_strdup_printf("%d %d %d %s %s %s", conditions->method, conditions->context,
                           conditions->location, conditions->country ? conditions->country : "",
                           conditions->surface, conditions->model);
}
