#include "web/parts/engine_form.h"

#include "base/text.h"
#include "ops/collect/engine_input.h"
#include "web/http/call.h"
#include "web/parts/engine_card.h"

typedef struct {
    const char *adapter;
    const char *title;
    const char *collects;
    bool takes_place; /* a country and a town */
    bool takes_language;
    bool has_default_model;
} ServiceChoice;

static const ServiceChoice SERVICES[] = {
    {"dataforseo", "DataForSEO",
     TR_LATER("The public pages of ChatGPT Search, Gemini, Google AI Overviews and AI Mode"), true,
     true},
    {"serpapi", "SerpApi", TR_LATER("The public pages of Google AI Overviews and AI Mode"), true,
     true},
    {"openai", "OpenAI", TR_LATER("ChatGPT’s models, with web search"), true},
    {"anthropic", "Anthropic", TR_LATER("Claude’s models, with web search"), true},
    {"perplexity", "Perplexity", TR_LATER("Perplexity’s API, with web search"), true, true, true},
    {"xai", "xAI", TR_LATER("Grok’s models, with web search")},
    {"openrouter", "OpenRouter", TR_LATER("Models of many makers, with web search"), true},
    {"chat", TR_LATER("Another server"),
     TR_LATER("Any server of chat completions, such as Ollama")},
};

static const ServiceChoice *choice_of(const char *adapter) {
    for (size_t i = 0; i < G_N_ELEMENTS(SERVICES); i++)
        if (text_equal(SERVICES[i].adapter, adapter))
            return &SERVICES[i];
    return NULL;
}

const char *engine_form_service_title(const char *adapter) {
    return choice_of(adapter) ? TR(choice_of(adapter)->title) : adapter;
}

static json_t *describe_choice(const ServiceChoice *choice) {
    return json_pack("{s:s, s:s, s:s}", "adapter", choice->adapter, "title", TR(choice->title),
                     "collects", TR(choice->collects));
}

json_t *engine_form_describe_services(void) {
    json_t *services = json_array();
    for (size_t i = 0; i < G_N_ELEMENTS(SERVICES); i++)
        json_array_append_new(services, describe_choice(&SERVICES[i]));
    return services;
}

json_t *engine_form_describe_vendors(const char *surface) {
    json_t *vendors = json_array();
    for (size_t i = 0; i < G_N_ELEMENTS(SERVICES); i++) {
        const char *const *surfaces = adapter_named(SERVICES[i].adapter)->surfaces;
        if (surfaces && g_strv_contains(surfaces, surface))
            json_array_append_new(vendors, describe_choice(&SERVICES[i]));
    }
    return vendors;
}

static const char *unused_name(const WebRequest *request, const char *adapter) {
    const char *name = adapter;
    for (int n = 2; engines_find(request->open_run->settings->engines, name); n++)
        name = arena_printf(request->arena, "%s-%d", adapter, n);
    return name;
}

/* A new engine's name is settled when its form is shown, so that sending that twice adds one. The
 * same form may also be sent again for another model or page, which must not replace the first. */
static const char *new_name(const WebRequest *request, const char *adapter) {
    const char *sent = request->is_post ? request_text(request, "name") : NULL;
    const Engine *held = engines_find(request->open_run->settings->engines, sent);
    const char *surface = request_text(request, "surface");
    bool is_other = held && (surface ? !text_equal(held->surface, surface)
                                     : !text_equal(held->model, request_text(request, "model")));
    return sent && !is_other ? sent : unused_name(request, adapter);
}

/* The public pages that a vendor offers and no service collects yet. */
static json_t *describe_surfaces(const WebRequest *request, const Adapter *adapter) {
    json_t *surfaces = json_array();
    for (const char *const *surface = adapter->surfaces; surface && *surface; surface++)
        if (!engines_owner(request->open_run->settings->engines, *surface))
            json_array_append_new(
                surfaces,
                json_pack("{s:s, s:s, s:b}", "id", *surface, "label", surface_label(*surface),
                          "chosen", text_equal(*surface, request_text(request, "surface"))));
    return surfaces;
}

