/* What the operations that file captures share. */
#pragma once

#include "ops/input.h"
#include "ops/table.h"
#include "workflow/capture/reply_import.h"

/* What a person may know of the session, as it is typed. */
typedef struct {
    SessionContext context;
    const char *model;
    const char *country;
    LocationMethod location;
} SessionInput;

/* For an input that has a field `SessionInput session`. */
#define SESSION_FIELDS(Input)                                                                \
    MEMBER(Input, session.context, "context", CHOICE_OF(CONTEXT_NAMES),                      \
           "the state of the session (default: unknown)", .optional = true,                  \
           .label = "The session", .record_member = "sessionContext"),                       \
        MEMBER(Input, session.model, "model", &TEXT_SHAPE, "the model that the page showed", \
               .optional = true),                                                            \
        MEMBER(Input, session.country, "country", &TEXT_SHAPE,                               \
               "the country that the service was seen to use, like FR", .optional = true),   \
        MEMBER(Input, session.location, "locationMethod", CHOICE_OF(LOCATION_NAMES),         \
               "how it was seen", .optional = true, .label = "How you saw the country")

/* Checks those fields, and fills all of `stated` but its surface and time. It borrows from them. */
bool session_input_read(OpCall *call, const SessionInput *session, StatedConditions *stated);

/* Reads the field "since": a day, a time or "now". */
bool since_read(OpCall *call, const char *typed, Micros *since);

typedef struct {
    const char *id;
    const char *prompt_id;
    Outcome outcome;
    const Capture *capture; /* the whole of it, for front ends to show */
} FiledCapture;

typedef LIST_OF(FiledCapture) FiledCaptures;
extern const Shape FILED_CAPTURES_SHAPE;

static inline FiledCapture filed_capture_of(const Capture *capture) {
    return (FiledCapture){capture->id, capture->prompt_id, capture->outcome, capture};
}

typedef struct {
    FiledCaptures captures; /* exactly one */
} CaptureResult;
extern const Shape CAPTURE_RESULT_SHAPE;

typedef struct {
    FiledCaptures captures;
    int64_t conversations;
    int64_t too_early;
    int64_t already_held;
    Micros since;
} ChatgptResult;

typedef struct {
    int64_t attempts;
    int64_t already_held;
    int64_t too_early;
    int64_t left_out;
    FiledCaptures captures;
    ImportedReplies replies;
    const ReplyImport *import; /* the whole of it, for front ends to show */
} RepliesResult;
