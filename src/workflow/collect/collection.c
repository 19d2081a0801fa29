#include "workflow/collect/collection.h"
#include "workflow/client/history.h"

#include "base/text.h"
#include "measure/progress.h"
#include "model/plan_size.h"
#include "workflow/review/review.h"
#include "workflow/run/given_up.h"

static void add_samples(Collection *collection, Workload *workload, PlannedList planned,
                        const OpenRun *open_run, Selection selection) {
    FOR_EACH (sample, planned) {
        if (!text_equal(sample->surface, workload->service.engine->surface))
            continue;
        if (session_is_given_up(planned_attempts(open_run, sample)) &&
            !selection.everything_failed) {
            workload->given_up++;
            continue;
        }
        Planned *kept = LIST_ADD(collection->arena, workload->samples);
        *kept = *sample;
        kept->surface = workload->service.engine->surface;
        collection->samples++;
    }
}

/* Gives the position after the engine's latest answer, or 0. */
static size_t read_record(Workload *workload, const OpenRun *open_run) {
    bool in_a_row = true;
    for (size_t end = captures_count(open_run->captures); end > 0; end--) {
        const CaptureEntry *entry = captures_get(open_run->captures, end - 1);
        if (!text_equal(entry->surface, workload->service.engine->surface))
            continue;
        if (outcome_status(entry->outcome) == STATUS_VALID)
            return end;
        in_a_row &= entry->is_outage;
        workload->record.outages += in_a_row;
        workload->record.outages_today +=
            in_a_row && entry->observed_at > open_run->job->now - MICROS_A_DAY;
    }
    return 0;
}

static int compare_failures(const void *a, const void *b, void *open_run) {
    uint32_t first = planned_attempts(open_run, a).failures;
    uint32_t second = planned_attempts(open_run, b).failures;
    return (first > second) - (first < second);
}

/* What has failed least goes first, so that a question that always fails cannot make a service
 * that has come back look down. */
static void weigh_failures(Workload *workload, const OpenRun *open_run, Arena *arena) {
    PlannedList samples = workload->samples;
    size_t answered_until = read_record(workload, open_run);
    if (workload->record.outages && samples.count)
        g_qsort_with_data(samples.items, (int)samples.count, sizeof *samples.items,
                          compare_failures, (void *)open_run);
    bool *is_suspect = ARENA_NEW(arena, bool, samples.count);
    for (size_t i = 0; i < samples.count; i++) {
        SessionAttempts tries = planned_attempts(open_run, &samples.items[i]);
        is_suspect[i] = tries.own_failures || (tries.latest && tries.first < answered_until);
    }
    workload->is_suspect = is_suspect;
}

static void add_models(Workload *workload, const OpenRun *open_run, Arena *arena) {
    for (size_t i = 0; i < captures_count(open_run->captures); i++) {
        const CaptureEntry *entry = captures_get(open_run->captures, i);
        if (outcome_status(entry->outcome) == STATUS_VALID &&
            text_equal(entry->surface, workload->service.engine->surface) &&
            !text_list_has(workload->known_models, entry->model))
            *LIST_ADD(arena, workload->known_models) = arena_strdup(arena, entry->model);
    }
}

/* A run that cannot be opened any more has nothing to say about models. */
static void recall_models(Collection *collection, const OpenRun *open_run) {
    g_autoptr(Problems) ignored = problems_new();
    Job job = {ignored, .threads = open_run->job->threads, .stop = open_run->job->stop};
    g_autoptr(History) history = history_of_run(open_run->run, &job);
    Cycle *before = history_before(history);
    const Run *run = before ? history_open(history, before, ignored) : NULL;
    g_autoptr(OpenRun) previous = run ? open_run_new(run, &job) : NULL;
    FOR_EACH (workload, collection->workloads) {
        if (previous)
            add_models(workload, previous, collection->arena);
        if (workload->known_models.count)
            add_models(workload, open_run, collection->arena);
    }
}