static const char *count_text(int64_t count, Arena *arena) {
    return count ? arena_printf(arena, "%" G_GINT64_FORMAT, count) : NULL;
}

/* What was typed where the form comes back, and else what is stored. */
static json_t *describe_settings(const WebRequest *request, Engine engine) {
    Arena *arena = request->arena;
    const char *const values[][2] = {
        {"model", engine.model},
        {"country", engine.country},
        {"language", engine.language},
        {"location", engine.location},
        {"device", engine.device},
        {"extra", engine.extra},
        {"baseUrl", request->owns_server ? engine.base_url : NULL},
        {"pages", count_text(engine.pages, arena)},
        {"concurrency", count_text(engine.concurrency, arena)},
        {"perMinute", count_text(engine.per_minute, arena)},
        {"timeout", count_text(engine.timeout, arena)},
    };
    json_t *shown = json_object();
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++)
        json_object_set_new(
            shown, values[i][0],
            template_text(request->is_post ? request_text(request, values[i][0]) : values[i][1]));
    const char *device = json_string_value(json_object_get(shown, "device"));
    if (device && g_strv_contains(ENGINE_DEVICES, device))
        json_object_set_new(shown, device, json_true());
    return shown;
}

json_t *engine_form_describe(const WebRequest *request, const Keys *keys) {
    const Settings *settings = request->open_run->settings;
    const Engine *held = engines_find(settings->engines, request_text(request, "change"));
    const ServiceChoice *choice =
        choice_of(held ? held->adapter : request_text(request, "adapter"));
    if (!choice)
        return NULL;
    const Adapter *adapter = adapter_named(choice->adapter);
    Engine engine =
        held ? *held : (Engine){new_name(request, adapter->name), .key_source = KEY_SOURCE_STORED};
    json_t *surfaces = describe_surfaces(request, adapter);
    bool is_vendor = adapter->surfaces != NULL;
    json_t *form = json_pack(
        "{s:o, s:s?, s:o, s:b, s:o, s:b, s:b, s:s, s:b}", "name", template_text(engine.name),
        "changed", held ? engine_card_label(settings, held->surface) : NULL, "settings",
        describe_settings(request, engine), "isFull",
        is_vendor && !held && !json_array_size(surfaces), "surfaces", surfaces, "isVendor",
        is_vendor, "hasKey", keys_present(keys, &engine, adapter), "usualAddress",
        adapter->base_url, "isOpen", request->is_post || (request->owns_server && engine.base_url));
    json_object_update_new(form, describe_choice(choice));
    json_object_set_new(form, "lostKey", json_boolean(request_text(request, "secret")));
    json_object_update_new(
        form, json_pack("{s:b, s:b, s:b, s:b, s:b, s:b}", "hasLogin",
                        adapter->key_style == KEY_BASIC, "isKeyOptional", adapter->key_optional,
                        "hasDefaultModel", choice->has_default_model, "takesPlace",
                        choice->takes_place || engine.country || engine.location, "takesLanguage",
                        choice->takes_language || engine.language, "takesPages",
                        is_vendor && (!held || text_equal(held->surface, SURFACE_OVERVIEWS))));
    return form;
}

/* A setting that the form shows and leaves empty is taken away. */
OpCall *engine_form_prepare(WebRequest *request) {
    OpCall *call = request_prepare(
        request, request->owns_server ? &OPERATION_ENGINE_CONNECT : &OPERATION_ENGINE_ADD, NULL);
    const char *adapter = request_text(request, "adapter");
    if (adapter && !request_text(request, "change"))
        OP_SET(call, "name", const char *) = new_name(request, adapter);
    for (const char *const *setting = ENGINE_SETTINGS; *setting; setting++)
        if (request_field(request, *setting) && !request_text(request, *setting))
            op_set_text(call, "reset", *setting);
    return call;
}
