#include "cli/operation.h"
#include "cli/output.h"
#include "ops/site/robots.h"

static void say_decided(Call *call, const void *value) {
    const RobotsDecided *decided = value;
    if (decided->rule)
        say(call, "%s by line %zu, under \"User-agent: %s\":\n  %s\n",
            decided->allowed ? "Allowed" : "Blocked", (size_t)decided->line, decided->group,
            decided->rule);
    else if (decided->group)
        say(call, "Allowed: no rule under \"User-agent: %s\" applies.\n", decided->group);
    else
        say(call, "Allowed: the file has no rules for this crawler.\n");
    if (decided->is_cut)
        say(call, "Lines past the first 500 KiB were ignored, as crawlers may ignore them.\n");
}

const Command COMMAND_SITE_ROBOTS = {
    .operation = &OPERATION_SITE_ROBOTS,
    .example = "site robots --file robots.txt --agent OAI-SearchBot https://acme.example/pricing",
    ONE_OPERAND("URL", "url"),
    .options = OPTIONS({"file", "FILE"}, {"agent", "TOKEN"}),
    .say = say_decided,
};
