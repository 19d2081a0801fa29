#include "render/explore/cited_page.h"

#include "base/link.h"
#include "base/phrase.h"
#include "render/report/day_words.h"

enum { NAME_CHARACTERS_MAX = 60 };

const char *cited_page_why_unread(const ExaminedPage *page, Arena *arena) {
    static const char *const REASONS[] = {
        [PAGE_READ_IN_PART] = TR_LATER("it is too long to be read whole"),
        [PAGE_THIN] = TR_LATER("it has next to no text before scripts run"),
        [PAGE_NOT_TEXT] = TR_LATER("it is not a web page or a text"),
        [PAGE_CHALLENGE] = TR_LATER("it showed a challenge for robots"),
        [PAGE_DISALLOWED] = TR_LATER("its robots.txt keeps geoloop out"),
        [PAGE_NOT_PUBLIC] = TR_LATER("its address is not a public one"),
        [PAGE_NO_HOST] = TR_LATER("the name of its site was not found"),
        [PAGE_NO_REPLY] = TR_LATER("it gave no whole reply"),
        [PAGE_COPY_LOST] = TR_LATER("its saved copy is missing or was changed"),
        [PAGE_NOT_FETCHED] = TR_LATER("no check has fetched it")};
    PageState state = examined_page_state(page);
    if ((state == PAGE_DISALLOWED || state == PAGE_NO_REPLY) && page->fetch->fault)
        return phrase_translate(page->fetch->fault, arena);
    if (state == PAGE_DEAD && page->fetch->outcome == FETCH_READ)
        return TR("it says that the page was not found");
    if (state == PAGE_DEAD || state == PAGE_ERROR)
        return arena_printf(arena, TR("it replied with status %lld"),
                            (long long)page->fetch->status);
    return state == PAGE_READ ? NULL : TR(REASONS[state]);
}

const char *cited_page_fault_text(const PageFault *fault, Arena *arena) {
    static const char *const TEXTS[] = {
        [PAGE_FAULT_CHALLENGE] = TR_LATER(
            "It showed geoloop a challenge for robots. An engine's crawler may be let through."),
        [PAGE_FAULT_ERROR] = TR_LATER("It replied with an error."),
        [PAGE_FAULT_SOFT_ERROR] = TR_LATER("It says that the page was not found."),
        [PAGE_FAULT_NOINDEX] = TR_LATER("It asks not to be indexed."),
        [PAGE_FAULT_NOSNIPPET] = TR_LATER("It asks not to be quoted."),
        [PAGE_FAULT_SHORT_SNIPPET] = TR_LATER("It limits how much of it may be quoted."),
        [PAGE_FAULT_CANONICAL] = TR_LATER("It names another page as the one to index."),
        [PAGE_FAULT_THIN] = TR_LATER(
            "It has next to no text before scripts run, and not every crawler runs them.")};
    const char *text = TR(TEXTS[fault->kind]);
    return fault->crawler
               ? arena_printf(arena, TR("%s This holds for %s alone."), text, fault->crawler)
               : text;
}

const char *cited_page_verdict(const ExaminedPage *page, const char *client_id, const char *client,
                               Arena *arena) {
    size_t count = examined_page_rivals(page, client_id, arena).count;
    const char *rivals = arena_strdup(arena, TR_COUNT(count, "%s rival", "%s rivals"));
    Maybe names = examined_page_names(page, client_id);
    if (names == MAYBE_YES)
        return count ? arena_printf(arena, TR("Names %s and %s"), client, rivals)
                     : arena_printf(arena, TR("Names %s"), client);
    if (names == MAYBE_NO)
        return count ? arena_printf(arena, TR("Names %s and not %s"), rivals, client)
                     : arena_printf(arena, TR("Names neither %s nor a rival"), client);
    if (count)
        return arena_printf(arena, TR("Names %s; not known for %s"), rivals, client);
    return examined_page_state(page) == PAGE_READ
               ? arena_printf(arena, TR("Unclear whether it names %s"), client)
               : TR("Not read");
}

