#include "ops/client/client.h"

#include "base/text.h"
#include "ops/context.h"

/* It is a folder's name on any system, and none that geoloop gives to a file of its own. */
#define CYCLE_NAME \
    "^(?!(?:outbox|tracking-state|importing-.*)$)[\\p{L}\\p{N}][\\p{L}\\p{M}\\p{N} _()'’-]{0,59}$"

static const Member CYCLE_MEMBERS[] = {
    MEMBER(CycleResult, name, "name", &TEXT_SHAPE, "the name of its folder"),
    MEMBER(CycleResult, dir, "dir", &TEXT_SHAPE, "the way to it from the client's folder"),
    MEMBER(CycleResult, id, "id", &TEXT_SHAPE, "its lasting id"),
    MEMBER(CycleResult, missing, "missing", &BOOL_SHAPE, "true when it cannot be found",
           .optional = true),
    MEMBER(CycleResult, archived, "archived", &BOOL_SHAPE, "true while it is archived",
           .optional = true),
};
static const Shape CYCLE_SHAPE = {OBJECT_OF(CycleResult, CYCLE_MEMBERS)};

static const Member CLIENT_MEMBERS[] = {
    MEMBER(ClientResult, id, "id", &TEXT_SHAPE, "the client's lasting id"),
    MEMBER(ClientResult, name, "name", &TEXT_SHAPE, "its name"),
    MEMBER(ClientResult, dir, "dir", &TEXT_SHAPE, "its folder"),
    MEMBER(ClientResult, runs, "runs", LIST_SHAPE_OF(&CYCLE_SHAPE), "its runs, oldest first"),
    MEMBER(ClientResult, archived, "archived", &BOOL_SHAPE, "true while it is archived",
           .optional = true),
    MEMBER(ClientResult, is_sample, "sample", &MAYBE_SHAPE,
           "whether its data is invented; null with no cycle to tell by"),
};
const Shape LISTED_CLIENT_SHAPE = {OBJECT_OF(ClientResult, CLIENT_MEMBERS)};
/* Without the last member, which any whole result has of its own where it opens a run. */
const Shape CLIENT_RESULT_SHAPE = {SHAPE_OBJECT, .size = sizeof(ClientResult),
                                   .members = CLIENT_MEMBERS,
                                   .member_count = G_N_ELEMENTS(CLIENT_MEMBERS) - 1};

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
    const char *named = op_named_folder(call);
    if (!named) {
        op_refuse_unnamed(call);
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

/* By its name, alone or after the folders above it, as the list of clients shows it. */
static bool is_called(const Cycle *cycle, const char *named) {
    g_autofree char *path = fs_real_path(cycle->dir);
    g_autofree char *ending = g_strconcat("/", named, NULL);
    return text_equal(cycle->name, named) || g_str_has_suffix(path, ending);
}

ptrdiff_t op_find_cycle(OpCall *call, const History *history, const char *named) {
    ptrdiff_t found = client_find_run(history->client, named);
    TextList names = {0};
    TextList ids = {0};
    if (found >= 0)
        return found;
    FOR_EACH (cycle, history->cycles) {
        *LIST_ADD(call->arena, names) = cycle->name;
        if (is_called(cycle, named)) {
            *LIST_ADD(call->arena, ids) = cycle->id;
            found = cycle - history->cycles.items;
        }
    }
    g_autofree char *choices = text_list_join(ids, " or ");
    if (ids.count > 1)
        op_refuse(call, "cycle", "Several cycles are called %s.\nGive the id of one: %s.",
                  QUOTE(named), choices);
    else if (!ids.count)
        problems_add(call->problems, RULE_INPUT_MISSING, AT_FIELD("cycle"),
                     "The client has no cycle %s.\n%sSee " NAME_OPERATION("client.show") ".",
                     QUOTE(named), DID_YOU_MEAN(named, names));
    return ids.count == 1 ? found : -1;
}

bool op_check_cycle_name(OpCall *call, const char *name) {
    return g_regex_match_simple(CYCLE_NAME, name, G_REGEX_DOLLAR_ENDONLY, 0) ||
           op_refuse(
               call, "name",
               "A cycle cannot be called %s.\nUse up to 60 letters, digits, spaces and hyphens.",
               QUOTE(name));
}

bool client_result_fill(OpCall *call, const char *dir, ClientResult *result) {
    History *history = OP_OWN(call, history_of_client(dir, call->job), history_free);
    if (!history)
        return false;
    *result =
        (ClientResult){history->client->id, history->client->name, dir,
                       .archived = client_is_archived(history->client), .changed = result->changed};
    result->cycles = history->cycles;
    FOR_EACH (cycle, history->cycles) {
        const char *way = arena_take(call->arena, fs_relative_path(cycle->dir, dir));
        *LIST_ADD(call->arena, result->runs) =
            (CycleResult){cycle->name, way, cycle->id, cycle->missing, cycle->archived};
        if (cycle->missing)
            cycle_report_missing(cycle, RULE_CYCLE_LEFT_OUT, true, call->problems);
    }
    if (!result->runs.count)
        LIST_SET_EMPTY(call->arena, result->runs);
    return true;
}
