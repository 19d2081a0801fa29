/* Turns DataForSEO's reply into a capture: its outcome, its organic results, context and cost. */
#include "base/json/tree.h"
#include "base/text.h"
#include "sources/common/service.h"
#include "sources/serp/dataforseo.h"

enum { DONE = 20000, NO_RESULTS = 40102, PAGES_MISSING = 40106 };

static Advice advice_for(int64_t code, int http_status) {
    switch (code) {
    case 40202: /* too many a minute */
    case 40209: /* too many at once */
        return ADVICE_WAIT;
    case 40101: /* the search engine failed */
    case 40103: /* the task failed */
    case PAGES_MISSING:
        return ADVICE_RETRY;
    case 40100: /* the login */
    case 40104: /* the account is not verified */
        return ADVICE_STOP;
    case 50100: /* not implemented */
        return ADVICE_SETTLED;
    default:
        if (code / 100 == 402) /* payment, and the account's limits */
            return ADVICE_STOP;
        return http_status >= 300 ? service_advice(http_status)
               : code >= 50000    ? ADVICE_RETRY
                                  : ADVICE_SETTLED;
    }
}

/* `holder` is the reply or its task. */
static Advice fail_with_status(Builder *builder, const json_t *holder, const Reply *reply) {
    int code = (int)vendor_count_at(holder, "status_code");
    const char *message = json_text_at(holder, "status_message");
    if (code < 0 || code == DONE)
        return service_fail_unreadable(reply, builder->capture, builder->arena);
    return vendor_fail(
        builder, OUTCOME_FAILED,
        arena_printf(builder->arena, "Status %d: %s", code, message ? message : "no reason given"),
        advice_for(code, reply->http_status));
}

static const json_t *find_overview(const json_t *result) {
    size_t i;
    const json_t *item;
    json_array_foreach (json_at(result, "items"), i, item)
        if (item_is(item, "ai_overview"))
            return item;
    return NULL;
}

/* Gives whether the first page, where an Overview would be, is among them. */
static bool read_results(Builder *builder, const json_t *result, bool partial) {
    bool has_first_page = !partial;
    int64_t pages = vendor_count_at(result, "pages_count");
    size_t i;
    const json_t *item;
    json_array_foreach (json_at(result, "items"), i, item) {
        has_first_page |= vendor_count_at(item, "page") == 1;
        if (item_is(item, "organic"))
            vendor_add_result(builder, vendor_count_at(item, "rank_group"), dataforseo_link(item));
    }
    if (pages < 1)
        pages = MAX(1, (builder->capture->organic.count + RESULTS_A_PAGE - 1) / RESULTS_A_PAGE);
    vendor_set_coverage(builder, pages, partial);
    return has_first_page;
}

/* `sent` holds the members of the request. */
static Advice read_search(Builder *builder, const json_t *result, const json_t *sent,
                          bool partial) {
    bool has_first_page = read_results(builder, result, partial);
    const json_t *overview = find_overview(result);
    if (dataforseo_read_answer(builder, overview))
        return ADVICE_SETTLED;
    if (overview)
        return vendor_miss_overview(builder, "it came with no text", ADVICE_RETRY);
    if (!has_first_page)
        return vendor_miss_overview(builder, "the first page may be missing", ADVICE_RETRY);
    if (!builder->capture->organic.count)
        return vendor_fail(builder, OUTCOME_EMPTY, NO_RESULTS_REASON, ADVICE_SETTLED);
    if (!json_is_true(json_at(sent, "load_async_ai_overview")))
        return vendor_miss_overview(
            builder, "without load_async_ai_overview, one that loads late goes unseen",
            ADVICE_SETTLED);
    builder->capture->outcome = OUTCOME_NO_OVERVIEW;
    return ADVICE_SETTLED;
}

/* ChatGPT's members are null when it did not search. Gemini's say nothing of searching. */
static void read_searching(Builder *builder, const json_t *result) {
    Capture *capture = builder->capture;
    const json_t *queries = json_at(result, "fan_out_queries");
    const json_t *fetched = json_at(result, "search_results");
    size_t i;
    const json_t *it;
    if (json_is_array(queries))
        LIST_SET_EMPTY(builder->arena, capture->search_queries);
    TextList found = {0};
    json_array_foreach (queries, i, it)
        if (!text_is_blank(json_string_value(it)))
            *LIST_ADD(builder->arena, found) = arena_strdup(builder->arena, json_string_value(it));
    if (found.count)
        capture->search_queries = found;
    json_array_foreach (fetched, i, it)
        builder_add_source(builder, dataforseo_link(it));
    if (found.count || json_array_size(fetched))
        capture->searched = MAYBE_YES;
    else if (fetched && !json_array_size(json_at(result, "sources")))
        capture->searched = MAYBE_NO;
}

