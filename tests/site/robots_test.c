#include "model/crawler.h"
#include "site/robots.h"

#include <string.h>

#define ALL "User-agent: *\n"

/* The outcome is + or -, then the deciding line. */
typedef struct {
    const char *file, *token, *url, *outcome;
} Case;

static const char *outcome_of(const Robots *robots, const char *token, const char *url,
                              Arena *arena) {
    RobotsVerdict verdict = robots_decide(robots, token, url);
    return arena_printf(arena, "%c%zu", verdict.allowed ? '+' : '-', verdict.line);
}

static void try_cases(const void *cases) {
    g_autoptr(Arena) arena = arena_new();
    for (const Case *row = cases; row->file; row++) {
        const Robots *robots = robots_parse(row->file, strlen(row->file), arena);
        const char *outcome = outcome_of(robots, row->token, row->url, arena);
        if (strcmp(outcome, row->outcome) != 0)
            g_error("%s at %s gave %s for:\n%s", row->token, row->url, outcome, row->file);
    }
}

static const Case GROUPS[] = {
    {"", "GPTBot", "/", "+0"},
    {"uSER-aGENT: gptbot\nDISALLOW: /", "GPTBot", "/", "-2"},
    {"User-agent: Claude\nDisallow: /", "Claude-User", "/", "+0"},
    {"User-agent: Applebot-Extended\nDisallow: /", "Applebot", "/", "+0"},
    {"User-agent: googlebot/1.2\nDisallow: /", "Googlebot", "/", "-2"},
    {"User-agent: Tile9bot\nDisallow: /", "Tile9bot", "/", "-2"},
    {"User-agent: Tile9bot\nDisallow: /", "Tile", "/", "-2"},
    {"User-agent: Tile9bot\nDisallow: /", "Tile8bot", "/", "+0"},
    {"User-agent: *bot\nDisallow: /", "A", "/", "+0"},
    {"User-agent: A\nDisallow: /a\n" ALL "Allow: /\nUser-agent: a\nDisallow: /b", "A", "/b", "-6"},
    {"User-agent: A\nDisallow: /a\n" ALL "Allow: /\nUser-agent: a\nDisallow: /b", "A", "/a", "-2"},
    {ALL "Disallow: /\nUser-agent: A\nDisallow: /a", "A", "/b", "+0"},
    {ALL "Disallow: /\nUser-agent: A\nDisallow: /a", "B", "/b", "-2"},
    {ALL "Disallow: /\nUser-agent: A", "A", "/", "+0"},
    {"User-agent: A\n\nSitemap: /s\nCrawl-delay: 3\nUser-agent: B\n\nDisallow: /", "A", "/", "-7"},
    {"User-agent: A\nDisallow:\nUser-agent: B\nDisallow: /", "A", "/", "+0"},
    {ALL "Allow: /a\nUser agent: B\nDisallow: /", "A", "/", "+0"},
    {"Disallow: /\n" ALL "Disallow: /a", "A", "/b", "+0"},
    {ALL "Allow: /\nUser-agent: Googlebot\nDisallow: /", "applebot", "/", "-4"},
    {ALL "Allow: /\nUser-agent: Googlebot\nDisallow: /", "Bingbot", "/", "+2"},
    {"User-agent: Applebot\nAllow: /a\nUser-agent: Googlebot\nDisallow: /", "Applebot", "/", "+0"},
    {ALL "Disallow: /", "Applebot", "/", "-2"},
    {NULL},
};

static const Case PATHS[] = {
    {ALL "Allow: /shop\nDisallow: /shop/till", "A", "/shop/tills", "-3"},
    {ALL "Disallow: /shop/till\nAllow: /shop", "A", "/shop/tills", "-2"},
    {ALL "Disallow: /shop\nAllow: /shop", "A", "/shop", "+3"},
    {ALL "Allow: /shop\nDisallow: /shop", "A", "/shop", "+2"},
    {ALL "Allow: /shop\nDisallow: /*.pdf", "A", "/shop.pdf", "-3"},
    {ALL "Disallow: /\nAllow: /$", "A", "https://a.example", "+3"},
    {ALL "Disallow: /\nAllow: /$", "A", "https://a.example/#top", "+3"},
    {ALL "Disallow: /\nAllow: /$", "A", "https://a.example?to=/", "-2"},
    {ALL "Disallow: /Shop", "A", "/shop", "+0"},
    {ALL "Disallow: /shop", "A", "/old/shop", "+0"},
    {ALL "Disallow: /*?sort=", "A", "https://a.example:8443/list?sort=up", "-2"},
    {ALL "Disallow: /go", "A", "/go?to=https://b.example/", "-2"},
    {ALL "Disallow: /*.pdf$", "A", "/a.pdf.pdf", "-2"},
    {ALL "Disallow: /*.pdf$", "A", "/a.pdf?v=2", "+0"},
    {ALL "Disallow: /ab*ba$", "A", "/aba", "+0"},
    {ALL "Disallow: /a**b*$", "A", "/a/b/c", "-2"},
    {ALL "Disallow: /", "A", "https://a.example/robots.txt", "+0"},
    {ALL "Disallow: /", "A", "/a/robots.txt", "-2"},
    {ALL "Disallow: /café", "A", "/caf%c3%a9", "-2"},
    {ALL "Disallow: /caf%C3%A9", "A", "/café", "-2"},
    {ALL "Disallow: /%73hop", "A", "/sh%6Fp", "-2"},
    {ALL "Disallow: /a%2Fb", "A", "/a/b", "+0"},
    {ALL "Disallow: /a%2Fb", "A", "/a%2fb", "-2"},
    {ALL "Disallow: /a%2Ab", "A", "/a*b", "-2"},
    {ALL "Disallow: /a%2Ab", "A", "/axb", "+0"},
    {ALL "Disallow: /a%24", "A", "/a$5", "-2"},
    {ALL "Disallow: /a$5", "A", "/a$5", "-2"},
    {ALL "Disallow: /a b", "A", "/a%20b", "-2"},
    {NULL},
};

