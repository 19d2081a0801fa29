#include "cli/args.h"
#include "cli/commands/collecting.h"
#include "cli/interruption.h"
#include "cli/operation.h"
#include "cli/output.h"
#include "ops/collect/results.h"

/* A collection lasts long, so its problems are told as they come. */
static void watch(void *call, const char *task, uint64_t done, uint64_t total) {
    output_problems_so_far(call);
    if (!args_has(call, "quiet"))
        output_progress(NULL, task, done, total);
}

void collecting_prepare(Call *call) {
    if (args_has(call, "dry-run"))
        return;
    call->job.stop = interruption_watch();
    call->job.progress = watch;
    call->job.progress_context = call;
    folder_lock_wait_for_job(&call->job);
}

static void say_left_out(const Call *call, const EngineAccount *engine) {
    if (engine->later)
        say(call, "  Planned for later days: %s. --ahead asks them now.\n",
            NUMBER((size_t)engine->later));
    if (engine->given_up)
        say(call, "  Given up after failing again and again: %s. --retry-failed asks them.\n",
            NUMBER((size_t)engine->given_up));
}

static void say_monthly_use(const Call *call, const CollectResult *result) {
    if (result->monthly_use)
        say(call, "Collecting by hand counts too. %s\n",
            monthly_use_text(result->monthly_use, call->arena));
}

static void say_dry_run(const Call *call, const CollectResult *result) {
    FOR_EACH (request, result->requests) {
        say(call, "%s %s\n", request->method, request->url);
        if (request->body)
            say(call, "  %s\n", request->body);
    }
    if (result->due)
        say(call, "\n");
    FOR_EACH (engine, result->engines) {
        say(call, "%s: %s due.\n", engine->name, COUNTED((size_t)engine->due, "attempt"));
        say_left_out(call, engine);
    }
    say(call, "Nothing was sent. Collecting would send %s%s.\n",
        COUNTED(result->requests.count, "request"),
        result->requests_max >= 0 && result->requests_max <= result->due
            ? ", the most that --max-requests allows"
            : ", and any retries, follow-ups and further pages");
    say_monthly_use(call, result);
}

static void say_account(Call *call, const CollectResult *result) {
    FOR_EACH (engine, result->engines) {
        FOR_EACH (line, engine->sentences)
            say(call, "%s%s\n", line == engine->sentences.items ? "" : "  ", *line);
        say_left_out(call, engine);
    }
    say_monthly_use(call, result);
    say_if_sample(call);
    say(call, "Next: geoloop status%s\n", dir_flag(call));
}

static void say_result(Call *call, const void *value) {
    const CollectResult *result = value;
    if (result->is_dry_run)
        say_dry_run(call, result);
    else if (!args_has(call, "quiet"))
        say_account(call, result);
}

const Command COMMAND_COLLECT = {
    .operation = &OPERATION_COLLECT,
    .example = "collect --env-file ~/geoloop.env --max-requests 200",
    .options =
        OPTIONS({"dry-run"}, {"max-requests"}, {"engine", "NAME"}, {"ahead"}, {"retry-failed"},
                {"retries"}, {"retry-delay", "MS"}, QUIET_OPTION, ENV_FILE_OPTION, DIR_OPTION),
    .prepare = collecting_prepare,
    .say = say_result,
};
