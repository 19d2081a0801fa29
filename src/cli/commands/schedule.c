#include "cli/output.h"
#include "ops/collect/results.h"
#include "ops/input.h"

static void prepare(Call *call) {
    OP_SET(call->op, "program", const char *) = call->program;
}

static void say_unit(const Call *call, const char *name, const char *ending, const char *unit) {
    say(call, "# Save this as ~/.config/systemd/user/%s.%s\n", name, ending);
    g_auto(GStrv) lines = g_strsplit(unit, "\n", -1);
    for (char **line = lines; *line; line++)
        say(call, "%s\n", *line);
}

static void say_schedule(Call *call, const void *value) {
    const ScheduleResult *result = value;
    const char *name = result->tracks ? "geoloop-track" : "geoloop-collect";
    if (result->service) {
        say_unit(call, name, "service", result->service);
        say_unit(call, name, "timer", result->timer);
        say(call,
            "# Then: systemctl --user enable --now %s.timer\n"
            "# To keep it going while you are logged out: loginctl enable-linger\n",
            name);
    } else {
        say(call,
            "# Add the next line with `crontab -e`. It %s, and is silent unless something is "
            "wrong.\n%s\n",
            result->tracks ? "does what is due for each client" : "collects what is due each day",
            result->line);
    }
}

const Command COMMAND_SCHEDULE = {
    .operation = &OPERATION_SCHEDULE,
    .example = "schedule --dir clients --env-file ~/geoloop.env",
    .options = OPTIONS({"hour"}, {"systemd"}, {"max-requests"}, ENV_FILE_OPTION,
                       FOLDER_OPTION("a folder of clients, a client or a run")),
    .prepare = prepare,
    .say = say_schedule,
};
