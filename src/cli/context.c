#include "cli/context.h"

#include "base/text.h"
#include "cli/args.h"
#include "cli/operation.h"
#include "cli/output.h"

static char *locate(const Call *call, TextList paths) {
    if (args_has(call, "dir"))
        return g_strdup(args_text(call, "dir"));
    FOR_EACH (path, paths) {
        char *dir = *path && !fs_is_stdin(*path) ? run_locate(*path) : NULL;
        if (dir)
            return dir;
    }
    return run_locate(".");
}

static void note_other_wording(const Call *call, const char *named_panel) {
    g_autoptr(Problems) unheard = problems_new();
    if (text_equal(call->panel->version, call->run->panel->version) &&
        !panel_check_same(call->panel, call->run->panel, NULL, unheard))
        problems_add(call->problems, RULE_LIKELY_SLIP, IN_FILE(named_panel),
                     "This panel and the run's are both called %s, but differ. This one is used.\n"
                     "Leave out --panel to use the run's own.",
                     QUOTE(call->panel->version));
}

bool context_open(Call *call, TextList paths) {
    const char *named_panel = args_text(call, "panel");
    g_autofree char *dir = locate(call, paths);
    /* A named panel always wins, even over a damaged run that a file merely lies in. */
    g_autoptr(Problems) unheard = problems_new();
    bool needed = !named_panel || args_has(call, "dir");
    call->run = dir ? run_open(dir, needed ? call->problems : unheard) : NULL;
    if (dir && needed && !call->run)
        return false;
    if (named_panel || !call->run)
        call->panel = call->own_panel =
            panel_load(named_panel ? named_panel : "v2", call->problems);
    else
        call->panel = call->run->panel;
    if (named_panel && call->panel && call->run)
        note_other_wording(call, named_panel);
    return call->panel != NULL;
}

bool context_open_run(Call *call) {
    return context_open(call, (TextList){0}) &&
           (call->run || args_refuse(call, "This folder is not in a run.\n"
                                           "Go into a run's folder, or name it with --dir RUN. "));
}

static const char *refuse_runless(Call *call, const char *option) {
    args_refuse(call,
                "Outside a run, `geoloop %s` needs --%s.\nGive it, or name a run with --dir. ",
                call->command->name, option);
    return NULL;
}

const char *context_file(Call *call, const char *option, const char *name) {
    if (args_has(call, option))
        return args_text(call, option);
    return call->run ? run_path(call->run, name) : refuse_runless(call, option);
}

const char *context_output(Call *call, const char *folder, const char *ending) {
    if (args_has(call, "out"))
        return args_text(call, "out");
    if (!call->run)
        return refuse_runless(call, "out");
    return run_dated_path(call->run, folder, call->job.now, ending, call->arena);
}

static bool load_run(Call *call) {
    call->open_run = open_run_new(call->run, &call->job);
    return call->open_run != NULL;
}

bool context_load_run(Call *call) {
    return context_open_run(call) && load_run(call);
}

bool context_use_run(Call *call, const char *dir) {
    call->run = run_open(dir, call->problems);
    call->panel = call->run ? call->run->panel : NULL;
    return call->run != NULL;
}

bool context_load_run_at(Call *call, const char *dir) {
    return context_use_run(call, dir) && load_run(call);
}

const char *context_dir_flag(const Call *call) {
    return dir_flag(call);
}
