/* Home: the clients with their cycles, and the runs of no client, grouped by their history.
 * No journal is opened, so a long list shows at once. */
#include "base/fold.h"
#include "base/text.h"
#include "web/http/call.h"
#include "workflow/client/brand.h"

#include <stdlib.h>
#include <sys/stat.h>

extern const Route ROUTE_START;

typedef struct {
    const char *order; /* among the others */
    size_t position;
    json_t *values;
} Card;

typedef struct {
    LIST_OF(Card) cards;
    GHashTable *shown; /* the run handles that are on a card */
    json_t *unreadable;
    Arena *arena;
} Home;

static const char *last_worked_on(const Run *run, Arena *arena) {
    Micros latest = 0;
    FOR_EACH (file, RUN_FILES) {
        struct stat status;
        if (file->journal && stat(run_path(run, file->name), &status) == 0 && status.st_size)
            latest = MAX(latest, status.st_mtime * MICROS_A_SECOND);
    }
    return latest ? arena_strdup(arena, DAY_TEXT(time_day(latest))) : NULL;
}

static json_t *describe_fault(const Problems *problems, Arena *arena) {
    const Problem *problem = problems_get(problems, problems_count(problems) - 1);
    return template_text(message_word(problem->what, NULL, arena));
}

static json_t *describe_run(const RunHandle *handle, Arena *arena) {
    g_autoptr(Problems) problems = problems_new();
    g_autoptr(Run) run = run_open(handle->dir, problems);
    g_autoptr(Roster) roster = run ? run_read_roster(run, problems) : NULL;
    json_t *values =
        json_pack("{s:o, s:s}", "name", template_text(handle->name), "address", handle->base);
    if (!roster) {
        json_object_set_new(values, "fault", describe_fault(problems, arena));
        return values;
    }
    size_t subjects = roster->subjects.count;
    json_object_update_new(
        values, json_pack("{s:s, s:s, s:s?, s:s?, s:b}", "questions",
                          COUNTED(run->panel->prompts.count, "question"), "rivals",
                          COUNTED(subjects - (subjects > 0), "rival"), "began",
                          run->created_at.text ? DAY_TEXT(time_day(run->created_at.at)) : NULL,
                          "worked", last_worked_on(run, arena), "invented", run->panel->sample));
    return values;
}

/* What a form calls a client. Its id would not do, since a copy of its folder has the same. */
static const char *key_of_client(const char *dir, Arena *arena) {
    return arena_take(arena, g_uri_escape_string(dir, NULL, FALSE));
}

static json_t *describe_missing(const Cycle *cycle, const char *client_dir, Arena *arena) {
    return json_pack("{s:o, s:s, s:{s:s, s:o}}", "name", template_text(cycle->name), "fault",
                     cycle->copies.count
                         ? "Its folder is gone, and there are several copies. Keep the right one."
                         : "Its folder is missing. Put it back in the client's folder, or forget "
                           "the cycle to go on without its answers and actions.",
                     "missing", "key", key_of_client(client_dir, arena), "id",
                     template_text(cycle->id));
}

static json_t *add_card(Home *home, const char *title, const char *site, json_t *runs) {
    json_t *values = json_pack("{s:o, s:o, s:o}", "client", template_text(title), "site",
                               template_text(site), "runs", runs);
    Card card = {arena_take(home->arena, fold_text(title)), home->cards.count, values};
    *LIST_ADD(home->arena, home->cards) = card;
    return values;
}

/* NULL for a run that the workspace does not serve. */
static const RunHandle *handle_of(const Home *home, const GPtrArray *handles, const Cycle *cycle) {
    const char *real = arena_take(home->arena, fs_real_path(cycle->dir));
    for (guint i = 0; !cycle->missing && i < handles->len; i++)
        if (text_equal(((const RunHandle *)handles->pdata[i])->dir, real))
            return handles->pdata[i];
    return NULL;
}

