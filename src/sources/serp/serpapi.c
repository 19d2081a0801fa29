/* What is sent to SerpApi, and which of its saved replies may be filed. */
#include "sources/serp/serpapi.h"

#include "base/json/tree.h"
#include "base/text.h"
#include "sources/common/service.h"

static const char *const SURFACES[] = {SURFACE_OVERVIEWS, SURFACE_AI_MODE, NULL};

static void check_engine(const Engine *engine, const Panel *panel, Check *check) {
    static const char *const FIXED[] = {
        "q",      "engine", "api_key", "no_cache", "async",           "page_token",
        "output", "tbm",    "udm",     "as_q",     "json_restrictor", "subsequent_request_token",
        NULL};
    static const OwnedMember OWNED[] = {
        {"gl", "country"},
        {"hl", "language"},
        {"device", "device"},
        {"location", "location"},
        {"start", "pages"},
        {"num", "pages"},
        {NULL},
    };
    vendor_check_settings(engine, panel, OWNED, check);
    service_check_extra(engine, FIXED, check);
    g_autoptr(json_t) extra = json_object();
    service_lay_extra(extra, engine);
    if (engine->location && json_object_get(extra, "uule"))
        check_report(check, RULE_ENGINE_SETTINGS, NULL,
                     "SerpApi takes a location or a \"uule\", and not both.\nLeave one out.");
    const char *name;
    json_t *value;
    json_object_foreach (extra, name, value)
        if (json_is_object(value) || json_is_array(value))
            check_report(
                check, RULE_ENGINE_SETTINGS, NULL,
                "%s in " NAME_FIELD("extra") " cannot go in an address, as SerpApi needs.\n"
                                             "Give it as text, a number, true or false.",
                QUOTE(name));
}

static const char *path_of(json_t *members, Arena *arena) {
    GString *path = g_string_new("/search.json");
    char separator = '?';
    const char *name;
    json_t *value;
    json_object_foreach (members, name, value) {
        g_autofree char *written = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
        g_string_append_c(path, separator);
        g_string_append_uri_escaped(path, name, NULL, false);
        g_string_append_c(path, '=');
        g_string_append_uri_escaped(
            path, json_is_string(value) ? json_string_value(value) : written, NULL, false);
        separator = '&';
    }
    return arena_take(arena, g_string_free(path, false));
}

/* Google keeps some withdrawn codes, and knows a region or a script for few languages. */
const char *serpapi_google_language(const char *tag, Arena *arena) {
    static const struct {
        const char *opening; /* whole subtags; the first that fits is taken */
        const char *code;
    } CODES[] = {
        {"zh-hans", "zh-cn"}, {"zh-hant", "zh-tw"}, {"zh-tw", "zh-tw"}, {"zh-hk", "zh-tw"},
        {"zh-mo", "zh-tw"},   {"zh", "zh-cn"},      {"pt-br", "pt-br"}, {"pt-pt", "pt-pt"},
        {"es-419", "es-419"}, {"sr-me", "sr-me"},   {"nb", "no"},       {"he", "iw"},
        {"fil", "tl"},        {"jv", "jw"},
    };
    char *small = g_strdelimit(arena_take(arena, g_ascii_strdown(tag, -1)), "_", '-');
    for (size_t i = 0; i < G_N_ELEMENTS(CODES); i++)
        if (g_str_has_prefix(small, CODES[i].opening) &&
            strchr("-", small[strlen(CODES[i].opening)]))
            return CODES[i].code;
    return arena_strndup(arena, small, strcspn(small, "-"));
}

Locale serpapi_locale(const Exchange *exchange, Arena *arena) {
    Locale locale = engine_locale(exchange->engine, exchange->prompt);
    locale.language = locale.language ? serpapi_google_language(locale.language, arena) : NULL;
    return locale;
}

/* `page` counts from 0. The first has no `start`: start=0 has brought unrelated results. */
static json_t *search_members(const Exchange *exchange, size_t page) {
    const Engine *engine = exchange->engine;
    g_autoptr(Arena) scratch = arena_new();
    Locale locale = serpapi_locale(exchange, scratch);
    const char *country = text_equal(locale.country, "GB") ? "UK" : locale.country;
    g_autofree char *gl = country ? g_ascii_strdown(country, -1) : NULL;
    json_t *members =
        json_pack("{s:s, s:s*, s:s*, s:s*, s:s*, s:s*, s:b}", "engine",
                  text_equal(engine->surface, SURFACE_AI_MODE) ? "google_ai_mode" : "google", "q",
                  exchange->prompt->text, "location", engine->location, "gl", gl, "hl",
                  locale.language, "device", locale.device, "no_cache", true);
    if (page)
        json_object_set_new(members, "start", json_integer((json_int_t)page * RESULTS_A_PAGE));
    service_lay_extra(members, engine);
    return members;
}

