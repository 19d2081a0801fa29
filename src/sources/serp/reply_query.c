#include "sources/serp/reply_query.h"

#include "base/json/tree.h"
#include "base/text.h"
#include "sources/serp/dataforseo.h"
#include "sources/serp/serpapi.h"

/* DataForSEO's statuses for a task that is created, handed on, or in the queue. */
enum { TASK_CREATED = 20100, TASK_HANDED = 40601, TASK_QUEUED = 40602, TASK_DONE = 20000 };

static const char *copy_at(const json_t *value, const char *path, Arena *arena) {
    return arena_strdup(arena, json_text_at(value, path));
}

static ReplyQuery query_of_serpapi(json_t *tree, Arena *arena) {
    const json_t *echo = json_at(tree, "search_parameters");
    const char *status = json_text_at(tree, "search_metadata.status");
    const char *country = country_code(json_text_at(echo, "gl"), arena);
    g_autoptr(json_t) place =
        json_pack("{s:s*}", "location_name", json_text_at(echo, "location_used"));
    return (ReplyQuery){
        &ADAPTER_SERPAPI,
        copy_at(echo, "q", arena),
        country ? country : dataforseo_country_of(place, arena),
        copy_at(echo, "hl", arena),
        copy_at(tree, "error", arena),
        text_equal(status, "Processing") || text_equal(status, "Queued"),
        arena_strdup(arena, serpapi_overview_token(&(SerpReply){&(Reply){0}, tree})),
        text_equal(json_text_at(echo, "engine"), "google_ai_overview")
            ? copy_at(echo, "page_token", arena)
            : NULL,
        copy_at(tree, "search_metadata.id", arena)};
}

static ReplyQuery query_of_dataforseo(const json_t *tree, Arena *arena) {
    const json_t *task = dataforseo_task(tree);
    const json_t *result = dataforseo_result(task);
    const json_t *holder = task ? task : tree;
    int64_t status = vendor_count_at(holder, "status_code");
    const char *country = dataforseo_country_of(json_at(task, "data"), arena);
    const char *language = copy_at(task, "data.language_code", arena);
    return (ReplyQuery){&ADAPTER_DATAFORSEO,
                        dataforseo_question(task, arena),
                        country ? country : dataforseo_country_of(result, arena),
                        language ? language : copy_at(result, "language_code", arena),
                        status == TASK_DONE ? NULL : copy_at(holder, "status_message", arena),
                        status == TASK_CREATED || status == TASK_HANDED || status == TASK_QUEUED};
}

bool reply_query_read(const char *text, ReplyQuery *query, Check *check) {
    size_t length = strlen(text), line;
    if (length > REPLY_BYTES_MAX || json_has_too_many_values(text, length))
        return check_report(check, RULE_LIMIT, NULL,
                            "It is larger than a reply may be.\nSave one reply on each line.");
    g_autoptr(json_t) tree = json_tree_parse_unbounded(text, length, &line);
    if (!tree)
        return check_report(check, RULE_CAPTURE_UNREADABLE, NULL,
                            "It is not JSON, or is cut off.\nSave the reply whole.");
    if (ADAPTER_SERPAPI.recognises(tree))
        *query = query_of_serpapi(tree, check->arena);
    else if (ADAPTER_DATAFORSEO.recognises(tree))
        *query = query_of_dataforseo(tree, check->arena);
    else
        return check_report(check, RULE_CAPTURE_UNREADABLE, NULL,
                            "It is not a whole reply of SerpApi or DataForSEO.\n"
                            "Any other answer is filed by itself, under its question.");
    return true;
}

struct QuestionFinder {
    GHashTable *by_words; /* of PromptList */
    Arena *arena;
};

