#include "workflow/answers/source_filter.h"

#include "base/link.h"
#include "base/text.h"
#include "measure/citations.h"

struct SourceFilter {
    const OpenRun *open_run;
    Citations *citations;
    const char *site, *page;
    const char *typed_page;
    Maybe *captures; /* what was found of each, by its position */
    bool has_failed;
    Arena *arena, *scratch;
};

static Destination read_typed(const char *typed, Arena *arena) {
    const char *link = g_strstrip(arena_strdup(arena, typed));
    return link_resolve(strstr(link, "://") ? link : arena_printf(arena, "https://%s", link), NULL,
                        arena);
}

static const char *without_www(const char *host) {
    return host && g_str_has_prefix(host, "www.") ? host + strlen("www.") : host;
}

const char *source_filter_site(const char *typed, Arena *arena) {
    const char *host = without_www(read_typed(typed, arena).host);
    return host ? host : typed;
}

static const char *page_of(const char *typed, Arena *arena) {
    Destination page = read_typed(typed, arena);
    return page.url && page.host ? arena_take(arena, link_page_name(page.url, page.host)) : typed;
}

SourceFilter *source_filter_new(const OpenRun *open_run, const char *site, const char *page) {
    Arena *arena = arena_new();
    return g_memdup2(
        &(SourceFilter){
            open_run, citations_new(open_run->attempts, roster_client_id(open_run->roster)),
            site ? source_filter_site(site, arena) : NULL, page ? page_of(page, arena) : NULL, page,
            ARENA_NEW(arena, Maybe, captures_count(open_run->captures)), .arena = arena,
            arena_new()},
        sizeof(SourceFilter));
}

void source_filter_free(SourceFilter *source_filter) {
    if (!source_filter)
        return;
    citations_free(source_filter->citations);
    arena_free(source_filter->arena);
    arena_free(source_filter->scratch);
    g_free(source_filter);
}

static bool cites(const SourceFilter *source_filter, const Capture *capture) {
    bool has_site = !source_filter->site, has_page = !source_filter->page;
    FOR_EACH (source, capture->sources) {
        if (!source->cited || !source->host)
            continue;
        Cited cited = citations_place(source_filter->citations, source, source_filter->scratch);
        has_site |= text_equal(without_www(cited.site), source_filter->site) ||
                    text_equal(without_www(source->host), source_filter->site);
        has_page |= cited.page && (text_equal(cited.page, source_filter->page) ||
                                   text_equal(cited.page, source_filter->typed_page));
    }
    return has_site && has_page && !capture_sources_are_unknown(capture);
}

static const Capture *read_answer(const SourceFilter *source_filter, const CaptureEntry *entry,
                                  const ObservationEntry *attempt) {
    Arena *scratch = source_filter->scratch;
    if (entry)
        return open_run_read_capture(source_filter->open_run, entry, scratch);
    const Observation *observation =
        open_run_read_observation(source_filter->open_run, attempt, scratch);
    return observation ? review_capture_of(observation, scratch) : NULL;
}

bool source_filter_passes(SourceFilter *source_filter, const CaptureEntry *entry,
                          const ObservationEntry *attempt) {
    Maybe *found = entry ? &source_filter->captures[entry->position] : &(Maybe){MAYBE_UNKNOWN};
    if (*found == MAYBE_UNKNOWN && !source_filter->has_failed) {
        const Capture *capture = read_answer(source_filter, entry, attempt);
        source_filter->has_failed = !capture;
        *found = MAYBE_FROM(capture && cites(source_filter, capture));
        arena_reset(source_filter->scratch);
    }
    return *found == MAYBE_YES;
}

bool source_filter_has_failed(const SourceFilter *source_filter) {
    return source_filter->has_failed;
}
