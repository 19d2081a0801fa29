#include "workflow/visits/follow.h"

#include "base/text.h"
#include "workflow/site/findings.h"

static void add_rulings(FollowedPage *page, const SiteFindings *findings, Arena *arena) {
    Crawlers crawlers = crawlers_all();
    FOR_EACH (crawler, crawlers) {
        if (crawler->purpose == CRAWLER_TRAINING)
            continue;
        AccessRuling ruling = site_findings_access(findings, crawler, page->url);
        if (ruling.access == ACCESS_UNKNOWN)
            return;
        page->ruled_at = ruling.robots->at;
        *LIST_ADD(arena, page->rulings) =
            (PageRuling){crawler, ruling.access == ACCESS_ALLOWED, ruling.line, ruling.rule};
    }
}

static bool check_month(const char *month, Arena *arena, Problems *problems) {
    return !month || time_parse_day(arena_printf(arena, "%s-01", month), &(int32_t){0}) ||
           problems_add(problems, RULE_USAGE, AT_FIELD("month"),
                        "%s is not a month.\nWrite it like 2026-09.", QUOTE(month));
}

bool follow_pages(const ResultsOwner *owner, TrafficImports imports, const char *month,
                  FollowedPages *followed, Arena *arena, const Job *job) {
    const Results *results = &owner->results;
    const Roster *roster = observation_set_run_context(results->report->attempts)->roster;
    const Tracked *client = roster_client(roster);
    SiteFindings findings;
    if (!check_month(month, arena, job->problems) ||
        !site_findings_read(owner->periods->history, roster, results->citations, &findings, arena,
                            job))
        return false;
    *followed = followed_pages_of(results,
                                  month ? traffic_in_months(imports, month, month, arena) : imports,
                                  client ? client->domain : "", arena);
    FOR_EACH (page, followed->pages)
        add_rulings(page, &findings, arena);
    return true;
}
