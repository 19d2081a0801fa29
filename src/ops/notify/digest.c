#include "ops/notify/notify.h"
#include "workflow/client/history.h"

typedef struct {
    bool send;
} Input;

static const Member FIELDS[] = {
    MEMBER(Input, send, "send", &BOOL_SHAPE, "send it to the client's channels too",
           .optional = true),
};
static const Shape INPUT = {OBJECT_OF(Input, FIELDS)};

static const Member MEMBERS[] = {
    MEMBER(DigestResult, notice.subject, "subject", &TEXT_SHAPE, "the subject of its e-mail"),
    MEMBER(DigestResult, notice.text, "text", &TEXT_SHAPE, "the digest"),
    MEMBER(DigestResult, notice.details, "details", &JSON_OR_NULL_SHAPE,
           "its figures, for programs"),
    DELIVERED_MEMBERS(DigestResult, delivered),
};
static const Shape RESULT = {OBJECT_OF(DigestResult, MEMBERS)};

static bool check_has_channel(OpCall *call, const History *history) {
    Channels channels;
    return channels_of_client(history->client_dir, history->client, &channels, call->arena,
                              call->problems) &&
           (channels.count ||
            problems_add(call->problems, RULE_INPUT_MISSING, IN_FILE(history->client_dir),
                         "This client has no channel to send it to.\n"
                         "Add one with " NAME_OPERATION("channel.add") "."));
}

static bool run(OpCall *call, const void *input, void *value) {
    DigestResult *result = value;
    result->is_sent = ((const Input *)input)->send;
    g_autoptr(History) history = history_of_run_whole(call->run, call->job);
    if (!history)
        return false;
    if (!history->client)
        return problems_add(call->problems, RULE_INPUT_MISSING, IN_FILE(call->run->dir),
                            "This run belongs to no client, and digests are about clients.\n"
                            "Give it one with " NAME_OPERATION("client.adopt") ".");
    if ((result->is_sent && !check_has_channel(call, history)) ||
        !notify_make_digest(history->client_dir, call->run, result->is_sent, &result->notice,
                            call->arena, call->job))
        return false;
    if (result->is_sent)
        notify_deliver_now(history->client_dir, &result->delivered, call->job);
    return true;
}

const Operation OPERATION_DIGEST = {
    "digest",
    "Show a cycle's digest, or send it",
    "It gives the figures as they stand now. A channel gets the same figures only once.",
    .input = &INPUT,
    .result = &RESULT,
    .role = ROLE_OWNER,
    .is_for_server_owner = true,
    .needs = NEEDS_RUN,
    .writes = true,
    .is_long = true,
    .run = run,
};
