/* The requests of a model API, and the settings that they can carry. */
#include "sources/llm/api.h"

#include "base/text.h"
#include "sources/common/service.h"

json_t *model_api_text(const char *text) {
    if (!text)
        return NULL;
    /* Goes through the JSON writer, the only code that turns TEXT_NUL back into U+0000. */
    g_autoptr(GString) quoted = g_string_new("");
    JsonWriter writer = json_writer(quoted, JSON_ONE_LINE);
    json_put_text(&writer, NULL, text);
    return json_loads(quoted->str, JSON_DECODE_ANY | JSON_ALLOW_NUL, NULL);
}

json_t *model_api_messages(const Prompt *prompt) {
    return json_pack("[{ss so}]", "role", "user", "content", model_api_text(prompt->text));
}

json_t *model_api_location(const Engine *engine, const Prompt *prompt, const char *type) {
    const char *country = engine_locale(engine, prompt).country;
    if (!country && !engine->location)
        return NULL;
    g_auto(GStrv) parts = g_strsplit(engine->location ? engine->location : "", ",", 2);
    const char *city = parts[0] ? g_strstrip(parts[0]) : NULL;
    const char *region = city && parts[1] ? g_strstrip(parts[1]) : NULL;
    return json_pack("{ss* ss* so* so*}", "type", type, "country", country, "city",
                     model_api_text(city), "region", model_api_text(region));
}

static json_t *first_members(const ModelApi *api, const Engine *engine, const Prompt *prompt) {
    json_t *members = api->members(engine, prompt);
    service_lay_extra(members, engine);
    return members;
}

bool model_api_request(const ModelApi *api, const Exchange *exchange, Request *request,
                       Arena *arena) {
    g_autoptr(json_t) members = first_members(api, exchange->engine, exchange->prompt);
    if (exchange->replies.count && !(api->resume && api->resume(exchange, members)))
        return false;
    *request = (Request){api->path};
    if (api->header)
        *LIST_ADD(arena, request->headers) = api->header;
    const char *value = api->extra_header ? json_text_at(members, api->extra_header) : NULL;
    if (value) {
        *LIST_ADD(arena, request->headers) =
            arena_printf(arena, "%s: %s", api->extra_header, value);
        json_object_del(members, api->extra_header);
    }
    request->body = arena_take(arena, json_dumps(members, JSON_COMPACT | JSON_REAL_PRECISION(15)));
    return true;
}

static const json_t *find_location(const json_t *members) {
    size_t i;
    const json_t *tool;
    json_array_foreach (json_at(members, "tools"), i, tool) {
        const json_t *options = json_at(tool, "parameters");
        const json_t *location = json_at(options ? options : tool, "user_location");
        if (location)
            return location;
    }
    return json_at(members, "web_search_options.user_location.approximate");
}

Sent model_api_sent(const ModelApi *api, const Engine *engine, const Prompt *prompt, Arena *arena) {
    g_autoptr(json_t) members = first_members(api, engine, prompt);
    const json_t *location = find_location(members);
    const char *country = json_text_at(location, "country");
    const char *model = json_text_at(members, "model");
    return (Sent){{country_code(country, arena),
                   arena_strdup(arena, json_text_at(members, "language_preference"))},
                  arena_strdup(arena, model ? model : json_text_at(members, "preset")),
                  arena_strdup(arena, json_text_at(location, "city")),
                  json_array_size(json_at(members, "tools")) > 0};
}

/* `plain` and `sent` tell whether a request carries the setting without `extra`, and with it. */
static void check_carried(const Engine *engine, const char *field, bool plain, bool sent,
                          Check *check) {
    if (sent)
        return;
    if (plain)
        check_report(check, RULE_ENGINE_SETTINGS, NULL,
                     NAME_FIELD("extra") " replaces the member that carries " NAME_FIELD(
                         "%s") ".\nGive it in one place only.",
                     field);
    else
        check_report(
            check, RULE_ENGINE_SETTINGS, NULL,
            "The adapter %s has no way to send " NAME_FIELD("%s") ".\nLeave that setting out.",
            engine->adapter, field);
}

static void check_settings(const ModelApi *api, const Engine *engine, const Prompt *prompt,
                           Check *check) {
    Engine bare = *engine;
    bare.extra = NULL;
    Sent plain = model_api_sent(api, &bare, prompt, check->arena);
    Sent sent = model_api_sent(api, engine, prompt, check->arena);
    if (engine->model)
        check_carried(engine, "model", true, text_equal(sent.model, engine->model), check);
    if (engine->country)
        check_carried(engine, "country", plain.locale.country,
                      text_equal(sent.locale.country, engine->country), check);
    if (engine->language)
        check_carried(engine, "language", plain.locale.language,
                      text_equal(sent.locale.language, engine->language), check);
    if (engine->location)
        check_carried(engine, "location", plain.city, sent.city, check);
    check_carried(engine, "device", false, !engine->device, check);
    check_carried(engine, "pages", false, !engine->pages, check);
    if (sent.locale.country && !COUNTRY_SHAPE.form->accepts(sent.locale.country))
        check_report(
            check, RULE_ENGINE_SETTINGS, NULL,
            "The country in " NAME_FIELD("extra") " is %s.\nUse a two-letter code, like FR.",
            QUOTE(sent.locale.country));
}

static void check_extra_header(const ModelApi *api, const Engine *engine, Check *check) {
    g_autoptr(json_t) extra = service_extra(engine);
    const json_t *value = api->extra_header ? json_object_get(extra, api->extra_header) : NULL;
    if (!value || json_is_null(value))
        return;
    size_t length = json_string_length(value);
    if (!length ||
        strspn(json_string_value(value), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-") != length)
        check_report(
            check, RULE_ENGINE_SETTINGS, NULL,
            "%s in " NAME_FIELD(
                "extra") " is not an id.\n"
                         "Give it as text of letters, digits, - and _, as the service shows it.",
            QUOTE(api->extra_header));
}

static bool has_one_country(const Engine *engine, const Panel *panel) {
    const char *first = engine_locale(engine, panel->prompts.items).country;
    FOR_EACH (prompt, panel->prompts)
        if (!text_equal(engine_locale(engine, prompt).country, first))
            return false;
    return true;
}

void model_api_check(const ModelApi *api, const Engine *engine, const Panel *panel, Check *check) {
    static const char *const FIXED[] = {
        "input", "messages", "store", "previous_response_id", "conversation", "background", NULL};
    size_t errors = check->errors;
    if (!engine->model && !api->has_default_model)
        check_report(check, RULE_ENGINE_SETTINGS, NULL,
                     "The adapter %s needs a model, and has no default, since ids age fast.\n"
                     "Add " NAME_FIELD("model") " with an id from the service's own list.",
                     api->name);
    service_check_extra(engine, FIXED, check);
    check_extra_header(api, engine, check);
    check_settings(api, engine, panel->prompts.items, check);
    if (check->errors == errors && engine->location && !has_one_country(engine, panel))
        check_report(check, RULE_ENGINE_SETTINGS, NULL,
                     "The questions are for several countries, and %s lies in one.\n"
                     "Say which, with " NAME_FIELD("country") ".",
                     QUOTE(engine->location));
}
