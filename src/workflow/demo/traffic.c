#include "workflow/demo/traffic.h"

#include "base/text.h"
#include "workflow/demo/story.h"
#include "workflow/traffic/store.h"

/* The rows of one import, for some of its days. */
typedef struct {
    const json_t *told;
    TrafficImport *import;
    const char *day; /* NULL for all of them */
    int days;
    GRand *rng;
    Arena *arena;
} Stretch;

static const json_t *row_at(const Stretch *stretch, const char *list, size_t position) {
    return json_array_get(json_at(stretch->told, list), position);
}

static double draw(const Stretch *stretch, const json_t *row, const char *figure) {
    const json_t *usual = json_at(row, figure);
    double sum = usual ? 0 : NAN;
    for (int i = 0; usual && i < stretch->days; i++)
        sum += floor(json_number_value(usual) * g_rand_double_range(stretch->rng, 0.6, 1.4) +
                     g_rand_double(stretch->rng));
    return sum;
}

static ReportedRow draw_reported(const Stretch *stretch, const json_t *row, const char *name) {
    ReportedRow drawn = {name, draw(stretch, row, "impressions")};
    drawn.clicks = draw(stretch, row, "clicks");
    drawn.citations = draw(stretch, row, "citations");
    return drawn;
}

static void draw_rows(const Stretch *stretch) {
    TrafficImport *import = stretch->import;
    Arena *arena = stretch->arena;
    const json_t *row;
    for (size_t i = 0; (row = row_at(stretch, "referrals", i)); i++) {
        Referral referral = {json_text_at(row, "assistant"), json_text_at(row, "page"),
                             stretch->day, draw(stretch, row, "sessions")};
        referral.visitors = draw(stretch, row, "visitors");
        referral.key_events = draw(stretch, row, "keyEvents");
        if (referral.sessions != 0)
            *LIST_ADD(arena, import->referrals) = referral;
    }
    for (size_t i = 0; (row = row_at(stretch, "crawls", i)); i++) {
        CrawlerVisits visits = {json_text_at(row, "crawler"), json_text_at(row, "page"),
                                stretch->day, json_integer_value(json_at(row, "status")),
                                (int64_t)draw(stretch, row, "requests")};
        if (visits.requests)
            *LIST_ADD(arena, import->crawls) = visits;
    }
    for (size_t i = 0; (row = row_at(stretch, "pages", i)); i++)
        *LIST_ADD(arena, import->pages) = draw_reported(stretch, row, json_text_at(row, "name"));
    for (size_t i = 0; (row = row_at(stretch, "queries", i)); i++)
        *LIST_ADD(arena, import->queries) = draw_reported(stretch, row, json_text_at(row, "name"));
}

static TrafficImport invent(const json_t *told, const char *scope, GRand *rng, Arena *arena) {
    TrafficImport import = {.file = json_text_at(told, "file"),
                            .scope = scope,
                            .from = json_text_at(told, "from"),
                            .to = json_text_at(told, "to")};
    while (!text_equal(TRAFFIC_ORIGIN_NAMES[import.origin], json_text_at(told, "origin")))
        import.origin++;
    int32_t first = 0, last = 0;
    time_parse_day(import.from, &first);
    time_parse_day(import.to, &last);
    const json_t *each_day = json_at(told, "eachDay"), *by_day = json_at(told, "byDay");
    for (int32_t day = first; day <= last; day++) {
        Stretch one = {told, &import, arena_strdup(arena, DAY_TEXT(day)), 1, rng, arena};
        if (each_day)
            *LIST_ADD(arena, import.days) = draw_reported(&one, each_day, one.day);
        if (by_day)
            draw_rows(&one);
    }
    if (!by_day)
        draw_rows(&(Stretch){told, &import, NULL, last - first + 1, rng, arena});
    return import;
}

bool demo_add_traffic(const Run *run, GRand *rng, const Job *job) {
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(History) history = history_of_run_whole(run, job);
    json_t *traffic = story_load_file("demo/traffic.json");
    const json_t *told = json_at(traffic, "imports");
    TrafficImports imports = {0};
    for (size_t i = 0; i < json_array_size(told); i++)
        *LIST_ADD(arena, imports) =
            invent(json_array_get(told, i), json_text_at(traffic, "scope"), rng, arena);
    bool is_added = history && traffic_add(history, imports, NULL, arena, job);
    json_decref(traffic);
    return is_added;
}
