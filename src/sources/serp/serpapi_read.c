/* Turns SerpApi's replies into a capture: its outcome, its organic results and its context. */
#include "base/json/tree.h"
#include "base/text.h"
#include "sources/common/service.h"
#include "sources/serp/serpapi.h"

static bool says(const json_t *value, const char *path, const char *words) {
    const char *text = json_text_at(value, path);
    return text && strstr(text, words);
}

static bool found_nothing(const json_t *tree) {
    return says(tree, "error", "hasn't returned any results") ||
           says(tree, "search_information.organic_results_state", "Fully empty");
}

static bool succeeded(const SerpReply *it) {
    return it->reply->http_status < 300 &&
           text_equal(json_text_at(it->tree, "search_metadata.status"), "Success") &&
           (!json_text_at(it->tree, "error") || found_nothing(it->tree));
}

static const json_t *results_of(const SerpReply *page) {
    return succeeded(page) ? json_at(page->tree, "organic_results") : NULL;
}

const char *serpapi_surface(const json_t *tree) {
    const char *engine = json_text_at(tree, "search_parameters.engine");
    if (engine ? text_equal(engine, SURFACE_AI_MODE) : !!json_at(tree, "text_blocks"))
        return SURFACE_AI_MODE;
    bool searched = engine
                        ? text_equal(engine, "google") || text_equal(engine, "google_ai_overview")
                        : json_at(tree, "organic_results") || json_at(tree, "ai_overview");
    return searched ? SURFACE_OVERVIEWS : NULL;
}

const char *serpapi_overview_token(const SerpReply *page) {
    bool is_inline = json_array_size(json_at(page->tree, "ai_overview.text_blocks"));
    return succeeded(page) && !is_inline ? json_text_at(page->tree, "ai_overview.page_token")
                                         : NULL;
}

SerpReplies serpapi_sort_replies(const Exchange *exchange) {
    SerpReplies replies = {0};
    FOR_EACH (reply, exchange->replies) {
        bool follows =
            reply == exchange->replies.items + 1 && serpapi_overview_token(replies.pages);
        *(follows ? &replies.follow_up : &replies.pages[replies.page_count++]) =
            (SerpReply){reply, service_parse(reply)};
    }
    return replies;
}

void serpapi_clear_replies(SerpReplies *replies) {
    json_decref(replies->follow_up.tree);
    for (size_t i = 0; i < replies->page_count; i++)
        json_decref(replies->pages[i].tree);
}

bool serpapi_wants_page(const Exchange *exchange, const SerpReplies *replies) {
    const SerpReply *last = &replies->pages[replies->page_count - 1];
    return exchange->engine && (int64_t)replies->page_count < exchange->engine->pages &&
           json_array_size(results_of(last)) && json_text_at(last->tree, "serpapi_pagination.next");
}

Advice serpapi_advice(const SerpReply *it) {
    if (succeeded(it))
        return ADVICE_SETTLED;
    if (says(it->tree, "error", "run out of searches") ||
        says(it->tree, "error", "Invalid API key"))
        return ADVICE_STOP;
    /* A 503 for a search that began is that search's failure, and no overload. */
    bool began = json_at(it->tree, "search_metadata");
    return began && it->reply->http_status == 503 ? ADVICE_RETRY
                                                  : service_advice(it->reply->http_status);
}

static Advice fail_request(Builder *builder, const SerpReply *it) {
    const char *error = json_text_at(it->tree, "error");
    const char *status = json_text_at(it->tree, "search_metadata.status");
    if (!error && !status)
        return service_fail_unreadable(it->reply, builder->capture, builder->arena);
    const char *reason =
        error ? error : arena_printf(builder->arena, "The search's status is %s", QUOTE(status));
    if (it->reply->http_status >= 300)
        reason = arena_printf(builder->arena, "HTTP %d: %s", it->reply->http_status, reason);
    return vendor_fail(builder, OUTCOME_FAILED, reason, serpapi_advice(it));
}

/* The vendor's own positions may start again on each page, so results are counted here. */
static void read_results(Builder *builder, const Exchange *exchange, const SerpReplies *replies) {
    if (!json_is_array(results_of(replies->pages)) && !found_nothing(replies->pages->tree))
        return;
    size_t read = 0;
    for (; read < replies->page_count; read++) {
        const json_t *results = results_of(&replies->pages[read]);
        if (read && !json_array_size(results))
            break;
        size_t i;
        const json_t *result;
        json_array_foreach (results, i, result)
            vendor_add_result(
                builder, 0,
                (FoundSource){json_text_at(result, "link"), json_text_at(result, "title"),
                              .shown = vendor_shown_host(json_text_at(result, "displayed_link"))});
    }
    vendor_set_coverage(builder, (int64_t)read,
                        read < replies->page_count || serpapi_wants_page(exchange, replies));
}

