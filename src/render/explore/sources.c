#include "render/explore/sources.h"

#include "render/explore/cited_page.h"

enum { NAME_CHARACTERS_MAX = 110 };

typedef struct {
    SourceKind kind;
    Sources sources;
    const char *column;     /* the title over the counts */
    ObservationEntries all; /* out of which they are counted; empty for bare counts */
    bool has_one_owner;
} SourceTable;

const char *sources_path(const Explorer *explorer, SourceKind kind, const char *name) {
    return explorer_path(explorer, kind == SOURCE_SITE ? "site/" : "page?url=", name);
}

static ObservationEntries in_scope(const Explorer *explorer, ObservationEntries answers) {
    return scope_select(explorer->scope, explorer->attempts, answers, explorer->arena);
}

ObservationEntries sources_known(const Explorer *explorer) {
    return in_scope(explorer, explorer->results->citations->sourced);
}

Cell sources_cell(const Explorer *explorer, SourceKind kind, const Source *source) {
    Cell cell = {text_shorten(source->name, NAME_CHARACTERS_MAX, explorer->arena)};
    cell_link(&cell, cell.text,
              explorer_address(explorer, sources_path(explorer, kind, source->name)),
              explorer->arena);
    return cell;
}

static bool tells_what_it_says(const Explorer *explorer, const SourceTable *listed) {
    return listed->kind == SOURCE_PAGE && listed->all.count && explorer->examined.count;
}

static void add_columns(Explorer *explorer, Table *table, const void *items) {
    const SourceTable *listed = items;
    table_add_column(table, listed->kind == SOURCE_SITE ? TR("Site") : TR("Page"), COLUMN_PROSE);
    if (!listed->has_one_owner)
        table_add_column(table, TR("Owner"), COLUMN_TEXT);
    if (tells_what_it_says(explorer, listed))
        table_add_column(table, TR("What the page says"), COLUMN_PROSE);
    table_add_column(table, listed->column, COLUMN_NUMBER);
}

static void add_source(Explorer *explorer, Table *table, const void *items, size_t row) {
    const SourceTable *listed = items;
    const Source *source = &listed->sources.items[row];
    table_add_cell(table, sources_cell(explorer, listed->kind, source));
    if (!listed->has_one_owner)
        table_add_cell(table, source->owner_id ? explorer_brand_cell(explorer, source->owner_id)
                                               : quiet_cell(TR("Third party")));
    if (tells_what_it_says(explorer, listed))
        table_add_cell(table, cited_page_cell(explorer, source));
    Cell cell = count_cell(source->answers.count, explorer->arena);
    cell.bar_count = listed->all.count > 0;
    cell.bars[0] = rate_value((Rate){(uint32_t)source->answers.count, (uint32_t)listed->all.count});
    explorer_link_citing(explorer, &cell, source->name, source->answers, (ObservationEntries){0});
    table_add_cell(table, cell);
}

static void put_table(Explorer *explorer, SourceTable listed) {
    if (listed.all.count)
        listed.column =
            arena_printf(explorer->arena, TR("%s, of %s"), listed.column, NUMBER(listed.all.count));
    bool tells = tells_what_it_says(explorer, &listed);
    if (tells)
        page_open_box(explorer->page, "readings");
    explorer_put_listing(explorer,
                         (Listing){listed.sources.count, &listed, add_columns, add_source});
    if (tells)
        page_close_box(explorer->page);
}

static void put_most_cited(Explorer *explorer, const char *heading, SourceKind kind,
                           Sources sources, bool has_one_owner) {
    if (!sources.count)
        return;
    page_heading(explorer->page, heading);
    put_table(explorer, (SourceTable){kind, sources, TR("Answers that cite it"),
                                      sources_known(explorer), has_one_owner});
}

static Sources cited(const Explorer *explorer, SourceKind kind) {
    return sources_in_scope(explorer->results->citations, kind, explorer->scope, explorer->arena);
}

