#include "model/capture.h"

#include "base/text.h"

const char *const OUTCOME_NAMES[] = {"failed", "answered",  "no_overview", "unavailable",
                                     "empty",  "truncated", "refused",     NULL};

static const Member LOCALE_MEMBERS[] = {
    MEMBER(Locale, country, "country", &COUNTRY_SHAPE, "a country code, or null"),
    MEMBER(Locale, language, "language", &TEXT_OR_NULL_SHAPE, "a language code, or null"),
    MEMBER(Locale, device, "device", &TEXT_OR_NULL_SHAPE, "the kind of device, or null"),
};
const Shape LOCALE_SHAPE = {OBJECT_OF(Locale, LOCALE_MEMBERS)};
static const Member CONTEXT_MEMBERS[] = {
    MEMBER(CaptureContext, requested, "requested", &LOCALE_SHAPE, "what was asked for"),
    MEMBER(CaptureContext, confirmed, "confirmed", &LOCALE_SHAPE, "what was seen to apply"),
};
static const Shape CONTEXT = {OBJECT_OF(CaptureContext, CONTEXT_MEMBERS)};

static const Member SUPPLIER_MEMBERS[] = {
    MEMBER(Supplier, adapter, "adapter", &FILLED_TEXT_SHAPE, "the format that it was read from"),
    MEMBER(Supplier, request_id, "requestId", &TEXT_OR_NULL_SHAPE, "the service's own id, or null"),
};
static const Shape SUPPLIER = {OBJECT_OF(Supplier, SUPPLIER_MEMBERS)};

static const Member SOURCE_MEMBERS[] = {
    MEMBER(CaptureSource, id, "id", &FILLED_TEXT_SHAPE, "an id that no other source here has"),
    MEMBER(CaptureSource, url, "url", &WEB_URL_OR_NULL_SHAPE, "the link, or null"),
    MEMBER(CaptureSource, host, "host", &TEXT_OR_NULL_SHAPE, "the destination's host, or null"),
    MEMBER(CaptureSource, title, "title", &TEXT_OR_NULL_SHAPE, "the page's title, or null"),
    MEMBER(CaptureSource, passage, "passage", &TEXT_OR_NULL_SHAPE, "the passage used, or null"),
    MEMBER(CaptureSource, cited, "cited", &BOOL_SHAPE, "true if it was shown as support"),
};
static const Shape SOURCE = {OBJECT_OF(CaptureSource, SOURCE_MEMBERS)};
static const Shape SOURCES = {SHAPE_LIST, .items = &SOURCE};

static const Member CLAIM_MEMBERS[] = {
    MEMBER(CaptureClaim, text, "text", &TEXT_SHAPE, "a stretch of the answer"),
    MEMBER(CaptureClaim, source_ids, "sourceIds", &TEXTS_SHAPE, "the ids of its sources"),
};
static const Shape CLAIM = {OBJECT_OF(CaptureClaim, CLAIM_MEMBERS)};
static const Shape CLAIMS = {SHAPE_LIST, .items = &CLAIM};

static const Member RESULT_MEMBERS[] = {
    MEMBER(OrganicResult, position, "position", &COUNT_SHAPE, "its place among organic results"),
    MEMBER(OrganicResult, title, "title", &TEXT_OR_NULL_SHAPE, "its title, or null"),
    MEMBER(OrganicResult, url, "url", &WEB_URL_OR_NULL_SHAPE, "its link, or null"),
    MEMBER(OrganicResult, host, "host", &TEXT_OR_NULL_SHAPE, "the destination's host, or null"),
};
static const Shape RESULT = {OBJECT_OF(OrganicResult, RESULT_MEMBERS)};
static const Shape RESULTS = {SHAPE_LIST, .items = &RESULT, .nullable = true};

static const Member DEPTH_MEMBERS[] = {
    MEMBER(SearchDepth, depth, "depth", &TALLY_SHAPE, "the number of results read"),
    MEMBER(SearchDepth, pages, "pages", &TALLY_SHAPE, "the number of pages read"),
    MEMBER(SearchDepth, partial, "partial", &BOOL_SHAPE, "true if a page did not come"),
};
const Shape DEPTH_SHAPE = {OBJECT_OF(SearchDepth, DEPTH_MEMBERS), .nullable = true};

static const Shape OUTCOME = {SHAPE_CHOICE, .choices = OUTCOME_NAMES};
static const Shape QUERIES = {SHAPE_LIST, .items = &TEXT_SHAPE, .nullable = true};
static const Shape EVIDENCE = {SHAPE_LIST, .items = &FILLED_TEXT_SHAPE, .filled = true,
                               .unique = true};

