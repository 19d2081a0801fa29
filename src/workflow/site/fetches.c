#include "workflow/site/fetches.h"

#include "base/link.h"
#include "base/text.h"

#include <stdlib.h>

static Micros fetch_time(const void *page) {
    return ((const FetchedPage *)page)->at.at;
}

const ClientJournal FETCHED_PAGES = {FETCHES_FOLDER "/" FETCHES_JOURNAL, &FETCHED_PAGE_SHAPE,
                                     fetch_time};

static char *name_of(const char *url) {
    Host host;
    return url_parse_web(url, &host) ? link_page_name(url, host.name) : g_strdup(url);
}

static int compare_named(const void *left, const void *right) {
    const NamedFetch *a = left, *b = right;
    int order = strcmp(a->name, b->name);
    return order ? order : ORDER(a->page, b->page);
}

bool fetches_read(const History *history, Fetches *fetches, Arena *arena, const Job *job) {
    return fetches_read_before(history, INT64_MAX, fetches, arena, job);
}

bool fetches_read_before(const History *history, Micros end, Fetches *fetches, Arena *arena,
                         const Job *job) {
    *fetches = (Fetches){0};
    ClientRecords records;
    if (!client_journal_read(&FETCHED_PAGES, history, &records, arena, job))
        return false;
    FOR_EACH (record, records) {
        if (fetch_time(record->value) >= end)
            continue;
        FetchedPage *page = LIST_ADD(arena, fetches->all);
        *page = *(FetchedPage *)record->value;
        page->dir = record->dir;
    }
    FOR_EACH (page, fetches->all)
        *LIST_ADD(arena, fetches->by_name) =
            (NamedFetch){arena_take(arena, name_of(page->url)), page};
    if (fetches->by_name.count)
        qsort(fetches->by_name.items, fetches->by_name.count, sizeof(NamedFetch), compare_named);
    return true;
}

uint64_t fetches_stamp(const History *history, uint64_t seed) {
    return client_journal_stamp(&FETCHED_PAGES, history, seed);
}

const FetchedPage *fetches_latest_named(const Fetches *fetches, const char *name) {
    const NamedFetch *named = fetches->by_name.items;
    size_t low = 0;
    for (size_t high = fetches->by_name.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (strcmp(named[middle].name, name) <= 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low && text_equal(named[low - 1].name, name) ? named[low - 1].page : NULL;
}

const FetchedPage *fetches_latest(const Fetches *fetches, const char *url) {
    g_autofree char *name = name_of(url);
    return fetches_latest_named(fetches, name);
}

const char *fetches_robots_url(const char *url, Arena *arena) {
    const char *authority = strstr(url, "://") + strlen("://");
    const char *origin = arena_strndup(arena, url, (authority - url) + strcspn(authority, "/?#"));
    const char *plain = link_resolve(origin, NULL, arena).url;
    return arena_printf(arena, "%s/robots.txt", plain ? plain : origin);
}

const FetchedPage *fetches_robots(const Fetches *fetches, const char *url) {
    g_autoptr(Arena) arena = arena_new();
    const char *sought = url_parse_web(url, NULL) ? fetches_robots_url(url, arena) : NULL;
    for (size_t i = fetches->all.count; i--;) {
        const FetchedPage *page = &fetches->all.items[i];
        if (page->purpose == FETCH_FOR_ROBOTS && text_equal(page->url, sought))
            return page;
    }
    return NULL;
}

const FetchedPage *fetches_of_action(const Fetches *fetches, const char *action_id, const char *url,
                                     FetchStage stage) {
    g_autofree char *sought = name_of(url);
    const FetchedPage *found = NULL;
    FOR_EACH (named, fetches->by_name) {
        const FetchedAction *action = named->page->action;
        if (action && action->stage == stage && text_equal(action->id, action_id) &&
            text_equal(named->name, sought) && !(found && found->outcome == FETCH_READ))
            found = named->page;
    }
    return found;
}

const char *fetches_load_body(const FetchedPage *page, size_t *length, Arena *arena,
                              Problems *problems) {
    *length = 0;
    if (!page->evidence)
        return "";
    const char *path = arena_printf(arena, "%s/%s", page->dir, page->evidence);
    Digest named;
    bool is_there = evidence_named_digest(page->evidence, &named) && fs_exists(path);
    g_autoptr(GString) bytes = is_there ? fs_read_file(path, FETCH_BYTES_MAX, problems) : NULL;
    if (bytes && text_equal(digest_of_bytes(bytes->str, bytes->len).hex, named.hex)) {
        *length = bytes->len;
        return arena_strndup(arena, bytes->str, bytes->len);
    }
    if (bytes || !is_there)
        problems_add(problems, is_there ? RULE_EVIDENCE_ALTERED : RULE_EVIDENCE_MISSING,
                     IN_FILE(path),
                     "The copy of %s is missing or was changed.\n"
                     "Restore the file, or remove it and check the site again.",
                     QUOTE(page->url));
    return NULL;
}

bool fetches_add(const History *history, FetchedPage *page, const char *body, size_t length,
                 Arena *arena, Problems *problems) {
    /* Under this ending no browser runs the scripts of a stranger's page. */
    Evidence evidence = body ? evidence_of(body, length, "txt", arena) : (Evidence){0};
    page->evidence = evidence.ref;
    page->dir = arena_printf(arena, "%s/" FETCHES_FOLDER, client_journal_owner(history));
    return client_journal_add(&FETCHED_PAGES, history, page,
                              (EvidenceList){&evidence, body != NULL}, problems);
}
