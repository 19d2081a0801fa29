#include "workflow/site/readings.h"

#include "base/interner.h"
#include "base/link.h"
#include "base/text.h"
#include "site/sitemap.h"
#include "store/cache_file.h"

/* Raise it when what is stored, or the way that a page is read, changes within a version. */
#define CACHE_FORMAT "geoloop-pages/3"

/* The fetch's key, the state, the faults, the brands, the statements and a sitemap's pages. */
#define FAULTS_TYPE "a(iayayt)"
#define BRANDS_TYPE "a(ayayb)"
#define STATEMENTS_TYPE "a(ayau)"
#define ENTRY_TYPE "(ti" FAULTS_TYPE BRANDS_TYPE STATEMENTS_TYPE "at)"
enum { ENTRY_KEY, ENTRY_STATE, ENTRY_FAULTS, ENTRY_BRANDS, ENTRY_STATEMENTS, ENTRY_LISTED };

static uint64_t hash_text(const char *text, uint64_t seed) {
    return hash_bytes(text, strlen(text), seed);
}

uint64_t fetched_page_key(const FetchedPage *fetch) {
    return hash_text(fetch->evidence ? fetch->evidence : "",
                     hash_text(fetch->url, (uint64_t)fetch->at.at + (uint64_t)fetch->status));
}

static PageState state_of(const FetchedPage *fetch, const PageReading *reading) {
    static const PageState UNREAD[] = {[FETCH_DEAD] = PAGE_DEAD,
                                       [FETCH_ERROR] = PAGE_ERROR,
                                       [FETCH_DISALLOWED] = PAGE_DISALLOWED,
                                       [FETCH_NOT_PUBLIC] = PAGE_NOT_PUBLIC,
                                       [FETCH_NO_HOST] = PAGE_NO_HOST,
                                       [FETCH_FAILED] = PAGE_NO_REPLY};
    if (page_reading_fault(reading, PAGE_FAULT_CHALLENGE, NULL))
        return PAGE_CHALLENGE;
    if (fetch->outcome != FETCH_READ)
        return UNREAD[fetch->outcome];
    if (page_reading_fault(reading, PAGE_FAULT_SOFT_ERROR, NULL))
        return PAGE_DEAD;
    if (!reading->text)
        return PAGE_NOT_TEXT;
    if (fetch->is_cut)
        return PAGE_READ_IN_PART;
    return reading->is_read ? PAGE_READ : PAGE_THIN;
}

const char *fetched_page_body(const FetchedPage *fetch, size_t *length, Arena *arena) {
    g_autoptr(Problems) ignored = problems_new();
    return fetches_load_body(fetch, length, arena, ignored);
}

PageReading fetched_page_read(const FetchedPage *fetch, PageState *state, Arena *arena) {
    PageReply reply = {fetch->final_url ? fetch->final_url : fetch->url,
                       (int)fetch->status,
                       fetch->content_type,
                       fetch->mitigated,
                       fetch->robots_tags,
                       fetch->links};
    reply.bytes = fetched_page_body(fetch, &reply.length, arena);
    PageReading reading =
        reply.bytes && fetch->outcome <= FETCH_ERROR ? page_read(&reply, arena) : (PageReading){0};
    *state = reply.bytes ? state_of(fetch, &reading) : PAGE_COPY_LOST;
    return reading;
}

typedef struct {
    const Roster *roster;
    PageNamer *namer; /* made when the first page needs it */
    Arena *scratch;   /* emptied before each page */
} Examiner;

static PageNames names_in(Examiner *examiner, const FetchedPage *fetch,
                          const PageReading *reading) {
    const Tracked *client = roster_client(examiner->roster);
    if (!client)
        return (PageNames){0};
    if (!examiner->namer)
        examiner->namer = page_namer_new(examiner->roster);
    Host host;
    bool is_own = url_parse_web(fetch->final_url ? fetch->final_url : fetch->url, &host) &&
                  tracked_owns_host(client, host.name);
    /* The title comes last, so that no sentence stands under it. */
    const char *text = arena_printf(examiner->scratch, "%s\n%s", reading->text,
                                    reading->title ? reading->title : "");
    return page_namer_read(examiner->namer, text, is_own, examiner->scratch);
}

static GVariant *encode_faults(const PageReading *reading) {
    GVariantBuilder faults;
    g_variant_builder_init(&faults, G_VARIANT_TYPE(FAULTS_TYPE));
    FOR_EACH (fault, reading->faults)
        g_variant_builder_add(&faults, "(i^ay^ayt)", (int)fault->kind,
                              fault->crawler ? fault->crawler : "", fault->evidence,
                              (guint64)fault->snippet_length);
    return g_variant_builder_end(&faults);
}

static GVariant *encode_brands(const Roster *roster, const PageNames *names) {
    GVariantBuilder brands;
    g_variant_builder_init(&brands, G_VARIANT_TYPE(BRANDS_TYPE));
    FOR_EACH (naming, names->subjects)
        if (naming->passage)
            g_variant_builder_add(&brands, "(^ay^ayb)",
                                  roster->subjects.items[naming - names->subjects.items].subject.id,
                                  naming->passage, (gboolean)naming->is_doubtful);
    return g_variant_builder_end(&brands);
}