Collection *collection_new(const OpenRun *open_run, Selection selection, Keys *keys) {
    g_autoptr(Collection) collection = g_new0(Collection, 1);
    Arena *arena = collection->arena = arena_new();
    Check check = {open_run->job->problems, .arena = arena};
    Engines engines = *(Engines *)shape_copy(&ENGINES_SHAPE, &open_run->settings->engines, arena);
    if (selection.engine && !engines_check_find(engines, selection.engine, &check))
        return NULL;
    if (!engines.count) {
        check_report(&check, RULE_ENGINE_SETTINGS, NULL,
                     "The run has no engine to collect with.\nAdd one with " NAME_OPERATION(
                         "engine.add") ".");
        return NULL;
    }
    if (!plan_check_size(open_run->settings->plan, open_run->panel, RULE_LIMIT,
                         open_run->job->problems))
        return NULL;
    Progress progress =
        progress_of(open_run->settings->plan, open_run->panel, open_run->captures,
                    selection.ahead ? INT32_MAX : time_day(open_run->job->now), arena);
    bool ready = true;
    FOR_EACH (engine, engines) {
        if (selection.engine && !text_equal(engine->name, selection.engine))
            continue;
        Workload *workload = LIST_ADD(arena, collection->workloads);
        workload->service.engine = engine;
        add_samples(collection, workload, progress.due, open_run, selection);
        add_samples(collection, workload, progress.retries, open_run, selection);
        weigh_failures(workload, open_run, arena);
        FOR_EACH (sample, progress.later)
            workload->later += text_equal(sample->surface, engine->surface);
        ready &= service_prepare(&workload->service, engine, open_run->panel,
                                 workload->samples.count ? keys : NULL, check.problems);
    }
    if (ready && collection->samples)
        recall_models(collection, open_run);
    collection->budget = ready ? request_budget_of_run(open_run->run, open_run->job) : NULL;
    return collection->budget ? g_steal_pointer(&collection) : NULL;
}

void collection_free(Collection *collection) {
    if (!collection)
        return;
    request_budget_free(collection->budget);
    folder_unlock(collection->lock);
    arena_free(collection->arena);
    g_free(collection);
}

FolderLock *collector_lock_try(const OpenRun *open_run, bool *busy) {
    Problems *problems = open_run->job->problems;
    /* The run's own lock is taken for each append, so the collector's is on a folder inside it. */
    const char *folder = run_path(open_run->run, RUN_EVIDENCE);
    return fs_make_folder(folder, problems) ? folder_lock_try(folder, busy, problems) : NULL;
}

Collection *collection_try_begin(OpenRun *open_run, Selection selection, Keys *keys, bool *busy) {
    g_autoptr(FolderLock) lock = collector_lock_try(open_run, busy);
    /* What the last collector filed counts, and what a crash left undone is done first. */
    Collection *collection =
        lock && review_settle_failures(open_run) ? collection_new(open_run, selection, keys) : NULL;
    if (collection)
        collection->lock = g_steal_pointer(&lock);
    return collection;
}

Collection *collection_begin(OpenRun *open_run, Selection selection, Keys *keys) {
    bool busy = false;
    Collection *collection = collection_try_begin(open_run, selection, keys, &busy);
    if (busy)
        problems_add(open_run->job->problems, RULE_COLLECTOR_BUSY, IN_FILE(open_run->run->dir),
                     "Another geoloop is collecting for this run.\nLet it finish: it collects all "
                     "that is due.");
    return collection;
}

void collection_warn_of_given_up(const OpenRun *open_run, Selection selection) {
    g_autoptr(Arena) arena = arena_new();
    Progress progress =
        progress_of(open_run->settings->plan, open_run->panel, open_run->captures, 0, arena);
    given_up_warn(open_run, given_up_among(open_run, progress.retries, selection.engine, arena));
}

bool collection_is_capped(const Collection *collection) {
    size_t answered = 0;
    FOR_EACH (workload, collection->workloads)
        answered += workload->tally.answered;
    return answered < collection->samples && !request_budget_left(collection->budget);
}

const char *usage_text(Usage usage, Arena *arena) {
    const char *cost =
        usage.has_cost ? arena_printf(arena, "$%.4f", usage.dollars) : "cost not reported";
    if (!usage.has_tokens)
        return cost;
    return arena_printf(arena, "%s in and %s out, %s", COUNTED((size_t)usage.input_tokens, "token"),
                        NUMBER((size_t)usage.output_tokens), cost);
}

TextList workload_account(const Workload *workload, Arena *arena) {
    const EngineTally *tally = &workload->tally;
    const char *name = workload->service.engine->name;
    size_t untried = workload->samples.count - tally->answered - tally->unanswered;
    TextList lines = {0};
    *LIST_ADD(arena, lines) =
        workload->samples.count
            ? arena_printf(arena, "%s: %s of %s answered, with %s and %s; %s.", name,
                           NUMBER(tally->answered), NUMBER(workload->samples.count),
                           COUNTED(tally->requests, "request"),
                           COUNTED(tally->failures, "failed attempt"),
                           usage_text(tally->usage, arena))
            : arena_printf(arena, "%s: nothing is due.", name);
    if (untried)
        *LIST_ADD(arena, lines) =
            arena_printf(arena, "Not reached, and still due: %s.", NUMBER(untried));
    return lines;
}