void sources_put_pages(Explorer *explorer, const char *heading, const Source *like) {
    Sources all = cited(explorer, SOURCE_PAGE), pages = {0};
    FOR_EACH (page, all)
        if (like->site ? text_equal(page->site, like->site)
                       : text_equal(page->owner_id, like->owner_id))
            *LIST_ADD(explorer->arena, pages) = *page;
    put_most_cited(explorer, heading, SOURCE_PAGE, pages, true);
}

static void put_gaps(Explorer *explorer) {
    const Citations *citations = explorer->results->citations;
    Sources gaps = sources_of_gaps(citations, explorer->scope, explorer->arena);
    if (!gaps.count)
        return;
    page_heading(explorer->page, TR("The gap list"));
    page_paragraph(
        explorer->page,
        TR("Third-party pages cited by answers that mention a rival and not %s. They are "
           "the first places to look at."),
        explorer->client);
    if (!explorer->examined.count) {
        const char *check = TR("Check the site and the cited pages");
        Cell remark = {
            arena_printf(explorer->arena, TR("The pages themselves were not read. %s."), check)};
        cell_link(&remark, check, explorer_address(explorer, "own-site"), explorer->arena);
        cited_page_put_remark(explorer, remark);
    }
    put_table(explorer, (SourceTable){SOURCE_PAGE, gaps, TR("Such answers that cite it"),
                                      in_scope(explorer, citations->of_gaps), true});
}

static void put_changed(Explorer *explorer, const char *heading, SourceTable listed) {
    if (!listed.sources.count)
        return;
    page_open_box(explorer->page, "changed");
    page_subheading(explorer->page, arena_printf(explorer->arena, "%s (%s)", heading,
                                                 NUMBER(listed.sources.count)));
    put_table(explorer, listed);
    page_close_box(explorer->page);
}

static void put_changes(Explorer *explorer) {
    static const char *const HEADINGS[SOURCE_KINDS][2] = {
        {TR_LATER("New sites"), TR_LATER("Sites that are gone")},
        {TR_LATER("New pages"), TR_LATER("Pages that are gone")}};
    SourceChanges changes[SOURCE_KINDS];
    size_t changed = 0;
    for (SourceKind kind = 0; kind < SOURCE_KINDS; kind++) {
        changes[kind] =
            source_changes_of(explorer->results, kind, explorer->scope, explorer->arena);
        changed += changes[kind].fresh.count + changes[kind].gone.count;
    }
    if (!changes[SOURCE_SITE].compared)
        return;
    page_heading(explorer->page, TR("New and gone since the cycle before"));
    page_paragraph(
        explorer->page,
        TR("%sThis compares %s of each cycle, to the same questions on the same engines and "
           "with known sources, so an engine that fell silent makes nothing gone."),
        changed ? "" : TR("Nothing is new or gone. "),
        TR_COUNT(changes[SOURCE_SITE].compared, "%s answer", "%s answers"));
    for (SourceKind kind = 0; kind < SOURCE_KINDS; kind++) {
        page_open_box(explorer->page, "changes");
        put_changed(explorer, TR(HEADINGS[kind][0]),
                    (SourceTable){kind, changes[kind].fresh, TR("Answers now")});
        put_changed(explorer, TR(HEADINGS[kind][1]),
                    (SourceTable){kind, changes[kind].gone, TR("Answers before")});
        page_close_box(explorer->page);
    }
}

void sources_say_unknown(Explorer *explorer, Cells *sentences) {
    const Citations *citations = explorer->results->citations;
    ObservationEntries unknown = in_scope(explorer, citations->unsourced);
    const char *answers =
        arena_strdup(explorer->arena, TR_COUNT(unknown.count, "%s answer", "%s answers"));
    if (!unknown.count)
        return;
    explorer_link_answers(
        explorer,
        explorer_say(explorer, sentences,
                     sources_known(explorer).count
                         ? TR("Not counted here: %s whose sources are unknown.")
                         : TR("Sources were not measured: they are unknown for all %s."),
                     answers),
        answers, TR("Sources are unknown"), unknown);
}

