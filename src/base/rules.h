/* Every rule that a problem can name, with its gravity. Programs depend on these ids, so one is
 * never renamed. docs/reference/formats.md explains each, and a test holds it against this list. */
#pragma once

typedef enum {
    GRAVITY_WARNING, /* never refuses */
    GRAVITY_REFUSAL, /* the input is at fault */
    GRAVITY_USAGE,   /* the request is at fault */
    GRAVITY_FAILURE, /* the machine or a service is at fault */
} Gravity;

#define RULES(RULE)                                                   \
    RULE(USAGE, "usage", USAGE)                                       \
    RULE(IO, "io", FAILURE)                                           \
    RULE(NOT_ALLOWED, "not-allowed", REFUSAL)                         \
    RULE(INPUT_MISSING, "input-missing", REFUSAL)                     \
    RULE(OUTPUT_EXISTS, "output-exists", REFUSAL)                     \
    RULE(RUN_FORMAT, "run-format", REFUSAL)                           \
    RULE(CYCLE_MISSING, "cycle-missing", REFUSAL)                     \
    RULE(CLIENT_MISMATCH, "client-mismatch", REFUSAL)                 \
    RULE(PANEL_ALTERED, "panel-altered", REFUSAL)                     \
    RULE(PANEL_CONFLICT, "panel-conflict", REFUSAL)                   \
    RULE(JOURNAL_INTERRUPTED, "journal-interrupted", REFUSAL)         \
    RULE(ENCODING, "encoding", REFUSAL)                               \
    RULE(JSON_SYNTAX, "json-syntax", REFUSAL)                         \
    RULE(JSON_DUPLICATE_KEY, "json-duplicate-key", REFUSAL)           \
    RULE(LIMIT, "limit", REFUSAL)                                     \
    RULE(SCHEMA, "schema", REFUSAL)                                   \
    RULE(PANEL_MISMATCH, "panel-mismatch", REFUSAL)                   \
    RULE(SUBJECT_DOMAIN, "subject-domain", REFUSAL)                   \
    RULE(SUBJECT_MISMATCH, "subject-mismatch", REFUSAL)               \
    RULE(TIMESTAMP, "timestamp", REFUSAL)                             \
    RULE(URL, "url", REFUSAL)                                         \
    RULE(METHOD_MISMATCH, "method-mismatch", REFUSAL)                 \
    RULE(CONTEXT_MISMATCH, "context-mismatch", REFUSAL)               \
    RULE(LOCATION_MISMATCH, "location-mismatch", REFUSAL)             \
    RULE(ANSWER_INCOMPLETE, "answer-incomplete", REFUSAL)             \
    RULE(FAILURE_SHAPE, "failure-shape", REFUSAL)                     \
    RULE(OVERVIEW_SHAPE, "overview-shape", REFUSAL)                   \
    RULE(REVIEW_ORDER, "review-order", REFUSAL)                       \
    RULE(RECOMMENDED_UNMENTIONED, "recommended-unmentioned", REFUSAL) \
    RULE(CITATION_UNSOURCED, "citation-unsourced", REFUSAL)           \
    RULE(CITATION_OFF_DOMAIN, "citation-off-domain", REFUSAL)         \
    RULE(IDENTITY_SHAPE, "identity-shape", REFUSAL)                   \
    RULE(RANKING_SHAPE, "ranking-shape", REFUSAL)                     \
    RULE(RANKING_EVIDENCE, "ranking-evidence", REFUSAL)               \
    RULE(TONE_UNMENTIONED, "tone-unmentioned", REFUSAL)               \
    RULE(TONE_NOT_EXTRACT, "tone-not-extract", REFUSAL)               \
    RULE(FACT_DUPLICATE, "fact-duplicate", REFUSAL)                   \
    RULE(FACT_NOT_EXTRACT, "fact-not-extract", REFUSAL)               \
    RULE(DUPLICATE_ID, "duplicate-id", REFUSAL)                       \
    RULE(SAMPLE_CONFLICT, "sample-conflict", REFUSAL)                 \
    RULE(SAMPLE_REPEATED, "sample-repeated", REFUSAL)                 \
    RULE(PERIOD_EMPTY, "period-empty", REFUSAL)                       \
    RULE(PERIOD_OVERLAP, "period-overlap", REFUSAL)                   \
    RULE(SESSION_REUSED, "session-reused", REFUSAL)                   \
    RULE(ACTION_REFERENCE, "action-reference", REFUSAL)               \
    RULE(ACTION_SCOPE, "action-scope", REFUSAL)                       \
    RULE(ACTION_BASELINE, "action-baseline", REFUSAL)                 \
    RULE(ACTION_LIFECYCLE, "action-lifecycle", REFUSAL)               \
    RULE(ACTION_CHRONOLOGY, "action-chronology", REFUSAL)             \
    RULE(SUBJECT_UNKNOWN, "subject-unknown", REFUSAL)                 \
    RULE(CAPTURE_UNREADABLE, "capture-unreadable", REFUSAL)           \
    RULE(CAPTURE_INCOMPLETE, "capture-incomplete", REFUSAL)           \
    RULE(CAPTURE_DUPLICATE, "capture-duplicate", REFUSAL)             \
    RULE(RECORD_UNKNOWN, "record-unknown", REFUSAL)                   \
    RULE(REVIEW_CONFLICT, "review-conflict", REFUSAL)                 \
    RULE(AUDIT_EXISTS, "audit-exists", REFUSAL)                       \
    RULE(AUDIT_INCOMPLETE, "audit-incomplete", REFUSAL)               \
    RULE(JUDGEMENT, "judgement", REFUSAL)                             \
    RULE(CLAIM_REFERENCE, "claim-reference", REFUSAL)                 \
    RULE(OUTCOME_MISMATCH, "outcome-mismatch", REFUSAL)               \
    RULE(EVIDENCE_MISSING, "evidence-missing", REFUSAL)               \
    RULE(EVIDENCE_ALTERED, "evidence-altered", REFUSAL)               \
    RULE(CAPTURE_MISSING, "capture-missing", REFUSAL)                 \
    RULE(CAPTURE_MISMATCH, "capture-mismatch", REFUSAL)               \
    RULE(AMENDMENT_MISMATCH, "amendment-mismatch", REFUSAL)           \
    RULE(BUNDLE_FORMAT, "bundle-format", REFUSAL)                     \
    RULE(BUNDLE_ALTERED, "bundle-altered", REFUSAL)                   \
    RULE(REPORT_MISMATCH, "report-mismatch", REFUSAL)                 \
    RULE(ENGINE_SETTINGS, "engine-settings", REFUSAL)                 \
    RULE(KEY_MISSING, "key-missing", REFUSAL)                         \
    RULE(COLLECTOR_BUSY, "collector-busy", REFUSAL)                   \
    RULE(SERVICE, "service", FAILURE)                                 \
    RULE(SERVER_BUSY, "server-busy", FAILURE)                         \
    RULE(INTERRUPTED, "interrupted", FAILURE)                         \
    RULE(MODEL_CHANGED, "model-changed", WARNING)                     \
    RULE(CAP_REACHED, "cap-reached", WARNING)                         \
    RULE(UNANSWERED, "unanswered", WARNING)                           \
    RULE(SHEET_FORMAT, "sheet-format", REFUSAL)                       \
    RULE(SHEET_VALUE, "sheet-value", REFUSAL)                         \
    RULE(LOG_FORMAT, "log-format", REFUSAL)                           \
    RULE(TRAFFIC_REPORT, "traffic-report", REFUSAL)                   \
    RULE(TRAFFIC_PERIOD, "traffic-period", REFUSAL)                   \
    RULE(QUESTION_DUPLICATE, "question-duplicate", REFUSAL)           \
    RULE(QUESTION_BRANDED, "question-branded", WARNING)               \
    RULE(CAPTURE_REPEATED, "capture-repeated", WARNING)               \
    RULE(AGREEMENT_POOR, "agreement-poor", WARNING)                   \
    RULE(AUDIT_OUTDATED, "audit-outdated", WARNING)                   \
    RULE(CYCLE_LEFT_OUT, "cycle-left-out", WARNING)                   \
    RULE(CYCLE_COPY, "cycle-copy", WARNING)                           \
    RULE(ACTION_LEFT, "action-left", WARNING)                         \
    RULE(FILE_COPY, "file-copy", WARNING)                             \
    RULE(LIKELY_SLIP, "likely-slip", WARNING)                         \
    RULE(EXPORT_SKIPPED, "export-skipped", WARNING)                   \
    RULE(LOG_SKIPPED, "log-skipped", WARNING)                         \
    RULE(REPLY_SKIPPED, "reply-skipped", WARNING)                     \
    RULE(BASELINE_WEAK, "baseline-weak", WARNING)                     \
    RULE(REVIEW_AWAITED, "review-awaited", WARNING)                   \
    RULE(TIME_FUTURE, "time-future", WARNING)                         \
    RULE(CLAIM_REPEATED, "claim-repeated", WARNING)                   \
    RULE(MEMBER_UNKNOWN, "member-unknown", WARNING)

#define RULE_CONSTANT(name, id, gravity) RULE_##name,
typedef enum { RULES(RULE_CONSTANT) } Rule;
#undef RULE_CONSTANT

const char *rule_id(Rule rule);
Gravity rule_gravity(Rule rule);
