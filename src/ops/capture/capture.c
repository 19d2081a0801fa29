#include "ops/capture/capture.h"

#include "base/text.h"
#include "sources/common/format.h"

/* The outcomes that a person can state. Any other is read from a reply. */
static const char *const STATED_NAMES[] = {"answered", "no_overview", "failed", "unavailable",
                                           NULL};
static const Outcome STATED_OUTCOMES[] = {OUTCOME_ANSWERED, OUTCOME_NO_OVERVIEW, OUTCOME_FAILED,
                                          OUTCOME_UNAVAILABLE};

typedef struct {
    const char *prompt_id;
    const char *surface;
    Moment at;
    InputFile file;
    LIST_OF(InputFile) more;
    LIST_OF(InputFile) screenshots;
    bool no_sources_shown;
    int outcome;
    const char *reason;
    SessionInput session;
    int64_t session_number;
    int64_t failures_seen;
    const char *format;
    int64_t http_status;
    bool or_failure;
    bool insists;
    bool is_careful;
} CaptureInput;

static const Member FIELDS[] = {
    MEMBER(CaptureInput, prompt_id, "prompt", &TEXT_SHAPE, "the id of the question that was asked",
           .label = "Question", .record_member = "promptId"),
    MEMBER(CaptureInput, surface, "surface", &TEXT_SHAPE,
           "where: chatgpt_search, perplexity, google_ai_mode, google_ai_overviews, claude_search, "
           "gemini, copilot, or api/PROVIDER/CONFIGURATION",
           .optional = true),
    MEMBER(CaptureInput, at, "at", &TIME_SHAPE,
           "when: now, or like 2026-09-10T10:00:00Z (default: the reply's own time)",
           .optional = true, .label = "When", .record_member = "observedAt"),
    MEMBER(CaptureInput, file, "file", &FILE_SHAPE, "a paste, a saved page or a service's reply",
           .optional = true, .label = "Answer"),
    MEMBER(CaptureInput, more, "more", &FILES_SHAPE,
           "a further paste of the same answer, such as its sources", .optional = true,
           .label = "More of the answer"),
    MEMBER(CaptureInput, screenshots, "screenshot", &FILES_SHAPE, "a picture of the answer",
           .optional = true),
    MEMBER(CaptureInput, no_sources_shown, "noSourcesShown", &BOOL_SHAPE,
           "the answer showed no source, so a paste with no link counts as citing nobody",
           .optional = true, .label = "It showed no sources"),
    MEMBER(CaptureInput, outcome, "outcome", CHOICE_OF(STATED_NAMES),
           "for an attempt with no answer", .optional = true),
    MEMBER(CaptureInput, reason, "reason", &TEXT_SHAPE, "why it failed or was unavailable",
           .optional = true),
    SESSION_FIELDS(CaptureInput),
    MEMBER(CaptureInput, session_number, "session", COUNT_FROM(1, PLAN_SESSIONS_MAX),
           "which repeat it is (default: the first with no answer)", .optional = true,
           .record_member = "sessionNumber"),
    MEMBER(CaptureInput, failures_seen, "failuresSeen", &TALLY_SHAPE,
           "how often that session had failed when you began, to refuse this if it was filed since",
           .optional = true),
    MEMBER(CaptureInput, format, "from", &TEXT_SHAPE,
           "the answer's form, like markdown, html or text (default: told from the answer)",
           .optional = true, .label = "Format"),
    MEMBER(CaptureInput, http_status, "httpStatus", COUNT_FROM(100, 599),
           "the status that came with a service's saved reply", .optional = true,
           .label = "HTTP status"),
    MEMBER(CaptureInput, or_failure, "orFailure", &BOOL_SHAPE,
           "if the paste is an error or a like notice, file a failed attempt instead of refusing",
           .optional = true, .label = "File the failure"),
    MEMBER(CaptureInput, insists, "insist", &BOOL_SHAPE,
           "file the paste as the answer, even if it looks like a notice, a link or a table",
           .optional = true, .label = "Save it as the answer anyway"),
    MEMBER(CaptureInput, is_careful, "careful", &BOOL_SHAPE,
           "refuse a paste that looks like another engine's, is already filed, or comes with an "
           "outcome that says there was no answer",
           .optional = true),
};
static const Shape INPUT = {OBJECT_OF(CaptureInput, FIELDS)};

