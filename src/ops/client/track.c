#include "base/text.h"
#include "ops/client/client.h"
#include "ops/client/tracking.h"

static const Member FIELDS[] = {
    MEMBER(TrackOptions, dry_run, "dryRun", &BOOL_SHAPE, "say what is due, and do none of it",
           .optional = true),
    MEMBER(TrackOptions, only_due, "onlyDue", &BOOL_SHAPE,
           "look at a client at most once an hour, and less often while an engine fails",
           .optional = true),
};
static const Shape INPUT = {OBJECT_OF(TrackOptions, FIELDS)};

#define OUTCOME(...) MEMBER(TrackOutcome, __VA_ARGS__)
static const Member OUTCOME_MEMBERS[] = {
    OUTCOME(name, "name", &TEXT_OR_NULL_SHAPE, "the client's name"),
    OUTCOME(dir, "dir", &TEXT_SHAPE, "its folder", .label = "Folder"),
    OUTCOME(cadence, "cadence", CHOICE_OF(CADENCE_NAMES), "how often a cycle starts"),
    OUTCOME(cycle, "cycle", &TEXT_OR_NULL_SHAPE, "its latest cycle, where it was looked at"),
    OUTCOME(started, "started", &BOOL_SHAPE, "whether a cycle was started"),
    OUTCOME(requests, "requests", &TALLY_SHAPE, "the requests that were sent"),
    OUTCOME(answered, "answered", &TALLY_SHAPE, "the samples that were answered"),
    OUTCOME(reports, "reports", &TEXTS_SHAPE, "the reports that were saved"),
    OUTCOME(messages_sent, "messagesSent", &TALLY_SHAPE, "the digests and alerts that were sent"),
    OUTCOME(messages_waiting, "messagesWaiting", &TALLY_SHAPE, "those that could not be sent yet"),
    OUTCOME(done, "done", &TEXTS_SHAPE, "what was done, in sentences"),
    OUTCOME(waits_for, "waitsFor", CHOICE_OF(WAITS_FOR_NAMES), "what it waits for"),
    OUTCOME(next_due, "nextDue", &TIME_OR_NULL_SHAPE, "when it has work again"),
    OUTCOME(monthly_use, "monthlyUse", &MONTHLY_USE_OR_NULL_SHAPE, "its requests this month"),
};
static const Shape OUTCOME_SHAPE = {OBJECT_OF(TrackOutcome, OUTCOME_MEMBERS)};

static const Member MEMBERS[] = {
    MEMBER(TrackResult, is_dry_run, "dryRun", &BOOL_SHAPE,
           "true when it only says what it would do"),
    MEMBER(TrackResult, clients, "clients", LIST_SHAPE_OF(&OUTCOME_SHAPE),
           "the clients, in the order of their folders"),
};
static const Shape RESULT = {OBJECT_OF(TrackResult, MEMBERS)};

/* A copy of a client's folder has its id and its cadence, and would pay for every answer again.
 * Of the two, the original comes first, as a copy's name is the longer. */
static bool is_copy(const OpCall *call, const char *dir, GHashTable *dirs_by_id) {
    g_autoptr(Problems) ignored = problems_new();
    const Client *client = client_read(dir, call->arena, ignored);
    if (!client || client_cadence(client) == CADENCE_NONE)
        return false;
    const char *original = g_hash_table_lookup(dirs_by_id, client->id);
    if (original)
        problems_add(
            call->problems, RULE_LIKELY_SLIP, IN_FILE(dir),
            "This is a copy of the client in %s, and is not tracked.\nMove it elsewhere, or "
            "set its cadence to none with " NAME_OPERATION("client.cadence") ".",
            QUOTE(original));
    else
        g_hash_table_insert(dirs_by_id, (char *)client->id, (char *)dir);
    return original != NULL;
}

static bool run(OpCall *call, const void *input, void *value) {
    TrackOptions options = *(const TrackOptions *)input;
    options.keys_file = call->keys_file;
    if (options.keys_file && fs_is_stdin(options.keys_file))
        return op_refuse(call, NULL,
                         "The keys are read for each client, and standard input can be read only "
                         "once.\nName a file of keys.");
    const char *folder = op_client_dir(call);
    if (!folder)
        return false;
    TextList dirs = client_dirs_under(folder, CLIENTS_DEPTH_MAX, call->arena, call->problems);
    if (!dirs.count)
        return problems_add(
            call->problems, RULE_INPUT_MISSING, IN_FILE(folder),
            "There is no client here.\nName a client, or the folder that holds "
            "your clients. To make one of existing runs, use " NAME_OPERATION("client.adopt") ".");
    TrackResult *result = value;
    result->is_dry_run = options.dry_run;
    g_autoptr(GHashTable) dirs_by_id = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (dir, dirs)
        if (!job_is_stopped(call->job) && !is_copy(call, *dir, dirs_by_id))
            *LIST_ADD(call->arena, result->clients) =
                track_client(*dir, options, call->arena, call->job);
    if (!problems_has_rule(call->problems, RULE_INTERRUPTED))
        job_may_go_on(call->job);
    return true;
}

const Operation OPERATION_TRACK = {
    "track",
    "Do what is due for each client that has a cadence",
    "It starts the next cycle, collects within the monthly cap, and when a cycle is complete or "
    "over saves its report and sends a digest. The services bill each request. Running it again "
    "repeats nothing, and one client's failure stops no other.",
    .input = &INPUT,
    .result = &RESULT,
    .role = ROLE_OWNER,
    .is_for_server_owner = true,
    .writes = true,
    .is_long = true,
    .run = run,
};