static Advice read_follow_up(Builder *builder, const SerpReply *it) {
    if (!it->reply)
        return vendor_miss_overview(builder, "the reply holds only a token for it", ADVICE_RETRY);
    if (!succeeded(it)) {
        Advice advice = fail_request(builder, it);
        return vendor_miss_overview(builder, builder->capture->reason, MAX(advice, ADVICE_RETRY));
    }
    return serpapi_read_blocks(builder, json_at(it->tree, "ai_overview"))
               ? ADVICE_SETTLED
               : vendor_miss_overview(builder, "its token brought no text", ADVICE_RETRY);
}

static bool is_follow_up(const json_t *tree) {
    return says(tree, "search_parameters.engine", "google_ai_overview") ||
           json_at(tree, "search_information.ai_overview_state");
}

static Advice read_overview(Builder *builder, const Exchange *exchange,
                            const SerpReplies *replies) {
    const SerpReply *first = replies->pages;
    if (is_follow_up(first->tree))
        return read_follow_up(builder, first);
    read_results(builder, exchange, replies);
    if (serpapi_overview_token(first))
        return read_follow_up(builder, &replies->follow_up);
    const json_t *overview = json_at(first->tree, "ai_overview");
    const char *error = json_text_at(overview, "error");
    if (serpapi_read_blocks(builder, overview))
        return ADVICE_SETTLED;
    if (overview && !json_is_null(overview))
        return vendor_miss_overview(builder, error ? error : "it came with no text",
                                    says(overview, "error", "not available") ? ADVICE_SETTLED
                                                                             : ADVICE_RETRY);
    if (!builder->capture->organic.count)
        return vendor_fail(builder, OUTCOME_EMPTY, NO_RESULTS_REASON, ADVICE_SETTLED);
    builder->capture->outcome = OUTCOME_NO_OVERVIEW;
    return ADVICE_SETTLED;
}

static Advice read_outcome(Builder *builder, const Exchange *exchange, const SerpReplies *replies) {
    if (!succeeded(replies->pages))
        return fail_request(builder, replies->pages);
    if (!text_equal(builder->capture->conditions.surface, SURFACE_AI_MODE))
        return read_overview(builder, exchange, replies);
    return serpapi_read_blocks(builder, replies->pages->tree)
               ? ADVICE_SETTLED
               : vendor_fail(builder, OUTCOME_EMPTY, "AI Mode's reply holds no answer",
                             ADVICE_RETRY);
}

static void note_spelling(Builder *builder, const json_t *tree, const Prompt *prompt) {
    const json_t *page = json_at(tree, "search_information");
    const char *shown = json_text_at(page, "showing_results_for");
    const char *echo = json_text_at(tree, "search_parameters.q");
    if (shown || says(page, "organic_results_state", "fixed spelling"))
        vendor_note_respelling(builder, shown ? shown : json_text_at(page, "spelling_fix"));
    else if (echo && !vendor_same_question(echo, prompt))
        vendor_note_respelling(builder, echo);
}

static void read_context(Builder *builder, const Exchange *exchange, const json_t *tree) {
    const json_t *echo = json_at(tree, "search_parameters");
    vendor_describe(builder, exchange->surface ? exchange->surface : serpapi_surface(tree),
                    json_text_at(tree, "search_metadata.id"),
                    json_text_at(tree, "search_metadata.created_at"));
    vendor_note_request(builder, exchange->engine
                                     ? serpapi_locale(exchange, builder->arena)
                                     : (Locale){json_text_at(echo, "gl"), json_text_at(echo, "hl"),
                                                json_text_at(echo, "device")});
    note_spelling(builder, tree, exchange->prompt);
    g_autoptr(json_t) provider = json_object();
    vendor_keep(provider, "locationRequested", echo, "location_requested");
    vendor_keep(provider, "locationUsed", echo, "location_used");
    vendor_keep(provider, "googleDomain", echo, "google_domain");
    vendor_keep(provider, "resultsFor", tree, "search_information.results_for");
    vendor_keep(provider, "totalResults", tree, "search_information.total_results");
    vendor_set_provider(builder, provider);
}

ReplyVerdict serpapi_read(const Exchange *exchange, Capture *capture, Arena *arena) {
    g_auto(Builder) builder = builder_start(capture, arena);
    g_auto(SerpReplies) replies = serpapi_sort_replies(exchange);
    read_context(&builder, exchange, replies.pages->tree);
    Advice advice = read_outcome(&builder, exchange, &replies);
    Advice last = serpapi_advice(&replies.pages[replies.page_count - 1]);
    return (ReplyVerdict){last >= ADVICE_WAIT ? MAX(advice, last) : advice};
}
