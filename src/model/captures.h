/* What is kept of captures.jsonl once it has been read: enough to plan and to queue, and where each
 * whole record lies. It enforces the rules between captures. It borrows its panel. */
#pragma once

#include "base/os/spool.h"
#include "model/capture.h"

typedef struct {
    const char *id;
    const char *session_id;
    const char *surface;
    const char *model;
    const char *evidence; /* the first reference */
    const Prompt *prompt;
    Micros observed_at;
    uint32_t session_number; /* 0 outside the numbered repeats */
    Outcome outcome;
    bool has_request_id;
    bool sources_unknown;
    bool is_outage; /* a failure that lies with the service or the account, not the question */
    size_t line;
    FileRange range;
    uint32_t position;   /* for captures_get */
    uint32_t conditions; /* for captures_conditions */
} CaptureEntry;

/* The attempts at one question, on one surface, in one numbered session. */
typedef struct {
    const CaptureEntry *valid;  /* or NULL */
    const CaptureEntry *latest; /* NULL when it was never tried */
    uint32_t failures;
    uint32_t own_failures; /* those that were no outage */
    uint32_t first;        /* the position of the first attempt */
} SessionAttempts;

/* The limitation by which a collector tells that a failed attempt was no outage. It is stored, and
 * so is never reworded. */
#define FAILED_FOR_THE_QUESTION "This failure concerns the question or its reply, and is no outage."

enum { OWN_FAILURES_MAX = 3 };

/* A refused or cut-off answer is billed each time, and a scheduled run would pay for it for ever.
 * An outage never counts towards this. */
static inline bool session_is_given_up(SessionAttempts tries) {
    return !tries.valid && tries.own_failures >= OWN_FAILURES_MAX;
}

bool capture_is_outage(const Capture *capture);

typedef struct Captures Captures;

Captures *captures_new(const Panel *panel);
void captures_free(Captures *captures);

/* Adds a sound capture, and reports how it conflicts with earlier ones. */
void captures_add(Captures *captures, const Capture *capture, FileRange range, Check *check);

size_t captures_count(const Captures *captures);
/* In the order of filing. */
const CaptureEntry *captures_get(const Captures *captures, size_t position);
/* The answers whose sources are unknown. */
size_t captures_count_sources_unknown(const Captures *captures);

/* The distinct conditions that captures were made under. */
size_t captures_conditions_count(const Captures *captures);
const Conditions *captures_conditions(const Captures *captures, uint32_t number);

/* Each gives NULL when there is none. */
const CaptureEntry *captures_find(const Captures *captures, const char *id);
const CaptureEntry *captures_find_request(const Captures *captures, Supplier supplier);
const CaptureEntry *captures_valid_in_session(const Captures *captures, const char *session_id,
                                              const char *prompt_id);

SessionAttempts captures_session_attempts(const Captures *captures, const char *prompt_id,
                                          const char *surface, uint32_t session_number);
