#include "web/parts/site_access.h"

#include "render/explore/cited_page.h"
#include "render/explore/sources.h"

enum { RULE_CHARACTERS_MAX = 60, LINES_IN_CELL = 4 };

Cell own_page_cell(const Explorer *explorer, const OwnPage *page) {
    return sources_cell(explorer, SOURCE_PAGE, &(Source){page->name});
}

Cell own_page_answers_cell(Explorer *explorer, const OwnPage *page) {
    if (!explorer->results->citations->answers)
        return unmeasured_cell();
    Cell cell = count_cell(page->answers.count, explorer->arena);
    explorer_link_citing(explorer, &cell, page->name, page->answers, (ObservationEntries){0});
    return cell;
}

static bool is_training(const CrawlerAccess *access) {
    return access->crawler->purpose == CRAWLER_TRAINING;
}

void site_access_say(Explorer *explorer, Cells *sentences, const SiteFindings *findings) {
    TextList blocked = {0};
    bool is_known = true;
    FOR_EACH (access, findings->crawlers) {
        is_known = is_known && !access->unknown.count;
        if (access->blocked.count && !is_training(access))
            *LIST_ADD(explorer->arena, blocked) = access->crawler->token;
    }
    if (blocked.count)
        explorer_say(explorer, sentences,
                     TR("The site's robots.txt blocks %s on the home page or a cited page."),
                     names_text(blocked, explorer->arena));
    else if (is_known)
        explorer_say(explorer, sentences,
                     TR("The site's robots.txt lets every engine read the home page and the cited "
                        "pages."));
    if (!is_known)
        explorer_say(explorer, sentences,
                     TR("A robots.txt could not be read, so what it allows is not known."));
}

static const char *line_words(AccessRuling ruling, Arena *arena) {
    if (ruling.rule)
        return arena_printf(arena, TR("line %lld, %s"), (long long)ruling.line,
                            text_shorten(ruling.rule, RULE_CHARACTERS_MAX, arena));
    if (!ruling.robots)
        return TR("robots.txt was not fetched");
    if (ruling.robots->outcome > FETCH_ERROR)
        return TR("robots.txt gave no reply");
    if (ruling.robots->outcome != FETCH_READ)
        return arena_printf(arena, TR("robots.txt replied with status %lld"),
                            (long long)ruling.robots->status);
    return TR("no line applies");
}

/* Adds the deciding line to the cell's note, where it opens the saved robots.txt. */
static void add_line(const Explorer *explorer, Cell *cell, AccessRuling ruling) {
    Arena *arena = explorer->arena;
    const char *words = line_words(ruling, arena);
    cell->note = cell->note ? arena_printf(arena, "%s · %s", cell->note, words) : words;
    if (!ruling.robots)
        return;
    const char *path = saved_copy_path(ruling.robots, arena);
    cell_link(cell, words,
              ruling.line ? arena_printf(arena, "%s#line-%lld", explorer_address(explorer, path),
                                         (long long)ruling.line)
                          : explorer_address(explorer, path),
              arena);
}

static Cell home_cell(const Explorer *explorer, const CrawlerAccess *access) {
    const char *words[] = {TR("Not known"), TR("Allowed"), TR("Blocked")};
    Cell cell = {words[access->home.access],
                 .is_strong = access->home.access == ACCESS_BLOCKED && !is_training(access)};
    add_line(explorer, &cell, access->home);
    return cell;
}

static size_t count_cited(OwnPages pages) {
    size_t count = 0;
    FOR_EACH (page, pages)
        count += (*page)->answers.count > 0;
    return count;
}

static Cell cited_cell(Explorer *explorer, const CrawlerAccess *access) {
    Arena *arena = explorer->arena;
    size_t blocked = count_cited(access->blocked), allowed = count_cited(access->allowed);
    size_t all = blocked + allowed + count_cited(access->unknown);
    if (!blocked && !allowed)
        return quiet_cell(all ? TR("Not known") : TR("none is cited"));
    Cell cell = {
        arena_printf(
            arena, blocked ? TR("Blocked on %s") : TR("Allowed on %s"),
            fraction_text((Rate){(uint32_t)(blocked ? blocked : allowed), (uint32_t)all}, arena)),
        .is_strong = blocked && !is_training(access)};
    size_t shown = 0;
    FOR_EACH (block, access->blocks)
        if (count_cited(block->pages) && shown++ < LINES_IN_CELL)
            add_line(explorer, &cell, block->ruling);
    return cell;
}