static Advice read_task(Builder *builder, const json_t *task, const json_t *sent,
                        const Reply *reply) {
    const char *surface = builder->capture->conditions.surface;
    bool is_search = text_equal(surface, SURFACE_OVERVIEWS);
    int64_t code = vendor_count_at(task, "status_code");
    const json_t *result = dataforseo_result(task);
    if (code == NO_RESULTS) {
        if (is_search)
            vendor_set_coverage(builder, 1, false);
        return vendor_fail(builder, OUTCOME_EMPTY, NO_RESULTS_REASON, ADVICE_SETTLED);
    }
    bool partial = is_search && code == PAGES_MISSING && json_array_size(json_at(result, "items"));
    if ((code != DONE && !partial) || !json_is_object(result))
        return fail_with_status(builder, task, reply);
    if (is_search)
        return read_search(builder, result, sent, partial);
    bool is_chat = !text_equal(surface, SURFACE_AI_MODE);
    if (!dataforseo_read_answer(builder, is_chat ? result : find_overview(result)))
        return vendor_fail(builder, OUTCOME_EMPTY, "The reply holds no answer", ADVICE_RETRY);
    read_searching(builder, result);
    return ADVICE_SETTLED;
}

static void note_spelling(Builder *builder, const json_t *result, const Prompt *prompt) {
    const char *kind = json_text_at(result, "spell.type");
    const char *echo = json_text_at(result, "keyword");
    if (kind && !text_equal(kind, "did_you_mean"))
        vendor_note_respelling(builder, json_text_at(result, "spell.keyword"));
    else if (echo && !vendor_same_question(echo, prompt))
        vendor_note_respelling(builder, echo);
}

static void read_context(Builder *builder, const Exchange *exchange, const json_t *task,
                         const json_t *sent) {
    const json_t *result = dataforseo_result(task);
    const char *model = json_text_at(result, "model");
    const char *language = json_text_at(sent, "language_code");
    vendor_describe(builder, exchange->surface ? exchange->surface : dataforseo_surface(task),
                    json_text_at(task, "id"), json_text_at(result, "datetime"));
    if (!text_is_blank(model))
        builder->capture->conditions.model = arena_strdup(builder->arena, model);
    vendor_note_request(builder,
                        (Locale){dataforseo_country_of(sent, builder->arena),
                                 language ? language : json_text_at(result, "language_code"),
                                 json_text_at(sent, "device")});
    note_spelling(builder, result, exchange->prompt);
}

static Usage read_cost(Builder *builder, const json_t *tree, const json_t *sent) {
    const json_t *result = dataforseo_result(dataforseo_task(tree));
    /* A reply that was cut down to one of its tasks still states the cost of them all. */
    const json_t *billed = vendor_count_at(tree, "tasks_count") > 1 ? dataforseo_task(tree) : tree;
    const json_t *cost = json_at(billed, "cost");
    g_autoptr(json_t) provider = json_object();
    vendor_keep(provider, "cost", billed, "cost");
    vendor_keep(provider, "locationRequested", sent, "location_name");
    vendor_keep(provider, "locationCode", result, "location_code");
    vendor_keep(provider, "checkUrl", result, "check_url");
    vendor_set_provider(builder, provider);
    return json_is_amount(cost) ? (Usage){.dollars = json_number_value(cost), .has_cost = true}
                                : (Usage){0};
}

ReplyVerdict dataforseo_read(const Exchange *exchange, Capture *capture, Arena *arena) {
    const Reply *reply = exchange->replies.items;
    g_auto(Builder) builder = builder_start(capture, arena);
    g_autoptr(json_t) tree = service_parse(reply);
    const json_t *task = dataforseo_task(tree);
    g_autoptr(json_t) sent = exchange->engine
                                 ? dataforseo_members(exchange->engine, exchange->prompt)
                                 : json_incref(json_at(task, "data"));
    read_context(&builder, exchange, task, sent);
    bool accepted = reply->http_status < 300 && vendor_count_at(tree, "status_code") == DONE;
    Advice advice =
        accepted ? read_task(&builder, task, sent, reply) : fail_with_status(&builder, tree, reply);
    return (ReplyVerdict){advice, read_cost(&builder, tree, sent)};
}