#define FIELD(...) MEMBER(Capture, __VA_ARGS__)
static const Member MEMBERS[] = {
    FIELD(id, "id", &FILLED_TEXT_SHAPE, "an id that no other capture has"),
    FIELD(session_id, "sessionId", &FILLED_TEXT_SHAPE, "the session's id, which a retry keeps"),
    FIELD(session_number, "sessionNumber", &COUNT_OR_NULL_SHAPE,
          "which independent repeat of the question on this surface it is", .optional = true),
    FIELD(conditions.context, "sessionContext", &CONTEXT_SHAPE, "the state of the session"),
    FIELD(prompt_id, "promptId", &TEXT_SHAPE, "the question's id in the panel"),
    FIELD(observed_at, "observedAt", &TIME_SHAPE, "the time when the question was asked"),
    FIELD(conditions.surface, "surface", &SURFACE_SHAPE, "where the question was asked"),
    FIELD(conditions.model, "model", &FILLED_TEXT_SHAPE, "the model named, or not_disclosed"),
    FIELD(conditions.method, "collectionMethod", &METHOD_SHAPE, "api or public_interface"),
    FIELD(conditions.location, "locationMethod", &LOCATION_SHAPE, "how the country was seen"),
    FIELD(sample, "sample", &BOOL_SHAPE, "true when the panel is sample data"),
    FIELD(source, "source", &SUPPLIER, "who supplied it"),
    FIELD(context, "context", &CONTEXT, "the place, language and device"),
    FIELD(outcome, "outcome", &OUTCOME, "how the attempt ended"),
    FIELD(reason, "reason", &TEXT_OR_NULL_SHAPE, "why there is no answer, or null"),
    FIELD(text, "text", &TEXT_OR_NULL_SHAPE, "the whole answer, or null"),
    FIELD(searched, "searched", &MAYBE_SHAPE, "whether the engine searched, or null"),
    FIELD(search_queries, "searchQueries", &QUERIES, "what it searched for, or null"),
    FIELD(sources, "sources", &SOURCES, "the pages cited or retrieved"),
    FIELD(sources_known, "sourcesKnown", &MAYBE_SHAPE,
          "false when the answer's sources were not obtained", .optional = true),
    FIELD(claims, "claims", &CLAIMS, "the stretches that the service ties to sources"),
    FIELD(organic, "organic", &RESULTS, "the search results, or null"),
    FIELD(coverage, "coverage", &DEPTH_SHAPE, "how deep the results were read, or null"),
    FIELD(evidence_refs, "evidenceRefs", &EVIDENCE, "the paths of its evidence in the run"),
    FIELD(limitations, "limitations", &TEXTS_SHAPE, "what is not known"),
    FIELD(provider, "provider", &JSON_OR_NULL_SHAPE, "the service's own members, or null"),
};

const Shape CAPTURE_SHAPE = {OBJECT_OF(Capture, MEMBERS)};

Status outcome_status(Outcome outcome) {
    if (outcome == OUTCOME_ANSWERED || outcome == OUTCOME_NO_OVERVIEW)
        return STATUS_VALID;
    return outcome == OUTCOME_UNAVAILABLE ? STATUS_UNAVAILABLE : STATUS_ERROR;
}

Outcome outcome_of_status(Status status, bool no_overview) {
    if (status == STATUS_VALID)
        return no_overview ? OUTCOME_NO_OVERVIEW : OUTCOME_ANSWERED;
    return status == STATUS_ERROR ? OUTCOME_FAILED : OUTCOME_UNAVAILABLE;
}

Capture capture_blank(void) {
    return (Capture){.conditions = {.model = MODEL_NOT_DISCLOSED, .context = CONTEXT_UNKNOWN},
                     .source = {"manual"}};
}

Conditions capture_conditions(const Capture *capture) {
    Conditions conditions = capture->conditions;
    conditions.country = capture->context.confirmed.country;
    return conditions;
}

bool capture_sources_are_unknown(const Capture *capture) {
    return capture->outcome == OUTCOME_ANSWERED && capture->sources_known == MAYBE_NO;
}

bool capture_cites_any(const Capture *capture) {
    FOR_EACH (source, capture->sources)
        if (source->cited)
            return true;
    return false;
}

static void check_outcome(const Capture *capture, Check *check) {
    bool overviews = text_equal(capture->conditions.surface, SURFACE_OVERVIEWS);
    if (capture->outcome == OUTCOME_ANSWERED && text_is_blank(capture->text))
        check_report(check, RULE_ANSWER_INCOMPLETE, "/text",
                     "The outcome is \"answered\", but the text is %s.\n"
                     "Give the whole answer. If none came, record the attempt as failed.",
                     QUOTE(capture->text));
    if (capture->outcome == OUTCOME_NO_OVERVIEW &&
        (!overviews || capture->text || capture->sources.count))
        check_report(check, RULE_OVERVIEW_SHAPE, "/outcome",
                     "The outcome is \"no_overview\", on %s%s.\n"
                     "That outcome is for a " SURFACE_OVERVIEWS
                     " search with no text and no source.",
                     QUOTE(capture->conditions.surface), overviews ? " with an answer" : "");
    if (outcome_status(capture->outcome) != STATUS_VALID && text_is_blank(capture->reason))
        check_report(check, RULE_FAILURE_SHAPE, "/reason",
                     "The outcome is \"%s\", but the reason is %s.\nSay what went wrong.",
                     OUTCOME_NAMES[capture->outcome], QUOTE(capture->reason));
}

void capture_check(const Capture *capture, const Panel *panel, Check *check) {
    panel_check_prompt(panel, capture->prompt_id, RULE_PANEL_MISMATCH, "/promptId", check);
    if (capture->sample != panel->sample)
        check_report(check, RULE_PANEL_MISMATCH, "/sample",
                     "sample is %s, and the panel's is not.\n"
                     "Keep invented captures in a run of their own.",
                     capture->sample ? "true" : "false");
    Conditions conditions = capture_conditions(capture);
    conditions_check(&conditions, check);
    check_outcome(capture, check);
}

TextList capture_cited_urls(const Capture *capture, Arena *arena) {
    TextList urls = {0};
    FOR_EACH (source, capture->sources)
        if (source->cited && source->url)
            *LIST_ADD(arena, urls) = source->url;
    return text_list_distinct(urls, arena);
}
