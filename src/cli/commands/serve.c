#include "cli/args.h"
#include "cli/interruption.h"
#include "cli/output.h"
#include "model/person.h"
#include "web/server.h"
#include "workflow/capture/keys.h"

#include <stdio.h>

enum { USUAL_PORT = 7460 };

/* A proxy expects its port, so only the lone user's workbench moves to a free one. */
static Server *start(Call *call, ServerOptions options) {
    if (args_has(call, "port") || options.public_url)
        return server_start(&options, &call->job);
    g_autoptr(Problems) ignored = problems_new();
    Job quiet = job_with_problems(&call->job, ignored);
    Server *server = server_start(&options, &quiet);
    options.port = 0;
    return server ? server : server_start(&options, &call->job);
}

static const char *read_public_url(Call *call) {
    const char *typed = args_text(call, "public-url");
    const char *url = typed ? public_url_parse(typed, call->arena) : NULL;
    if (typed && !url)
        args_refuse(call,
                    "--public-url cannot be %s.\nGive https and a host, with no path, like "
                    "https://geo.example.com. ",
                    QUOTE(typed));
    return url;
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
    int64_t port = USUAL_PORT;
    const char *public_url = read_public_url(call);
    if (fs_exists(dir) && !fs_is_folder(dir))
        args_refuse(call, "--dir is %s, which is a file.\nName a run, or a folder for runs. ",
                    QUOTE(dir));
    if (problems_errors(call->problems) || !args_number(call, "port", 0, 65535, &port) ||
        !check_keys(call) ||
        !run_check_format_beside(arena_take(call->arena, g_build_filename(dir, RUN_MANIFEST, NULL)),
                                 call->problems))
        return;
    const atomic_bool *stop = interruption_watch();
    ServerOptions options = {dir, args_text_or(call, "listen", LOOPBACK), (unsigned)port,
                             public_url, args_text(call, "env-file")};
    g_autoptr(Server) server = start(call, options);
    if (!server)
        return;
    /* Under --json too, since a program needs the address long before the end. */
    (void)printf("%s\n", server_address(server));
    if (public_url)
        say(call, "Have the TLS proxy of that address pass its requests to port %u of %s.\n",
            server_port(server), options.host);
    else
        say(call, "Open that address in a browser, and keep it to yourself. Ctrl-C stops the "
                  "workbench.\n");
    (void)fflush(stdout);
    server_wait(server, stop);
}

const Command COMMAND_SERVE = {
    "serve",
    "Open the workbench: capture, review and report in the browser",
    "It listens on this computer only, and prints its address as its first line. Given a folder "
    "of runs it lists them all, and in an empty one it starts the first. With --public-url it "
    "serves a team through a TLS proxy, and people sign in with the links of `geoloop person add`.",
    "serve --dir clients",
    .options = OPTIONS(
        FOLDER_OPTION("a folder of clients, a client or a run"),
        {"port", "N", "0 picks a free one (default: 7460, if it is free)"},
        {"public-url", "URL", "the https address at which a team reaches it, through your proxy"},
        {"listen", "ADDRESS",
         "with --public-url, the IP address to listen on (default: 127.0.0.1)"},
        ENV_FILE_OPTION),
    .run = run,
};
