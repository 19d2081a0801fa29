#include "ops/client/client.h"
#include "cli/output.h"

#define CLIENT_OPTION(help) \
    { "dir", "CLIENT", help, OPTION_PATH }
#define USUAL_CLIENT_OPTION CLIENT_OPTION("the client's folder (default: where you are)")

static void say_client(Call *call, const void *value) {
    const ClientResult *client = value;
    say(call, "The client %s, in %s, has %s.\n", QUOTE(client->name), client->dir,
        COUNTED(client->runs.count, "cycle"));
    FOR_EACH (run, client->runs)
        say(call, "  %s%s\n", run->dir,
            run->missing                        ? "  (missing)"
            : g_str_has_prefix(run->dir, "../") ? "  (outside the client's folder)"
                                                : "");
    if (!client->runs.count)
        say(call, "Next: geoloop init --dir %s --panel PANEL\n",
            shell_word(call, arena_take(call->arena, g_build_filename(client->dir, "RUN", NULL))));
}

static void say_adopted(Call *call, const void *value) {
    const ClientResult *client = value;
    say(call, "Took in %s.\n", COUNTED(client->changed, "new run"));
    say_client(call, client);
}

static void say_clients(Call *call, const void *value) {
    const ClientsResult *result = value;
    FOR_EACH (client, result->clients)
        say(call, "%s: %s, with %s%s\n", client->dir, QUOTE(client->name),
            COUNTED(client->runs.count, "cycle"),
            client->is_sample == MAYBE_YES ? " of sample data" : "");
    if (!result->clients.count && !problems_errors(call->problems))
        say(call, "There is no client here. To make one of a folder of runs: "
                  "geoloop client adopt --dir FOLDER\n");
}

const Command COMMAND_CLIENT_NEW = {
    .operation = &OPERATION_CLIENT_NEW,
    .example = "client new Acme --dir clients/acme",
    ONE_OPERAND("NAME", "name"),
    .options = OPTIONS(CLIENT_OPTION("its folder (default: a new one, named after it)")),
    .say = say_client,
};

const Command COMMAND_CLIENT_SHOW = {
    .operation = &OPERATION_CLIENT_SHOW,
    .example = "client show --dir clients/acme",
    .options = OPTIONS(USUAL_CLIENT_OPTION),
    .say = say_client,
};

const Command COMMAND_CLIENT_LIST = {
    .operation = &OPERATION_CLIENT_LIST,
    .example = "client list --dir clients",
    .options = OPTIONS(FOLDER_OPTION("the folder of clients")),
    .say = say_clients,
};

const Command COMMAND_CLIENT_ADOPT = {
    .operation = &OPERATION_CLIENT_ADOPT,
    .example = "client adopt --dir runs",
    .operands = "[RUN…]",
    .operands_most = SIZE_MAX,
    .operand_field = "runs",
    .options = OPTIONS({"name", "NAME"}, {"other-brand"}, USUAL_CLIENT_OPTION),
    .say = say_adopted,
};

const Command COMMAND_CLIENT_FORGET = {
    .operation = &OPERATION_CLIENT_FORGET,
    .example = "client forget 2026-09 --dir clients/acme",
    ONE_OPERAND("CYCLE", "cycle"),
    .options = OPTIONS(USUAL_CLIENT_OPTION),
    .say = say_client,
};

const Command COMMAND_CLIENT_RENAME = {
    .operation = &OPERATION_CLIENT_RENAME,
    .example = "client rename --name Acme --dir clients/acme",
    .options = OPTIONS({"name"}, USUAL_CLIENT_OPTION),
};

const Command COMMAND_CLIENT_RENAME_CYCLE = {
    .operation = &OPERATION_CYCLE_RENAME,
    .example = "client rename-cycle --cycle 2026-09 --name launch --dir clients/acme",
    .options = OPTIONS({"cycle"}, {"name"}, USUAL_CLIENT_OPTION),
};

const Command COMMAND_CLIENT_ARCHIVE = {
    .operation = &OPERATION_CLIENT_ARCHIVE,
    .example = "client archive --cycle 2026-09 --dir clients/acme",
    .options = OPTIONS({"cycle"}, USUAL_CLIENT_OPTION),
};

const Command COMMAND_CLIENT_RESTORE = {
    .operation = &OPERATION_CLIENT_RESTORE,
    .example = "client restore --cycle 2026-09 --dir clients/acme",
    .options = OPTIONS({"cycle"}, USUAL_CLIENT_OPTION),
};
