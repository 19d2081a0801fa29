#include "cli/output.h"
#include "ops/client/client.h"

static void say_started(Call *call, const void *value) {
    const StartedRun *started = value;
    const Panel *panel = call->op->panel;
    say(call, "Started the run %s, with the panel %s (%s).\n", started->dir, panel->version,
        COUNTED(panel->prompts.count, "question"));
    g_autofree char *earlier = started->follows ? fs_real_path(started->follows) : NULL;
    if (earlier)
        say(call, "It follows %s, and has its subjects, its settings and %s.\n", earlier,
            COUNTED((size_t)started->carried_actions, "open action"));
    g_autofree char *client = started->client_dir ? fs_real_path(started->client_dir) : NULL;
    if (client)
        say(call, "It is now the latest cycle of the client in %s.\n", client);
    say_if_sample(call);
    if (panel_is_builtin(panel))
        say(call, "This panel's wording is geoloop's own, since the method publishes none. Records "
                  "made with\nanother wording need their own --panel. A panel is not verified "
                  "demand: read it before you collect.\n");
    say(call, "Next: geoloop status --dir %s\n", shell_word(call, started->dir));
}

const Command COMMAND_INIT = {
    "init",
    .operation = &OPERATION_RUN_INIT,
    .example = "init --dir runs/2026-10 --from runs/2026-09",
    .options = OPTIONS({"dir", "RUN"},
                       {"panel", "PANEL",
                        "a panel file, v1 or v2 (default: that of --from, else v2)", OPTION_PATH},
                       {"from", "RUN"}),
    .say = say_started,
};
