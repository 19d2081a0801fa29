#include "workflow/judge/judging.h"

#include "base/text.h"
#include "sources/llm/judge.h"
#include "workflow/collect/engines.h"

static bool check_can_judge(const Engine *judge, Problems *problems) {
    return (judge && g_strv_contains(JUDGE_ADAPTER_NAMES, judge->adapter)) ||
           problems_add(problems, RULE_ENGINE_SETTINGS, NOWHERE,
                        "The run has no judge, so no answer is sent to a model.\n"
                        "Choose one with " NAME_OPERATION("judging.on") ".");
}

bool judge_lacks_key(const Engine *judge, const Keys *keys) {
    const Adapter *adapter = adapter_named(judge->adapter);
    return keys_needed(judge, adapter) && !keys_present(keys, judge, adapter);
}

static bool check_has_key(const Engine *judge, const Keys *keys, Problems *problems) {
    return !judge_lacks_key(judge, keys) ||
           problems_add(problems, RULE_KEY_MISSING, NOWHERE,
                        "The judge needs a key for %s, and has none.\n"
                        "Enter it with " NAME_OPERATION("judging.on") ".",
                        judge->adapter);
}

static void list_samples(Judging *judging) {
    Arena *arena = judging->collection->arena;
    bool *is_suspect = ARENA_NEW(arena, bool, judging->cases.due.count);
    FOR_EACH (item, judging->cases.due) {
        is_suspect[judging->collection->samples++] = item->is_passed_over;
        *LIST_ADD(arena, judging->workload->samples) = (Planned){.prompt = &item->prompt};
    }
    judging->workload->is_suspect = is_suspect;
}

static Judging *prepare(const OpenRun *open_run, CaseSelection selection, Keys *keys) {
    Problems *problems = open_run->job->problems;
    if (!check_can_judge(open_run->settings->judge, problems))
        return NULL;
    Collection *collection = g_new0(Collection, 1);
    Arena *arena = collection->arena = arena_new();
    g_autoptr(Judging) judging = ARENA_NEW(arena, Judging, 1);
    *judging =
        (Judging){collection, LIST_ADD(arena, collection->workloads), .selection = selection};
    const Engine *judge = shape_copy(&ENGINE_SHAPE, open_run->settings->judge, arena);
    Service *service = &judging->workload->service;
    if (!judge_cases_find(open_run, selection, &judging->cases, arena))
        return NULL;
    keys = judging->cases.due.count ? keys : NULL;
    if ((keys && !check_has_key(judge, keys, problems)) ||
        !service_prepare(service, judge, open_run->panel, keys, problems))
        return NULL;
    judging->adapter = judge_adapter(service->adapter);
    service->adapter = &judging->adapter;
    list_samples(judging);
    collection->budget = request_budget_of_run(open_run->run, open_run->job);
    return collection->budget ? g_steal_pointer(&judging) : NULL;
}

Judging *judging_new(const OpenRun *open_run, CaseSelection selection) {
    return prepare(open_run, selection, NULL);
}

Judging *judging_begin(OpenRun *open_run, CaseSelection selection, Keys *keys) {
    bool busy = false;
    g_autoptr(FolderLock) lock = collector_lock_try(open_run, &busy);
    if (busy)
        problems_add(open_run->job->problems, RULE_COLLECTOR_BUSY, IN_FILE(open_run->run->dir),
                     "Another geoloop is collecting or judging for this run.\n"
                     "Try again once it has finished.");
    Judging *judging =
        lock && open_run_refresh(open_run) ? prepare(open_run, selection, keys) : NULL;
    if (judging)
        judging->collection->lock = g_steal_pointer(&lock);
    return judging;
}

void judging_free(Judging *judging) {
    if (judging)
        collection_free(judging->collection);
}

static Judgement judgement_of(const LiveAttempt *attempt) {
    const JudgeCase *item = (const JudgeCase *)attempt->exchange.prompt;
    const Capture *reply = &attempt->filing.capture;
    Judgement judgement = {
        item->capture_id,     reply->observed_at, attempt->service->engine->model,
        JUDGE_PROMPT_VERSION, item->subject_ids,  .answer_digest = item->answer_digest};
    if (reply->outcome == OUTCOME_ANSWERED)
        judge_read_reply(reply->text, item->answer, &judgement, attempt->arena);
    else
        judgement.unusable = reply->reason;
    return judgement;
}