static const Case LINES[] = {
    {"\xEF\xBB\xBF" ALL "Disallow: /", "A", "/", "-2"},
    {"# ours\r\n\r\nUser-agent: *\r\rDisallow: /\r\n", "A", "/", "-5"},
    {" User-agent\t: * # all\n\tDisallow :/a # not /b", "A", "/a", "-2"},
    {ALL "# Disallow: /\nNoindex: /\nDisallowed", "A", "/", "+0"},
    {"<html><pre>\n" ALL "Disallow: /\n</pre>", "A", "/", "-3"},
    {ALL "Disallow: /caf\xE9", "A", "/caf%E9", "-2"},
    {NULL},
};

static void test_statuses(void) {
    static const struct {
        int status;
        const char *outcome;
    } CASES[] = {{200, "-2"}, {301, "+0"}, {401, "+0"}, {403, "+0"}, {404, "+0"},
                 {429, "-0"}, {500, "-0"}, {503, "-0"}, {0, "-0"}};
    g_autoptr(Arena) arena = arena_new();
    const char *file = ALL "Disallow: /";
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        const Robots *robots = robots_from_reply(CASES[i].status, file, strlen(file), arena);
        g_assert_cmpstr(outcome_of(robots, "A", "/", arena), ==, CASES[i].outcome);
    }
}

static void test_limit(void) {
    g_autoptr(Arena) arena = arena_new();
    const char *within = "\nDisallow: /early\nDisallow: /";
    g_autofree char *comment = g_strnfill(ROBOTS_BYTES_MAX - strlen(ALL) - strlen(within), '#');
    const char *file = arena_printf(arena, ALL "%s%slate\n", comment, within);
    const Robots *robots = robots_parse(file, strlen(file), arena);
    g_assert_true(robots->is_cut);
    g_assert_cmpstr(outcome_of(robots, "A", "/early", arena), ==, "-3");
    g_assert_cmpstr(outcome_of(robots, "A", "/late", arena), ==, "+0");
}

/* A matcher that backtracks would never finish. */
static void test_many_stars(void) {
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GString) file = g_string_new(ALL "Disallow: /");
    for (int i = 0; i < 2000; i++)
        g_string_append(file, "*a");
    g_string_append(file, "b$");
    g_autofree char *path = g_strnfill(8000, 'a');
    const Robots *robots = robots_parse(file->str, file->len, arena);
    g_assert_true(robots_decide(robots, "A", arena_printf(arena, "/%s", path)).allowed);
    g_assert_false(robots_decide(robots, "A", arena_printf(arena, "/%sb", path)).allowed);
}

static void test_sitemap_lines(void) {
    g_autoptr(Arena) arena = arena_new();
    const char *file = "Sitemap: https://a.example/1.xml\n" ALL "sitemap:/2.xml # new\nSitemap:";
    g_autofree char *found = text_list_join(robots_parse(file, strlen(file), arena)->sitemaps, " ");
    g_assert_cmpstr(found, ==, "https://a.example/1.xml /2.xml");
}

static void test_crawlers(void) {
    Crawlers all = crawlers_all();
    FOR_EACH (crawler, all) {
        g_assert_true(crawler_named(crawler->token) == crawler);
        g_assert_cmpuint(robots_token_length(crawler->token), ==, strlen(crawler->token));
        g_assert_true(!crawler->follows || crawler_named(crawler->follows));
        g_assert_true(crawler->purpose != CRAWLER_TRAINING || !crawler->surfaces.count);
    }
    const Crawler *extended = crawler_named("google-extended");
    g_assert_true(extended->also_trains && !extended->is_in_logs);
    g_assert_true(crawler_serves(extended, "gemini"));
    g_assert_false(crawler_serves(extended, "google_ai_overviews"));
    g_assert_true(crawler_serves(crawler_named("OAI-SearchBot"), "api/openai/web-search"));
    g_assert_false(crawler_serves(crawler_named("OAI-SearchBot"), "api/openai-like/chat"));
    g_assert_cmpint(crawler_named("Perplexity-User")->obeys, ==, MAYBE_NO);
    g_assert_cmpint(crawler_named("Bingbot")->obeys, ==, MAYBE_UNKNOWN);
}

int main(int count, char **arguments) {
    g_test_init(&count, &arguments, NULL);
    g_test_add_data_func("/robots/groups", GROUPS, try_cases);
    g_test_add_data_func("/robots/paths", PATHS, try_cases);
    g_test_add_data_func("/robots/lines", LINES, try_cases);
    g_test_add_func("/robots/statuses", test_statuses);
    g_test_add_func("/robots/limit", test_limit);
    g_test_add_func("/robots/many-stars", test_many_stars);
    g_test_add_func("/robots/sitemap-lines", test_sitemap_lines);
    g_test_add_func("/robots/crawlers", test_crawlers);
    return g_test_run();
}
