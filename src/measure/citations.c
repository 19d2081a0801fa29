#include "measure/citations.h"

#include "base/link.h"
#include "base/text.h"

const char *const OWNER_NAMES[] = {"own", "rival", "third_party", "unknown", NULL};

static void add_domain(Citations *citations, const char *domain, const char *subject_id) {
    if (text_equal(subject_id, citations->client_id) ||
        !g_hash_table_contains(citations->domains, domain))
        g_hash_table_insert(citations->domains, (char *)domain, (char *)subject_id);
}

Citations *citations_new(const ObservationSet *attempts, const char *client_id) {
    Citations *citations = g_new(Citations, 1);
    *citations = (Citations){attempts,
                             client_id,
                             .owners = counter_new(),
                             counter_new(),
                             counter_new(),
                             counter_new(),
                             g_hash_table_new(g_str_hash, g_str_equal),
                             g_hash_table_new(g_str_hash, g_str_equal),
                             .arena = arena_new()};
    for (uint32_t i = 0; i < observation_set_subject_conditions_count(attempts); i++) {
        const SubjectConditions *subject_conditions =
            observation_set_subject_conditions(attempts, i);
        add_domain(citations, subject_conditions->subject_domain, subject_conditions->subject_id);
    }
    const Roster *roster = observation_set_run_context(attempts)->roster;
    for (size_t i = 0; roster && i < roster->subjects.count; i++) {
        const Tracked *tracked = &roster->subjects.items[i];
        add_domain(citations, tracked->domain, tracked->subject.id);
        FOR_EACH (site, tracked->sites)
            add_domain(citations, *site, tracked->subject.id);
    }
    return citations;
}

void citations_free(Citations *citations) {
    if (!citations)
        return;
    counter_free(citations->owners);
    counter_free(citations->sites);
    counter_free(citations->pages);
    counter_free(citations->gaps);
    g_hash_table_unref(citations->domains);
    g_hash_table_unref(citations->hosts);
    arena_free(citations->arena);
    g_free(citations);
}

const Counter *citations_counter(const Citations *citations, SourceKind kind) {
    return kind == SOURCE_SITE ? citations->sites : citations->pages;
}

/* A subject that lives under another's registrable domain is a site of its own. */
static Cited place_host(const Citations *citations, const char *host) {
    for (const char *domain = host; domain;
         domain = strchr(domain, '.') ? strchr(domain, '.') + 1 : NULL) {
        const char *subject_id = g_hash_table_lookup(citations->domains, domain);
        if (subject_id)
            return (Cited){
                text_equal(subject_id, citations->client_id) ? OWNER_CLIENT : OWNER_RIVAL, domain};
    }
    return (Cited){OWNER_THIRD_PARTY, host_site(host)};
}

Cited citations_place(const Citations *citations, const CaptureSource *source, Arena *arena) {
    if (!source->host)
        return (Cited){OWNER_UNKNOWN};
    const Cited *known = g_hash_table_lookup(citations->hosts, source->host);
    Cited cited = known ? *known : place_host(citations, source->host);
    Host linked;
    /* Behind an opaque redirect, only the displayed host is known. */
    if (source->url && url_parse_web(source->url, &linked) && text_equal(linked.name, source->host))
        cited.page = arena_take(arena, link_page_name(source->url, source->host));
    return cited;
}

Rate citations_gap(const Citations *citations, ObservationEntries answer) {
    const ObservationEntry *own = NULL;
    bool rival = false;
    FOR_EACH (attempt, answer) {
        if (text_equal(observation_set_subject_conditions(citations->attempts,
                                                          (*attempt)->subject_conditions)
                           ->subject_id,
                       citations->client_id))
            own = *attempt;
        else
            rival |= (*attempt)->marks & MARK_MENTIONED;
    }
    bool present = own && own->marks & MARK_MENTIONED;
    return (Rate){own && !present && rival, present || (own && answer.count > 1)};
}

/* A list gets all the room that it could need, since an arena would keep each outgrown copy. */
static void add_answer(Citations *citations, ObservationEntries *answers,
                       const ObservationEntry *answer) {
    if (!answers->items)
        answers->items = ARENA_NEW(citations->arena, const ObservationEntry *,
                                   observation_set_count(citations->attempts));
    answers->items[answers->count++] = answer;
}

/* The list of public suffixes is slow to search, and hosts repeat. */
static void remember_host(Citations *citations, const char *host) {
    if (!host || g_hash_table_contains(citations->hosts, host))
        return;
    char *kept = arena_strdup(citations->arena, host);
    Cited *cited = ARENA_NEW(citations->arena, Cited, 1);
    *cited = place_host(citations, kept);
    g_hash_table_insert(citations->hosts, kept, cited);
}

/* One for each source. All are placed before any is counted, so that the waits for memory overlap.
 */
static const Cited *place_sources(Citations *citations, const Capture *capture, Arena *scratch) {
    Cited *places = ARENA_NEW(scratch, Cited, capture->sources.count);
    for (size_t i = 0; i < capture->sources.count; i++) {
        const CaptureSource *source = &capture->sources.items[i];
        if (!source->cited)
            continue;
        remember_host(citations, source->host);
        places[i] = citations_place(citations, source, scratch);
        if (places[i].page)
            counter_expect(citations->pages, places[i].page);
    }
    return places;
}

void citations_add(Citations *citations, ObservationEntries answer, const Capture *capture,
                   Arena *scratch) {
    const ObservationEntry *first = answer.items[0];
    if (capture_sources_are_unknown(capture)) {
        citations->left_out++;
        add_answer(citations, &citations->unsourced, first);
        return;
    }
    bool gap = citations_gap(citations, answer).count;
    citations->answers++;
    citations->gap_answers += gap;
    add_answer(citations, &citations->sourced, first);
    if (gap)
        add_answer(citations, &citations->of_gaps, first);
    bool hides[SOURCE_KINDS] = {0};
    const Cited *places = place_sources(citations, capture, scratch);
    FOR_EACH (source, capture->sources) {
        if (!source->cited)
            continue;
        Cited cited = places[source - capture->sources.items];
        hides[SOURCE_SITE] |= !cited.site;
        hides[SOURCE_PAGE] |= !cited.page;
        counter_add(citations->owners, OWNER_NAMES[cited.owner], NULL, cited.owner, first);
        if (cited.site)
            counter_add(citations->sites, cited.site, NULL, cited.owner, first);
        if (cited.page)
            counter_add(citations->pages, cited.page, source->url, cited.owner, first);
        if (cited.page && gap && cited.owner == OWNER_THIRD_PARTY)
            counter_add(citations->gaps, cited.page, source->url, cited.owner, first);
    }
    for (SourceKind kind = 0; kind < SOURCE_KINDS; kind++)
        if (!hides[kind])
            add_answer(citations, &citations->placed[kind], first);
}
