#include "cli/args.h"
#include "cli/output.h"
#include "workflow/start.h"

static void run(Call *call) {
    const char *dir = args_text(call, "dir");
    call->panel = call->own_panel = panel_load(args_text_or(call, "panel", "v2"), call->problems);
    if (!call->panel || !start_run(dir, call->panel, call->problems))
        return;
    json_put_text(&call->result, "dir", dir);
    say(call, "Started the run %s, with the panel %s (%s).\n", dir, call->panel->version,
        COUNTED(call->panel->prompts.count, "question"));
    say_if_sample(call);
    if (panel_is_builtin(call->panel))
        say(call, "This panel's wording is geoloop's own, since the method publishes none. Records "
                  "made with\nanother wording need their own --panel. A panel is not verified "
                  "demand: read it before you collect.\n");
    say(call, "Next: geoloop draft --dir %s --prompt %s\n", shell_word(call, dir),
        shell_word(call, call->panel->prompts.items[0].id));
}

const Command COMMAND_INIT = {
    "init",
    "Start a run: one folder for one cycle of measurement",
    "The folder gets a frozen copy of the panel, empty journals, and a blank decision memo and "
    "attribution ledger.",
    "init --dir runs/2026-09",
    .options = OPTIONS({"dir", "RUN", "the folder to make", OPTION_REQUIRED | OPTION_PATH},
                       {"panel", "PANEL", "a panel file, v1 or v2 (default: v2)", OPTION_PATH}),
    .run = run,
};