/* The token lasts a minute, so its follow-up comes before any further page. */
static json_t *next_members(const Exchange *exchange) {
    if (!exchange->replies.count)
        return search_members(exchange, 0);
    g_auto(SerpReplies) replies = serpapi_sort_replies(exchange);
    const char *token = serpapi_overview_token(&replies.pages[0]);
    if (token && !replies.follow_up.reply)
        return json_pack("{s:s, s:s, s:b}", "engine", "google_ai_overview", "page_token", token,
                         "no_cache", true);
    bool barred = replies.follow_up.reply && serpapi_advice(&replies.follow_up) >= ADVICE_WAIT;
    return !barred && serpapi_wants_page(exchange, &replies)
               ? search_members(exchange, replies.page_count)
               : NULL;
}

static bool next_request(const Exchange *exchange, Request *request, Arena *arena) {
    g_autoptr(json_t) members = next_members(exchange);
    if (members)
        *request = (Request){path_of(members, arena)};
    return members != NULL;
}

static bool recognises(const json_t *reply) {
    const char *error = json_text_at(reply, "error");
    return json_is_object(json_at(reply, "search_metadata")) ||
           (error && strstr(error, "serpapi.com"));
}

static bool admit_search(const json_t *tree, Check *check) {
    const char *engine = json_text_at(tree, "search_parameters.engine");
    const char *start = json_text_at(tree, "search_parameters.start");
    const char *kind = json_text_at(tree, "search_parameters.tbm");
    if (kind || (engine && !serpapi_surface(tree)))
        return check_report(check, RULE_CAPTURE_UNREADABLE, NULL,
                            "This is SerpApi's reply to a %s search, which geoloop does not read.\n"
                            "Save a web search with the engine google or google_ai_mode.",
                            QUOTE(kind ? kind : engine));
    if ((start && !text_equal(start, "0")) || vendor_count_at(tree, "search_parameters.start") > 0)
        return check_report(check, RULE_CAPTURE_UNREADABLE, NULL,
                            "This is a later page of results, where no Overview is ever shown.\n"
                            "File the first page. An engine can be set to read further ones.");
    if (json_text_at(tree, "search_parameters.subsequent_request_token"))
        return check_report(
            check, RULE_CAPTURE_UNREADABLE, NULL,
            "This reply continues a conversation, so it is no independent session.\n"
            "Ask again without subsequent_request_token.");
    return true;
}

static bool admits(const Reply *reply, Check *check) {
    g_autoptr(json_t) tree = service_parse(reply);
    return vendor_admit_form(reply, recognises(tree) || json_text_at(tree, "error"), "SerpApi",
                             check) &&
           admit_search(tree, check) &&
           vendor_admit_surface(reply, serpapi_surface(tree), &ADAPTER_SERPAPI, check) &&
           vendor_admit_question(reply, json_text_at(tree, "search_parameters.q"), check);
}

/* A key in an address or as a member, and the token that opens a search's archived copy. */
static void scrub(GString *reply) {
    g_autoptr(GRegex) secrets =
        g_regex_new("(?:[?&]|\\\\u0026)api_key=\\K[^&\"\\\\\\s]++"
                    "|\"api_key\"\\s*+:\\s*+\"\\K[^\"\\\\]++"
                    "|/searches\\\\?/\\K[\\w=-]++(?=\\\\?/\\w++\\.(?:json|html))",
                    G_REGEX_RAW, 0, NULL);
    g_autoptr(GString) clean = g_string_sized_new(reply->len);
    g_autoptr(GMatchInfo) match = NULL;
    int copied = 0;
    g_regex_match_full(secrets, reply->str, (gssize)reply->len, 0, 0, &match, NULL);
    for (int start, end; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_match_info_fetch_pos(match, 0, &start, &end);
        g_string_append(g_string_append_len(clean, reply->str + copied, start - copied),
                        "REDACTED");
        copied = end;
    }
    g_string_append_len(clean, reply->str + copied, (gssize)reply->len - copied);
    g_string_append_len(g_string_truncate(reply, 0), clean->str, (gssize)clean->len);
}

const Adapter ADAPTER_SERPAPI = {
    .name = "serpapi",
    .base_url = "https://serpapi.com",
    .key_style = KEY_QUERY,
    .key_variables = {"SERPAPI_API_KEY"},
    .surfaces = SURFACES,
    .follow_ups_max = 1,
    .asks_each_page = true,
    .check = check_engine,
    .request = next_request,
    .read = serpapi_read,
    .recognises = recognises,
    .admits = admits,
    .scrub = scrub,
};