const char *saved_copy_path(const FetchedPage *fetch, Arena *arena) {
    return arena_printf(arena, "saved-copy?url=%s&at=%lld",
                        arena_take(arena, g_uri_escape_string(fetch->url, NULL, FALSE)),
                        (long long)fetch->at.at);
}

Cell saved_copy_cell(const Explorer *explorer, const FetchedPage *fetch) {
    Arena *arena = explorer->arena;
    Cell cell = {day_words_with_year(fetch->at.at, arena)};
    cell_link(&cell, cell.text, explorer_address(explorer, saved_copy_path(fetch, arena)), arena);
    return cell;
}

/* NULL unless it was sent on to another page, which is then the one that was read. */
static const char *redirect_words(const ExaminedPage *page, Arena *arena) {
    Host host;
    if (!page || !page->fetch->final_url || !url_parse_web(page->fetch->final_url, &host))
        return NULL;
    g_autofree char *name = link_page_name(page->fetch->final_url, host.name);
    return text_equal(name, page->name)
               ? NULL
               : arena_printf(arena, TR("it redirects to %s"),
                              text_shorten(name, NAME_CHARACTERS_MAX, arena));
}

Cell cited_page_cell(const Explorer *explorer, const Source *source) {
    Arena *arena = explorer->arena;
    const char *client_id = explorer->results->client_id;
    const ExaminedPage *page = examined_pages_find(explorer->examined, source->name);
    TextList ids = examined_page_rivals(page, client_id, arena), rivals = {0}, notes = {0};
    FOR_EACH (id, ids)
        *LIST_ADD(arena, rivals) = explorer_brand_name(explorer, *id);
    Maybe names = examined_page_names(page, client_id);
    const char *why = cited_page_why_unread(page, arena);
    Cell cell = {cited_page_verdict(page, client_id, explorer->client, arena),
                 .quiet = why && names == MAYBE_UNKNOWN && !rivals.count,
                 .is_strong = names == MAYBE_NO && rivals.count};
    if (source->owner == OWNER_CLIENT)
        cell = (Cell){why ? TR("Not read") : TR("The client's own page"), .quiet = true};
    else if (rivals.count)
        *LIST_ADD(arena, notes) = names_text(rivals, arena);
    const char *redirect = redirect_words(page, arena);
    if (redirect)
        *LIST_ADD(arena, notes) = redirect;
    if (why)
        *LIST_ADD(arena, notes) = why;
    if (page) {
        Cell copy = saved_copy_cell(explorer, page->fetch);
        *LIST_ADD(arena, notes) = copy.text;
        cell.links[0] = copy.links[0];
    }
    cell.note = arena_take(arena, text_list_join(notes, " · "));
    return cell;
}

static void put_brands(Explorer *explorer, const ExaminedPage *page) {
    Table *table = table_new(explorer->page);
    table_add_column(table, TR("Brand"), COLUMN_TEXT);
    table_add_column(table, TR("Where the page first names it"), COLUMN_PROSE);
    FOR_EACH (brand, page->brands) {
        table_add_cell(table, explorer_brand_cell(explorer, brand->subject_id));
        table_add_cell(table,
                       (Cell){brand->passage,
                              brand->is_doubtful ? TR("This is probably not the company.") : NULL});
    }
    page_table(explorer->page, table);
}

void cited_page_put_remark(Explorer *explorer, Cell remark) {
    page_open_box(explorer->page, "remark");
    page_findings(explorer->page, (Cells){&remark, 1});
    page_close_box(explorer->page);
}

void cited_page_put(Explorer *explorer, const Source *source) {
    if (!explorer->examined.count)
        return;
    Cell cell = cited_page_cell(explorer, source);
    const ExaminedPage *page = examined_pages_find(explorer->examined, source->name);
    page_heading(explorer->page, TR("What the page says"));
    cell.text = arena_printf(explorer->arena, "%s (%s).", cell.text, cell.note);
    cited_page_put_remark(explorer, cell);
    if (page)
        put_brands(explorer, page);
}
