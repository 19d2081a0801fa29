/* What a web server sends: a robots.txt, a sitemap or a page. */
#include "base/text.h"
#include "base/url.h"
#include "model/crawler.h"
#include "site/page_reading.h"
#include "site/robots.h"
#include "site/sitemap.h"
#include "site/text_diff.h"
#include "suggest/page_names.h"
#include "trial.h"

static void expect_text(const char *text) {
    g_assert_true(!text || g_utf8_validate(text, -1, NULL));
}

static void expect_sound_verdict(RobotsVerdict verdict) {
    g_assert_true(verdict.allowed || verdict.rule);
    g_assert_true(!verdict.line == !verdict.rule);
    if (verdict.rule)
        g_assert_true(verdict.group && verdict.allowed == (g_ascii_tolower(*verdict.rule) == 'a'));
    expect_text(verdict.rule);
    expect_text(verdict.group);
}

/* The last line is also tried as an address. */
void fuzz_robots(const Trial *trial) {
    const Robots *robots = robots_parse(trial->bytes, trial->length, trial->arena);
    const char *last_break = strrchr(trial->bytes, '\n');
    Crawlers crawlers = crawlers_all();
    FOR_EACH (crawler, crawlers) {
        expect_sound_verdict(robots_decide(robots, crawler->token, "https://a.example/shop?x=é"));
        expect_sound_verdict(
            robots_decide(robots, crawler->token, last_break ? last_break + 1 : ""));
        g_assert_true(robots_decide(robots, crawler->token, "/robots.txt").allowed);
    }
    FOR_EACH (sitemap, robots->sitemaps)
        expect_text(*sitemap);
}

void fuzz_sitemap(const Trial *trial) {
    Sitemap sitemap = sitemap_read(trial->bytes, trial->length, trial->arena);
    g_assert_cmpuint(sitemap.urls.count + sitemap.skipped, <=, SITEMAP_ADDRESSES_MAX);
    g_assert_true(sitemap.kind != SITEMAP_NONE || !sitemap.urls.count);
    FOR_EACH (url, sitemap.urls)
        g_assert_true(url_parse_web(*url, NULL));
}

static void expect_sound_diff(const char *before, const char *after, Arena *arena) {
    TextDiff forth = text_diff(before, after, arena), back = text_diff(after, before, arena);
    g_assert_cmpuint(forth.added, ==, back.removed);
    g_assert_cmpuint(forth.removed, ==, back.added);
    g_assert_cmpuint(text_diff(after, after, arena).changes.count, ==, 0);
}

static PageReading expect_sound_reading(const PageReply *reply, Arena *arena) {
    PageReading reading = page_read(reply, arena);
    expect_text(reading.title);
    expect_text(reading.text);
    g_assert_true(reading.text || !reading.is_read);
    FOR_EACH (fault, reading.faults) {
        g_assert_nonnull(fault->evidence);
        expect_text(fault->evidence);
        g_assert_nonnull(page_reading_fault(&reading, fault->kind, fault->crawler));
    }
    return reading;
}

static void expect_sound_names(const Trial *trial, const char *text) {
    static PageNamer *namer;
    if (!namer)
        namer = page_namer_new(trial->roster);
    PageNames names = page_namer_read(namer, text, true, trial->arena);
    FOR_EACH (naming, names.subjects)
        expect_text(naming->passage);
    FOR_EACH (statement, names.statements)
        expect_text(statement->words);
}

/* The first line is also tried as each header. */
void fuzz_page(const Trial *trial) {
    const char *header = arena_strndup(trial->arena, trial->bytes, strcspn(trial->bytes, "\n"));
    PageReply reply = {"https://a.example/shop", 200, .bytes = trial->bytes, trial->length};
    PageReading plain = expect_sound_reading(&reply, trial->arena);
    reply.content_type = header;
    reply.robots_tags = reply.links = (TextList){&header, 1};
    expect_sound_reading(&reply, trial->arena);
    if (!plain.text)
        return;
    expect_sound_diff(trial->bytes, plain.text, trial->arena);
    expect_sound_names(trial, plain.text);
}
