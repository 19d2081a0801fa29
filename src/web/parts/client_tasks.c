#include "web/parts/client_tasks.h"

#include "base/text.h"
#include "ops/table.h"
#include "web/http/caller.h"
#include "web/http/routes.h"
#include "workflow/collect/request_budget.h"
#include "workflow/review/sample.h"
#include "workflow/track/state.h"

enum { QUESTION_CHARACTERS_MAX = 48 };

typedef struct {
    json_t *list;
    const History *history;
    const ClientSummary *summary;
    const char *latest; /* the addresses of the summary's two cycles */
    const char *answered;
    Arena *arena;
    Role role;
} Tasks;

/* `page` is an address in a run, like "review" or "do/plan". */
static Role role_of_page(const char *page, Arena *arena) {
    const char *word = arena_strndup(arena, page, strcspn(page, "/?#"));
    const Operation *operation =
        text_equal(word, "do") ? operation_named(page + strlen("do/")) : NULL;
    for (const Route *const *route = RUN_ROUTES; *route && !operation; route++)
        if (text_equal((*route)->path, word))
            return role_required((*route)->role);
    return role_required(operation ? operation->role : ROLE_NONE);
}

static void add_task(const Tasks *tasks, const char *words, const char *run, const char *page,
                     bool is_trouble) {
    if (tasks->role < MAX(ROLE_REVIEWER, role_of_page(page, tasks->arena)))
        return;
    json_array_append_new(tasks->list,
                          json_pack("{s:o, s:s, s:b}", "words", template_text(words), "address",
                                    arena_printf(tasks->arena, "%s/%s", run, page), "trouble",
                                    is_trouble));
}

/* Tracking knows of an engine that fails before any attempt is filed. */
static TextList failing_surfaces(const Tasks *tasks, bool is_tracked) {
    g_autoptr(Problems) ignored = problems_new(); /* the state of tracking says what is wrong */
    TextList surfaces = {0};
    FOR_EACH (surface, tasks->summary->failing)
        *LIST_ADD(tasks->arena, surfaces) = *surface;
    const TrackState *state =
        is_tracked ? track_state_read(tasks->history->client_dir, tasks->arena, ignored) : NULL;
    for (size_t i = 0; state && i < state->engines.count; i++)
        if (state->engines.items[i].failing_since.text)
            *LIST_ADD(tasks->arena, surfaces) = state->engines.items[i].surface;
    return text_list_distinct(surfaces, tasks->arena);
}

static bool is_at_cap(const History *history, Arena *arena) {
    g_autoptr(Problems) ignored = problems_new();
    const MonthlyUse *use =
        history->client
            ? monthly_use_of_client(history->client, history->client_dir, arena, ignored)
            : NULL;
    return use && monthly_use_left(use) <= 0;
}

static void add_troubles(const Tasks *tasks, bool is_tracked) {
    if (tasks->summary->fault)
        add_task(tasks, TR("A cycle cannot be read"), tasks->latest, "brief", true);
    TextList failing = failing_surfaces(tasks, is_tracked);
    FOR_EACH (surface, failing)
        add_task(tasks, arena_printf(tasks->arena, TR("%s is failing"), surface_label(*surface)),
                 tasks->latest, "#failures", true);
    if (is_at_cap(tasks->history, tasks->arena))
        add_task(tasks, TR("The monthly cap is reached"), tasks->latest, "settings#tracking", true);
}

/* What is due for the engines of a tracked client needs nobody. True when any attempt is left. */
static bool add_collecting(const Tasks *tasks, bool is_tracked, int32_t today) {
    int64_t by_hand = 0, by_engine = 0;
    FOR_EACH (day, tasks->summary->untried) {
        by_hand += day->day <= today ? day->by_hand : 0;
        by_engine += day->day <= today ? day->by_engine : 0;
    }
    if (tasks->summary->lacks_brand)
        add_task(tasks, TR("Add the brand"), tasks->latest, "settings/brand", false);
    if (tasks->summary->lacks_plan)
        add_task(tasks, TR("Make a plan"), tasks->latest, "settings#plan", false);
    if (by_hand)
        add_task(tasks, TR_COUNT((size_t)by_hand, "Capture %s answer", "Capture %s answers"),
                 tasks->latest, "capture", false);
    if (by_engine && !is_tracked)
        add_task(tasks, TR_COUNT((size_t)by_engine, "Collect %s answer", "Collect %s answers"),
                 tasks->latest, "", false);
    return tasks->summary->untried.count > 0;
}

static void add_retry(const Tasks *tasks, const WebRequest *request, const SummaryRetry *retry) {
    Arena *arena = tasks->arena;
    const char *engine = surface_label(retry->surface),
               *surface = request_escape(request, retry->surface);
    size_t count = (size_t)retry->questions;
    const char *words =
        count == 1 ? arena_printf(arena, TR("For %s to count, retry “%s”"), engine,
                                  text_shorten(retry->question, QUESTION_CHARACTERS_MAX, arena))
                   : arena_printf(arena, TR("For %s to count, retry %s unanswered questions"),
                                  engine, NUMBER(count));
    add_task(tasks, words, tasks->latest,
             retry->is_by_engine
                 ? ""
                 : arena_printf(arena,
                                "capture?list=failed&only=%s&surface=%s&prompt=%s&session=%d",
                                surface, surface, request_escape(request, retry->prompt_id),
                                (int)retry->session),
             true);
}

/* A sample is drawn once collection has ended. */
static void add_reviewing(const Tasks *tasks, bool is_collecting) {
    const ClientSummary *summary = tasks->summary;
    if (summary->drawn_pending)
        add_task(tasks,
                 TR_COUNT((size_t)summary->drawn_pending, "Finish the sample: %s answer",
                          "Finish the sample: %s answers"),
                 tasks->answered, "review", false);
    else if (summary->pending > SAMPLE_LEAST && !is_collecting)
        add_task(tasks, TR("Draw a sample to review"), tasks->answered, "handover", false);
    else if (summary->pending)
        add_task(tasks, TR_COUNT((size_t)summary->pending, "Review %s answer", "Review %s answers"),
                 tasks->answered, "review", false);
    if (summary->retests)
        add_task(tasks, TR_COUNT((size_t)summary->retests, "Retest %s action", "Retest %s actions"),
                 tasks->answered, "actions", false);
}

json_t *client_tasks_describe(const WebRequest *request, const History *history,
                              const ClientSummary *summary) {
    const Cycle *cycles = history->cycles.items;
    Tasks tasks = {json_array(),
                   history,
                   summary,
                   workspace_add(request->workspace, cycles[summary->latest].dir)->base,
                   workspace_add(request->workspace, cycles[summary->answered].dir)->base,
                   request->arena,
                   caller_client_role(request)};
    bool is_tracked = history->client && client_cadence(history->client) != CADENCE_NONE;
    add_troubles(&tasks, is_tracked);
    FOR_EACH (retry, summary->retries)
        if (!retry->is_by_engine || !is_tracked)
            add_retry(&tasks, request, retry);
    bool is_collecting = add_collecting(&tasks, is_tracked, time_day(request->job->now));
    add_reviewing(&tasks, is_collecting && summary->answered == summary->latest);
    return tasks.list;
}
