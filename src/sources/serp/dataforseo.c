/* What is sent to DataForSEO, and which of its saved replies may be filed. */
#include "sources/serp/dataforseo.h"

#include "base/json/tree.h"
#include "base/text.h"
#include "sources/common/service.h"

static const char *const SURFACES[] = {SURFACE_OVERVIEWS, SURFACE_AI_MODE, SURFACE_CHATGPT,
                                       "gemini", NULL};

/* One for each of SURFACES. */
typedef struct {
    const char *path;
    const char *se;
    const char *se_type; /* NULL for a chat, which also takes no device */
    long keyword_max;
} Endpoint;

static const Endpoint ENDPOINTS[] = {
    {"/serp/google/organic/live/advanced", "google", "organic", 700},
    {"/serp/google/ai_mode/live/advanced", "google", "ai_mode", 700},
    {"/ai_optimization/chat_gpt/llm_scraper/live/advanced", "chat_gpt", NULL, 2000},
    {"/ai_optimization/gemini/llm_scraper/live/advanced", "gemini", NULL, 2000},
};

static const Endpoint *endpoint_of(const Engine *engine) {
    size_t i = 0;
    while (SURFACES[i + 1] && !text_equal(SURFACES[i], engine->surface))
        i++;
    return &ENDPOINTS[i];
}

const json_t *dataforseo_task(const json_t *tree) {
    return json_array_get(json_at(tree, "tasks"), 0);
}

const json_t *dataforseo_result(const json_t *task) {
    return json_array_get(json_at(task, "result"), 0);
}

static bool is_from(const json_t *task, const Endpoint *endpoint) {
    const json_t *result = dataforseo_result(task);
    const char *se = json_text_at(task, "data.se");
    const char *domain = json_text_at(result, "se_domain");
    if (!text_equal(se ? se : domain && host_is_google(domain) ? "google" : NULL, endpoint->se))
        return false;
    if (!endpoint->se_type)
        return !text_equal(json_text_at(task, "data.function"), "llm_responses");
    const char *type = json_text_at(task, "data.se_type");
    type = type ? type : json_text_at(result, "type");
    return text_equal(type ? type : "organic", endpoint->se_type);
}

const char *dataforseo_surface(const json_t *task) {
    for (size_t i = 0; SURFACES[i]; i++)
        if (is_from(task, &ENDPOINTS[i]))
            return SURFACES[i];
    return NULL;
}

/* The server decodes the keyword as if it came in an address. */
static char *keyword_of(const Prompt *prompt) {
    GString *keyword = g_string_new(prompt->text);
    g_string_replace(keyword, "%", "%25", 0);
    g_string_replace(keyword, "+", "%2B", 0);
    return g_string_free(keyword, false);
}

static void put_place(json_t *members, const char *location, const char *country) {
    gint64 code = dataforseo_country_code(country);
    if (location && !g_ascii_string_to_signed(location, 10, 1, INT32_MAX, &code, NULL))
        json_object_set_new(members, "location_name", json_string(location));
    else
        json_object_set_new(members, "location_code", json_integer(code));
}

json_t *dataforseo_members(const Engine *engine, const Prompt *prompt) {
    Locale locale = engine_locale(engine, prompt);
    g_autofree char *keyword = keyword_of(prompt);
    json_t *members = json_pack("{s:s*, s:s*, s:s*}", "keyword", keyword, "language_code",
                                locale.language, "device", locale.device);
    put_place(members, engine->location, locale.country);
    if (text_equal(engine->surface, SURFACE_OVERVIEWS)) {
        json_object_set_new(members, "depth", json_integer(MAX(engine->pages, 1) * RESULTS_A_PAGE));
        json_object_set_new(members, "load_async_ai_overview", json_true());
    }
    if (text_equal(engine->surface, SURFACE_CHATGPT))
        json_object_set_new(members, "force_web_search", json_true());
    service_lay_extra(members, engine);
    return members;
}

static bool next_request(const Exchange *exchange, Request *request, Arena *arena) {
    if (exchange->replies.count)
        return false;
    g_autoptr(json_t) tasks =
        json_pack("[o]", dataforseo_members(exchange->engine, exchange->prompt));
    *request = (Request){endpoint_of(exchange->engine)->path,
                         arena_take(arena, json_dumps(tasks, JSON_COMPACT))};
    return true;
}

static bool check_question(const Engine *engine, const Prompt *prompt, Check *check) {
    const char *country = engine_locale(engine, prompt).country;
    long most = endpoint_of(engine)->keyword_max;
    if (!engine->location && !dataforseo_country_code(country))
        return check_report(
            check, RULE_ENGINE_SETTINGS, NULL,
            "DataForSEO needs a place, and none is known for %s, where %s is asked.\n"
            "Give " NAME_FIELD("country") ", like US, or one of its location names or codes "
                                          "with " NAME_FIELD("location") ".",
            QUOTE(country ? country : prompt->market), prompt->id);
    return g_utf8_strlen(prompt->text, -1) <= most ||
           check_report(check, RULE_ENGINE_SETTINGS, NULL,
                        "The question %s is longer than the %ld characters that DataForSEO takes "
                        "for %s.\nCollect this surface by hand, or with another service.",
                        prompt->id, most, engine->surface);
}