QuestionFinder *question_finder_new(const Panel *panel) {
    QuestionFinder *finder = g_new(QuestionFinder, 1);
    *finder = (QuestionFinder){g_hash_table_new(g_str_hash, g_str_equal), arena_new()};
    FOR_EACH (prompt, panel->prompts) {
        char *key = arena_take(finder->arena, vendor_question_key(prompt->text));
        if (!g_hash_table_contains(finder->by_words, key))
            g_hash_table_insert(finder->by_words, key, ARENA_NEW(finder->arena, PromptList, 1));
        PromptList *alike = g_hash_table_lookup(finder->by_words, key);
        *LIST_ADD(finder->arena, *alike) = prompt;
    }
    return finder;
}

void question_finder_free(QuestionFinder *finder) {
    g_hash_table_unref(finder->by_words);
    arena_free(finder->arena);
    g_free(finder);
}

typedef enum { CONTRADICTS = -1, ALLOWS, AGREES } Fit;

static Fit fit_of_country(const char *country, const Prompt *prompt) {
    const char *market = engine_locale(&(Engine){0}, prompt).country;
    return !country || !market ? ALLOWS : text_equal(country, market) ? AGREES : CONTRADICTS;
}

/* Google's codes are compared, so that "iw" is "he". "fr" allows "fr-CA". */
static Fit fit_of_language(const char *language, const Prompt *prompt, Arena *arena) {
    if (!language)
        return ALLOWS;
    if (g_ascii_strcasecmp(language, prompt->language) == 0)
        return AGREES;
    const char *asked = serpapi_google_language(language, arena);
    const char *own = serpapi_google_language(prompt->language, arena);
    size_t length = strcspn(asked, "-");
    if (length != strcspn(own, "-") || strncmp(asked, own, length) != 0)
        return CONTRADICTS;
    return asked[length] && own[length] && !text_equal(asked, own) ? CONTRADICTS : ALLOWS;
}

static PromptList best_fitting(PromptList alike, const ReplyQuery *query, Arena *arena) {
    PromptList best = {0};
    int most = 0;
    FOR_EACH (prompt, alike) {
        Fit country = fit_of_country(query->country, *prompt);
        Fit language = fit_of_language(query->language, *prompt, arena);
        int agreements = (country == AGREES) + (language == AGREES);
        if (country == CONTRADICTS || language == CONTRADICTS || agreements < most)
            continue;
        if (agreements > most)
            best = (PromptList){0};
        most = agreements;
        *LIST_ADD(arena, best) = *prompt;
    }
    return best;
}

static const char *describe_prompts(PromptList prompts, Arena *arena) {
    TextList names = {0};
    FOR_EACH (prompt, prompts)
        *LIST_ADD(arena, names) = arena_printf(arena, "%s (%s, %s)", (*prompt)->id,
                                               (*prompt)->market, (*prompt)->language);
    return arena_take(arena, text_list_join(names, " or "));
}

static const char *describe_locale(const ReplyQuery *query, Arena *arena) {
    return arena_printf(
        arena, "%s and %s",
        query->country ? arena_printf(arena, "the country %s", QUOTE(query->country))
                       : "no country",
        query->language ? arena_printf(arena, "the language %s", QUOTE(query->language))
                        : "no language");
}

const Prompt *question_finder_match(const QuestionFinder *finder, const ReplyQuery *query,
                                    Check *check) {
    Arena *arena = check->arena;
    g_autofree char *key = vendor_question_key(query->words);
    const PromptList *alike = g_hash_table_lookup(finder->by_words, key);
    if (!alike) {
        check_report(check, RULE_PANEL_MISMATCH, NULL,
                     "The panel has no question %s.\nIf it belongs here, ask again in the panel's "
                     "own words.",
                     QUOTE(query->words));
        return NULL;
    }
    PromptList best = best_fitting(*alike, query, arena);
    if (best.count == 1)
        return best.items[0];
    check_report(
        check, RULE_PANEL_MISMATCH, NULL,
        "It names %s, so it %s %s.\nIf you know its question, file it by itself under that "
        "one.",
        describe_locale(query, arena), best.count ? "could be" : "is not",
        describe_prompts(best.count ? best : *alike, arena));
    return NULL;
}
