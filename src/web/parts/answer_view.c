#include "web/parts/answer_view.h"

#include "base/phrase.h"
#include "base/text.h"
#include "base/url.h"
#include "render/report/day_words.h"
#include "workflow/review/fact_check.h"
#include "workflow/review/review.h"

bool answer_find(WebRequest *request, const char *id, ShownAnswer *answer) {
    const OpenRun *open_run = request->open_run;
    const ObservationEntry *attempt = observation_set_find(open_run->attempts, id);
    const CaptureEntry *entry =
        attempt ? review_find_capture(open_run, attempt) : captures_find(open_run->captures, id);
    *answer = (ShownAnswer){.entry = entry, .attempt = attempt};
    if (entry) {
        answer->capture = open_run_read_capture(open_run, entry, request->arena);
        answer->prompt = entry->prompt;
    } else if (attempt) {
        const Observation *observation =
            open_run_read_observation(open_run, attempt, request->arena);
        answer->capture = observation ? review_capture_of(observation, request->arena) : NULL;
        answer->prompt = observation_set_prompt(open_run->attempts, attempt);
    }
    return answer->capture != NULL;
}

Suggestions answer_suggest(WebRequest *request, const ShownAnswer *answer, const Roster *roster) {
    g_autoptr(Suggester) suggester = suggester_new(request->open_run, roster);
    return suggester_ask(suggester, answer->capture, request->arena);
}

json_t *answer_describe_time(Micros at) {
    g_autoptr(Arena) arena = arena_new();
    return json_sprintf("%s, %.5s UTC", day_words_with_year(at, arena),
                        TIME_TEXT(at) + strlen("2026-09-10T"));
}

static bool is_picture(const char *ref) {
    static const char *const ENDINGS[] = {".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", NULL};
    const char *dot = strrchr(ref, '.');
    return dot && g_strv_contains(ENDINGS, dot);
}

static bool is_in_run(const WebRequest *request, const char *ref) {
    return g_str_has_prefix(ref, RUN_EVIDENCE "/") && !strstr(ref, "..") &&
           fs_exists(arena_printf(request->arena, "%s/%s", request->handle->dir, ref));
}

/* A file that is named by its digest is better known by its kind. */
static const char *name_evidence(const char *ref, Arena *arena) {
    const char *name = ref + strlen(RUN_EVIDENCE "/");
    if (!evidence_named_digest(ref, &(Digest){0}))
        return name;
    if (text_equal(name + DIGEST_LENGTH + 1, FACT_NOTE_ENDING))
        return TR("Note");
    return is_picture(ref) ? TR("Screenshot")
                           : arena_printf(arena, TR("Saved copy (%s)"), name + DIGEST_LENGTH);
}

json_t *answer_describe_evidence(const WebRequest *request, TextList refs) {
    json_t *list = json_array();
    FOR_EACH (ref, refs) {
        bool held = is_in_run(request, *ref);
        g_autofree char *path = g_uri_escape_string(*ref, "/", FALSE);
        const char *address = url_parse_web(*ref, NULL) ? *ref : NULL;
        json_array_append_new(
            list,
            json_pack("{s:o, s:o, s:b}", "name",
                      template_text(held ? name_evidence(*ref, request->arena) : *ref), "address",
                      template_text(held ? request_address(request, "%s", path) : address),
                      "picture", held && is_picture(*ref)));
    }
    return list;
}

static json_t *describe_sources(const Capture *capture, bool cited) {
    json_t *list = json_array();
    FOR_EACH (source, capture->sources) {
        if (source->cited != cited)
            continue;
        const char *url = source->url && url_parse_web(source->url, NULL) ? source->url : NULL;
        const char *name = text_is_blank(source->title) ? source->url : source->title;
        bool shows_host = name && source->host && name == url && strstr(url, source->host);
        json_array_append_new(list,
                              json_pack("{s:o, s:o, s:o}", "name",
                                        template_text(name ? name : TR("A source with no link")),
                                        "address", template_text(url), "host",
                                        template_text(shows_host ? NULL : source->host)));
    }
    return list;
}

static json_t *describe_texts(TextList texts) {
    json_t *list = json_array();
    FOR_EACH (text, texts)
        json_array_append_new(list, template_text(*text));
    return list;
}

static json_t *describe_limitations(const Capture *capture, Arena *arena) {
    TextList shown = {0};
    FOR_EACH (limitation, capture->limitations)
        *LIST_ADD(arena, shown) = phrase_translate(*limitation, arena);
    return describe_texts(shown);
}

static json_t *describe_conditions(const WebRequest *request, const Capture *capture) {
    Conditions conditions = capture_conditions(capture);
    TextList parts = {0};
    *LIST_ADD(request->arena, parts) = surface_label(conditions.surface);
    if (!text_equal(conditions.model, MODEL_NOT_DISCLOSED))
        *LIST_ADD(request->arena, parts) = conditions.model;
    if (conditions.country)
        *LIST_ADD(request->arena, parts) = conditions.country;
    json_t *list = describe_texts(parts);
    json_array_append_new(list, answer_describe_time(capture->observed_at.at));
    return list;
}

json_t *answer_describe(WebRequest *request, const ShownAnswer *answer, MarkedSubjects subjects) {
    const Capture *capture = answer->capture;
    g_autoptr(GString) html = g_string_new("");
    if (capture->text)
        render_answer_html(capture->text, subjects, html, request->arena);
    json_t *cited = describe_sources(capture, true);
    json_t *retrieved = describe_sources(capture, false);
    json_t *values = json_pack(
        "{s:o, s:s, s:o, s:o, s:o, s:o, s:b, s:s?, s:o}", "id", template_text(capture->id),
        "escapedId", request_escape(request, capture->id), "question",
        template_text(answer->prompt->text), "language", template_text(answer->prompt->language),
        "conditions", describe_conditions(request, capture), "html", template_text(html->str),
        "noOverview", capture->outcome == OUTCOME_NO_OVERVIEW, "failure",
        outcome_status(capture->outcome) == STATUS_VALID ? NULL : OUTCOME_NAMES[capture->outcome],
        "failureReason", template_text(phrase_translate(capture->reason, request->arena)));
    json_object_update_new(
        values, json_pack("{s:o, s:b, s:o, s:b, s:o, s:o}", "citedSources", cited, "hasCited",
                          json_array_size(cited) > 0, "retrievedSources", retrieved, "hasRetrieved",
                          json_array_size(retrieved) > 0, "evidence",
                          answer_describe_evidence(request, capture->evidence_refs), "limitations",
                          describe_limitations(capture, request->arena)));
    json_object_set_new(values, "sourcesUnknown",
                        json_boolean(capture_sources_are_unknown(capture)));
    return values;
}
