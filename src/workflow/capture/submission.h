/* What a person hands in: a paste, a saved reply, or the report of an attempt that gave no
 * answer. */
#pragma once

#include "workflow/capture/filing.h"
#include "workflow/capture/keys.h"

/* A file's bytes, followed by a NUL. `bytes` is NULL when there is none. */
typedef struct {
    const char *name;
    const char *bytes;
    size_t length;
} Upload;

/* What the person recorded of the attempt. Each is NULL or zero where they did not. */
typedef struct {
    const char *surface;
    Moment at;
    const char *model;
    const SessionContext *context;
    const char *country;
    LocationMethod location;
} StatedConditions;

typedef struct {
    const char *prompt_id;
    StatedConditions stated;
    int64_t session_number;
    Outcome outcome; /* answered leaves it to the file; else no_overview, failed or unavailable */
    const char *reason; /* for the last two */
    Upload file;
    LIST_OF(Upload) more; /* further pastes of the same answer; a name tells of HTML */
    const char *format;   /* or NULL to tell it from the file */
    int http_status;
    bool no_sources_shown; /* the person saw that the answer showed none */
    bool insists;          /* a paste is the answer, whatever it looks like */
    bool or_failure;       /* a paste that is an engine's notice is filed as a failed attempt */
    bool is_careful;       /* a likely slip is refused; see slips.h */
    LIST_OF(Upload) screenshots;
    /* How often the numbered session had failed when the person began, or NULL. With it, the intake
     * is refused if anything has been filed for that session since. */
    const int64_t *failures_seen;
} Submission;

/* Files it, and gives the capture in `arena`. */
const Capture *submission_file(OpenRun *open_run, const Submission *submission, Arena *arena);
/* Reads the saved replies of one attempt into `filing`, in the check's arena: the reply to the
 * question, and any that completes it. */
bool submission_read_replies(const Adapter *adapter, const Keys *keys, const Reply *replies,
                             size_t count, Filing *filing, Check *check);
/* How it went, as the end of a sentence: "answered with 2 cited links." */
const char *submission_describe(const Capture *capture, Arena *arena);

/* Overrides what the reply said with what the person recorded. */
void stated_conditions_apply(const StatedConditions *stated, Capture *capture);