/* An outage cost nothing and says nothing of the answer, which stays due. */
static bool file_judgements(OpenRun *open_run, const GPtrArray *attempts) {
    g_autoptr(RecordInput) records = record_input_new(NULL);
    for (guint i = 0; i < attempts->len; i++) {
        const LiveAttempt *attempt = attempts->pdata[i];
        if (capture_is_outage(&attempt->filing.capture))
            continue;
        Judgement judgement = judgement_of(attempt);
        if (!record_input_add_record(records, &JUDGEMENT_SHAPE, &judgement, 0,
                                     open_run->job->problems))
            return false;
    }
    return open_run_add_judgements(open_run, records);
}

static void report_stop(const Workload *workload, const char *why, Problems *problems) {
    problems_add(problems, RULE_SERVICE, NOWHERE,
                 "The judge has stopped%s: %s.\n"
                 "Mend that, or wait, and judge again: nothing is paid for twice.",
                 why, QUOTE(workload->tally.reason));
}

static void report_unanswered(const Workload *workload, Problems *problems) {
    problems_add(problems, RULE_UNANSWERED, NOWHERE,
                 "The judge gave no usable reply for %s. The last failure: %s.\n"
                 "The rules alone label those answers.",
                 COUNTED(workload->tally.unanswered, "answer"), QUOTE(workload->tally.reason));
}

static void report_interruption(size_t in_flight, Problems *problems) {
    problems_add(problems, RULE_INTERRUPTED, NOWHERE,
                 "Judging was interrupted, with %s in flight.\n"
                 "All the rest is filed. Judge again to go on.",
                 COUNTED(in_flight, "request"));
}

static void report_unfiled(size_t attempts, Problems *problems) {
    problems_add(problems, RULE_IO, NOWHERE,
                 "Judging stopped, since %s could not be filed.\n"
                 "Mend the fault above, and judge again: what is not filed is still due.",
                 COUNTED(attempts, "attempt"));
}

static bool file_copies(OpenRun *open_run, CaseSelection selection) {
    g_autoptr(FolderLock) lock = open_run_lock(open_run);
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(RecordInput) records = record_input_new(NULL);
    JudgeCases cases = {0};
    if (!lock ||
        (open_run->settings->judge && !judge_cases_find(open_run, selection, &cases, arena)))
        return false;
    FOR_EACH (copy, cases.copies)
        if (!record_input_add_record(records, &JUDGEMENT_SHAPE, copy, 0, open_run->job->problems))
            return false;
    return open_run_add_judgements(open_run, records);
}

bool judging_run(OpenRun *open_run, Judging *judging, const RunnerOptions *options) {
    const Errand errand = {PHRASE("Judging"), file_judgements,     report_stop,
                           report_unanswered, report_interruption, report_unfiled};
    if (!runner_run(open_run, judging->collection, &errand, options))
        return false;
    /* A failure of the judge is a problem, at which the gate would stop. */
    const Job *job = open_run->job;
    g_autoptr(Problems) found = problems_new();
    Job apart = job_with_problems(job, found);
    open_run->job = &apart;
    bool filed = job_is_stopped(job) || file_copies(open_run, judging->selection);
    open_run->job = job;
    problems_copy(job->problems, found);
    return filed;
}

const char *judging_account(const Judging *judging, Arena *arena) {
    const EngineTally *tally = &judging->workload->tally;
    if (!judging->cases.due.count)
        return "No answer waits for the judge.";
    return arena_printf(arena, "The judge read %s of %s, with %s; %s.", NUMBER(tally->answered),
                        COUNTED(judging->cases.due.count, "answer"),
                        COUNTED(tally->requests, "request"), usage_text(tally->usage, arena));
}

bool judge_save(OpenRun *open_run, const Engine *judge, const char *new_key) {
    if (judge && !engine_check_usable(judge, open_run->panel, new_key, open_run->job->problems))
        return false;
    open_run->settings->judge = judge;
    return open_run_save_settings(open_run);
}
