#include "base/text.h"
#include "ops/client/client.h"
#include "workflow/client/membership.h"

typedef struct {
    const char *cycle;
} Input;

static const Member FIELDS[] = {
    MEMBER(Input, cycle, "cycle", &FILLED_TEXT_SHAPE,
           "a cycle's name or id (default: the client itself)", .optional = true),
};
static const Shape INPUT = {OBJECT_OF(Input, FIELDS)};

static bool has_other_in_use(const History *history, const Cycle *own) {
    FOR_EACH (cycle, history->cycles)
        if (cycle != own && !cycle->archived && !cycle->missing)
            return true;
    return false;
}

/* NULL after a problem. */
static Maybe *find_mark(OpCall *call, const History *history, const char *cycle, bool archives) {
    if (!cycle)
        return &history->client->archived;
    ptrdiff_t position = op_find_cycle(call, history, cycle);
    if (position < 0)
        return NULL;
    if (!archives || has_other_in_use(history, &history->cycles.items[position]))
        return &history->client->runs.items[position].archived;
    op_refuse(call, "cycle",
              "%s is the client's only cycle in use.\n"
              "Start the next cycle first, or archive the client.",
              QUOTE(history->cycles.items[position].name));
    return NULL;
}

static bool set_archived(OpCall *call, const Input *input, bool archives, void *result) {
    const char *dir = op_client_dir(call);
    g_autoptr(Membership) membership = dir ? membership_open(dir, NULL, call->job) : NULL;
    Maybe *mark = membership ? find_mark(call, membership->history, input->cycle, archives) : NULL;
    if (!mark)
        return false;
    *mark = archives ? MAYBE_YES : MAYBE_UNKNOWN;
    return membership_save(membership) && client_result_fill(call, dir, result);
}

static bool archive(OpCall *call, const void *input, void *result) {
    return set_archived(call, input, true, result);
}

static bool restore(OpCall *call, const void *input, void *result) {
    return set_archived(call, input, false, result);
}

const Operation OPERATION_CLIENT_ARCHIVE = {
    "client.archive",
    "Archive a client, or one of its cycles",
    "An archived client is not tracked, and an archived cycle is left out of trends and "
    "comparisons. Nothing is deleted.",
    .input = &INPUT,
    .result = &CLIENT_RESULT_SHAPE,
    .role = ROLE_OWNER,
    .writes = true,
    .run = archive,
};

const Operation OPERATION_CLIENT_RESTORE = {
    "client.restore",
    "Restore an archived client or cycle",
    "A client that has a cadence is tracked again.",
    .input = &INPUT,
    .result = &CLIENT_RESULT_SHAPE,
    .role = ROLE_OWNER,
    .writes = true,
    .run = restore,
};
