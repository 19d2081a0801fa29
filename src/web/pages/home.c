/* Home: where each client stands and what it needs, and the runs of no client, grouped by their
 * history. It opens no journal: figures that are not ready are made in the background. */
#include "base/fold.h"
#include "base/text.h"
#include "web/http/call.h"
#include "web/http/caller.h"
#include "web/http/page_words.h"
#include "web/jobs/summariser.h"
#include "web/parts/client_card.h"
#include "web/parts/tracking_status.h"

#include <stdlib.h>

extern const Route ROUTE_START;

typedef struct {
    const char *order; /* among the others */
    size_t position;
    json_t *values;
    History *history;
    KnownSummary known;
} Card;

typedef struct {
    const WebRequest *request;
    LIST_OF(Card) cards;
    GHashTable *shown; /* the run handles that are on a card */
    json_t *unreadable;
    json_t *archived;
} Home;

static KnownSummary peek(const WebRequest *request, const History *history) {
    return summary_cache_peek(workspace_summaries(request->workspace), history, request->arena);
}

/* It takes over the history. */
static void add_card(Home *home, History *history) {
    Arena *arena = home->request->arena;
    json_t *values = client_card_new(home->request, history, home->shown);
    if (client_is_archived(history->client) && json_object_get(values, "latest")) {
        json_array_append_new(home->archived, values);
        history_free(history);
        return;
    }
    const char *title = json_string_value(json_object_get(values, "client"));
    Card card = {arena_take(arena, fold_text(title)), home->cards.count, values, history,
                 peek(home->request, history)};
    *LIST_ADD(arena, home->cards) = card;
}

static void add_client(Home *home, const char *dir) {
    g_autoptr(Problems) problems = problems_new();
    History *history = history_of_client(dir, &(Job){problems});
    if (history)
        add_card(home, history);
    else
        json_array_append_new(home->unreadable,
                              client_card_trouble(page_file_name(dir, home->request->arena), NULL,
                                                  problems, home->request->arena));
}

static void add_other_run(Home *home, const RunHandle *handle) {
    g_autoptr(Problems) problems = problems_new();
    g_autoptr(Run) run = run_open(handle->dir, problems);
    if (run)
        add_card(home, history_of_run(run, &(Job){problems}));
    else
        json_array_append_new(
            home->unreadable,
            client_card_trouble(handle->name, handle->base, problems, home->request->arena));
}

static int compare_cards(const void *left, const void *right) {
    const Card *a = left;
    const Card *b = right;
    int order = strcmp(a->order, b->order);
    return order ? order : ORDER(a->position, b->position);
}

static void find_cards(Home *home, const GPtrArray *handles, TextList clients) {
    FOR_EACH (dir, clients)
        if (caller_role_at(home->request, *dir) != ROLE_NONE)
            add_client(home, *dir);
    for (guint i = 0; i < handles->len; i++) {
        const RunHandle *handle = handles->pdata[i];
        if (!g_hash_table_contains(home->shown, handle) && run_is_at(handle->dir) &&
            caller_role_at(home->request, handle->dir) != ROLE_NONE)
            add_other_run(home, handle);
    }
    if (home->cards.count)
        qsort(home->cards.items, home->cards.count, sizeof(Card), compare_cards);
}

/* False while a summary is still being made. */
static bool renew_summaries(const Home *home) {
    Histories stale = {0};
    FOR_EACH (card, home->cards)
        if (!card->known.is_current)
            *LIST_ADD(home->request->arena, stale) = card->history;
    if (stale.count)
        summariser_renew(home->request, stale);
    bool are_current = true;
    FOR_EACH (card, home->cards) {
        if (!card->known.is_current)
            card->known = peek(home->request, card->history);
        are_current &= card->known.is_current;
    }
    return are_current;
}

static void add_clause(GString *sentence, size_t count, const char *clause) {
    if (count)
        g_string_append_printf(sentence, " %s.", clause);
}

/* One client's own row says it all. */
static json_t *describe_lead(const Home *home) {
    size_t rose = 0, fell = 0, busy = 0;
    FOR_EACH (card, home->cards) {
        const SummaryFigures *figures = card->known.summary ? card->known.summary->figures : NULL;
        rose += figures && figures->is_notable && figures->change > 0;
        fell += figures && figures->is_notable && figures->change < 0;
        busy += json_is_false(json_object_get(card->values, "done")) ||
                json_object_get(card->values, "empty");
    }
    g_autoptr(GString) lead = g_string_new("");
    g_string_printf(lead, "%s.", TR_COUNT(home->cards.count, "%s client", "%s clients"));
    add_clause(lead, rose, TR_COUNT(rose, "%s rose notably", "%s rose notably"));
    add_clause(lead, fell, TR_COUNT(fell, "%s fell notably", "%s fell notably"));
    add_clause(lead, busy, TR_COUNT(busy, "%s has something to do", "%s have something to do"));
    return home->cards.count > 1 ? json_string(lead->str) : json_null();
}

