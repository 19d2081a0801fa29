#include "ops/operation.h"

#include "base/text.h"
#include "ops/context.h"
#include "ops/input.h"
#include "store/outside_changes.h"
#include "workflow/team/access.h"

#define SIGNATURE_FIELD "reviewer"

typedef struct {
    void *thing;
    GDestroyNotify destroy;
} Owned;

OpCall *op_call_new(const Operation *operation, Role role, const Job *job) {
    Arena *arena = arena_new();
    OpCall *call = ARENA_NEW(arena, OpCall, 1);
    *call = (OpCall){operation, job, job->problems, arena, role};
    call->owned = g_array_new(FALSE, FALSE, sizeof(Owned));
    call->input = arena_alloc(arena, operation->input ? operation->input->size : 0);
    if (operation->input && operation->defaults)
        memcpy(call->input, operation->defaults, operation->input->size);
    return call;
}

void op_call_free(OpCall *call) {
    if (!call)
        return;
    for (guint i = call->owned->len; i-- > 0;) {
        Owned owned = g_array_index(call->owned, Owned, i);
        owned.destroy(owned.thing);
    }
    g_array_unref(call->owned);
    arena_free(call->arena);
}

void *op_own(OpCall *call, void *thing, GDestroyNotify destroy) {
    if (thing)
        g_array_append_vals(call->owned, &(Owned){thing, destroy}, 1);
    return thing;
}

bool op_refuse(OpCall *call, const char *field, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    problems_addv(call->problems, RULE_USAGE, AT_FIELD(field), format, arguments);
    va_end(arguments);
    return false;
}

/* A signed-in caller has their role only with their own clients. */
static bool has_role(OpCall *call) {
    const Operation *operation = call->operation;
    if (call->caller)
        call->role =
            MIN(call->role, operation->spans_clients ? call->caller->role
                                                     : access_role_at(call->caller, call->dir));
    if (call->role == ROLE_NONE)
        return problems_add(call->problems, RULE_NOT_ALLOWED, NOWHERE,
                            TR("You have no role here.\nAsk the owner."));
    if (call->role < role_required(operation->role))
        return problems_add(call->problems, RULE_NOT_ALLOWED, NOWHERE,
                            role_required(operation->role) == ROLE_OWNER
                                ? TR("Only an owner may do that.\nAsk the owner.")
                                : TR("Only a reviewer or an owner may do that.\nAsk the owner."));
    return !operation->is_for_server_owner || !call->caller || person_owns_server(call->caller) ||
           problems_add(call->problems, RULE_NOT_ALLOWED, NOWHERE,
                        TR("Only an owner of all clients may do that.\nAsk one of them."));
}

/* Whatever name was sent, a signed-in caller signs with their own. */
static void sign(OpCall *call) {
    if (call->caller && op_field(call->operation, SIGNATURE_FIELD))
        OP_SET(call, SIGNATURE_FIELD, const char *) = call->caller->name;
}

bool op_admits_caller(OpCall *call) {
    const Operation *operation = call->operation;
    if (!has_role(call))
        return false;
    return !(call->is_remote && operation->is_local) ||
           problems_add(
               call->problems, RULE_NOT_ALLOWED, NOWHERE,
               "%s works with the files of the computer that geoloop runs on.\nDo it there.",
               QUOTE(operation->title));
}

static bool open_what_it_needs(OpCall *call) {
    Needs needs = call->operation->needs;
    return needs == NEEDS_NOTHING || (needs == NEEDS_RUN ? op_open_run(call) : op_load_run(call));
}

bool op_run(OpCall *call) {
    const Operation *operation = call->operation;
    sign(call);
    if (problems_errors(call->problems) || !op_admits_caller(call) || !op_check_input(call) ||
        !open_what_it_needs(call))
        return false;
    g_autoptr(FolderLock) lock =
        operation->needs == NEEDS_LOCK ? open_run_lock(call->open_run) : NULL;
    void *result = arena_alloc(call->arena, operation->result->size);
    if ((lock || operation->needs != NEEDS_LOCK) && operation->run(call, call->input, result))
        call->result = result;
    /* What is refused for a missing file would else be blamed on the user's typing. */
    if (call->run && problems_worst(call->problems) == GRAVITY_REFUSAL &&
        !fs_exists(call->run->dir))
        run_report_moved(call->run, call->problems);
    return call->result && !problems_errors(call->problems);
}

/* "/decision/note" gives "note", and "/patchRefs/0" gives "patchRefs". */
static const char *last_member(const char *pointer, Arena *arena) {
    g_auto(GStrv) steps = g_strsplit(pointer ? pointer : "", "/", -1);
    for (guint i = g_strv_length(steps); i-- > 0;)
        if (g_ascii_isalpha(*steps[i]))
            return arena_strdup(arena, steps[i]);
    return NULL;
}

const Member *op_faulty_field(const Operation *operation, const Problem *problem) {
    g_autoptr(Arena) arena = arena_new();
    /* A problem with a line is about a file's contents, whatever its members are called. */
    const char *member = problem->place.line ? NULL : last_member(problem->place.pointer, arena);
    const Member *found[] = {op_field(operation, problem->place.field),
                             op_field_of_member(operation, member),
                             op_field(operation, message_first_field(problem->what, arena)),
                             op_field(operation, message_first_field(problem->remedy, arena))};
    for (size_t i = 0; i < G_N_ELEMENTS(found); i++)
        if (found[i])
            return found[i];
    return NULL;
}
