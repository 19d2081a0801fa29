#include "cli/output.h"
#include "ops/collect/results.h"
#include "ops/input.h"

static void prepare(Call *call) {
    OP_SET(call->op, "program", const char *) = call->program;
}

static void say_line(Call *call, const void *result) {
    say(call,
        "# Add the next line with `crontab -e`. It collects what is due each day, and is silent "
        "unless something is wrong.\n%s\n",
        ((const ScheduleResult *)result)->line);
}

const Command COMMAND_SCHEDULE = {
    .operation = &OPERATION_SCHEDULE,
    .example = "schedule --env-file ~/geoloop.env --hour 7",
    .options = OPTIONS({"hour"}, {"max-requests"}, ENV_FILE_OPTION, DIR_OPTION),
    .prepare = prepare,
    .say = say_line,
};
