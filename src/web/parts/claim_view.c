#include "web/parts/claim_view.h"

#include "base/link.h"
#include "base/markup/visible_line.h"
#include "base/text.h"
#include "render/report/day_words.h"
#include "render/report/row_labels.h"
#include "web/parts/label_form.h"
#include "workflow/claims/course.h"
#include "workflow/claims/known.h"

enum { SOURCES_IN_ROW = 3 };

const char *claim_state_name(ClaimState state) {
    const char *names[CLAIM_STATES] = {TR("Correct"), TR("Wrong"), TR("Unverifiable"),
                                       TR("Not checked"), TR("Lapsed")};
    return names[state];
}

json_t *claim_describe_sources(const WebRequest *request, const ClaimGroup *group, size_t most) {
    json_t *list = json_array();
    CountedTexts sources = claim_group_count(group, FACET_SOURCES, request->arena);
    FOR_EACH (source, sources) {
        Host host;
        if (json_array_size(list) == most || !url_parse_web(source->text, &host))
            continue;
        g_autofree char *name = link_page_name(source->text, host.name);
        json_array_append_new(
            list, json_pack("{s:o, s:o, s:s}", "name",
                            template_text(text_shorten(name, 60, request->arena)), "address",
                            template_text(source->text), "count",
                            TR_COUNT((size_t)source->answers, "%s answer", "%s answers")));
    }
    return list;
}

static const char *engines_of(const ClaimGroup *group, Arena *arena) {
    TextList names = {0};
    CountedTexts surfaces = claim_group_count(group, FACET_SURFACES, arena);
    FOR_EACH (surface, surfaces)
        *LIST_ADD(arena, names) = surface_label(surface->text);
    return names_text(text_list_distinct(names, arena), arena);
}

json_t *claim_describe(const WebRequest *request, const ClaimGroups *groups,
                       const ClaimGroup *group) {
    Arena *arena = request->arena;
    Rate latest = claim_in_latest_cycle(groups, group);
    json_t *sources = claim_describe_sources(request, group, SOURCES_IN_ROW);
    return json_pack("{s:s, s:o, s:o, s:s, s:s, s:b, s:b, s:s, s:o, s:s, s:s, s:s, s:s?, s:b, s:o}",
                     "id", group->id, "words", template_text(group->words), "claimLanguage",
                     template_text(group->language), "state", CLAIM_STATE_NAMES[group->state],
                     "stateName", claim_state_name(group->state), "byReview",
                     !group->check && group->state != CLAIM_UNCHECKED, "fading",
                     group->state == CLAIM_INCORRECT &&
                         claim_course_of(groups, group, arena).is_fading,
                     "answerCount", TR_COUNT(group->sightings.count, "%s answer", "%s answers"),
                     "engines", template_text(engines_of(group, arena)), "firstSeen",
                     day_words_with_year(group->first_seen, arena), "lastSeen",
                     day_words_with_year(group->last_seen, arena), "carrying", NUMBER(latest.count),
                     "of", latest.of ? NUMBER(latest.of) : NULL, "hasSources",
                     json_array_size(sources) > 0, "sources", sources);
}

json_t *claim_describe_check(const WebRequest *request, const ClaimCheck *check) {
    json_t *values = label_form_describe_fact(request, check->fact, NULL);
    json_t *copies = json_array();
    FOR_EACH (ref, check->fact->evidence_refs)
        json_array_append_new(
            copies,
            json_pack("{s:s, s:s}", "name",
                      g_str_has_suffix(*ref, FACT_NOTE_ENDING) ? TR("Note") : TR("Saved copy"),
                      "address",
                      request_address(
                          request, RUN_EVIDENCE "/%s?check=%s",
                          request_escape(request, *ref + strcspn(*ref, "/") + !!strchr(*ref, '/')),
                          request_escape(request, check->fact->id))));
    json_object_update_new(
        values,
        json_pack("{s:o, s:o, s:s, s:s?}", "copies", copies, "by", template_text(check->by), "day",
                  day_words_with_year(check->fact->checked_at.at, request->arena), "lapsedOn",
                  check->lapsed_at.text ? day_words_with_year(check->lapsed_at.at, request->arena)
                                        : NULL));
    return values;
}

static json_t *describe_known(const WebRequest *request, const KnownClaim *known) {
    const char *words = markdown_visible_line(known->extract, request->arena);
    json_t *values = claim_describe_check(request, known->check);
    json_object_update_new(
        values,
        json_pack("{s:o, s:o, s:b, s:b}", "key", template_text(known->key), "words",
                  template_text(words), "isReworded", !text_equal(words, known->check->fact->claim),
                  "ticked",
                  !request->is_post || text_list_has(request_texts(request, "known"), known->key)));
    return values;
}

/* Verdicts that cannot be read hold up no review. The Claims page says what is wrong with them. */
json_t *claim_describe_known(const WebRequest *request, const ShownAnswer *answer) {
    g_autoptr(Problems) apart = problems_new();
    Job job = job_with_problems(request->job, apart);
    KnownClaims claims;
    if (!known_claims_find(request->open_run, answer->capture, &claims, request->arena, &job))
        return json_pack("{s:b}", "isUnread", true);
    if (!claims.known.count)
        return json_null();
    json_t *cards = json_array();
    FOR_EACH (known, claims.known)
        json_array_append_new(cards, describe_known(request, known));
    json_t *unchecked = json_array();
    FOR_EACH (words, claims.others)
        json_array_append_new(unchecked, template_text(*words));
    return json_pack(
        "{s:o, s:o, s:o, s:s?, s:b}", "cards", cards, "unchecked", unchecked, "client",
        template_text(roster_client(request->open_run->roster)->subject.name), "others",
        claims.others.count
            ? TR_COUNT(claims.others.count, "%s suggested claim has no verdict yet.",
                       "%s suggested claims have no verdict yet.")
            : NULL,
        "complete",
        request->is_post ? request_field(request, "complete") != NULL : !claims.others.count);
}
