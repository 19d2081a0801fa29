#include "cli/args.h"
#include "cli/context.h"
#include "cli/output.h"
#include "workflow/report/exports.h"
#include "workflow/run/observations.h"

static const char *const KINDS[] = {"observation", "serp", "keyword", "evidence", NULL};

static void validate_responses(Call *call, const ResponseKind *kind) {
    const char *input = args_text(call, "input");
    if (!input) {
        args_refuse(call, "--kind %s needs --input.\nName the file to check. ", kind->name);
        return;
    }
    ResponseCount count = {0};
    if (!responses_validate(kind, input, &call->job, &count))
        return;
    json_put_int(&call->result, "records", (int64_t)count.records);
    json_put_int(&call->result, "samples", (int64_t)count.samples);
    json_put_bool(&call->result, "sample", count.samples > 0);
    say(call, "%s: %s, and no rule is broken (kind %s).\n", fs_display_name(input),
        COUNTED(count.records, "record"), kind->name);
    if (count.samples)
        say(call, "Sample data: %s marked as invented, and not a measurement.\n",
            text_count(count.samples, "record is", "records are").text);
}

static void validate_observations(Call *call) {
    if (!context_open(call, PATHS(args_text(call, "input"))))
        return;
    const char *input = context_file(call, "input", RUN_OBSERVATIONS);
    g_autoptr(ObservationSet) attempts =
        input ? observations_load(PATHS(input), call->panel, &call->job) : NULL;
    if (!attempts)
        return;
    json_put_int(&call->result, "records", (int64_t)observation_set_count(attempts));
    say(call, "%s: %s, and no rule is broken (panel %s).\n", fs_display_name(input),
        COUNTED(observation_set_count(attempts), "record"), call->panel->version);
    say_if_sample(call);
}

static void run(Call *call) {
    const ResponseKind *kind = response_kind_named(args_text(call, "kind"));
    if (kind)
        validate_responses(call, kind);
    else
        validate_observations(call);
}

const Command COMMAND_VALIDATE = {
    "validate",
    "Check observations, or exported records, against every rule",
    "The file may hold one record a line, or be one JSON object or list, in UTF-8 or UTF-16. "
    "This cannot tell whether the evidence is genuine: that is the reviewer's part.",
    "validate --input reviewed.jsonl",
    .options =
        OPTIONS({"input", "FILE",
                 "the records, or - for standard input (default: the run's journal)", OPTION_PATH},
                {"kind", "KIND", "what the records are (default: observation)", .choices = KINDS},
                DIR_OPTION, PANEL_OPTION),
    .run = run,
};
