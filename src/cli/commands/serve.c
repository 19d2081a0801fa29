#include "cli/args.h"
#include "cli/interruption.h"
#include "cli/output.h"
#include "web/server.h"
#include "workflow/capture/keys.h"

#include <stdio.h>

enum { USUAL_PORT = 7460 };

static Server *start(Call *call, const char *dir, int64_t port) {
    const char *keys_file = args_text(call, "env-file");
    if (args_has(call, "port"))
        return server_start(dir, (unsigned)port, keys_file, &call->job);
    g_autoptr(Problems) ignored = problems_new();
    Job quiet = job_with_problems(&call->job, ignored);
    Server *server = server_start(dir, USUAL_PORT, keys_file, &quiet);
    return server ? server : server_start(dir, 0, keys_file, &call->job);
}

/* The file is read again for each collection, so that a key can be mended without a restart. */
static bool check_keys(Call *call) {
    if (fs_is_stdin(args_text_or(call, "env-file", "")))
        return args_refuse(call, "Standard input can be read only once.\nName a file of keys. ");
    g_autoptr(Keys) keys = keys_load_private(args_text(call, "env-file"), call->problems);
    return keys != NULL;
}

static void run(Call *call) {
    g_autofree char *here = run_locate(".");
    const char *dir = args_text_or(call, "dir", here ? here : ".");
    int64_t port = 0;
    if (fs_exists(dir) && !fs_is_folder(dir))
        args_refuse(call, "--dir is %s, which is a file.\nName a run, or a folder for runs. ",
                    QUOTE(dir));
    if (problems_errors(call->problems) || !args_number(call, "port", 0, 65535, &port) ||
        !check_keys(call) ||
        !run_check_format_beside(arena_take(call->arena, g_build_filename(dir, RUN_MANIFEST, NULL)),
                                 call->problems))
        return;
    const atomic_bool *stop = interruption_watch();
    g_autoptr(Server) server = start(call, dir, port);
    if (!server)
        return;
    /* Under --json too, since a program needs the address long before the end. */
    (void)printf("%s\n", server_address(server));
    say(call,
        "Open that address in a browser, and keep it to yourself. Ctrl-C stops the workbench.\n");
    (void)fflush(stdout);
    server_wait(stop);
}

const Command COMMAND_SERVE = {
    "serve",
    "Open the workbench: capture, review and report in the browser",
    "It listens on this computer only, and prints its address as its first line. Given a folder "
    "of runs it lists them all, and in an empty one it starts the first.",
    "serve --dir clients",
    .options = OPTIONS(
        {"dir", "FOLDER", "a run, or a folder of runs (default: where you are)", OPTION_PATH},
        {"port", "N", "0 picks a free one (default: 7460, if it is free)"}, ENV_FILE_OPTION),
    .run = run,
};
