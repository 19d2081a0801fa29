#include "model/engine.h"

#include "base/text.h"
#include "base/url.h"

static bool is_name(const char *text) {
    g_autofree char *surface = g_strconcat("api/x/", text, NULL);
    return surface_is_valid(surface);
}

/* Refuses a user name or a query, since either could hold a key. */
static bool is_base_url(const char *text) {
    return url_parse_web(text, NULL) && !strpbrk(text, "@?#");
}

static bool is_variable(const char *text) {
    return *text && !g_ascii_isdigit(*text) && !text[strspn(text, G_CSET_A_2_Z G_CSET_DIGITS "_")];
}

static bool is_key_source(const char *text) {
    return text_equal(text, KEY_SOURCE_STORED);
}

static bool is_words(const char *text) {
    for (const char *at = text; *at;)
        if (text_is_control(text_next(&at)))
            return false;
    return !text_is_blank(text);
}

static const TextForm WORDS_FORM = {
    is_words, RULE_SCHEMA, "a line of text",
    "Write it with no line break or control character, or leave the setting out."};
static const TextForm NAME_FORM = {is_name, RULE_SCHEMA, "a plain name",
                                   "Use letters, digits, - and _."};
static const TextForm BASE_FORM = {
    is_base_url, RULE_URL, "a base address",
    "Write it like http://localhost:11434/v1, with no password and no query.", .secret = true};
static const TextForm VARIABLE_FORM = {
    is_variable, RULE_SCHEMA, "the name of an environment variable",
    "Give a name in capitals, like MY_API_KEY, and never the key itself.", .secret = true};
static const TextForm KEY_SOURCE_FORM = {is_key_source, RULE_SCHEMA, "a source of keys",
                                         "Write \"" KEY_SOURCE_STORED "\", or leave it out.",
                                         .secret = true};
static const Shape KEY_SOURCE = {SHAPE_TEXT, .nullable = true, .form = &KEY_SOURCE_FORM};
static const Shape NAME = {SHAPE_TEXT, .form = &NAME_FORM};
static const Shape WORDS = {SHAPE_TEXT, .nullable = true, .form = &WORDS_FORM};
static const Shape BASE = {SHAPE_TEXT, .nullable = true, .form = &BASE_FORM};
static const Shape VARIABLE = {SHAPE_TEXT, .nullable = true, .form = &VARIABLE_FORM};
static const Shape PAGES = {SHAPE_COUNT, .nullable = true, .most = ENGINE_PAGES_MAX};
static const Shape CONCURRENCY = {SHAPE_COUNT, .nullable = true, .most = ENGINE_CONCURRENCY_MAX};
static const Shape TIMEOUT = {SHAPE_COUNT, .nullable = true, .most = ENGINE_TIMEOUT_MAX};

#define SETTING(...) MEMBER(Engine, __VA_ARGS__, .optional = true)
static const Member MEMBERS[] = {
    MEMBER(Engine, name, "name", &NAME, "a name for the engine"),
    MEMBER(Engine, adapter, "adapter", &FILLED_TEXT_SHAPE, "the service's adapter, like openai"),
    MEMBER(Engine, surface, "surface", &SURFACE_SHAPE, "the surface that it collects"),
    SETTING(model, "model", &WORDS, "the model to ask for"),
    SETTING(country, "country", &COUNTRY_SHAPE, "the country to ask from"),
    SETTING(language, "language", &WORDS, "the language to ask for"),
    SETTING(location, "location", &WORDS, "a place, as the service names it"),
    SETTING(device, "device", &WORDS, "the kind of device"),
    SETTING(pages, "pages", &PAGES, "the pages of search results to read"),
    SETTING(extra, "extra", &JSON_OR_NULL_SHAPE, "further members of each request"),
    SETTING(base_url, "baseUrl", &BASE, "the service's address"),
    SETTING(key_variable, "keyVariable", &VARIABLE, "the environment variable that holds the key"),
    SETTING(key_source, "keySource", &KEY_SOURCE, "\"stored\" where it takes only a stored key"),
    SETTING(concurrency, "concurrency", &CONCURRENCY, "the most requests at once"),
    SETTING(per_minute, "perMinute", &COUNT_OR_NULL_SHAPE, "the most requests a minute"),
    SETTING(timeout, "timeout", &TIMEOUT, "the seconds to wait for a reply"),
};

const Shape ENGINE_SHAPE = {OBJECT_OF(Engine, MEMBERS), KEEPING_UNKNOWN(Engine)};
const Shape ENGINE_OR_NULL_SHAPE = {OBJECT_OF(Engine, MEMBERS), KEEPING_UNKNOWN(Engine),
                                    .nullable = true};
const Shape ENGINES_SHAPE = {SHAPE_LIST, .items = &ENGINE_SHAPE, .most = 100};

const Engine *engines_find(Engines engines, const char *name) {
    FOR_EACH (engine, engines)
        if (text_equal(engine->name, name))
            return engine;
    return NULL;
}

const Engine *engines_owner(Engines engines, const char *surface) {
    FOR_EACH (engine, engines)
        if (text_equal(engine->surface, surface))
            return engine;
    return NULL;
}

const Engine *engines_check_find(Engines engines, const char *name, Check *check) {
    const Engine *found = engines_find(engines, name);
    TextList names = {0};
    FOR_EACH (engine, engines)
        *LIST_ADD(check->arena, names) = engine->name;
    if (!found)
        check_report(check, RULE_ENGINE_SETTINGS, NULL,
                     "The run has no engine %s.\n%s" NAME_OPERATION("engine.list") " shows them.",
                     QUOTE(name), DID_YOU_MEAN(name, names));
    return found;
}

bool engine_is_key_name(const char *name) {
    static const char *const NAMES[] = {"api_key", "apiKey", "key", "password", "authorization"};
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++)
        if (g_ascii_strcasecmp(name, NAMES[i]) == 0)
            return true;
    return false;
}

void engine_check_no_key(UnknownMembers members, const char *pointer, Check *check) {
    FOR_EACH (member, members)
        if (engine_is_key_name(member->name))
            check_report(check, RULE_SCHEMA, POINTER(check, "%s/%s", pointer, member->name),
                         "The member %s would put a key in the run.\n"
                         "Remove it: keys come from the environment or an env file.",
                         QUOTE(member->name));
}

void engines_check(Engines engines, Check *check) {
    FOR_EACH (engine, engines) {
        engine_check_no_key(engine->unknown, POINTER(check, "/engines/%td", engine - engines.items),
                            check);
        const Engine *owner = engines_owner(engines, engine->surface);
        if (engines_find(engines, engine->name) != engine)
            check_report(check, RULE_DUPLICATE_ID, "/engines",
                         "Two engines are called %s.\nRename one.", QUOTE(engine->name));
        else if (owner != engine)
            check_report(check, RULE_ENGINE_SETTINGS, "/engines",
                         "The surface %s already belongs to the engine %s.\n"
                         "A surface has one engine: change that one, or remove it first.",
                         engine->surface, QUOTE(owner->name));
    }
}

Locale engine_locale(const Engine *engine, const Prompt *prompt) {
    const char *market = text_equal(prompt->market, "UK") ? "GB" : prompt->market;
    bool is_country = COUNTRY_SHAPE.form->accepts(market) && !text_equal(market, "EU");
    return (Locale){engine->country ? engine->country
                    : is_country    ? market
                                    : NULL,
                    engine->language ? engine->language : prompt->language, engine->device};
}
