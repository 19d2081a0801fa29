/* A service's replies, one a line. A line may open with an HTTP status, which is otherwise 200.
 * They are read as one exchange, and the first also as a saved reply. A vendor's are also read
 * as a file of many. Nothing is sent. */
#include "base/json/tree.h"
#include "base/text.h"
#include "properties.h"
#include "sources/serp/reply_file.h"
#include "sources/serp/reply_query.h"

#define API_SURFACE "api/service/search"

static Reply next_reply(const Trial *trial, const char **at, const char *surface) {
    Reply reply = {.prompt = trial->panel->prompts.items, .surface = surface, .http_status = 200};
    if (strspn(*at, "012345") && strspn(*at, G_CSET_DIGITS) == 3) {
        reply.http_status = (int)strtol(*at, NULL, 10);
        *at += 3;
    }
    size_t length = strcspn(*at, "\n");
    reply.length = reply.http_status ? length : 0;
    reply.bytes = arena_strndup(trial->arena, *at, reply.length);
    *at += length + ((*at)[length] != '\0');
    return reply;
}

static void read_exchange(const Trial *trial, const Adapter *adapter, const Exchange *exchange) {
    Capture capture = capture_blank();
    Usage usage = adapter->read(exchange, &capture, trial->arena).usage;
    g_assert_true(usage.input_tokens >= 0 && usage.output_tokens >= 0 && usage.dollars >= 0);
    if (exchange->surface)
        capture.conditions.surface = exchange->surface;
    if (!capture.conditions.surface)
        capture.conditions.surface = adapter->surfaces ? adapter->surfaces[0] : API_SURFACE;
    expect_reviewable(trial, capture);
}

static void expect_sendable(const Request *request) {
    g_assert_cmpint(request->path[0], ==, '/');
    for (const char *at = request->path; *at; at++)
        g_assert_true(g_ascii_isgraph(*at) && *at != '#');
    size_t line;
    const char *body = request->body ? request->body : "{}";
    g_autoptr(json_t) json = json_tree_parse(body, strlen(body), &line);
    g_assert_nonnull(json);
}

static void collect(const Trial *trial, const Adapter *adapter, const char *surface) {
    Engine engine = {"engine", adapter->name, surface, "house/model",
                     .pages = text_equal(surface, SURFACE_OVERVIEWS) ? 3 : 0};
    Exchange exchange = {&engine, trial->panel->prompts.items, surface};
    const char *at = trial->bytes;
    Request request = {0};
    while (adapter->request(&exchange, &request, trial->arena)) {
        expect_sendable(&request);
        Reply reply = next_reply(trial, &at, surface);
        *LIST_ADD(trial->arena, exchange.replies) = reply;
        if (!reply.http_status || !*at)
            break;
    }
    if (exchange.replies.count && exchange.replies.items[0].http_status)
        read_exchange(trial, adapter, &exchange);
}

static void file_saved(const Trial *trial, const Adapter *adapter) {
    const char *at = trial->bytes;
    Reply reply = next_reply(trial, &at, NULL);
    g_autoptr(GString) clean = g_string_new(reply.bytes);
    if (adapter->scrub)
        adapter->scrub(clean);
    reply.bytes = clean->str;
    reply.length = clean->len;
    if (reply.http_status == 200)
        reply.http_status = 0;
    adapter_recognise(&reply);
    Check check = trial_check(trial);
    bool admitted = !adapter->admits || adapter->admits(&reply, &check);
    expect_explained(trial, admitted, 0);
    if (admitted)
        read_exchange(trial, adapter, &(Exchange){NULL, reply.prompt, NULL, {&reply, 1}});
}

static bool match_saved(const SavedReply *saved, void *context) {
    const Trial *trial = context;
    g_autoptr(QuestionFinder) finder = question_finder_new(trial->panel);
    Check check = {.arena = trial->arena};
    ReplyQuery query;
    g_assert_cmpuint(strlen(saved->text), <=, trial->length);
    if (reply_query_read(saved->text, &query, &check) && query.words) {
        const Prompt *prompt = question_finder_match(finder, &query, &check);
        g_assert_true((prompt == NULL) == (check.errors > 0));
    }
    return true;
}

void fuzz_adapter(const Trial *trial) {
    const Adapter *adapter = adapter_named(trial->target);
    TextList surfaces =
        text_list_from(adapter->surfaces ? adapter->surfaces : (const char *[]){API_SURFACE, NULL});
    collect(trial, adapter, surfaces.items[trial->length % surfaces.count]);
    file_saved(trial, adapter);
    if (adapter->surfaces)
        reply_file_each(trial->bytes, match_saved, (void *)trial);
}