/* It frees the histories. */
static json_t *describe_cards(const Home *home) {
    json_t *cards = json_array();
    FOR_EACH (card, home->cards) {
        client_card_add_summary(card->values, home->request, card->history, card->known);
        json_object_set_new(card->values, "number", json_integer(card - home->cards.items));
        json_array_append_new(cards, card->values);
        history_free(card->history);
    }
    if (json_array_size(home->unreadable))
        json_array_append_new(cards,
                              json_pack("{s:s, s:O}", "client", TR("Runs that cannot be opened"),
                                        "troubles", home->unreadable));
    return cards;
}

/* A viewer of one client has nothing to choose here. */
static bool leads_to_only_client(WebRequest *request, const json_t *cards) {
    const char *brief = json_string_value(json_object_get(json_array_get(cards, 0), "brief"));
    if (request->role == ROLE_VIEWER && json_array_size(cards) == 1 && brief && !request->is_post)
        request_redirect(request, arena_strdup(request->arena, brief), NULL);
    return request->status != 0;
}

static void get(WebRequest *request) {
    g_autoptr(GPtrArray) handles = workspace_runs(request->workspace);
    const char *folder = workspace_folder(request->workspace);
    if (!folder && handles->len == 1) {
        const RunHandle *only = handles->pdata[0];
        request_redirect(request, arena_printf(request->arena, "%s/", only->base), NULL);
        return;
    }
    g_autoptr(GHashTable) shown = g_hash_table_new(NULL, NULL);
    g_autoptr(json_t) unreadable = json_array();
    g_autoptr(json_t) archived = json_array();
    Home home = {request, .shown = shown, unreadable, archived};
    /* A problem in the search may name any client's folder. */
    g_autoptr(Problems) hidden = problems_new();
    TextList clients = workspace_clients(request->workspace, request->arena,
                                         request->owns_server ? request->problems : hidden);
    find_cards(&home, handles, clients);
    bool are_current = renew_summaries(&home);
    g_autoptr(json_t) cards = describe_cards(&home);
    if (!json_array_size(cards) && !json_array_size(archived) && request->owns_server) {
        ROUTE_START.get(request);
        return;
    }
    if (leads_to_only_client(request, cards))
        return;
    json_t *values =
        json_pack("{s:O, s:o, s:b, s:o, s:b}", "clients", cards, "lead", describe_lead(&home),
                  "canStart", folder && request->owns_server, "tracking",
                  request->owns_server ? tracking_status_of_folder(request, clients) : json_null(),
                  "ownsClients", caller_client_role(request) == ROLE_OWNER);
    size_t count = json_array_size(archived);
    if (count)
        json_object_set_new(values, "archive",
                            json_pack("{s:s, s:O}", "count",
                                      TR_COUNT(count, "%s archived client", "%s archived clients"),
                                      "clients", archived));
    if (!are_current && !request->is_post)
        json_object_set_new(values, "refresh", json_true());
    request_show(request, "home", TR("Clients"), values);
}

static bool is_missing(const char *client_dir, const char *id, const Job *job) {
    g_autoptr(History) history = history_of_client(client_dir, job);
    ptrdiff_t position = history ? client_find_run(history->client, id) : -1;
    return position >= 0 && history->cycles.items[position].missing;
}

/* Forgets a cycle, unless it has been put back since the page was shown. */
static void forget_cycle(WebRequest *request) {
    OpCall *call = request_prepare(request, &OPERATION_CLIENT_FORGET, NULL);
    TextList clients = workspace_clients(request->workspace, request->arena, request->problems);
    FOR_EACH (dir, clients)
        if (caller_role_at(request, *dir) != ROLE_NONE &&
            text_equal(client_card_key(*dir, request->arena), request_text(request, "client")))
            call->dir = *dir;
    if (call->dir && is_missing(call->dir, request_text(request, "cycle"), request->job)) {
        if (op_run(call))
            request_redirect(request, "/", TR("The cycle is off its client's list."));
    } else if (!problems_errors(request->problems)) {
        op_refuse(call, NULL, "That is no longer a missing cycle.\nLook at the list again.");
    }
}

static void post(WebRequest *request) {
    if (caller_client_role(request) < ROLE_OWNER)
        caller_refuse(request);
    else if (request_text(request, "switch"))
        tracking_status_switch(request);
    else
        forget_cycle(request);
}

const Route ROUTE_HOME = {"", .role = ROLE_VIEWER, .get = get, .post = post};
