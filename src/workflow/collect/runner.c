#include "workflow/collect/runner.h"

#include "base/text.h"
#include "workflow/collect/attempt_writer.h"

enum { FAILURES_IN_A_ROW_MAX = 12, FOLLOW_UPS_EXPECTED = 4 };

/* An engine whose last attempts all met an outage is down. It is then sent only a few probes, one
 * at a time and with no retry, until one gets through. However often that happens, a day's outage
 * fills only so many lines of the journal. */
enum { OUTAGES_TO_BE_DOWN = 4, PROBES_MAX = 2, OUTAGES_FILED_A_DAY = 80 };

#define LONGEST_BACKOFF MICROS_A_MINUTE
#define LONGEST_PAUSE (2 * MICROS_A_MINUTE)
#define GLANCE (MICROS_A_SECOND / 10)
#define DISK_GLANCE (MICROS_A_SECOND / 200)

typedef struct EngineQueue EngineQueue;

/* One sample, through all its tries. */
typedef struct {
    EngineQueue *queue;
    const Planned *sample;
    int64_t retries;
    Micros not_before;
    LiveAttempt *live_attempt; /* while it is in flight */
} Task;

/* One engine. Its times are on the monotonic clock. */
struct EngineQueue {
    Workload *workload;
    Task *tasks;
    size_t started;
    GPtrArray *resting; /* tasks that wait to be retried */
    size_t in_flight;
    Micros paused_until;
    size_t failed_in_a_row; /* samples */
    bool proven;            /* until then one request goes alone, so a bad key costs only one */
    bool is_down;
};

typedef struct {
    const RunnerOptions *options;
    const Errand *errand;
    const Panel *panel;
    Problems *problems;
    Collection *collection;
    LIST_OF(EngineQueue) queues;
    const Job *job; /* the open run has the writer's meanwhile */
    HttpPool *pool;
    AttemptWriter *attempt_writer;
    int64_t requests;
    int64_t requests_max; /* by the options and the client's budget together */
    size_t in_flight;
    size_t settled;
    size_t backlog_max; /* attempts that may wait for the disk, where a kill would lose them */
} Runner;

static bool may_spend(const Runner *runner) {
    return runner->requests < runner->requests_max;
}

/* Another collector may have spent the rest of the budget, or the disk may fail. */
static bool reserve_request(Runner *runner) {
    if (may_spend(runner) && !request_budget_reserve(runner->collection->budget))
        runner->requests_max = runner->requests;
    return may_spend(runner);
}

/* A follow-up goes at once, since its token is short-lived, and the next request waits for both. */
static void send_request(Runner *runner, Task *task) {
    EngineQueue *queue = task->queue;
    int64_t per_minute = queue->workload->service.engine->per_minute;
    if (per_minute)
        queue->paused_until =
            MAX(queue->paused_until, g_get_monotonic_time()) + MICROS_A_MINUTE / per_minute;
    request_budget_spend(runner->collection->budget);
    runner->requests++;
    queue->workload->tally.requests++;
    live_attempt_send(task->live_attempt, runner->pool, task);
}

/* Near the cap fewer attempts run at once, so that it cuts short at most the last. */
static bool may_begin(const Runner *runner) {
    int64_t promised = runner->requests;
    FOR_EACH (queue, runner->queues)
        promised += (int64_t)queue->in_flight *
                    (FOLLOW_UPS_EXPECTED + queue->workload->service.engine->pages);
    return promised < runner->requests_max;
}

static size_t concurrency_of(const EngineQueue *queue) {
    int64_t most = queue->workload->service.engine->concurrency;
    return most ? (size_t)most : DEFAULT_CONCURRENCY;
}

/* The task to start now, if any. `*wake` is brought forward to when there may be one. A task keeps
 * its place while it rests, so that a service that is down is not sent every sample. */
static Task *next_task(EngineQueue *queue, Micros now, Micros *wake) {
    if (queue->paused_until > now) {
        *wake = MIN(*wake, queue->paused_until);
        return NULL;
    }
    for (guint i = 0; i < queue->resting->len; i++) {
        const Task *task = queue->resting->pdata[i];
        if (task->not_before <= now)
            return g_ptr_array_remove_index(queue->resting, i);
        *wake = MIN(*wake, task->not_before);
    }
    size_t places = queue->proven ? concurrency_of(queue) : 1;
    return queue->started < queue->workload->samples.count &&
                   queue->in_flight + queue->resting->len < places
               ? &queue->tasks[queue->started++]
               : NULL;
}

static void start_tasks(Runner *runner, EngineQueue *queue, Micros *wake) {
    while (!queue->workload->tally.stopped && may_begin(runner) && reserve_request(runner)) {
        Task *task = next_task(queue, g_get_monotonic_time(), wake);
        if (!task)
            return;
        task->live_attempt = live_attempt_new(&queue->workload->service, task->sample->prompt);
        queue->in_flight++;
        runner->in_flight++;
        send_request(runner, task);
    }
}

