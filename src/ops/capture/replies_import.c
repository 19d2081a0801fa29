#include "ops/capture/capture.h"

typedef struct {
    LIST_OF(InputFile) files;
    const char *since;
    bool is_dry_run;
} RepliesInput;

static const Member FIELDS[] = {
    MEMBER(RepliesInput, files, "files", &FILES_SHAPE,
           "a file of SerpApi's or DataForSEO's replies, or a folder of them", .label = "Replies"),
    MEMBER(RepliesInput, since, "since", &TEXT_SHAPE,
           "a day or a time, to pass over earlier replies", .optional = true),
    MEMBER(RepliesInput, is_dry_run, "dryRun", &BOOL_SHAPE,
           "say what would be filed, and file nothing", .optional = true),
};
static const Shape INPUT = {OBJECT_OF(RepliesInput, FIELDS)};

/* In the order of ReplyFate. */
static const char *const FATE_NAMES[] = {"new", "already_held", "too_early", "left_out", NULL};

static const Member REPLY_MEMBERS[] = {
    MEMBER(ImportedReply, file, "file", &TEXT_SHAPE, "the file that holds it"),
    MEMBER(ImportedReply, line, "line", &COUNT_OR_NULL_SHAPE, "its line, in a file of several"),
    MEMBER(ImportedReply, task, "task", &COUNT_OR_NULL_SHAPE, "its place among a reply's tasks"),
    MEMBER(ImportedReply, fate, "status", CHOICE_OF(FATE_NAMES), "what became of it"),
    MEMBER(ImportedReply, prompt_id, "promptId", &TEXT_OR_NULL_SHAPE, "its question's id"),
    MEMBER(ImportedReply, reason, "reason", &TEXT_OR_NULL_SHAPE, "why it is left out"),
};
static const Shape REPLY = {OBJECT_OF(ImportedReply, REPLY_MEMBERS)};

static const Member RESULT_MEMBERS[] = {
    MEMBER(RepliesResult, attempts, "attempts", &TALLY_SHAPE,
           "the new attempts, which a dry run only counts"),
    MEMBER(RepliesResult, already_held, "alreadyHeld", &TALLY_SHAPE,
           "the replies that a cycle has or has voided, and those that came twice"),
    MEMBER(RepliesResult, too_early, "tooEarly", &TALLY_SHAPE, "the replies from before the day"),
    MEMBER(RepliesResult, left_out, "leftOut", &TALLY_SHAPE, "the replies that cannot be filed"),
    MEMBER(RepliesResult, captures, "captures", &FILED_CAPTURES_SHAPE, "those that were filed"),
    MEMBER(RepliesResult, replies, "replies", LIST_SHAPE_OF(&REPLY), "each reply that was read"),
};
static const Shape RESULT = {OBJECT_OF(RepliesResult, RESULT_MEMBERS)};

static bool run(OpCall *call, const void *given, void *value) {
    const RepliesInput *input = given;
    RepliesResult *result = value;
    ReplyImport *import = ARENA_NEW(call->arena, ReplyImport, 1);
    *import = (ReplyImport){.since = INT64_MIN, .is_dry_run = input->is_dry_run};
    FOR_EACH (file, input->files) {
        if (file->bytes)
            *LIST_ADD(call->arena, import->uploads) =
                (Upload){file->name, file->bytes, file->length};
        else
            *LIST_ADD(call->arena, import->paths) = file->path;
    }
    if ((input->since && !since_read(call, input->since, &import->since)) ||
        !reply_import_file(call->open_run, import, call->arena))
        return false;
    *result = (RepliesResult){(int64_t)import->filed.count,
                              (int64_t)import->counts[REPLY_HELD],
                              (int64_t)import->counts[REPLY_TOO_EARLY],
                              (int64_t)import->counts[REPLY_LEFT_OUT],
                              .replies = import->replies,
                              .import = import};
    LIST_SET_EMPTY(call->arena, result->captures);
    for (size_t i = 0; !input->is_dry_run && i < import->filed.count; i++)
        *LIST_ADD(call->arena, result->captures) =
            filed_capture_of(&import->filed.items[i].capture);
    return true;
}

const Operation OPERATION_REPLIES_IMPORT = {
    "replies.import",
    "File many saved replies of SerpApi or DataForSEO",
    "Each goes under the question that it names, with its own surface and time. One that fits no "
    "question, or several, is named and left out. None is filed twice.",
    .input = &INPUT,
    .result = &RESULT,
    .role = ROLE_REVIEWER,
    /* It locks only once the replies are read, so that other writers need not wait for that. */
    .needs = NEEDS_JOURNALS,
    .writes = true,
    .is_long = true,
    .run = run,
};