/* Only the location is sent, so a country given beside it would be recorded but never asked for. */
static void check_place(const Engine *engine, Check *check) {
    if (!engine->location || !engine->country)
        return;
    g_autoptr(json_t) place = json_object();
    put_place(place, engine->location, NULL);
    if (!text_equal(dataforseo_country_of(place, check->arena), engine->country))
        check_report(
            check, RULE_ENGINE_SETTINGS, NULL,
            "DataForSEO takes one place, and %s is not known to lie in %s.\n"
            "Keep " NAME_FIELD("location") " alone, with " NAME_FIELD_AS("country", "default") ".",
            QUOTE(engine->location), engine->country);
}

static void check_device(const Engine *engine, Check *check) {
    if (engine->device && !endpoint_of(engine)->se_type)
        check_report(check, RULE_ENGINE_SETTINGS, NULL,
                     "DataForSEO cannot choose a device for %s.\n"
                     "Leave " NAME_FIELD("device") " out, or take it away with " NAME_FIELD_AS(
                         "device", "default") ".",
                     engine->surface);
    else if (engine->device && !text_equal(engine->device, "desktop") &&
             !text_equal(engine->device, "mobile"))
        check_report(check, RULE_ENGINE_SETTINGS, NULL,
                     "DataForSEO has no device %s.\nUse " NAME_FIELD_AS(
                         "device", "desktop") " or " NAME_FIELD_AS("device", "mobile") ".",
                     QUOTE(engine->device));
}

static void check_engine(const Engine *engine, const Panel *panel, Check *check) {
    static const char *const FIXED[] = {"keyword", "url", "load_async_ai_overview", NULL};
    static const OwnedMember OWNED[] = {
        {"location_code", "location"},
        {"location_name", "location"},
        {"location_coordinate", "location"},
        {"language_code", "language"},
        {"language_name", "language"},
        {"device", "device"},
        {"depth", "pages"},
        {NULL},
    };
    vendor_check_settings(engine, panel, OWNED, check);
    service_check_extra(engine, FIXED, check);
    check_device(engine, check);
    check_place(engine, check);
    FOR_EACH (prompt, panel->prompts)
        if (!check_question(engine, prompt, check))
            break;
}

static bool recognises(const json_t *reply) {
    return json_is_number(json_at(reply, "status_code")) &&
           (json_at(reply, "tasks") || json_at(reply, "status_message"));
}

static bool admit_task(const json_t *tree, Check *check) {
    const json_t *task = dataforseo_task(tree);
    size_t count = json_array_size(json_at(tree, "tasks"));
    if (count > 1)
        return check_report(check, RULE_CAPTURE_UNREADABLE, NULL,
                            "This reply holds %s, and a capture is one attempt.\n"
                            "File them all with " NAME_OPERATION("replies.import") ".",
                            COUNTED(count, "task"));
    bool named = json_at(task, "data.se") || json_text_at(dataforseo_result(task), "se_domain");
    return !named || dataforseo_surface(task) ||
           check_report(check, RULE_CAPTURE_UNREADABLE, NULL,
                        "This is DataForSEO's reply to a kind of task that geoloop does not read.\n"
                        "Save one for Google organic, Google AI Mode, or the LLM scraper of "
                        "ChatGPT or Gemini.");
}

/* The result's keyword is what was searched for. The request's, which may still be encoded, counts
 * only where there is no other or Google respelt it. */
const char *dataforseo_question(const json_t *task, Arena *arena) {
    const json_t *result = dataforseo_result(task);
    const char *searched = json_text_at(result, "keyword");
    const char *sent = json_text_at(task, "data.keyword");
    if (!sent || (searched && !json_is_object(json_at(result, "spell"))))
        return arena_strdup(arena, searched);
    GString *decoded = g_string_new(sent);
    g_string_replace(decoded, "%2B", "+", 0);
    g_string_replace(decoded, "%25", "%", 0);
    return arena_take(arena, g_string_free(decoded, false));
}

static bool admits(const Reply *reply, Check *check) {
    g_autoptr(json_t) tree = service_parse(reply);
    const json_t *task = dataforseo_task(tree);
    return vendor_admit_form(reply, recognises(tree), "DataForSEO", check) &&
           admit_task(tree, check) &&
           vendor_admit_surface(reply, dataforseo_surface(task), &ADAPTER_DATAFORSEO, check) &&
           vendor_admit_question(reply, dataforseo_question(task, check->arena), check);
}

const Adapter ADAPTER_DATAFORSEO = {
    .name = "dataforseo",
    .base_url = "https://api.dataforseo.com/v3",
    .key_style = KEY_BASIC,
    .key_variables = {"DATAFORSEO_LOGIN", "DATAFORSEO_PASSWORD"},
    .surfaces = SURFACES,
    .check = check_engine,
    .request = next_request,
    .read = dataforseo_read,
    .recognises = recognises,
    .admits = admits,
};
