/* own-site: whether the engines can read the client's site, and what the cited pages say. */
#include "base/phrase.h"
#include "ops/site/show.h"
#include "render/explore/cited_page.h"
#include "render/explore/sources.h"
#include "render/report/day_words.h"
#include "web/http/call.h"
#include "web/parts/client_view.h"
#include "web/parts/site_access.h"

enum { EVIDENCE_CHARACTERS_MAX = 140 };

static void say_dead(Explorer *explorer, Cells *sentences, const SiteFindings *findings) {
    Arena *arena = explorer->arena;
    OwnPages pages = {0};
    FOR_EACH (dead, findings->dead)
        *LIST_ADD(arena, pages) = dead->page;
    if (!pages.count)
        return;
    ObservationEntries answers = own_pages_answers(pages, arena);
    const char *counted = arena_strdup(arena, TR_COUNT(answers.count, "%s answer", "%s answers"));
    explorer_link_answers(
        explorer,
        explorer_say(explorer, sentences, TR("People are sent to %s by %s."),
                     TR_COUNT(pages.count, "%s dead address", "%s dead addresses"), counted),
        counted, TR("Cites a dead address"), answers);
}

static void say_cited(Explorer *explorer, Cells *sentences) {
    const char *client_id = explorer->results->client_id;
    Sources cited = sources_in_scope(explorer->results->citations, SOURCE_PAGE, explorer->scope,
                                     explorer->arena);
    Rate read = {0};
    size_t lacking = 0;
    FOR_EACH (source, cited) {
        const ExaminedPage *page = examined_pages_find(explorer->examined, source->name);
        if (source->owner != OWNER_THIRD_PARTY)
            continue;
        read.of++;
        read.count += examined_page_state(page) == PAGE_READ;
        lacking += examined_page_names(page, client_id) == MAYBE_NO &&
                   examined_page_rivals(page, client_id, explorer->arena).count;
    }
    if (read.of)
        explorer_say(explorer, sentences, TR("Cited third-party pages that were read: %s."),
                     fraction_text(read, explorer->arena));
    if (lacking)
        explorer_say(explorer, sentences,
                     TR_PLURAL(lacking, "%s of them names a rival and not %s.",
                               "%s of them name a rival and not %s."),
                     NUMBER(lacking), explorer->client);
}

static OwnPages unread_pages(const SiteFindings *findings, Arena *arena) {
    OwnPages pages = {0};
    FOR_EACH (page, findings->own) {
        const ExaminedPage *examined = (*page)->examined;
        bool is_listed = examined && (examined->state == PAGE_READ || examined->faults.count);
        FOR_EACH (dead, findings->dead)
            is_listed |= dead->page == *page;
        if (!is_listed)
            *LIST_ADD(arena, pages) = *page;
    }
    return pages;
}

static void put_lead(Explorer *explorer, const SiteFindings *findings, OwnPages unread) {
    Cells sentences = {0};
    site_access_say(explorer, &sentences, findings);
    say_dead(explorer, &sentences, findings);
    if (findings->faulty.count)
        explorer_say(explorer, &sentences, "%s",
                     TR_COUNT(findings->faulty.count, "%s page of the site has a fault.",
                              "%s pages of the site have a fault."));
    else if (unread.count + findings->dead.count < findings->own.count)
        explorer_say(explorer, &sentences, TR("No fault was found on the pages that were read."));
    if (unread.count)
        explorer_say(explorer, &sentences, "%s",
                     TR_COUNT(unread.count, "%s page of the site was not read.",
                              "%s pages of the site were not read."));
    say_cited(explorer, &sentences);
    explorer_lead(explorer, sentences);
}

/* Every table of the site's own pages has these around the column of what was found. */
static void add_columns(Explorer *explorer G_GNUC_UNUSED, Table *table,
                        const void *items G_GNUC_UNUSED) {
    table_add_columns(table, TITLES(TR("Page"), TR("What was found")), COLUMN_PROSE);
    table_add_column(table, TR("Saved copy"), COLUMN_TEXT);
    table_add_column(table, TR("Answers that cite it"), COLUMN_NUMBER);
}

typedef struct {
    const OwnPage *page;
    Cell found;
} FoundRow;

typedef LIST_OF(FoundRow) FoundRows;

static void add_row(Explorer *explorer, Table *table, const void *items, size_t position) {
    const FoundRow *row = (const FoundRow *)items + position;
    const ExaminedPage *examined = row->page->examined;
    table_add_cell(table, own_page_cell(explorer, row->page));
    table_add_cell(table, row->found);
    table_add_cell(table, examined ? saved_copy_cell(explorer, examined->fetch) : (Cell){0});
    table_add_cell(table, own_page_answers_cell(explorer, row->page));
}

