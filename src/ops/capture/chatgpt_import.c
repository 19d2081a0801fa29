#include "workflow/capture/chatgpt_import.h"

#include "ops/capture/capture.h"

typedef struct {
    InputFile file;
    const char *since;
    SessionInput session;
} ChatgptInput;

static const Member FIELDS[] = {
    MEMBER(ChatgptInput, file, "file", &FILE_SHAPE,
           "the export's ZIP, folder or conversations.json", .label = "The export"),
    MEMBER(ChatgptInput, since, "since", &TEXT_SHAPE,
           "a day or a time, to pass over earlier answers (default: when the run began)",
           .optional = true),
    SESSION_FIELDS(ChatgptInput),
};
static const Shape INPUT = {OBJECT_OF(ChatgptInput, FIELDS)};

static const Member RESULT_MEMBERS[] = {
    MEMBER(ChatgptResult, captures, "captures", &FILED_CAPTURES_SHAPE, "those that were filed"),
    MEMBER(ChatgptResult, conversations, "conversations", &TALLY_SHAPE, "how many were read"),
    MEMBER(ChatgptResult, too_early, "tooEarly", &TALLY_SHAPE, "the answers from before the day"),
    MEMBER(ChatgptResult, already_held, "alreadyHeld", &TALLY_SHAPE,
           "the answers that the run has, or has voided"),
};
static const Shape RESULT = {OBJECT_OF(ChatgptResult, RESULT_MEMBERS)};

static bool read_since(OpCall *call, const char *typed, Micros *since) {
    if (typed)
        return since_read(call, typed, since);
    *since = call->run->created_at.at;
    return call->run->created_at.text || op_refuse(call, "since",
                                                   "The run does not say when it began.\n"
                                                   "Give " NAME_FIELD_AS("since", "DAY") ".");
}

static bool run(OpCall *call, const void *given, void *value) {
    const ChatgptInput *input = given;
    ChatgptResult *result = value;
    const InputFile *file = &input->file;
    ChatgptImport import = {file->path, {file->name, file->bytes, file->length}};
    if (!session_input_read(call, &input->session, &import.stated) ||
        !read_since(call, input->since, &import.since) ||
        !chatgpt_import_file(call->open_run, &import, call->arena))
        return false;
    *result = (ChatgptResult){.conversations = (int64_t)import.conversations,
                              .too_early = (int64_t)import.too_early,
                              .already_held = (int64_t)import.already_held,
                              .since = import.since};
    FOR_EACH (filing, import.filed)
        *LIST_ADD(call->arena, result->captures) = filed_capture_of(&filing->capture);
    return true;
}

const Operation OPERATION_CHATGPT_IMPORT = {
    "chatgpt.import",
    "File the answers in a ChatGPT data export",
    "Only answers to the run's questions are copied, and none that the run already has.",
    .input = &INPUT,
    .result = &RESULT,
    .role = ROLE_REVIEWER,
    /* It locks only once the export is read, so that other writers need not wait for that. */
    .needs = NEEDS_JOURNALS,
    .writes = true,
    .run = run,
};