static GVariant *encode_statements(PageStatements all) {
    GVariantBuilder statements;
    g_variant_builder_init(&statements, G_VARIANT_TYPE(STATEMENTS_TYPE));
    FOR_EACH (statement, all)
        g_variant_builder_add(&statements, "(^ay@au)", statement->words,
                              g_variant_new_fixed_array(
                                  G_VARIANT_TYPE_UINT32, statement->gist,
                                  gist_size(statement->gist) / sizeof(uint32_t), sizeof(uint32_t)));
    return g_variant_builder_end(&statements);
}

static GVariant *encode_listed(TextList urls, Arena *scratch) {
    uint64_t *hashes = ARENA_NEW(scratch, uint64_t, urls.count);
    for (size_t i = 0; i < urls.count; i++) {
        Host host;
        if (url_parse_web(urls.items[i], &host))
            hashes[i] = hash_text(arena_take(scratch, link_page_name(urls.items[i], host.name)), 0);
    }
    return g_variant_new_fixed_array(G_VARIANT_TYPE_UINT64, hashes, urls.count, sizeof *hashes);
}

/* A lost copy gets no key, so that it is read once it is restored. */
static GVariant *examine(Examiner *examiner, const FetchedPage *fetch) {
    Arena *scratch = examiner->scratch;
    arena_reset(scratch);
    PageState state = PAGE_NOT_TEXT;
    PageReading reading = {0};
    TextList listed = {0};
    if (fetch->purpose == FETCH_FOR_SITEMAP) {
        size_t length = 0;
        const char *body = fetched_page_body(fetch, &length, scratch);
        listed = body ? sitemap_read(body, length, scratch).urls : listed;
        state = body ? state : PAGE_COPY_LOST;
    } else {
        reading = fetched_page_read(fetch, &state, scratch);
    }
    PageNames names = state <= PAGE_THIN ? names_in(examiner, fetch, &reading) : (PageNames){0};
    return g_variant_new("(ti@" FAULTS_TYPE "@" BRANDS_TYPE "@" STATEMENTS_TYPE "@at)",
                         (guint64)(state == PAGE_COPY_LOST ? 0 : fetched_page_key(fetch)),
                         (int)state, encode_faults(&reading),
                         encode_brands(examiner->roster, &names),
                         encode_statements(names.statements), encode_listed(listed, scratch));
}

typedef LIST_OF(NamedFetch) NamedFetches;

static NamedFetches latest_of_each(const Fetches *fetches, Arena *arena) {
    NamedFetches latest = {0};
    FOR_EACH (named, fetches->by_name)
        if (named->page->purpose != FETCH_FOR_ROBOTS &&
            fetches_latest_named(fetches, named->name) == named->page)
            *LIST_ADD(arena, latest) = *named;
    return latest;
}

static GVariant *entries_in(CacheBody body) {
    return g_variant_ref_sink(g_variant_new_from_data(G_VARIANT_TYPE("a" ENTRY_TYPE), body.bytes,
                                                      body.length, FALSE, NULL, NULL));
}

static uint64_t key_at(GVariant *entries, size_t position) {
    g_autoptr(GVariant) entry = g_variant_get_child_value(entries, position);
    guint64 key = 0;
    g_variant_get_child(entry, ENTRY_KEY, "t", &key);
    return key;
}

static bool is_current(GVariant *entries, NamedFetches latest) {
    bool is_same = g_variant_n_children(entries) == latest.count;
    for (size_t i = 0; is_same && i < latest.count; i++)
        is_same = key_at(entries, i) == fetched_page_key(latest.items[i].page);
    return is_same;
}

/* Takes over the earlier entries that still hold. NULL when the job was stopped. */
static GVariant *renew(GVariant *earlier, NamedFetches latest, const Roster *roster,
                       const Job *job) {
    g_autoptr(Arena) arena = arena_new(), scratch = arena_new();
    g_autoptr(GHashTable) positions = g_hash_table_new(g_int64_hash, g_int64_equal);
    uint64_t *keys = ARENA_NEW(arena, uint64_t, g_variant_n_children(earlier));
    for (size_t i = 0; i < g_variant_n_children(earlier); i++) {
        keys[i] = key_at(earlier, i);
        g_hash_table_add(positions, &keys[i]);
    }
    Examiner examiner = {roster, .scratch = scratch};
    g_auto(GVariantBuilder) entries;
    g_variant_builder_init(&entries, G_VARIANT_TYPE("a" ENTRY_TYPE));
    size_t done = 0;
    for (; done < latest.count && job_advance(job, "Reading the saved pages", done, latest.count);
         done++) {
        const FetchedPage *fetch = latest.items[done].page;
        const uint64_t *kept = g_hash_table_lookup(positions, &(uint64_t){fetched_page_key(fetch)});
        g_autoptr(GVariant) entry = kept ? g_variant_get_child_value(earlier, (size_t)(kept - keys))
                                         : g_variant_ref_sink(examine(&examiner, fetch));
        g_variant_builder_add_value(&entries, entry);
    }
    page_namer_free(examiner.namer);
    if (done < latest.count)
        return NULL;
    job_tell_progress(job, "Reading the saved pages", done, done);
    return g_variant_ref_sink(g_variant_builder_end(&entries));
}

