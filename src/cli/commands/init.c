#include "cli/args.h"
#include "cli/context.h"
#include "cli/output.h"
#include "workflow/setup/start.h"

static bool start(Call *call, const char *dir, size_t *carried) {
    const char *from = args_text(call, "from");
    const char *named = args_text_or(call, "panel", from ? from : "v2");
    if (from && !context_load_run_at(call, from))
        return false;
    call->panel = call->own_panel = panel_load(named, call->problems);
    return call->panel && (from ? start_next_run(dir, call->open_run, call->panel, carried)
                                : start_run(dir, call->panel, &call->job));
}

static void run(Call *call) {
    const char *dir = args_text(call, "dir");
    size_t carried = 0;
    if (!args_check_folder(call, "dir") || !start(call, dir, &carried))
        return;
    json_put_text(&call->result, "dir", dir);
    json_put_int(&call->result, "carriedActions", (int64_t)carried);
    say(call, "Started the run %s, with the panel %s (%s).\n", dir, call->panel->version,
        COUNTED(call->panel->prompts.count, "question"));
    g_autofree char *earlier = call->open_run ? fs_real_path(call->run->dir) : NULL;
    if (earlier)
        say(call, "It follows %s, and has its subjects, its settings and %s.\n", earlier,
            COUNTED(carried, "open action"));
    say_if_sample(call);
    if (panel_is_builtin(call->panel))
        say(call, "This panel's wording is geoloop's own, since the method publishes none. Records "
                  "made with\nanother wording need their own --panel. A panel is not verified "
                  "demand: read it before you collect.\n");
    say(call, "Next: geoloop status --dir %s\n", shell_word(call, dir));
}

const Command COMMAND_INIT = {
    "init",
    "Start a run: one folder for one cycle of measurement",
    "The folder gets a frozen copy of the panel, empty journals, and a blank decision memo and "
    "attribution ledger. The panel's brand becomes the client.",
    "init --dir runs/2026-10 --from runs/2026-09",
    .options =
        OPTIONS({"dir", "RUN", "the folder to make", OPTION_REQUIRED | OPTION_PATH},
                {"panel", "PANEL", "a panel file, v1 or v2 (default: that of --from, else v2)",
                 OPTION_PATH},
                {"from", "RUN", "the cycle before, for its subjects, settings and open actions",
                 OPTION_PATH}),
    .run = run,
};