/* The engines take turns to go first, so that the engines share a cap on requests. */
static void start_queues(Runner *runner, Micros *wake) {
    size_t first = (size_t)runner->requests;
    for (size_t i = 0; i < runner->queues.count; i++)
        start_tasks(runner, &runner->queues.items[(first + i) % runner->queues.count], wake);
}

static void stop_queue(Runner *runner, EngineQueue *queue, const char *why) {
    if (queue->workload->tally.stopped)
        return;
    queue->workload->tally.stopped = true;
    runner->errand->report_stop(queue->workload, why, runner->problems);
}

static void note_model(Runner *runner, Workload *workload, const char *model) {
    if (!workload->known_models.count || text_list_has(workload->known_models, model))
        return;
    problems_add(runner->problems, RULE_MODEL_CHANGED, NOWHERE,
                 "The engine %s was answered by the model %s, and in the run before by %s.\n"
                 "These answers will not pair in a comparison. To keep the old model, set it "
                 "with " NAME_OPERATION("engine.add") ".",
                 QUOTE(workload->service.engine->name), QUOTE(model),
                 QUOTE(workload->known_models.items[0]));
    *LIST_ADD(runner->collection->arena, workload->known_models) =
        arena_strdup(runner->collection->arena, model);
}

static void rest(const Runner *runner, Task *task, const LiveAttempt *live_attempt) {
    Micros backoff = MIN(runner->options->first_delay << MIN(task->retries, 20), LONGEST_BACKOFF);
    double share = g_random_double();
    Micros delay = MAX(live_attempt->retry_after + (Micros)(share * (double)backoff / 4),
                       (Micros)((1 + share) * (double)backoff / 2));
    task->not_before = g_get_monotonic_time() + delay;
    if (live_attempt->verdict.advice == ADVICE_WAIT || live_attempt->retry_after >= 0)
        task->queue->paused_until = MAX(task->queue->paused_until, task->not_before);
}

static void judge_failure(Runner *runner, Task *task, const LiveAttempt *live_attempt) {
    EngineQueue *queue = task->queue;
    Advice advice = live_attempt->verdict.advice;
    const Capture *capture = &live_attempt->filing.capture;
    bool passing = advice == ADVICE_RETRY || advice == ADVICE_WAIT;
    queue->workload->tally.outages += capture_is_outage(capture);
    queue->workload->tally.failures++;
    queue->workload->tally.reason = arena_strdup(runner->collection->arena, capture->reason);
    if (advice == ADVICE_STOP)
        stop_queue(runner, queue, "");
    else if (passing && live_attempt->retry_after > LONGEST_PAUSE)
        stop_queue(runner, queue, ", as the service asks for a pause of over two minutes");
    else if (queue->is_down && queue->workload->tally.outages == PROBES_MAX)
        stop_queue(runner, queue, ", as it is still failing");
    if (passing)
        rest(runner, task, live_attempt);
    if (passing && !queue->is_down && !queue->workload->tally.stopped &&
        task->retries++ < runner->options->retries) {
        g_ptr_array_add(queue->resting, task);
        return;
    }
    runner->settled++;
    queue->workload->tally.unanswered++;
    bool has_failed = capture->outcome == OUTCOME_FAILED || capture_is_outage(capture);
    queue->failed_in_a_row = has_failed ? queue->failed_in_a_row + 1 : 0;
    if (queue->failed_in_a_row == FAILURES_IN_A_ROW_MAX)
        stop_queue(runner, queue, " after a dozen samples failed in a row");
    else if (queue->failed_in_a_row == queue->workload->samples.count)
        stop_queue(runner, queue, " with every sample failed");
}

static void add_usage(Usage *total, Usage part) {
    total->input_tokens += part.input_tokens;
    total->output_tokens += part.output_tokens;
    total->has_tokens |= part.has_tokens;
    total->dollars += part.dollars;
    total->has_cost |= part.has_cost;
}

