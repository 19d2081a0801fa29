#include "cli/args.h"
#include "cli/commands/collecting.h"
#include "cli/output.h"
#include "ops/client/tracking.h"

#define CLIENTS_OPTION FOLDER_OPTION("a folder of clients, or one client")

static void say_cadence(Call *call, const void *value) {
    const CadenceResult *result = value;
    say(call, "%s\n", cadence_result_text(result, call->arena));
    if (result->monthly_use)
        say(call, "%s\n", monthly_use_text(result->monthly_use, call->arena));
    if (result->checks_site)
        say(call, "Its site is checked as each cycle ends, and its actions' pages are kept.\n");
    if (result->cadence != CADENCE_NONE)
        say(call, "Next: geoloop track --dry-run --dir %s\n", shell_word(call, result->dir));
}

static void say_outcome(const Call *call, const TrackOutcome *client) {
    say(call, "%s, in %s:\n", client->name ? QUOTE(client->name) : "A client", client->dir);
    FOR_EACH (sentence, client->done)
        say(call, "  %s\n", *sentence);
    if (client->monthly_use)
        say(call, "  %s\n", monthly_use_text(client->monthly_use, call->arena));
    say(call, "  It waits for %s", waits_for_text(client->waits_for));
    if (client->next_due.text)
        say(call, ", and is next due on %s", track_time_text(client->next_due.at).text);
    if (client->waits_for == WAITS_FOR_CADENCE)
        say(call, ": geoloop client cadence weekly --dir %s\n", shell_word(call, client->dir));
    else
        say(call, ".\n");
}

static void say_tracked(Call *call, const void *value) {
    const TrackResult *result = value;
    if (args_has(call, "quiet") && !result->is_dry_run)
        return;
    FOR_EACH (client, result->clients)
        say_outcome(call, client);
    if (result->is_dry_run)
        say(call, "Nothing was sent or written.\n");
}

static void say_switch(Call *call, const void *result) {
    say(call, "%s\n",
        ((const AutotrackResult *)result)->on
            ? "It is on: while `geoloop serve` serves this folder, it does what `geoloop track` "
              "does."
            : "It is off: `geoloop serve` tracks nothing by itself in this folder.");
}

const Command COMMAND_CLIENT_CADENCE = {
    .operation = &OPERATION_CLIENT_CADENCE,
    .example = "client cadence weekly --monthly-cap 2000 --dir clients/acme",
    .operands = "[daily|weekly|monthly|none]",
    .operands_most = 1,
    .operand_field = "cadence",
    .options =
        OPTIONS({"monthly-cap"}, {"no-cap"}, {"check-site"},
                {"dir", "CLIENT", "the client's folder (default: where you are)", OPTION_PATH}),
    .say = say_cadence,
};

const Command COMMAND_TRACK = {
    .operation = &OPERATION_TRACK,
    .example = "track --dir clients --env-file ~/geoloop.env",
    .options = OPTIONS({"dry-run"}, {"only-due"}, QUIET_OPTION, ENV_FILE_OPTION, CLIENTS_OPTION),
    .partial_refusal = "What is named above was refused. All else that was due is done.",
    .prepare = collecting_prepare,
    .say = say_tracked,
};

const Command COMMAND_AUTOTRACK = {
    .operation = &OPERATION_AUTOTRACK,
    .example = "autotrack on --dir clients",
    .operands = "[on|off]",
    .operands_most = 1,
    .operand_field = "switch",
    .options = OPTIONS(CLIENTS_OPTION),
    .say = say_switch,
};
