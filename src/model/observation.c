#include "model/observation.h"

#include "base/url.h"

enum { FACT_CHECKS_MAX = 10000 };

const char *const STATUS_NAMES[] = {"valid", "error", "unavailable", NULL};
const char *const FACT_CATEGORY_NAMES[] = {"price", "feature", "category", "limit", NULL};
const char *const VERDICT_NAMES[] = {"correct", "incorrect", "unverifiable", NULL};

static const TextForm URI_FORM = {url_is_absolute, RULE_URL, "a whole address",
                                  "Give it with its scheme, like https://example.com/pricing."};
static const Shape URI_SHAPE = {SHAPE_TEXT, .form = &URI_FORM, .schema = "{\"format\": \"uri\"}"};
static const Shape LINKS = {SHAPE_LIST, .items = &WEB_URL_SHAPE, .unique = true};
static const Shape REFERENCES = {SHAPE_LIST, .items = &URI_SHAPE, .filled = true, .unique = true};
static const Shape EVIDENCE = {SHAPE_LIST, .items = &FILLED_TEXT_SHAPE, .filled = true};
static const Shape DISTINCT_EVIDENCE = {SHAPE_LIST, .items = &FILLED_TEXT_SHAPE, .filled = true,
                                        .unique = true};

static const Member CLASSIFICATION_MEMBERS[] = {
    MEMBER(Classification, mentioned, "mentioned", &BOOL_SHAPE,
           "true if the answer identifies the company, else false"),
    MEMBER(Classification, recommended, "recommended", &BOOL_SHAPE,
           "true if the answer offers the company for the need, else false"),
    MEMBER(Classification, citation_urls, "citationUrls", &LINKS,
           "those of sourceUrls that are on the company's domain, or []"),
    MEMBER(Classification, identity_correct, "identityCorrect", &MAYBE_SHAPE,
           "true or false on an answered identity control, and null elsewhere"),
};
static const Shape CLASSIFICATION = {OBJECT_OF(Classification, CLASSIFICATION_MEMBERS),
                                     .nullable = true};

static const Member RANKING_MEMBERS[] = {
    MEMBER(Ranking, explicitly_ordered, "explicitlyOrdered", &BOOL_SHAPE,
           "true only if the answer says or shows that its list is ranked"),
    MEMBER(Ranking, subject_position, "subjectPosition", &COUNT_OR_NULL_SHAPE,
           "the company's place in the ranked list, or null if it has none"),
    MEMBER(Ranking, list_length, "listLength", &COUNT_OR_NULL_SHAPE,
           "the length of the ranked list, or null if there is none"),
    MEMBER(Ranking, evidence_refs, "evidenceRefs", &DISTINCT_EVIDENCE,
           "those of the record's evidenceRefs that show the list"),
};
static const Shape RANKING = {
    OBJECT_OF(Ranking, RANKING_MEMBERS), .nullable = true,
    .schema = "{\"if\": {\"properties\": {\"explicitlyOrdered\": {\"const\": true}}},"
              " \"then\": {\"properties\": {\"listLength\": {\"type\": \"integer\"}}},"
              " \"else\": {\"properties\": {\"subjectPosition\": {\"type\": \"null\"},"
              " \"listLength\": {\"type\": \"null\"}}}}"};

static const Shape CATEGORY = {SHAPE_CHOICE, .choices = FACT_CATEGORY_NAMES};
static const Shape VERDICT = {SHAPE_CHOICE, .choices = VERDICT_NAMES};
static const Member FACT_MEMBERS[] = {
    MEMBER(FactCheck, id, "id", &FILLED_TEXT_SHAPE, "an id that no other claim here has"),
    MEMBER(FactCheck, claim, "claim", &FILLED_TEXT_SHAPE, "the claim, copied from rawResponse"),
    MEMBER(FactCheck, category, "category", &CATEGORY, "what the claim is about"),
    MEMBER(FactCheck, verdict, "verdict", &VERDICT, "what the reference shows of the claim"),
    MEMBER(FactCheck, reference_urls, "referenceUrls", &REFERENCES,
           "the address of each reference that was consulted"),
    MEMBER(FactCheck, reference_version, "referenceVersion", &FILLED_TEXT_SHAPE,
           "the reference's date or version"),
    MEMBER(FactCheck, checked_at, "checkedAt", &TIME_SHAPE, "the time of the check"),
    MEMBER(FactCheck, evidence_refs, "evidenceRefs", &DISTINCT_EVIDENCE,
           "the place of a saved copy of the reference"),
};
const Shape FACT_CHECK_SHAPE = {OBJECT_OF(FactCheck, FACT_MEMBERS)};
static const Shape FACTS = {SHAPE_LIST, .items = &FACT_CHECK_SHAPE, .nullable = true,
                            .most = FACT_CHECKS_MAX};

static const Shape STATUS = {SHAPE_CHOICE, .choices = STATUS_NAMES};

