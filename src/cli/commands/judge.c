#include "ops/collect/judge.h"
#include "cli/args.h"
#include "cli/commands/collecting.h"
#include "cli/operation.h"
#include "cli/output.h"

static void say_dry_run(const Call *call, const JudgeResult *result) {
    FOR_EACH (request, result->planned)
        say(call, "POST %s\n  %s\n", request->url, request->body);
    say(call, "Nothing was sent. %s for %s. Judging would send %s, and any retries.\n",
        text_count((size_t)result->due, "answer waits", "answers wait").text, result->model,
        COUNTED(result->planned.count, "request"));
}

static void say_result(Call *call, const void *value) {
    const JudgeResult *result = value;
    bool is_dry_run = result->planned.items != NULL;
    if (is_dry_run)
        say_dry_run(call, result);
    else if (args_has(call, "quiet"))
        return;
    else
        say(call, "%s\n", result->account);
    if (result->unusable)
        say(call, "Left out after an unusable reply: %s. --retry-failed asks again.\n",
            NUMBER((size_t)result->unusable));
    if (result->monthly_use)
        say(call, "%s\n", monthly_use_text(result->monthly_use, call->arena));
    say_if_sample(call);
    if (!is_dry_run)
        say(call, "Next: geoloop status%s\n", dir_flag(call));
}

static void say_on(Call *call, const void *value) {
    const JudgeChoice *choice = value;
    say(call,
        "The judge is %s. Judging and tracking now send each answer, with its question and the "
        "tracked brands, to %s.\nNext: geoloop judge --dry-run%s\n",
        choice->model, choice->address, dir_flag(call));
}

static void say_off(Call *call, const void *result G_GNUC_UNUSED) {
    say(call, "The judge is off. What it has said so far still counts.\n");
}

const Command COMMAND_JUDGE = {
    .operation = &OPERATION_JUDGE,
    .example = "judge --max-requests 200",
    .options = OPTIONS({"dry-run"}, {"max-requests"}, {"again"}, {"retry-failed"}, {"retries"},
                       {"retry-delay", "MS"}, QUIET_OPTION, ENV_FILE_OPTION, DIR_OPTION),
    .prepare = collecting_prepare,
    .say = say_result,
};

const Command COMMAND_JUDGE_ON = {
    .operation = &OPERATION_JUDGE_ON,
    .example = "judging on openai --model MODEL_ID",
    ONE_OPERAND("ADAPTER", "service"),
    .options =
        OPTIONS({"model", "NAME"}, {"base-url", "URL"}, {"key-variable", "NAME"},
                {"secret-file", "FILE", "a file that holds the key; - for standard input",
                 .field = "secret"},
                {"extra"}, {"concurrency"}, {"per-minute"}, {"timeout", "SECONDS"}, DIR_OPTION),
    .say = say_on,
};

const Command COMMAND_JUDGE_OFF = {
    .operation = &OPERATION_JUDGE_OFF,
    .example = "judging off",
    .options = OPTIONS(DIR_OPTION),
    .say = say_off,
};
