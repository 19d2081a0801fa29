#include "web/parts/fetched_view.h"

#include "base/link.h"
#include "base/text.h"
#include "render/explore/cited_page.h"
#include "render/report/day_words.h"

enum { NAME_CHARACTERS_MAX = 80 };

static void warn_of_unread(WebRequest *request, const Problems *found) {
    if (!problems_errors(found))
        return;
    const Problem *refusal = problems_get(found, 0);
    problems_add(request->problems, RULE_CYCLE_LEFT_OUT, refusal->place,
                 "The fetched pages are left out. %s\n%s", refusal->what, refusal->remedy);
}

const SiteFindings *fetched_view_findings(WebRequest *request, const History *history) {
    g_autoptr(Problems) found = problems_new();
    Job job = job_with_problems(request->job, found);
    SiteFindings *findings = ARENA_NEW(request->arena, SiteFindings, 1);
    if (!site_findings_read(history, request->open_run->roster, NULL, findings, request->arena,
                            &job))
        *findings = (SiteFindings){.robots = findings->robots};
    warn_of_unread(request, found);
    return findings;
}

Fetches fetched_view_fetches(WebRequest *request) {
    g_autoptr(Problems) of_history = problems_new(), found = problems_new();
    Job quiet = job_with_problems(request->job, of_history);
    Job job = job_with_problems(request->job, found);
    g_autoptr(History) history = history_of_run(request->open_run->run, &quiet);
    Fetches fetches;
    bool is_read = fetches_read(history, &fetches, request->arena, &job);
    warn_of_unread(request, found);
    return is_read ? fetches : (Fetches){0};
}

static json_t *describe_copy(const WebRequest *request, const FetchedPage *fetch) {
    return json_pack("{s:s, s:s}", "day", day_words_with_year(fetch->at.at, request->arena), "copy",
                     request_address(request, "%s", saved_copy_path(fetch, request->arena)));
}

/* The names of the pages that answers cite beside the claim. */
static TextList cited_beside(const ClaimGroup *group, Arena *arena) {
    TextList names = {0};
    CountedTexts sources = claim_group_count(group, FACET_SOURCES, arena);
    FOR_EACH (source, sources) {
        Host host;
        if (url_parse_web(source->text, &host))
            *LIST_ADD(arena, names) = arena_take(arena, link_page_name(source->text, host.name));
    }
    return text_list_distinct(names, arena);
}

static json_t *describe_page(const WebRequest *request, const char *name,
                             const ExaminedPage *page) {
    json_t *values = page ? describe_copy(request, page->fetch) : json_object();
    json_object_update_new(
        values,
        json_pack("{s:o, s:s, s:s?}", "name",
                  template_text(text_shorten(name, NAME_CHARACTERS_MAX, request->arena)), "address",
                  request_address(request, "page?url=%s", request_escape(request, name)),
                  "whyUnread", cited_page_why_unread(page, request->arena)));
    return values;
}

json_t *fetched_view_carriers(WebRequest *request, const History *history,
                              const ClaimGroup *group) {
    const SiteFindings *findings = fetched_view_findings(request, history);
    if (!findings->checked_at.text)
        return json_null();
    TextList beside = cited_beside(group, request->arena), carrying = {0};
    json_t *carriers = json_array(), *others = json_array();
    ClaimCarriers found = site_findings_carriers(findings, group->gist, request->arena);
    FOR_EACH (carrier, found) {
        json_t *page = describe_page(request, carrier->page->name, carrier->page);
        json_object_update_new(page,
                               json_pack("{s:o, s:b}", "passage", template_text(carrier->passage),
                                         "isBeside", text_list_has(beside, carrier->page->name)));
        json_array_append_new(carriers, page);
        *LIST_ADD(request->arena, carrying) = carrier->page->name;
    }
    TextList rest = text_list_without(beside, carrying, request->arena);
    FOR_EACH (name, rest)
        json_array_append_new(
            others, describe_page(request, *name, examined_pages_find(findings->pages, *name)));
    return json_pack("{s:b, s:b, s:o, s:o}", "isFound", found.count > 0, "hasLacking",
                     rest.count > 0, "carrying", carriers, "lacking", others);
}

static json_t *describe_lines(TextList lines) {
    json_t *list = json_array();
    FOR_EACH (line, lines)
        json_array_append_new(list, template_text(*line));
    return list;
}

static json_t *describe_diff(TextDiff diff) {
    json_t *changes = json_array();
    FOR_EACH (change, diff.changes)
        json_array_append_new(changes,
                              json_pack("{s:o, s:o}", "removed", describe_lines(change->removed),
                                        "added", describe_lines(change->added)));
    return json_pack("{s:b, s:s, s:s, s:b, s:o}", "differs", diff.changes.count > 0, "addedCount",
                     NUMBER(diff.added), "removedCount", NUMBER(diff.removed), "isCut", diff.is_cut,
                     "changes", changes);
}

static json_t *describe_stage(const WebRequest *request, const ExaminedPage *page) {
    const FetchedPage *fetch = page->fetch;
    if (!fetch)
        return json_null();
    json_t *values = describe_copy(request, fetch);
    Moment reached = fetch->action->stage_at;
    json_object_update_new(values,
                           json_pack("{s:s?, s:s?}", "whyUnread",
                                     cited_page_why_unread(page, request->arena), "reached",
                                     reached.text && fetch->at.at - reached.at > MICROS_A_DAY
                                         ? day_words_with_year(reached.at, request->arena)
                                         : NULL));
    return values;
}

json_t *fetched_view_action(const WebRequest *request, const ActionPage *page) {
    const ExaminedPage *planned = &page->copies[FETCH_STAGE_PLANNED];
    const ExaminedPage *live = &page->copies[FETCH_STAGE_LIVE];
    if (!planned->fetch && !live->fetch)
        return json_null();
    return json_pack("{s:o, s:o, s:o}", "asPlanned", describe_stage(request, planned), "asLive",
                     describe_stage(request, live), "diff",
                     page->is_compared ? describe_diff(page->diff) : json_null());
}