#define FIELD(...) MEMBER(Observation, __VA_ARGS__)
static const Member MEMBERS[] = {
    FIELD(id, "id", &FILLED_TEXT_SHAPE, "an id that no other record has"),
    FIELD(sample_id, "sampleId", &FILLED_TEXT_SHAPE,
          "one id for this question, surface, subject and session, which a retry keeps"),
    FIELD(session_id, "sessionId", &FILLED_TEXT_SHAPE,
          "an id for the browser or API session, new for each independent repeat"),
    FIELD(conditions.context, "sessionContext", &CONTEXT_SHAPE,
          "the state of the session when the question was asked"),
    FIELD(panel_version, "panelVersion", &TEXT_SHAPE, "the panel's version"),
    FIELD(prompt_id, "promptId", &TEXT_SHAPE, "the question's id in the panel"),
    FIELD(prompt_text, "promptText", &FILLED_TEXT_SHAPE, "the question as the panel words it"),
    FIELD(observed_at, "observedAt", &TIME_SHAPE, "the time when the question was asked"),
    FIELD(conditions.surface, "surface", &SURFACE_SHAPE,
          "where the question was asked, like chatgpt_search or api/openai/web-search"),
    FIELD(conditions.model, "model", &FILLED_TEXT_SHAPE,
          "the model that the service named, or not_disclosed"),
    FIELD(conditions.method, "collectionMethod", &METHOD_SHAPE,
          "api for an API, and public_interface otherwise"),
    FIELD(language, "language", &TEXT_SHAPE, "the question's language in the panel"),
    FIELD(market, "market", &TEXT_SHAPE, "the question's market in the panel"),
    FIELD(conditions.country, "observedCountry", &COUNTRY_SHAPE,
          "the country that the service was seen to use, or null"),
    FIELD(conditions.location, "locationMethod", &LOCATION_SHAPE,
          "how the country was seen, or unavailable"),
    FIELD(subject, "subject", &SUBJECT_SHAPE, "the company that the answer is judged for"),
    FIELD(status, "status", &STATUS, "valid for a reviewed answer, else how the attempt failed"),
    FIELD(overview_present, "overviewPresent", &MAYBE_SHAPE,
          "true or false on a valid google_ai_overviews search, and null elsewhere"),
    FIELD(raw_response, "rawResponse", &TEXT_OR_NULL_SHAPE,
          "the whole answer, or null if there was none"),
    FIELD(evidence_refs, "evidenceRefs", &EVIDENCE,
          "the path or link of at least one screenshot, saved page or log"),
    FIELD(error_reason, "errorReason", &TEXT_OR_NULL_SHAPE, "why the attempt failed, or null"),
    FIELD(classification, "classification", &CLASSIFICATION,
          "the reviewer's labels, or null for a failed attempt"),
    FIELD(source_urls, "sourceUrls", &LINKS, "every link that the answer cites, or []"),
    FIELD(reviewed_by, "reviewedBy", &TEXT_OR_NULL_SHAPE,
          "the reviewer's name, or null for a failed attempt"),
    FIELD(reviewed_at, "reviewedAt", &TIME_OR_NULL_SHAPE,
          "the time of the review, or null for a failed attempt"),
    /* Shape 1 ends here. */
    FIELD(ranking, "ranking", &RANKING, "the review of the answer's order, or null until then",
          .optional = true),
    FIELD(fact_checks, "factChecks", &FACTS,
          "the checked claims, [] if the answer makes none, or null until reviewed",
          .optional = true),
};

const Shape *observation_shape(const Panel *panel) {
    static const Shape FIRST = {SHAPE_OBJECT, .size = sizeof(Observation), .members = MEMBERS,
                                .member_count = G_N_ELEMENTS(MEMBERS) - 2};
    static const Shape SECOND = {OBJECT_OF(Observation, MEMBERS)};
    return panel->record_shape == 1 ? &FIRST : &SECOND;
}

static json_t *property(json_t *schema, const char *name) {
    return json_object_get(json_object_get(schema, "properties"), name);
}

/* Adds a value to the schema's `enum`. `allowed` is the set of those already there. */
static void allow(json_t *schema, Interner *allowed, const char *value) {
    bool is_new = false;
    if (interner_add(allowed, value, &is_new) == 0 && is_new)
        json_object_set_new(schema, "enum", json_array());
    if (is_new)
        json_array_append_new(json_object_get(schema, "enum"), json_string(value));
}

json_t *observation_schema(const Panel *panel) {
    json_t *schema = shape_schema(observation_shape(panel));
    json_t *kind = property(property(schema, "subject"), "kind");
    g_autoptr(Interner) languages = interner_new();
    g_autoptr(Interner) kinds = interner_new();
    json_object_set_new(property(schema, "panelVersion"), "const", json_string(panel->version));
    FOR_EACH (prompt, panel->prompts) {
        allow(property(schema, "language"), languages, prompt->language);
        allow(kind, kinds, prompt->subject_kind);
    }
    FOR_EACH (other, panel->other_kinds)
        allow(kind, kinds, *other);
    return schema;
}

json_t *observation_draft(const Panel *panel, const Prompt *prompt) {
    const Shape *shape = observation_shape(panel);
    json_t *draft = json_object();
    for (size_t i = 0; i < shape->member_count; i++)
        json_object_set_new(draft, shape->members[i].name, json_null());
    Subject subject = prompt_is_control(prompt) ? *panel->identity_subject : (Subject){0};
    json_object_update_new(draft, json_pack("{s:s, s:s, s:s, s:s, s:s, s:{s:s?, s:s?, s:s, s:s?}}",
                                            "panelVersion", panel->version, "promptId", prompt->id,
                                            "promptText", prompt->text, "language",
                                            prompt->language, "market", prompt->market, "subject",
                                            "id", subject.id, "name", subject.name, "kind",
                                            prompt->subject_kind, "domain", subject.domain));
    return draft;
}