/* Latest first. A run is on one card only, though two histories may lead back to it. */
static void add_history(Home *home, const GPtrArray *handles, const History *history) {
    json_t *runs = json_array();
    for (size_t i = history->cycles.count; i-- > 0;) {
        const Cycle *cycle = &history->cycles.items[i];
        const RunHandle *handle = handle_of(home, handles, cycle);
        if (handle && g_hash_table_add(home->shown, (void *)handle))
            json_array_append_new(runs, describe_run(handle, home->arena));
        else if (cycle->missing && history->client)
            json_array_append_new(runs, describe_missing(cycle, history->client_dir, home->arena));
    }
    g_autoptr(Problems) ignored = problems_new(); /* each run's own line says what is wrong */
    Brand brand = brand_of_history(history, ignored);
    const char *title = history->client ? history->client->name : brand.name;
    json_t *card = add_card(home, title ? title : "No client yet",
                            brand.name ? brand.sites.items[0] : NULL, runs);
    if (history->client && !history->cycles.count)
        json_object_set_new(
            card, "empty",
            template_text(
                arena_take(home->arena, g_uri_escape_string(history->client->id, NULL, FALSE))));
}

static void add_client(Home *home, const GPtrArray *handles, const char *dir) {
    g_autoptr(Problems) problems = problems_new();
    g_autoptr(History) history = history_of_client(dir, &(Job){problems});
    if (history)
        add_history(home, handles, history);
    else
        json_array_append_new(home->unreadable,
                              json_pack("{s:o, s:o}", "name",
                                        template_text(problems_get(problems, 0)->place.file),
                                        "fault", describe_fault(problems, home->arena)));
}

static void add_other_run(Home *home, const GPtrArray *handles, const RunHandle *handle) {
    g_autoptr(Problems) ignored = problems_new();
    g_autoptr(Run) run = run_open(handle->dir, ignored);
    g_autoptr(History) history = run ? history_of_run(run, &(Job){ignored}) : NULL;
    if (history)
        add_history(home, handles, history);
    else if (g_hash_table_add(home->shown, (void *)handle))
        json_array_append_new(home->unreadable, describe_run(handle, home->arena));
}

static int compare_cards(const void *left, const void *right) {
    const Card *a = left;
    const Card *b = right;
    int order = strcmp(a->order, b->order);
    return order ? order : ORDER(a->position, b->position);
}

static json_t *describe_cards(Home *home, const GPtrArray *handles, TextList clients) {
    FOR_EACH (dir, clients)
        add_client(home, handles, *dir);
    for (guint i = 0; i < handles->len; i++) {
        const RunHandle *handle = handles->pdata[i];
        if (!g_hash_table_contains(home->shown, handle) && run_is_at(handle->dir))
            add_other_run(home, handles, handle);
    }
    if (home->cards.count)
        qsort(home->cards.items, home->cards.count, sizeof(Card), compare_cards);
    if (json_array_size(home->unreadable))
        add_card(home, "Runs that cannot be opened", NULL, json_incref(home->unreadable));
    json_t *cards = json_array();
    FOR_EACH (card, home->cards)
        json_array_append_new(cards, card->values);
    return cards;
}

static TextList find_clients(const WebRequest *request) {
    const char *folder = workspace_folder(request->workspace);
    return folder ? client_dirs_under(folder, CLIENTS_DEPTH_MAX, request->arena, request->problems)
                  : (TextList){0};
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
    Home home = {.shown = shown, unreadable, request->arena};
    g_autoptr(json_t) cards = describe_cards(&home, handles, find_clients(request));
    if (json_array_size(cards))
        request_show(request, "home", "Runs",
                     json_pack("{s:O, s:b}", "clients", cards, "canStart", folder != NULL));
    else
        ROUTE_START.get(request);
}

static bool is_missing(const char *client_dir, const char *id, const Job *job) {
    g_autoptr(History) history = history_of_client(client_dir, job);
    ptrdiff_t position = history ? client_find_run(history->client, id) : -1;
    return position >= 0 && history->cycles.items[position].missing;
}

/* Forgets a cycle, unless it has been put back since the page was shown. */
static void post(WebRequest *request) {
    OpCall *call = request_prepare(request, &OPERATION_CLIENT_FORGET, NULL);
    TextList clients = find_clients(request);
    FOR_EACH (dir, clients)
        if (text_equal(key_of_client(*dir, request->arena), request_text(request, "client")))
            call->dir = *dir;
    if (call->dir && is_missing(call->dir, request_text(request, "cycle"), request->job)) {
        if (op_run(call))
            request_redirect(request, "/", "The cycle is off its client's list.");
    } else if (!problems_errors(request->problems)) {
        op_refuse(call, NULL, "That is no longer a missing cycle.\nLook at the list again.");
    }
}

const Route ROUTE_HOME = {"", .get = get, .post = post};