static void conclude(Runner *runner, Task *task) {
    EngineQueue *queue = task->queue;
    LiveAttempt *live_attempt = g_steal_pointer(&task->live_attempt);
    live_attempt_conclude(live_attempt, runner->panel);
    const Workload *workload = queue->workload;
    live_attempt_place_blame(live_attempt,
                             workload->tally.answered || workload->is_suspect[task - queue->tasks]);
    Capture *capture = &live_attempt->filing.capture;
    capture->session_number = task->sample->session_number;
    queue->in_flight--;
    runner->in_flight--;
    queue->is_down &= capture_is_outage(capture);
    queue->proven = !queue->is_down;
    add_usage(&queue->workload->tally.usage, live_attempt->verdict.usage);
    if (outcome_status(capture->outcome) == STATUS_VALID) {
        runner->settled++;
        queue->workload->tally.answered++;
        queue->failed_in_a_row = 0;
        note_model(runner, queue->workload, capture->conditions.model);
    } else {
        judge_failure(runner, task, live_attempt);
    }
    if (queue->is_down && workload->record.outages_today >= OUTAGES_FILED_A_DAY)
        live_attempt_free(live_attempt);
    else
        attempt_writer_add(runner->attempt_writer, live_attempt);
}

static bool has_work(const Runner *runner) {
    FOR_EACH (queue, runner->queues)
        if (!queue->workload->tally.stopped &&
            (queue->resting->len || queue->started < queue->workload->samples.count))
            return may_spend(runner);
    return false;
}

/* False when collection cannot go on. */
static bool take_turn(Runner *runner) {
    ptrdiff_t backlog = attempt_writer_backlog(runner->attempt_writer);
    if (backlog < 0)
        return false;
    if (job_is_stopped(runner->job)) {
        runner->errand->report_interruption(runner->in_flight, runner->problems);
        return false;
    }
    bool disk_behind = (size_t)backlog > runner->backlog_max;
    Micros wake = g_get_monotonic_time() + (disk_behind ? DISK_GLANCE : GLANCE);
    if (!disk_behind)
        start_queues(runner, &wake);
    g_autoptr(HttpReply) reply = http_wait(runner->pool, wake - g_get_monotonic_time());
    Task *task = reply ? reply->tag : NULL;
    if (task && live_attempt_receive(task->live_attempt, reply) && reserve_request(runner))
        send_request(runner, task);
    else if (task)
        conclude(runner, task);
    job_tell_progress(runner->job, runner->errand->task, runner->settled,
                      runner->collection->samples);
    return true;
}

static void open_queues(Runner *runner) {
    Arena *arena = runner->collection->arena;
    runner->queues.count = runner->collection->workloads.count;
    runner->queues.items = ARENA_NEW(arena, EngineQueue, runner->queues.count);
    for (size_t i = 0; i < runner->queues.count; i++) {
        Workload *workload = &runner->collection->workloads.items[i];
        EngineQueue *queue = &runner->queues.items[i];
        *queue = (EngineQueue){workload, ARENA_NEW(arena, Task, workload->samples.count),
                               .resting = g_ptr_array_new(),
                               .is_down = workload->record.outages >= OUTAGES_TO_BE_DOWN};
        runner->backlog_max += concurrency_of(queue);
        for (size_t n = 0; n < workload->samples.count; n++)
            queue->tasks[n] = (Task){queue, &workload->samples.items[n]};
    }
}

static void close_queue(Runner *runner, EngineQueue *queue) {
    const Workload *workload = queue->workload;
    for (size_t i = 0; i < queue->started; i++)
        live_attempt_free(queue->tasks[i].live_attempt);
    queue->workload->tally.unanswered += queue->resting->len;
    g_ptr_array_unref(queue->resting);
    if (workload->tally.outages && !workload->tally.answered && !job_is_stopped(runner->job))
        stop_queue(runner, queue, " with no answer at all");
    if (workload->tally.unanswered && !workload->tally.stopped)
        runner->errand->report_unanswered(workload, runner->problems);
}

static int64_t requests_allowed(const Collection *collection, const RunnerOptions *options) {
    int64_t left = request_budget_left(collection->budget);
    return options->requests_max >= 0 ? MIN(left, options->requests_max) : left;
}

size_t runner_count_first_requests(const Collection *collection, const RunnerOptions *options) {
    return MIN(collection->samples, (size_t)requests_allowed(collection, options));
}

bool runner_run(OpenRun *open_run, Collection *collection, const Errand *errand,
                const RunnerOptions *options) {
    g_autoptr(HttpPool) pool = http_pool_new();
    Runner runner = {options,         errand,
                     open_run->panel, open_run->job->problems,
                     collection,      .job = open_run->job,
                     .pool = pool};
    runner.requests_max = requests_allowed(collection, options);
    open_queues(&runner);
    runner.attempt_writer = attempt_writer_start(open_run, errand);
    while ((runner.in_flight || has_work(&runner)) && take_turn(&runner))
        continue;
    bool filed = attempt_writer_finish(runner.attempt_writer);
    FOR_EACH (queue, runner.queues)
        close_queue(&runner, queue);
    if (collection_is_capped(collection))
        monthly_use_warn_of_cap(request_budget_use(collection->budget, collection->arena),
                                runner.problems);
    job_tell_progress(runner.job, errand->task, collection->samples, collection->samples);
    return filed;
}
