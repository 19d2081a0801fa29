#include "model/response.h"

#include "base/text.h"

static bool is_search_outcome(const char *text) {
    return g_strv_contains(SEARCH_OUTCOME_NAMES, text);
}

static bool is_placing(const char *text) {
    return g_strv_contains(PLACING_NAMES, text);
}

static bool is_capture_outcome(const char *text) {
    return g_strv_contains(OUTCOME_NAMES, text);
}

/* Read as text and not as an enum, since a sample may leave it out. */
#define OUTCOME_SHAPE(accepts, ...)                                                              \
    {                                                                                            \
        SHAPE_TEXT, .nullable = true,                                                            \
                    .form = &(const TextForm){accepts, RULE_SCHEMA, "an outcome of this record", \
                                              "Use one of " #__VA_ARGS__ "."},                   \
                    .schema = "{\"enum\": [" #__VA_ARGS__ ", null]}"                             \
    }
static const Shape SEARCH_OUTCOME =
    OUTCOME_SHAPE(is_search_outcome, "results", "empty", "failed", "not_collected");
static const Shape PLACING_OUTCOME = OUTCOME_SHAPE(
    is_placing, "ranked", "not_found", "undetermined", "empty", "failed", "not_collected");
static const Shape ANSWER_OUTCOME =
    OUTCOME_SHAPE(is_capture_outcome, "answered", "no_overview", "unavailable", "empty",
                  "truncated", "refused", "failed");

static const Shape TEXTS_OR_NULL = {SHAPE_LIST, .items = &TEXT_SHAPE, .nullable = true};

#define OPTIONAL(...) MEMBER(__VA_ARGS__, .optional = true)

static const Member SOURCE_MEMBERS[] = {
    MEMBER(ResponseSource, adapter, "adapter", &FILLED_TEXT_SHAPE, "what supplied it"),
    OPTIONAL(ResponseSource, request_id, "request_id", &TEXT_OR_NULL_SHAPE, "the service's own id"),
    OPTIONAL(ResponseSource, surface, "surface", &TEXT_OR_NULL_SHAPE, "where it was asked"),
    OPTIONAL(ResponseSource, model, "model", &TEXT_OR_NULL_SHAPE, "the model that the reply names"),
    OPTIONAL(ResponseSource, capture_id, "capture_id", &TEXT_OR_NULL_SHAPE, "its id in the run"),
    OPTIONAL(ResponseSource, session_id, "session_id", &TEXT_OR_NULL_SHAPE, "its session's id"),
    OPTIONAL(ResponseSource, evidence_refs, "evidence_refs", &TEXTS_OR_NULL,
             "the paths of its evidence in the run"),
};
static const Shape SOURCE = {OBJECT_OF(ResponseSource, SOURCE_MEMBERS), .nullable = true,
                             .whole = true};

static const Member LOCALE_MEMBERS[] = {
    OPTIONAL(Locale, country, "country", &COUNTRY_SHAPE, "a country code, or null"),
    OPTIONAL(Locale, language, "language", &TEXT_OR_NULL_SHAPE, "a language code, or null"),
    OPTIONAL(Locale, device, "device", &TEXT_OR_NULL_SHAPE, "the kind of device, or null"),
};
static const Shape LOCALE = {OBJECT_OF(Locale, LOCALE_MEMBERS), .nullable = true, .whole = true};

static const Member CONTEXT_MEMBERS[] = {
    OPTIONAL(ResponseContext, country, "country", &COUNTRY_SHAPE, "the country requested"),
    OPTIONAL(ResponseContext, language, "language", &TEXT_OR_NULL_SHAPE, "the language requested"),
    OPTIONAL(ResponseContext, requested, "requested", &LOCALE, "what was asked for"),
    OPTIONAL(ResponseContext, confirmed, "confirmed", &LOCALE, "what was seen to apply"),
};
static const Shape CONTEXT = {OBJECT_OF(ResponseContext, CONTEXT_MEMBERS), .nullable = true,
                              .whole = true};

#define HEAD_MEMBERS(Struct, question_name)                                                     \
    MEMBER(Struct, head.sample, "sample", &BOOL_SHAPE, "true for invented data, else false"),   \
        MEMBER(Struct, head.question, question_name, &FILLED_TEXT_SHAPE, "the question"),       \
        OPTIONAL(Struct, head.status, "status", &TEXT_OR_NULL_SHAPE, "what the record is"),     \
        OPTIONAL(Struct, head.limitations, "limitations", &TEXTS_OR_NULL, "what is not known"), \
        OPTIONAL(Struct, head.panel_version, "panel_version", &TEXT_OR_NULL_SHAPE,              \
                 "the version of the question's panel"),                                        \
        OPTIONAL(Struct, head.prompt_id, "prompt_id", &TEXT_OR_NULL_SHAPE, "the question's id")

#define PROVENANCE_MEMBERS(Struct, outcome_shape)                                                \
    OPTIONAL(Struct, provenance.source, "source", &SOURCE, "who supplied it"),                   \
        OPTIONAL(Struct, provenance.observed_at, "observed_at", &TIME_OR_NULL_SHAPE,             \
                 "the time when the question was asked"),                                        \
        OPTIONAL(Struct, provenance.context, "context", &CONTEXT,                                \
                 "the place, language and device"),                                              \
        OPTIONAL(Struct, provenance.outcome, "outcome", outcome_shape, "how the attempt ended"), \
        OPTIONAL(Struct, provenance.reason, "reason", &TEXT_OR_NULL_SHAPE, "why it failed")

/* What response_rules.c asks of a measurement, in the words of JSON Schema. */
#define UNLESS_SAMPLE(schema) \
    "{\"if\": {\"properties\": {\"sample\": {\"const\": false}}}, \"then\": " schema "}"
#define HAS_PROVENANCE                                                                   \
    "{\"required\": [\"source\", \"observed_at\", \"context\", \"outcome\"], "           \
    "\"properties\": {\"source\": {\"type\": \"object\"}, "                              \
    "\"observed_at\": {\"type\": \"string\"}, \"outcome\": {\"type\": \"string\"}, "     \
    "\"context\": {\"type\": \"object\", \"required\": [\"requested\", \"confirmed\"], " \
    "\"properties\": {\"requested\": {\"type\": \"object\"}, "                           \
    "\"confirmed\": {\"type\": \"object\"}}}}}"

static const Member RESULT_MEMBERS[] = {
    MEMBER(OrganicResult, position, "position", &COUNT_SHAPE, "its place, counted from 1"),
    MEMBER(OrganicResult, title, "title", &TEXT_OR_NULL_SHAPE, "its title, or null"),
    MEMBER(OrganicResult, url, "url", &WEB_URL_OR_NULL_SHAPE, "its link, or null"),
    OPTIONAL(OrganicResult, host, "host", &TEXT_OR_NULL_SHAPE, "where it leads, or null"),
};
static const Shape RESULT = {OBJECT_OF(OrganicResult, RESULT_MEMBERS), .whole = true};
static const Shape RESULTS = {SHAPE_LIST, .items = &RESULT, .nullable = true};

static const Member SERP_MEMBERS[] = {
    HEAD_MEMBERS(SerpRecord, "query"),
    PROVENANCE_MEMBERS(SerpRecord, &SEARCH_OUTCOME),
    OPTIONAL(SerpRecord, coverage, "coverage", &DEPTH_SHAPE, "how deep the results were read"),
    MEMBER(SerpRecord, results, "organic_results", &RESULTS,
           "the results: [] for an empty page, and null when none was obtained"),
};
const Shape SERP_SHAPE = {OBJECT_OF(SerpRecord, SERP_MEMBERS), .whole = true,
                          .schema = UNLESS_SAMPLE(HAS_PROVENANCE)};

static const Member OBSERVATION_MEMBERS[] = {
    MEMBER(KeywordObservation, label, "label", &FILLED_TEXT_SHAPE,
           "the observed time, or any name in a sample"),
    MEMBER(KeywordObservation, placing.position, "position", &COUNT_OR_NULL_SHAPE,
           "the subject's best position, or null"),
    PROVENANCE_MEMBERS(KeywordObservation, &PLACING_OUTCOME),
    OPTIONAL(KeywordObservation, coverage, "coverage", &DEPTH_SHAPE,
             "how deep the results were read"),
    OPTIONAL(KeywordObservation, placing.url, "url", &WEB_URL_OR_NULL_SHAPE, "the result's link"),
    OPTIONAL(KeywordObservation, placing.host, "host", &TEXT_OR_NULL_SHAPE, "where it leads"),
    OPTIONAL(KeywordObservation, placing.further_domain, "further_domain", &MAYBE_SHAPE,
             "true when that is not on the subject's main domain"),
    OPTIONAL(KeywordObservation, placing.unknown, "unknown_results", &COUNT_OR_NULL_SHAPE,
             "how many results of unknown destination could better the position, if any"),
    OPTIONAL(KeywordObservation, retried, "retried", &BOOL_SHAPE,
             "true for a failure that its session made good"),
};
static const Shape OBSERVATION = {OBJECT_OF(KeywordObservation, OBSERVATION_MEMBERS),
                                  .whole = true};
static const Shape OBSERVATIONS = {SHAPE_LIST, .items = &OBSERVATION};

static const Member SUBJECT_MEMBERS[] = {
    MEMBER(Subject, id, "id", &FILLED_TEXT_SHAPE, "the company's id"),
    MEMBER(Subject, name, "name", &FILLED_TEXT_SHAPE, "its name"),
    MEMBER(Subject, domain, "domain", &FILLED_TEXT_SHAPE, "its main domain"),
};
static const Shape SUBJECT = {OBJECT_OF(Subject, SUBJECT_MEMBERS), .nullable = true};

static const Member KEYWORD_MEMBERS[] = {
    HEAD_MEMBERS(KeywordRecord, "keyword"),
    MEMBER(KeywordRecord, locale.country, "country", &COUNTRY_SHAPE, "the country requested"),
    OPTIONAL(KeywordRecord, locale.language, "language", &TEXT_OR_NULL_SHAPE,
             "the language requested"),
    MEMBER(KeywordRecord, locale.device, "device", &TEXT_OR_NULL_SHAPE, "the device requested"),
    OPTIONAL(KeywordRecord, subject, "subject", &SUBJECT, "whose positions these are"),
    MEMBER(KeywordRecord, observations, "observations", &OBSERVATIONS, "one item for each search"),
};
const Shape KEYWORD_SHAPE = {
    OBJECT_OF(KeywordRecord, KEYWORD_MEMBERS), .whole = true,
    .schema =
        UNLESS_SAMPLE("{\"properties\": {\"observations\": {\"items\": " HAS_PROVENANCE "}}}")};

static const Member PAGE_MEMBERS[] = {
    MEMBER(EvidenceSource, id, "id", &FILLED_TEXT_SHAPE, "an id that no other source here has"),
    OPTIONAL(EvidenceSource, url, "url", &WEB_URL_OR_NULL_SHAPE, "its link"),
    OPTIONAL(EvidenceSource, host, "host", &TEXT_OR_NULL_SHAPE, "where it leads"),
    OPTIONAL(EvidenceSource, title, "title", &TEXT_OR_NULL_SHAPE, "its title"),
    MEMBER(EvidenceSource, passage, "passage", &TEXT_OR_NULL_SHAPE, "the passage used, or null"),
    OPTIONAL(EvidenceSource, cited, "cited", &MAYBE_SHAPE, "true if it was shown as support"),
};
static const Shape PAGE = {OBJECT_OF(EvidenceSource, PAGE_MEMBERS), .whole = true};
static const Shape PAGES = {SHAPE_LIST, .items = &PAGE};

static const Member CLAIM_MEMBERS[] = {
    MEMBER(CaptureClaim, text, "text", &TEXT_SHAPE, "a stretch of the answer"),
    MEMBER(CaptureClaim, source_ids, "claim_refs", &TEXTS_SHAPE, "the ids of its sources"),
};
static const Shape CLAIM = {OBJECT_OF(CaptureClaim, CLAIM_MEMBERS)};
static const Shape CLAIMS = {SHAPE_LIST, .items = &CLAIM, .nullable = true};

static const Member RETRIEVAL_MEMBERS[] = {
    MEMBER(Retrieval, searched, "searched", &MAYBE_SHAPE, "whether the engine searched, or null"),
    MEMBER(Retrieval, search_queries, "search_queries", &TEXTS_OR_NULL, "its queries, or null"),
};
static const Shape RETRIEVAL = {OBJECT_OF(Retrieval, RETRIEVAL_MEMBERS), .nullable = true};

static const Member EVIDENCE_MEMBERS[] = {
    HEAD_MEMBERS(EvidenceRecord, "task"),
    PROVENANCE_MEMBERS(EvidenceRecord, &ANSWER_OUTCOME),
    OPTIONAL(EvidenceRecord, coverage, "coverage", &RETRIEVAL, "what the engine looked for"),
    OPTIONAL(EvidenceRecord, answer, "answer", &TEXT_OR_NULL_SHAPE, "the answer, as Markdown"),
    MEMBER(EvidenceRecord, sources, "sources", &PAGES, "the pages cited or retrieved"),
    OPTIONAL(EvidenceRecord, sources_known, "sourcesKnown", &MAYBE_SHAPE,
             "false when the answer's sources were not obtained"),
    MEMBER(EvidenceRecord, claim_refs, "claim_refs", &TEXTS_SHAPE,
           "the ids of the sources that the answer rests on"),
    OPTIONAL(EvidenceRecord, claims, "claims", &CLAIMS,
             "the stretches that the service ties to sources"),
};
const Shape EVIDENCE_RECORD_SHAPE = {OBJECT_OF(EvidenceRecord, EVIDENCE_MEMBERS), .whole = true,
                                     .schema = UNLESS_SAMPLE(HAS_PROVENANCE)};