/* These three leave the texts and the gists where they are. */
static ExaminedPage decode_page(GVariant *entry, const NamedFetch *named, Arena *arena) {
    gint32 state = 0;
    g_variant_get_child(entry, ENTRY_STATE, "i", &state);
    ExaminedPage page = {named->name, named->page, (PageState)state};
    g_autoptr(GVariant) faults = g_variant_get_child_value(entry, ENTRY_FAULTS);
    for (size_t i = 0; i < g_variant_n_children(faults); i++) {
        gint32 kind = 0;
        guint64 length = 0;
        const char *crawler = NULL, *evidence = NULL;
        g_variant_get_child(faults, i, "(i^&ay^&ayt)", &kind, &crawler, &evidence, &length);
        *LIST_ADD(arena, page.faults) =
            (PageFault){(PageFaultKind)kind, *crawler ? crawler : NULL, evidence, length};
    }
    g_autoptr(GVariant) brands = g_variant_get_child_value(entry, ENTRY_BRANDS);
    for (size_t i = 0; i < g_variant_n_children(brands); i++) {
        NamedBrand *brand = LIST_ADD(arena, page.brands);
        gboolean is_doubtful = FALSE;
        g_variant_get_child(brands, i, "(^&ay^&ayb)", &brand->subject_id, &brand->passage,
                            &is_doubtful);
        brand->is_doubtful = is_doubtful;
    }
    return page;
}

static PageStatements decode_statements(GVariant *entry, Arena *arena) {
    g_autoptr(GVariant) stored = g_variant_get_child_value(entry, ENTRY_STATEMENTS);
    PageStatements statements = {0};
    for (size_t i = 0; i < g_variant_n_children(stored); i++) {
        PageStatement *statement = LIST_ADD(arena, statements);
        g_autoptr(GVariant) gist = NULL;
        g_variant_get_child(stored, i, "(^&ay@au)", &statement->words, &gist);
        statement->gist = g_variant_get_data(gist);
    }
    return statements;
}

static SitemapHashes decode_listed(GVariant *entry) {
    g_autoptr(GVariant) stored = g_variant_get_child_value(entry, ENTRY_LISTED);
    gsize count = 0;
    const uint64_t *hashes = g_variant_get_fixed_array(stored, &count, sizeof(uint64_t));
    return (SitemapHashes){hashes, count};
}

static PageReadings decode(CacheBody body, NamedFetches latest, Arena *arena) {
    g_autoptr(GVariant) entries = entries_in(body);
    PageReadings readings = {0};
    FOR_EACH (named, latest) {
        g_autoptr(GVariant) entry =
            g_variant_get_child_value(entries, (size_t)(named - latest.items));
        if (named->page->purpose == FETCH_FOR_SITEMAP) {
            *LIST_ADD(arena, readings.sitemaps) = decode_listed(entry);
            continue;
        }
        *LIST_ADD(arena, readings.pages) = decode_page(entry, named, arena);
        *LIST_ADD(arena, readings.statements) = decode_statements(entry, arena);
    }
    return readings;
}

static uint64_t cache_key(const Roster *roster) {
    g_autoptr(GString) text = g_string_new(CACHE_FORMAT " " GEOLOOP_VERSION);
    JsonWriter writer = json_writer(text, JSON_INDENTED);
    if (roster)
        roster_write(roster, &writer, NULL);
    return hash_text(text->str, 0);
}

bool page_readings_of(const History *history, const Roster *roster, const Fetches *fetches,
                      PageReadings *readings, Arena *arena, const Job *job) {
    *readings = (PageReadings){0};
    NamedFetches latest = latest_of_each(fetches, arena);
    if (!latest.count || !history->cycles.count)
        return true;
    CacheFile file = {history->cycles.items[history->position].dir, "summary-pages.cache",
                      cache_key(roster)};
    CacheBody body = cache_file_read(file, arena);
    g_autoptr(GVariant) earlier = entries_in(body);
    if (!is_current(earlier, latest)) {
        g_autoptr(GVariant) renewed = renew(earlier, latest, roster, job);
        if (!renewed)
            return false;
        body = cache_file_write(file, renewed, arena);
    }
    *readings = decode(body, latest, arena);
    return true;
}

bool page_readings_list(const PageReadings *readings, const char *name) {
    uint64_t sought = hash_text(name, 0);
    FOR_EACH (sitemap, readings->sitemaps) {
        FOR_EACH (hash, *sitemap)
            if (*hash == sought)
                return true;
    }
    return false;
}
