#include "ops/client/client.h"

#include "base/text.h"

static const Member CYCLE_MEMBERS[] = {
    MEMBER(CycleResult, name, "name", &TEXT_SHAPE, "the name of its folder"),
    MEMBER(CycleResult, dir, "dir", &TEXT_SHAPE, "the way to it from the client's folder"),
    MEMBER(CycleResult, id, "id", &TEXT_SHAPE, "its lasting id"),
    MEMBER(CycleResult, missing, "missing", &BOOL_SHAPE, "true when it cannot be found",
           .optional = true),
};
static const Shape CYCLE_SHAPE = {OBJECT_OF(CycleResult, CYCLE_MEMBERS)};

static const Member CLIENT_MEMBERS[] = {
    MEMBER(ClientResult, id, "id", &TEXT_SHAPE, "the client's lasting id"),
    MEMBER(ClientResult, name, "name", &TEXT_SHAPE, "its name"),
    MEMBER(ClientResult, dir, "dir", &TEXT_SHAPE, "its folder"),
    MEMBER(ClientResult, runs, "runs", LIST_SHAPE_OF(&CYCLE_SHAPE), "its runs, oldest first"),
};
const Shape CLIENT_RESULT_SHAPE = {OBJECT_OF(ClientResult, CLIENT_MEMBERS)};

static const Member STARTED_MEMBERS[] = {
    MEMBER(StartedRun, dir, "dir", &TEXT_SHAPE, "the run's folder"),
    MEMBER(StartedRun, carried_actions, "carriedActions", &TALLY_SHAPE,
           "the open actions that it took over"),
    MEMBER(StartedRun, client_dir, "clientDir", &TEXT_OR_NULL_SHAPE, "the folder of its client"),
    MEMBER(StartedRun, existed, "existed", &BOOL_SHAPE, "true when it had been started already",
           .optional = true),
};
const Shape STARTED_RUN_SHAPE = {OBJECT_OF(StartedRun, STARTED_MEMBERS)};

const char *op_client_dir(OpCall *call) {
    const char *named = call->dir || call->is_remote ? call->dir : ".";
    if (!named) {
        op_refuse(call, NULL, "No client is named.\nOpen one of its cycles first.");
        return NULL;
    }
    g_autofree char *run = fs_find_above(named, run_is_at);
    char *dir = run ? client_follow_link(run, call->problems) : NULL;
    if (!dir && problems_errors(call->problems))
        return NULL;
    if (!dir && (run || !call->dir))
        dir = client_locate(named);
    return dir ? arena_take(call->arena, dir) : named;
}

bool client_result_fill(OpCall *call, const char *dir, ClientResult *result) {
    History *history = OP_OWN(call, history_of_client(dir, call->job), history_free);
    if (!history)
        return false;
    *result =
        (ClientResult){history->client->id, history->client->name, dir, .changed = result->changed};
    FOR_EACH (cycle, history->cycles) {
        const char *way = arena_take(call->arena, fs_relative_path(cycle->dir, dir));
        *LIST_ADD(call->arena, result->runs) =
            (CycleResult){cycle->name, way, cycle->id, cycle->missing};
        if (cycle->missing)
            cycle_report_missing(cycle, RULE_CYCLE_LEFT_OUT, true, call->problems);
    }
    if (!result->runs.count)
        LIST_SET_EMPTY(call->arena, result->runs);
    return true;
}
