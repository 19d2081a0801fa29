#include "cli/args.h"
#include "cli/context.h"
#include "cli/interruption.h"
#include "cli/key_options.h"
#include "cli/output.h"
#include "workflow/collect/runner.h"

static void watch(void *watcher, const char *task, uint64_t done, uint64_t total) {
    output_problems_so_far(watcher);
    if (!args_has(watcher, "quiet"))
        output_progress(NULL, task, done, total);
}

static void show_request(Call *call, const Service *service, const Planned *sample) {
    g_autoptr(LiveAttempt) live_attempt = live_attempt_new(service, sample->prompt);
    const char *url = service_url(service, &live_attempt->next, live_attempt->arena);
    const char *body = live_attempt->next.body;
    json_open_object(&call->result, NULL);
    json_put_text(&call->result, "engine", service->engine->name);
    json_put_text(&call->result, "promptId", sample->prompt->id);
    json_put_int(&call->result, "sessionNumber", sample->session_number);
    json_put_text(&call->result, "method", body ? "POST" : "GET");
    json_put_text(&call->result, "url", url);
    json_put_raw(&call->result, "body", body ? body : "null");
    json_close_object(&call->result);
    if (body)
        say(call, "POST %s\n  %s\n", url, body);
    else
        say(call, "GET %s\n", url);
}

static void say_left_out(const Call *call, const Workload *workload) {
    if (workload->later)
        say(call, "  Planned for later days: %s. --ahead asks them now.\n",
            NUMBER(workload->later));
    if (workload->given_up)
        say(call, "  Left alone after failing again and again: %s. --retry-failed asks them.\n",
            NUMBER(workload->given_up));
}

static void show_requests(Call *call, const Collection *collection, int64_t most) {
    size_t shown = 0;
    json_open_list(&call->result, "requests");
    FOR_EACH (workload, collection->workloads)
        FOR_EACH (sample, workload->samples)
            if (most < 0 || shown++ < (size_t)most)
                show_request(call, &workload->service, sample);
    json_close_list(&call->result);
    json_put_int(&call->result, "due", (int64_t)collection->samples);
    if (collection->samples)
        say(call, "\n");
    FOR_EACH (workload, collection->workloads) {
        say(call, "%s: %s due.\n", workload->service.engine->name,
            COUNTED(workload->samples.count, "attempt"));
        say_left_out(call, workload);
    }
    say(call, "Nothing was sent. Collecting would send %s%s.\n",
        COUNTED(most < 0 ? collection->samples : MIN(collection->samples, (size_t)most), "request"),
        most >= 0 && (size_t)most <= collection->samples
            ? ", the most that --max-requests allows"
            : ", and any retries, follow-ups and further pages");
}

static void put_account(JsonWriter *json, const Workload *workload) {
    const EngineTally *tally = &workload->tally;
    json_open_object(json, NULL);
    json_put_text(json, "name", workload->service.engine->name);
    json_put_int(json, "due", (int64_t)workload->samples.count);
    json_put_int(json, "requests", (int64_t)tally->requests);
    json_put_int(json, "answered", (int64_t)tally->answered);
    json_put_int(json, "failedAttempts", (int64_t)tally->failures);
    json_put_int(json, "givenUp", (int64_t)workload->given_up);
    json_put_int(json, "later", (int64_t)workload->later);
    json_put_bool(json, "stopped", tally->stopped);
    key_options_put_usage(json, tally->usage);
    json_close_object(json);
}

static void say_account(const Call *call, const Workload *workload) {
    TextList lines = workload_account(workload, call->arena);
    FOR_EACH (line, lines)
        say(call, "%s%s\n", line == lines.items ? "" : "  ", *line);
    say_left_out(call, workload);
}

static void give_account(Call *call, const Collection *collection) {
    bool quiet = args_has(call, "quiet");
    json_open_list(&call->result, "engines");
    FOR_EACH (workload, collection->workloads) {
        put_account(&call->result, workload);
        if (!quiet)
            say_account(call, workload);
    }
    json_close_list(&call->result);
    if (quiet)
        return;
    say_if_sample(call);
    say(call, "Next: geoloop status%s\n", context_dir_flag(call));
}

static void collect(Call *call, Selection selection, RunnerOptions options) {
    g_autoptr(Keys) keys = key_options_load(call);
    g_autoptr(Collection) collection =
        keys ? collection_begin(call->open_run, selection, keys) : NULL;
    if (!collection)
        return;
    call->job.stop = interruption_watch();
    call->job.progress = watch;
    call->job.progress_context = call;
    runner_run(call->open_run, collection, &options);
    give_account(call, collection);
}

static void run(Call *call) {
    Selection selection = {args_text(call, "engine"), args_has(call, "ahead"),
                           args_has(call, "retry-failed")};
    RunnerOptions options = RUNNER_DEFAULTS;
    int64_t delay = options.first_delay / 1000;
    if (!args_number(call, "max-requests", 0, INT32_MAX, &options.requests_max) ||
        !args_number(call, "retries", 0, 10, &options.retries) ||
        !args_number(call, "retry-delay", 1, 60000, &delay) || !context_load_run(call))
        return;
    options.first_delay = delay * 1000;
    if (!args_has(call, "dry-run")) {
        collect(call, selection, options);
        return;
    }
    g_autoptr(Collection) collection = collection_new(call->open_run, selection, NULL);
    if (collection)
        show_requests(call, collection, options.requests_max);
}

const Command COMMAND_COLLECT = {
    "collect",
    "Ask the engines what is due in the plan, and file every attempt",
    "The services bill each request. Stopping it loses only what is in flight, and running it "
    "again goes on from there.",
    "collect --env-file ~/geoloop.env --max-requests 200",
    .options = OPTIONS(
        {"dry-run", NULL, "show the requests and their number, and send none"},
        {"max-requests", "N", "send no more than this, retries and follow-ups included"},
        {"engine", "NAME", "only this engine"},
        {"ahead", NULL, "also collect what is planned for later days"},
        {"retry-failed", NULL, "also ask again what has failed many times"},
        {"retries", "N", "further tries after a passing fault (default: 3)"},
        {"retry-delay", "MS", "the first wait before a retry, which doubles (default: 1000)"},
        {"quiet", NULL, "print only problems, as cron likes"}, ENV_FILE_OPTION, DIR_OPTION),
    .run = run,
};