static const Member RESULT_MEMBERS[] = {
    MEMBER(CaptureResult, captures, "captures", &FILED_CAPTURES_SHAPE, "the one that was filed"),
};
const Shape CAPTURE_RESULT_SHAPE = {OBJECT_OF(CaptureResult, RESULT_MEMBERS)};

static bool check_format(OpCall *call, const char *format) {
    TextList known = format_names(call->arena);
    if (!format || text_list_has(known, format))
        return true;
    g_autofree char *names = text_list_join(known, ", ");
    return op_refuse(call, "from", NAME_FIELD("from") " is %s, but must be one of %s.\n%s",
                     QUOTE(format), names, DID_YOU_MEAN(format, known));
}

static bool check_outcome(OpCall *call, const CaptureInput *input) {
    Outcome outcome = STATED_OUTCOMES[input->outcome];
    bool is_failure = outcome_status(outcome) != STATUS_VALID;
    if (is_failure && !input->reason)
        return op_refuse(call, "reason",
                         "Nothing says why the attempt gave no answer.\n"
                         "Give " NAME_FIELD("reason") ": it is kept with the attempt.");
    if (!is_failure && input->reason)
        return op_refuse(call, "reason",
                         NAME_FIELD("reason") " is for an attempt that failed or was unavailable.\n"
                                              "Leave it out, or give " NAME_FIELD("outcome") ".");
    if (input->insists && input->or_failure)
        return op_refuse(
            call, "insist",
            "A notice is filed either as the answer or as a failure.\nLeave out " NAME_FIELD(
                "insist") " or " NAME_FIELD("orFailure") ".");
    return !input->http_status || outcome == OUTCOME_ANSWERED ||
           op_refuse(call, "outcome",
                     "With " NAME_FIELD("httpStatus") ", the reply itself gives the outcome.\n"
                                                      "Leave out one of the two.");
}

static bool check_guard(OpCall *call, const CaptureInput *input) {
    return !op_given(call, "failuresSeen") || (input->session_number && input->surface) ||
           op_refuse(call, "failuresSeen",
                     NAME_FIELD("failuresSeen") " is about one planned session.\nGive " NAME_FIELD(
                         "surface") " and " NAME_FIELD("session") " too.");
}

static bool read_upload(OpCall *call, const InputFile *file, Upload *upload) {
    file = op_read_file(call, file, REPLY_BYTES_MAX);
    if (file)
        *upload = (Upload){file->name, file->bytes, file->length};
    return file != NULL;
}

static bool run(OpCall *call, const void *given, void *result) {
    const CaptureInput *input = given;
    Submission submission = {
        input->prompt_id,
        {input->surface, input->at},
        .session_number = input->session_number,
        .outcome = STATED_OUTCOMES[input->outcome],
        .reason = input->reason,
        .format = input->format,
        .no_sources_shown = input->no_sources_shown,
        .http_status = (int)input->http_status,
        .insists = input->insists,
        .is_careful = input->is_careful,
        .or_failure = input->or_failure,
        .failures_seen = op_given(call, "failuresSeen") ? &input->failures_seen : NULL,
    };
    if (!check_format(call, input->format) || !check_outcome(call, input) ||
        !check_guard(call, input) || !session_input_read(call, &input->session, &submission.stated))
        return false;
    FOR_EACH (picture, input->screenshots)
        if (!read_upload(call, picture, LIST_ADD(call->arena, submission.screenshots)))
            return false;
    FOR_EACH (paste, input->more)
        if (!read_upload(call, paste, LIST_ADD(call->arena, submission.more)))
            return false;
    if (input_file_is_given(input->file) && !read_upload(call, &input->file, &submission.file))
        return false;
    const Capture *capture = submission_file(call->open_run, &submission, call->arena);
    if (capture)
        *LIST_ADD(call->arena, ((CaptureResult *)result)->captures) = filed_capture_of(capture);
    return capture != NULL;
}

const Operation OPERATION_CAPTURE = {
    "capture",
    "File an answer with its evidence, or an attempt that gave none",
    "A model, place or time that nobody recorded stays unknown.",
    .input = &INPUT,
    .result = &CAPTURE_RESULT_SHAPE,
    .role = ROLE_REVIEWER,
    /* It locks only once the answer is read, which may mean waiting for standard input. */
    .needs = NEEDS_JOURNALS,
    .writes = true,
    .run = run,
};
