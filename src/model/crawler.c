#include "model/crawler.h"

#include "base/embedded.h"
#include "base/text.h"

#include <pthread.h>

#define FOLLOWS "follows="

enum { TOKEN, OWNER, ENGINE, PURPOSE, OBEYS, TRAITS, SURFACES, COLUMNS };

const char *const CRAWLER_PURPOSE_NAMES[] = {"search", "user", "training", NULL};

static Arena *lasting;
static LIST_OF(Crawler) known;

static TextList split(const char *text, const char *separator) {
    g_auto(GStrv) parts = g_strsplit(text, separator, -1);
    TextList list = {0};
    for (char **part = parts; *part; part++)
        *LIST_ADD(lasting, list) = arena_strdup(lasting, g_strstrip(*part));
    return list;
}

static CrawlerPurpose purpose_named(const char *name) {
    CrawlerPurpose purpose = CRAWLER_SEARCH;
    while (purpose < CRAWLER_TRAINING && !text_equal(CRAWLER_PURPOSE_NAMES[purpose], name))
        purpose++;
    g_assert(text_equal(CRAWLER_PURPOSE_NAMES[purpose], name));
    return purpose;
}

static Crawler read_row(const char *line) {
    TextList row = split(line, "|");
    g_assert(row.count == COLUMNS);
    const char **cells = row.items;
    TextList traits = split(cells[TRAITS], " ");
    Crawler crawler = {
        .token = cells[TOKEN],
        .owner = cells[OWNER],
        .engine = *cells[ENGINE] ? cells[ENGINE] : NULL,
        .purpose = purpose_named(cells[PURPOSE]),
        .is_in_logs = !text_list_has(traits, "token-only"),
        .also_trains = text_list_has(traits, "also-trains"),
        .surfaces = split(cells[SURFACES], " "),
    };
    if (!text_equal(cells[OBEYS], "unknown"))
        crawler.obeys = MAYBE_FROM(text_equal(cells[OBEYS], "yes"));
    FOR_EACH (trait, traits)
        if (g_str_has_prefix(*trait, FOLLOWS))
            crawler.follows = *trait + strlen(FOLLOWS);
    return crawler;
}

static void load(void) {
    lasting = arena_new();
    TextList lines = split(embedded_text("crawlers.txt"), "\n");
    FOR_EACH (line, lines)
        if (**line && **line != '#')
            *LIST_ADD(lasting, known) = read_row(*line);
}

Crawlers crawlers_all(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    return (Crawlers){known.items, known.count};
}

const Crawler *crawler_named(const char *token) {
    Crawlers all = crawlers_all();
    FOR_EACH (crawler, all)
        if (g_ascii_strcasecmp(crawler->token, token) == 0)
            return crawler;
    return NULL;
}

bool crawler_serves(const Crawler *crawler, const char *surface) {
    FOR_EACH (served, crawler->surfaces) {
        size_t length = strlen(*served);
        if (strncmp(surface, *served, length) == 0 && (!surface[length] || surface[length] == '/'))
            return true;
    }
    return false;
}
