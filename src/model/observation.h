/* An observation is one attempt at one question, judged for one subject: a line of the journal. */
#pragma once

#include "model/conditions.h"
#include "model/panel.h"

typedef enum { STATUS_VALID, STATUS_ERROR, STATUS_UNAVAILABLE } Status;
typedef enum { FACT_PRICE, FACT_FEATURE, FACT_CATEGORY, FACT_LIMIT, FACT_CATEGORIES } FactCategory;
typedef enum { VERDICT_CORRECT, VERDICT_INCORRECT, VERDICT_UNVERIFIABLE, VERDICTS } Verdict;
extern const char *const STATUS_NAMES[], *const FACT_CATEGORY_NAMES[], *const VERDICT_NAMES[];

typedef struct {
    bool mentioned;
    bool recommended;
    TextList citation_urls;
    Maybe identity_correct;
} Classification;

typedef struct {
    bool explicitly_ordered;
    int64_t subject_position; /* from 1; 0 for null */
    int64_t list_length;      /* 0 for null */
    TextList evidence_refs;
} Ranking;

typedef struct {
    const char *id;
    const char *claim;
    FactCategory category;
    Verdict verdict;
    TextList reference_urls;
    const char *reference_version;
    Moment checked_at;
    TextList evidence_refs;
} FactCheck;

typedef LIST_OF(FactCheck) FactChecks;

extern const Shape FACT_CHECK_SHAPE;

typedef struct {
    const char *id;
    const char *sample_id;
    const char *session_id;
    const char *panel_version;
    const char *prompt_id;
    const char *prompt_text;
    const char *language;
    const char *market;
    Moment observed_at;
    Conditions conditions;
    Subject subject;
    Status status;
    Maybe overview_present;
    const char *raw_response;
    TextList evidence_refs;
    const char *error_reason;
    Classification *classification;
    TextList source_urls;
    const char *reviewed_by;
    Moment reviewed_at;
    Ranking *ranking;       /* NULL until reviewed */
    FactChecks fact_checks; /* missing until reviewed */

    /* Set by observation_check, and NULL where a rule was broken. */
    const Prompt *prompt;
    const char *domain; /* the subject's, normalised */
} Observation;

/* The record shape that the panel asks for. */
const Shape *observation_shape(const Panel *panel);

/* Holds a well-shaped record against every rule that concerns it alone. */
void observation_check(Observation *observation, const Panel *panel, Check *check);

/* The JSON Schema of this panel's observations. The caller owns it. */
json_t *observation_schema(const Panel *panel);
/* A record to fill in: what the panel knows, and null for the rest. The caller owns it. */
json_t *observation_draft(const Panel *panel, const Prompt *prompt);