static Cell crawler_cell(const Crawler *crawler) {
    if (crawler->purpose == CRAWLER_TRAINING)
        return (Cell){crawler->token};
    if (crawler->also_trains)
        return (Cell){crawler->token, TR("governs its answers and its training alike")};
    if (crawler->purpose == CRAWLER_SEARCH)
        return (Cell){crawler->token, TR("gathers pages for search")};
    return (Cell){crawler->token, crawler->obeys == MAYBE_NO
                                      ? TR("fetches when someone asks; may ignore robots.txt")
                                      : TR("fetches when someone asks")};
}

static void put_crawlers(Explorer *explorer, const SiteFindings *findings, bool of_training) {
    Table *table = table_new(explorer->page);
    table_add_column(table, of_training ? TR("Owner") : TR("Engine"), COLUMN_TEXT);
    table_add_columns(table, TITLES(TR("Crawler"), TR("Home page"), TR("Cited pages")),
                      COLUMN_TEXT);
    FOR_EACH (access, findings->crawlers) {
        const Crawler *crawler = access->crawler;
        if (is_training(access) != of_training)
            continue;
        table_add_text(table, of_training || !crawler->engine ? crawler->owner : crawler->engine);
        table_add_cell(table, crawler_cell(crawler));
        table_add_cell(table, home_cell(explorer, access));
        table_add_cell(table, cited_cell(explorer, access));
    }
    page_table(explorer->page, table);
}

typedef struct {
    const OwnPage *page;
    TextList crawlers;
} BlockedPage;

static void add_blocked_columns(Explorer *explorer G_GNUC_UNUSED, Table *table,
                                const void *items G_GNUC_UNUSED) {
    table_add_columns(table, TITLES(TR("Page"), TR("Blocked for")), COLUMN_PROSE);
    table_add_column(table, TR("Answers that cite it"), COLUMN_NUMBER);
}

static void add_blocked(Explorer *explorer, Table *table, const void *items, size_t row) {
    const BlockedPage *blocked = (const BlockedPage *)items + row;
    table_add_cell(table, own_page_cell(explorer, blocked->page));
    table_add_text(table, names_text(blocked->crawlers, explorer->arena));
    table_add_cell(table, own_page_answers_cell(explorer, blocked->page));
}

static bool is_blocked(const CrawlerAccess *access, const OwnPage *page) {
    FOR_EACH (blocked, access->blocked)
        if (*blocked == page)
            return true;
    return false;
}

static void put_blocked_pages(Explorer *explorer, const SiteFindings *findings) {
    LIST_OF(BlockedPage) pages = {0};
    FOR_EACH (page, findings->own) {
        BlockedPage blocked = {*page};
        FOR_EACH (access, findings->crawlers)
            if (!is_training(access) && is_blocked(access, *page))
                *LIST_ADD(explorer->arena, blocked.crawlers) = access->crawler->token;
        if (blocked.crawlers.count)
            *LIST_ADD(explorer->arena, pages) = blocked;
    }
    if (!pages.count)
        return;
    page_subheading(explorer->page, TR("The blocked pages"));
    explorer_put_listing(explorer,
                         (Listing){pages.count, pages.items, add_blocked_columns, add_blocked});
}

void site_access_put(Explorer *explorer, const SiteFindings *findings) {
    page_heading(explorer->page, TR("What robots.txt allows"));
    page_paragraph(explorer->page,
                   TR("A firewall can still turn a crawler away. Only the site's logs show that."));
    put_crawlers(explorer, findings, false);
    put_blocked_pages(explorer, findings);
    page_open_section(explorer->page, TR("Crawlers for training"));
    page_paragraph(explorer->page,
                   TR("These gather text to train models. Blocking one is a choice and no fault."));
    put_crawlers(explorer, findings, true);
    page_close_section(explorer->page);
}
