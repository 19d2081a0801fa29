/* What the adapters of public pages share: a vendor asks Google, ChatGPT or Gemini, and reports
 * what the page showed. Whatever is put in a capture is copied into the builder's arena. */
#pragma once

#include "sources/common/adapter.h"
#include "sources/common/capture_builder.h"

#define NO_RESULTS_REASON "The search brought no results"

enum { RESULTS_A_PAGE = 10 };

/* A request member that one of the engine's own settings fills, like {"gl", "country"}. */
typedef struct {
    const char *member;
    const char *field;
} OwnedMember;

/* Reports the settings that no vendor can honour on the engine's surface, and an `extra` that names
 * an `owned` member. Those end with {NULL}. */
void vendor_check_settings(const Engine *engine, const Panel *panel, const OwnedMember *owned,
                           Check *check);

/* Text that only the same question shares. Google ignores case. The caller frees it. */
char *vendor_question_key(const char *text);
/* Whether a vendor's echo is this question. */
bool vendor_same_question(const char *echo, const Prompt *prompt);
/* Each gives false, after a problem, for a saved reply that cannot be filed. `asked` and `surface`
 * are what the reply says, or NULL where it does not. With an HTTP status, any form is an attempt.
 */
bool vendor_admit_form(const Reply *reply, bool recognised, const char *vendor, Check *check);
bool vendor_admit_question(const Reply *reply, const char *asked, Check *check);
bool vendor_admit_surface(const Reply *reply, const char *surface, const Adapter *adapter,
                          Check *check);

/* Starts a capture of a public page. `time` is like "2026-03-04 09:00:00 UTC" or "… +00:00". Any
 * may be NULL. */
void vendor_describe(Builder *builder, const char *surface, const char *request_id,
                     const char *time);
/* Records what was asked for, which no vendor confirms. The country may be in either case. */
void vendor_note_request(Builder *builder, Locale asked);
/* The limitation for a page that answers other words than the question's, which may be NULL. */
void vendor_note_respelling(Builder *builder, const char *searched);
/* Sets an outcome that is not an answer, and gives back `advice`. */
Advice vendor_fail(Builder *builder, Outcome outcome, const char *reason, Advice advice);
/* The same for an Overview that may have been shown, and did not come. */
Advice vendor_miss_overview(Builder *builder, const char *why, Advice advice);

/* `shown` where it starts with a host or an address, and NULL for a label like "1.2M followers". */
const char *vendor_shown_host(const char *shown);
/* Adds an organic result after the others: at `position`, or the next one if that is no later. */
void vendor_add_result(Builder *builder, int64_t position, FoundSource found);
/* Records how deep the organic results were read, and makes them empty if they are missing. */
void vendor_set_coverage(Builder *builder, int64_t pages, bool partial);

/* A whole number from 0 to INT32_MAX at a path, else -1. */
int64_t vendor_count_at(const json_t *value, const char *path);
/* Copies the member at `path`, unless it is missing or null, into `provider` as `name`. */
void vendor_keep(json_t *provider, const char *name, const json_t *value, const char *path);
void vendor_set_provider(Builder *builder, const json_t *provider);
