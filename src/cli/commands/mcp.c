#include "cli/args.h"
#include "mcp/server.h"

#include <stdio.h>

/* Keeps one byte more than a line may have, and drops the rest. False at the end of input. */
static bool read_line(GString *line) {
    int byte;
    g_string_truncate(line, 0);
    while ((byte = getchar()) != EOF && byte != '\n')
        if (line->len <= MCP_LINE_MAX)
            g_string_append_c(line, (char)byte);
    return byte != EOF || line->len;
}

static void run(Call *call) {
    McpServer server = {
        args_text_or(call, "dir", "."), args_has(call, "allow-writes"), call->job.threads,
        "Ask the user to add --allow-writes to the arguments of geoloop mcp, and to restart it."};
    /* Standard output is the protocol's alone. */
    if (call->json)
        args_refuse(call, "--json does not suit this command.\nLeave it out. ");
    else if (!fs_is_folder(server.dir))
        args_refuse(call,
                    "--dir is %s, which is not a folder.\nName the one that holds your clients. ",
                    QUOTE(server.dir));
    g_autoptr(GString) line = g_string_new("");
    g_autoptr(GString) reply = g_string_new("");
    while (!problems_errors(call->problems) && read_line(line)) {
        mcp_answer(&server, line->str, line->len, g_string_truncate(reply, 0));
        if (fputs(reply->str, stdout) == EOF || fflush(stdout) != 0)
            return;
    }
}

const Command COMMAND_MCP = {
    "mcp",
    "Let an AI assistant answer questions about your clients",
    "The assistant starts it, and speaks the Model Context Protocol on standard input and output. "
    "It never signs a review, shows a key, fetches a page or spends money.",
    "mcp --dir clients",
    .options =
        OPTIONS(FOLDER_OPTION("a folder of clients, a client or a run"),
                {"allow-writes", NULL,
                 "also let it add and move actions, dismiss next steps and draft questions"}),
    .run = run,
};
