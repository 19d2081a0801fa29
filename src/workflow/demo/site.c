#include "workflow/demo/site.h"

#include "base/text.h"
#include "workflow/demo/story.h"

static FetchPurpose purpose_of(const json_t *told) {
    static const char *const NAMES[] = {[FETCH_FOR_ROBOTS] = "robots",
                                        [FETCH_FOR_SITEMAP] = "sitemap",
                                        [FETCH_FOR_HOME] = "home",
                                        [FETCH_FOR_OWN_CITED] = "own"};
    for (FetchPurpose purpose = 0; purpose < G_N_ELEMENTS(NAMES); purpose++)
        if (text_equal(NAMES[purpose], json_text_at(told, "for")))
            return purpose;
    return FETCH_FOR_CITED;
}

static const char *body_of(const json_t *site, const json_t *told, Arena *arena) {
    const char *title = json_text_at(told, "title"), *head = json_text_at(told, "head");
    if (!title)
        return json_text_at(told, "body");
    GString *html = g_string_new("<!doctype html>\n");
    g_string_append_printf(html, "<title>%s</title>%s\n<h1>%s</h1>\n<p>%s</p>\n", title,
                           head ? head : "", title, json_text_at(site, "notice"));
    const json_t *paragraphs = json_at(told, "paragraphs");
    for (size_t i = 0; i < json_array_size(paragraphs); i++)
        g_string_append_printf(html, "<p>%s</p>\n",
                               json_string_value(json_array_get(paragraphs, i)));
    return arena_take(arena, g_string_free(html, false));
}

static FetchedPage fetch_of(const json_t *told, FetchedAction *action, Moment at) {
    FetchedPage page = {json_text_at(told, "url"), .at = at,
                        .purpose = action ? FETCH_FOR_ACTION : purpose_of(told), .action = action,
                        .outcome = FETCH_DISALLOWED};
    if (json_at(told, "isDisallowed"))
        return page;
    const json_t *status = json_at(told, "status");
    const char *type = json_text_at(told, "type");
    page.outcome = status ? FETCH_DEAD : FETCH_READ;
    page.status = status ? json_integer_value(status) : 200;
    page.content_type = type ? type : "text/html; charset=utf-8";
    return page;
}

static bool is_due(const json_t *told, const FetchedAction *action) {
    if (!action)
        return json_at(told, "for");
    return text_equal(json_text_at(told, "action"), action->id) &&
           text_equal(json_text_at(told, "stage"), FETCH_STAGES[action->stage]);
}

/* `action` is NULL for a check. */
static bool record(const Run *run, FetchedAction *action, const Job *job) {
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(History) history = history_of_run_whole(run, job);
    json_t *site = story_load_file("demo/site.json");
    const json_t *pages = json_at(site, "pages");
    Moment now = moment_from(job->now, arena);
    if (action)
        action->stage_at = now;
    bool is_sound = history != NULL;
    for (size_t i = 0; is_sound && i < json_array_size(pages); i++) {
        const json_t *told = json_array_get(pages, i);
        if (!is_due(told, action))
            continue;
        FetchedPage page = fetch_of(told, action, now);
        const char *body = body_of(site, told, arena);
        is_sound = fetches_add(history, &page, body, body ? strlen(body) : 0, arena, job->problems);
    }
    json_decref(site);
    return is_sound;
}

bool demo_check_site(const Run *run, const Job *job) {
    return record(run, NULL, job);
}

bool demo_keep_action_page(const Run *run, const char *action_id, FetchStage stage,
                           const Job *job) {
    return record(run, &(FetchedAction){action_id, stage}, job);
}
