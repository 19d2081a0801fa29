#include "ops/context.h"

#include "base/os/folder_guard.h"
#include "base/text.h"

static void use_run(OpCall *call, const Run *run) {
    call->run = run;
    if (run)
        OP_OWN(call, folder_guard_new(run->dir), folder_guard_free);
}

void op_lend_run(OpCall *call, OpenRun *open_run) {
    call->dir = open_run->run->dir;
    use_run(call, open_run->run);
    call->open_run = open_run;
    call->panel = open_run->panel;
}

static char *locate(const OpCall *call, TextList paths) {
    if (call->dir || call->is_remote)
        return g_strdup(call->dir);
    FOR_EACH (path, paths) {
        char *dir = *path && !fs_is_stdin(*path) ? run_locate(*path) : NULL;
        if (dir)
            return dir;
    }
    return run_locate(".");
}

static void warn_of_other_wording(const OpCall *call) {
    g_autoptr(Problems) ignored = problems_new();
    if (text_equal(call->panel->version, call->run->panel->version) &&
        !panel_check_same(call->panel, call->run->panel, NULL, ignored))
        problems_add(call->problems, RULE_LIKELY_SLIP, IN_FILE(call->named_panel),
                     "This panel and the run's are both called %s, but differ. This one is used.\n"
                     "Leave out " NAME_FIELD("panel") " to use the run's own.",
                     QUOTE(call->panel->version));
}

bool op_open(OpCall *call, TextList paths) {
    if (call->run)
        return true;
    const char *named_panel = call->named_panel;
    g_autofree char *dir = locate(call, paths);
    /* A named panel always wins, even over a damaged run that a file merely lies in. */
    g_autoptr(Problems) ignored = problems_new();
    bool is_needed = !named_panel || call->dir;
    if (dir)
        use_run(call, OP_OWN(call, run_open(dir, is_needed ? call->problems : ignored), run_free));
    if (dir && is_needed && !call->run)
        return false;
    if (named_panel || !call->run)
        call->panel =
            OP_OWN(call, panel_load(named_panel ? named_panel : "v2", call->problems), panel_free);
    else
        call->panel = call->run->panel;
    if (named_panel && call->panel && call->run)
        warn_of_other_wording(call);
    return call->panel != NULL;
}

bool op_refuse_unnamed(OpCall *call) {
    return op_refuse(
        call, NULL,
        "No client or cycle is named.\nName one. Give " NAME_FIELD("clientId") " or " NAME_FIELD(
            "runId") ", with an id from " NAME_OPERATION("client.list") ".");
}

bool op_open_run(OpCall *call) {
    if (call->is_remote && !call->dir && !call->run)
        return op_refuse_unnamed(call);
    return op_open(call, (TextList){0}) &&
           (call->run || op_refuse(call, NULL,
                                   "This folder is not in a run.\nGo into a run's folder, or name "
                                   "it with " NAME_FIELD_AS("dir", "RUN") "."));
}

bool op_open_run_at(OpCall *call, const char *dir) {
    use_run(call, OP_OWN(call, run_open(dir, call->problems), run_free));
    call->panel = call->run ? call->run->panel : NULL;
    call->open_run = NULL;
    return call->run != NULL;
}

bool op_load_run(OpCall *call) {
    if (!call->open_run && op_open_run(call))
        call->open_run = OP_OWN(call, open_run_new(call->run, call->job), open_run_free);
    return call->open_run != NULL;
}

static const char *refuse_without_run(OpCall *call, const char *field) {
    op_refuse(call, field,
              "Outside a run, " NAME_OPERATION("%s") " needs " NAME_FIELD(
                  "%s") ".\nGive it, or name a run with " NAME_FIELD("dir") ".",
              call->operation->name, field);
    return NULL;
}

const char *op_path_or_run_file(OpCall *call, const char *path, const char *field,
                                const char *name) {
    if (path)
        return path;
    return call->run ? run_path(call->run, name) : refuse_without_run(call, field);
}

const char *op_output_path(OpCall *call, const char *out, const char *folder, const char *ending) {
    if (out)
        return out;
    if (call->out_folder)
        return arena_printf(call->arena, "%s/%s%s", call->out_folder, folder, ending);
    return call->run ? run_dated_path(call->run, folder, call->job->now, ending, call->arena)
                     : refuse_without_run(call, "out");
}

const char *op_named_folder(const OpCall *call) {
    return call->dir || call->is_remote ? call->dir : ".";
}

const char *op_clients_folder(OpCall *call) {
    const char *folder = op_named_folder(call);
    if (folder && fs_is_folder(folder))
        return folder;
    problems_add(call->problems, RULE_INPUT_MISSING, IN_FILE(folder),
                 "There is no such folder.\nName the one that holds your clients.");
    return NULL;
}