static void put_rows(Explorer *explorer, const char *heading, FoundRows rows) {
    if (!rows.count)
        return;
    page_heading(explorer->page, heading);
    page_open_box(explorer->page, "readings");
    explorer_put_listing(explorer, (Listing){rows.count, rows.items, add_columns, add_row});
    page_close_box(explorer->page);
}

static Cell unread_cell(const OwnPage *page, Arena *arena) {
    return (Cell){phrase_capitalised(cited_page_why_unread(page->examined, arena), arena)};
}

static Cell dead_cell(const Explorer *explorer, const DeadAddress *dead) {
    Cell cell = unread_cell(dead->page, explorer->arena);
    if (dead->last_read) {
        Cell copy = saved_copy_cell(explorer, dead->last_read);
        cell.note = arena_printf(explorer->arena, TR("It still worked on %s."), copy.text);
        cell.links[0] = copy.links[0];
    } else {
        cell.note = dead->is_in_sitemap
                        ? TR("The sitemap still lists it.")
                        : TR("No check found it working or in a sitemap, so it may be invented.");
    }
    return cell;
}

static void put_own_pages(Explorer *explorer, const SiteFindings *findings, OwnPages unread) {
    Arena *arena = explorer->arena;
    FoundRows dead = {0}, faults = {0}, others = {0};
    FOR_EACH (address, findings->dead)
        *LIST_ADD(arena, dead) = (FoundRow){address->page, dead_cell(explorer, address)};
    FOR_EACH (page, findings->faulty) {
        FOR_EACH (fault, (*page)->examined->faults)
            *LIST_ADD(arena, faults) = (FoundRow){
                *page,
                {cited_page_fault_text(fault, arena),
                 *fault->evidence ? text_shorten(fault->evidence, EVIDENCE_CHARACTERS_MAX, arena)
                                  : NULL}};
    }
    FOR_EACH (page, unread)
        *LIST_ADD(arena, others) = (FoundRow){*page, unread_cell(*page, arena)};
    put_rows(explorer, TR("Cited addresses that are dead"), dead);
    put_rows(explorer, TR("Faults on the site's pages"), faults);
    put_rows(explorer, TR("Pages of the site that were not read"), others);
}

static json_t *render(const ClientView *view, const SiteFindings *findings) {
    g_autoptr(GString) html = g_string_new("");
    g_autoptr(Explorer) explorer = explorer_new(view->results, (Scope){0}, view->query, html);
    explorer->examined = findings->pages;
    OwnPages unread = unread_pages(findings, explorer->arena);
    put_lead(explorer, findings, unread);
    put_own_pages(explorer, findings, unread);
    site_access_put(explorer, findings);
    sources_put_pages(explorer, TR("What the cited third-party pages say"), &(Source){0});
    return template_text(html->str);
}

static void get(WebRequest *request) {
    ClientView *view = client_view_open(request);
    const Roster *roster = view ? request->open_run->roster : NULL;
    SiteFindings findings;
    if (!view || !site_findings_read(view->history, roster, view->results->citations, &findings,
                                     request->arena, request->job))
        return;
    const Tracked *client = roster_client(roster);
    json_t *values = json_pack("{s:o}", "domain", template_text(client ? client->domain : NULL));
    if (client && findings.checked_at.text)
        json_object_update_new(
            values, json_pack("{s:s, s:o}", "checkedOn",
                              day_words_with_year(findings.checked_at.at, request->arena), "html",
                              render(view, &findings)));
    view->is_unfiltered = true;
    client_view_show(request, view, "own_site", TR("Site"), values);
}

static void post(WebRequest *request) {
    if (!run_handle_open(request->handle, request->job))
        return;
    request->open_run = request->handle->open_run;
    const char *address = request_address(request, "%s", request->route->path);
    OpCall *call =
        request_prepare_apart(request, &OPERATION_SITE_CHECK, FORM_NAMES("dryRun", NULL));
    const SiteChecked *result = op_run(call) ? call->result : NULL;
    if (problems_errors(call->problems) == 1 &&
        problems_has_rule(call->problems, RULE_INTERRUPTED)) {
        request_redirect(request, address,
                         TR("The check was stopped. What it had fetched is kept."));
        return;
    }
    problems_copy(request->problems, call->problems);
    if (!result)
        return;
    const SiteCheck *check = &result->check;
    Arena *arena = request->arena;
    const char *notice = arena_printf(
        arena, TR("The check is done. Pages that could be fetched: %s."),
        fraction_text((Rate){(uint32_t)check->read, (uint32_t)check->pages.count}, arena));
    if (check->left_out)
        notice = arena_printf(arena, "%s %s", notice,
                              TR_COUNT((size_t)check->left_out, "A limit left out %s further page.",
                                       "A limit left out %s further pages."));
    request_redirect(request, address, notice);
}

const Route ROUTE_OWN_SITE = {"own-site", .role = ROLE_VIEWER, .is_client_view = true, .get = get,
                              .post = post};