static ObservationEntries answers_citing_owner(const Explorer *explorer, Owner owner) {
    const Counted *counted = counter_find(explorer->results->citations->owners, OWNER_NAMES[owner]);
    return counted ? in_scope(explorer, counted_answers(counted, explorer->arena))
                   : (ObservationEntries){0};
}

static void say_most_cited(Explorer *explorer, Cells *sentences, Sources sites,
                           ObservationEntries known) {
    ObservationEntries answers = sites.items->answers;
    Rate rate = {(uint32_t)answers.count, (uint32_t)known.count};
    TextList names = {0};
    FOR_EACH (site, sites)
        if (site->answers.count == answers.count)
            *LIST_ADD(explorer->arena, names) = site->name;
    if (names.count > 1) {
        explorer_say(explorer, sentences, TR("The most cited sites are %s, each in %s."),
                     names_text(names, explorer->arena), answers_text(rate, explorer->arena));
        return;
    }
    Cell site = sources_cell(explorer, SOURCE_SITE, sites.items);
    Cell *sentence = explorer_say(explorer, sentences, TR("The most cited site is %s, in %s."),
                                  site.text, answers_text(rate, explorer->arena));
    cell_link(sentence, site.text, site.links[0].address, explorer->arena);
    explorer_link_citing(explorer, sentence, sites.items->name, answers, known);
}

static void say_owners(Explorer *explorer, Cells *sentences, ObservationEntries known) {
    ObservationEntries own = answers_citing_owner(explorer, OWNER_CLIENT);
    ObservationEntries hidden = answers_citing_owner(explorer, OWNER_UNKNOWN);
    Rate rate = {(uint32_t)own.count, (uint32_t)known.count};
    if (explorer->client) {
        Cell *sentence = explorer_say(explorer, sentences, TR("%s is cited in %s."),
                                      explorer->client, answers_text(rate, explorer->arena));
        explorer_link_brand(explorer, sentence, explorer->results->client_id);
        explorer_link_citing(explorer, sentence, explorer->client, own, known);
    }
    if (hidden.count)
        explorer_link_answers(
            explorer,
            explorer_say(explorer, sentences,
                         TR("In %s, a source hides where it leads, and counts for no site."),
                         TR_COUNT(hidden.count, "%s answer", "%s answers")),
            NUMBER(hidden.count), TR("A source is hidden"), hidden);
}

void explore_sources(Explorer *explorer) {
    ObservationEntries known = sources_known(explorer);
    Sources sites = cited(explorer, SOURCE_SITE);
    Cells sentences = {0};
    if (sites.count)
        say_most_cited(explorer, &sentences, sites, known);
    if (sites.count || answers_citing_owner(explorer, OWNER_UNKNOWN).count)
        say_owners(explorer, &sentences, known);
    else if (known.count)
        explorer_link_answers(explorer,
                              explorer_say(explorer, &sentences, TR("No source is cited in %s."),
                                           TR_COUNT(known.count, "%s answer", "%s answers")),
                              NUMBER(known.count), TR("Sources are known"), known);
    sources_say_unknown(explorer, &sentences);
    if (!sentences.count) {
        explorer_lead_with_nothing(explorer);
        return;
    }
    if (!known.count)
        explorer_say(explorer, &sentences,
                     TR("To measure them, paste answers with their links, or collect them from an "
                        "engine that searches the web."));
    explorer_lead(explorer, sentences);
    put_most_cited(explorer, TR("Sites"), SOURCE_SITE, sites, false);
    put_gaps(explorer);
    put_changes(explorer);
    put_most_cited(explorer, TR("Pages"), SOURCE_PAGE, cited(explorer, SOURCE_PAGE), false);
}
