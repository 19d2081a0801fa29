#include "workflow/track/track.h"

#include "base/text.h"
#include "store/state_file.h"
#include "workflow/notify/notify.h"
#include "workflow/setup/start.h"
#include "workflow/track/alerts.h"
#include "workflow/track/current_cycle.h"
#include "workflow/track/finish.h"
#include "workflow/track/judge_cycle.h"

enum { JUDGE_PAUSE_HOURS = 6 };

static void hand_on(const Problems *found, const char *client_dir, Problems *problems) {
    for (size_t i = 0; i < problems_count(found); i++) {
        Problem problem = *problems_get(found, i);
        problem.place.file = problem.place.file ? problem.place.file : client_dir;
        problems_add(problems, problem.rule, problem.place, "%s\n%s", problem.what, problem.remedy);
    }
}

/* Each step starts with no problem, since much of the library stops at any that it finds. */
static bool take_step(Pass *pass, void (*step)(Pass *pass)) {
    Problems *problems = pass->job.problems;
    g_autoptr(Problems) found = problems_new();
    pass->job.problems = found;
    pass->job.now = time_now();
    step(pass);
    pass->job.problems = problems;
    hand_on(found, pass->outcome->dir, problems);
    return !problems_errors(found);
}

static bool save_state(const Pass *pass) {
    return pass->options.dry_run ||
           track_state_write(pass->state, pass->outcome->dir, pass->job.problems);
}

static Cycle *latest_cycle(const Pass *pass) {
    return history_latest(pass->history);
}

static void read_client(Pass *pass) {
    g_clear_pointer(&pass->open_run, open_run_free);
    history_free(pass->history);
    pass->history = history_of_client(pass->outcome->dir, &pass->job);
    if (!pass->history)
        return;
    const Cycle *latest = latest_cycle(pass);
    pass->outcome->cycle = latest ? arena_strdup(pass->arena, latest->name) : NULL;
    pass->outcome->monthly_use = monthly_use_of_client(pass->history->client, pass->outcome->dir,
                                                       pass->arena, pass->job.problems);
}

static bool is_over(const Pass *pass, const TrackedCycle *tracked) {
    return calendar_span_of(pass->outcome->cadence, time_day(tracked->began.at)).end <=
           pass_today(pass);
}

/* Those whose time has run out, or that a later cycle follows. */
static void finish_past_cycles(Pass *pass) {
    FOR_EACH (cycle, pass->history->cycles) {
        TrackedCycle *tracked = track_state_find_cycle(pass->state, cycle->id);
        if (!tracked || tracked->finished || cycle->missing || cycle->archived ||
            (cycle == latest_cycle(pass) && !is_over(pass, tracked)))
            continue;
        const Run *run = history_open(pass->history, cycle, pass->job.problems);
        g_autoptr(OpenRun) open_run = run ? open_run_new(run, &pass->job) : NULL;
        if (!open_run)
            continue;
        judge_cycle(pass, tracked, open_run, 0);
        if (!job_is_stopped(&pass->job))
            finish_cycle(pass, tracked, open_run, cycle->name);
    }
}

static bool open_latest(Pass *pass) {
    const Run *run = history_open(pass->history, latest_cycle(pass), pass->job.problems);
    pass->open_run = run ? open_run_new(run, &pass->job) : NULL;
    return pass->open_run != NULL;
}

/* A cycle is dated by its answers before its plan, because adding an engine to an imported cycle
 * gives that a plan from today. */
static Micros beginning_of(const OpenRun *open_run) {
    int32_t day = 0;
    bool is_empty =
        !captures_count(open_run->captures) && !observation_set_count(open_run->attempts);
    if (is_empty && open_run->settings->plan &&
        time_parse_day(open_run->settings->plan->start, &day))
        return day * MICROS_A_DAY;
    return MIN(open_run_began(open_run), open_run->job->now);
}

/* Remembers the open run as the cycle under way, and forgets what is finished or no longer listed.
 */
static bool follow_latest(Pass *pass) {
    TrackState kept = {0};
    FOR_EACH (cycle, pass->state->cycles)
        if (!cycle->finished && client_find_run(pass->history->client, cycle->id) >= 0)
            *LIST_ADD(pass->arena, kept.cycles) = *cycle;
    *LIST_ADD(pass->arena, kept.cycles) = (TrackedCycle){
        arena_strdup(pass->arena, latest_cycle(pass)->id), moment_from(pass->job.now, pass->arena)};
    pass->state->cycles = kept.cycles;
    return save_state(pass);
}

/* Does nothing where someone has started a cycle since the client was read. */
static bool start_cycle(Pass *pass) {
    const char *client_dir = pass->outcome->dir;
    g_autoptr(FolderLock) lock = folder_lock_exclusive(client_dir, pass->job.problems);
    g_autoptr(History) history = lock ? history_of_client(client_dir, &pass->job) : NULL;
    if (!history || history->cycles.count != pass->history->cycles.count)
        return history != NULL;
    g_autofree char *usual = g_build_filename(client_dir, pass->span.name.text, NULL);
    g_autofree char *dir = fs_free_path(usual, "");
    size_t carried = 0;
    pass->outcome->started = start_next_run((RunPlace){dir, client_dir}, pass->open_run,
                                            pass->open_run->panel, &carried);
    return pass->outcome->started;
}

/* Archiving the cycle of today must not buy its answers a second time. */
static bool has_archived_cycle_of_today(const Pass *pass) {
    const Cycle *last = &pass->history->cycles.items[pass->history->cycles.count - 1];
    const RunHead *head =
        last->archived ? run_read_head(last->dir, pass->arena, pass->job.problems) : NULL;
    return head && calendar_span_of(pass->outcome->cadence, time_day(head->created_at.at)).end >
                       pass_today(pass);
}

/* True when the cycle of today is then the open run. None is started that the cap would keep
 * empty. */
static bool move_on(Pass *pass) {
    alerts_note_models(pass);
    if (pass->open_run->settings->engines.count && current_cycle_meets_cap(pass, 0))
        return false;
    pass->span = calendar_span_of(pass->outcome->cadence, pass_today(pass));
    if (has_archived_cycle_of_today(pass)) {
        pass_wait(pass, WAITS_FOR_NEXT_CYCLE, INT64_MAX);
        return false;
    }
    if (pass->options.dry_run) {
        pass->outcome->started = true;
        PASS_SAY(pass, "Would start the cycle %s.", pass->span.name.text);
        current_cycle_foresee(pass);
        return false;
    }
    if (!save_state(pass) || !start_cycle(pass))
        return false;
    read_client(pass);
    if (!pass->outcome->started || problems_errors(pass->job.problems))
        return false;
    PASS_SAY(pass, "Started the cycle %s.", pass->outcome->cycle);
    return open_latest(pass);
}

static void work_on_latest(Pass *pass) {
    if (!latest_cycle(pass)) {
        pass->outcome->waits_for = WAITS_FOR_FIRST_CYCLE;
        pass->outcome->next_due = (Moment){0};
        return;
    }
    TrackedCycle *tracked = track_state_find_cycle(pass->state, latest_cycle(pass)->id);
    bool is_resting = tracked && tracked->finished && !is_over(pass, tracked);
    if (!is_resting && !open_latest(pass))
        return;
    Micros began = tracked ? tracked->began.at : beginning_of(pass->open_run);
    pass->span = calendar_span_of(pass->outcome->cadence, time_day(began));
    if (pass->span.first > pass_today(pass)) {
        pass_wait(pass, WAITS_FOR_LATER_DAY, began);
        return;
    }
    if (pass->span.end <= pass_today(pass) && !move_on(pass))
        return;
    const char *id = latest_cycle(pass)->id;
    if (!track_state_find_cycle(pass->state, id) && !follow_latest(pass))
        return;
    if (!is_resting && current_cycle_collect(pass))
        finish_cycle(pass, track_state_find_cycle(pass->state, id), pass->open_run,
                     pass->outcome->cycle);
    tracked = track_state_find_cycle(pass->state, id);
    if (is_resting && tracked->unjudged == MAYBE_YES && open_latest(pass))
        judge_cycle(pass, tracked, pass->open_run, 0);
    if (tracked->finished)
        pass_wait(pass, WAITS_FOR_NEXT_CYCLE, INT64_MAX);
    if (tracked->unjudged == MAYBE_YES)
        pass_wait(pass, pass->outcome->waits_for,
                  MIN(pass->outcome->next_due.at, pass_hours_later(pass, JUDGE_PAUSE_HOURS)));
}

static void deliver(Pass *pass) {
    Delivered delivered = {0};
    notify_deliver(pass->outcome->dir, &delivered, &pass->job);
    pass->outcome->messages_sent = delivered.sent;
    pass->outcome->messages_waiting = delivered.waiting;
    if (delivered.sent)
        PASS_SAY(pass, "Sent %s.", COUNTED((size_t)delivered.sent, "message"));
    if (delivered.waiting)
        PASS_SAY(pass, "Still to be sent: %s.", COUNTED((size_t)delivered.waiting, "message"));
}

static const char *first_error(const Problems *problems, Arena *arena) {
    for (size_t i = 0; i < problems_count(problems); i++) {
        const Problem *problem = problems_get(problems, i);
        if (rule_gravity(problem->rule) != GRAVITY_WARNING && problem->rule != RULE_INTERRUPTED)
            return arena_take(arena,
                              g_utf8_make_valid(message_word(problem->what, NULL, arena), -1));
    }
    return NULL;
}

static void remember_pass(Pass *pass, const ClientTracking *tracking) {
    TrackState *state = pass->state;
    state->last_ran = moment_from(time_now(), pass->arena);
    state->next_due = pass->outcome->next_due;
    state->waits_for = pass->outcome->waits_for;
    state->fault = first_error(pass->job.problems, pass->arena);
    state->cadence = tracking->cadence;
    state->monthly_cap = tracking->monthly_cap;
    save_state(pass);
}

static void take_steps(Pass *pass) {
    pass_wait(pass, WAITS_FOR_MENDING, pass_hours_later(pass, 1));
    if (take_step(pass, read_client) && pass->outcome->monthly_use) {
        take_step(pass, finish_past_cycles);
        if (!job_is_stopped(&pass->job))
            take_step(pass, work_on_latest);
    }
    bool is_unexplained =
        pass->outcome->waits_for == WAITS_FOR_MENDING && !problems_errors(pass->job.problems);
    if (job_is_stopped(&pass->job) || is_unexplained)
        pass_wait(pass, WAITS_FOR_NEXT_PASS, pass->job.now);
    if (!pass->options.dry_run && !job_is_stopped(&pass->job))
        take_step(pass, deliver);
}

/* False after a problem, or when another pass is at work. A dry run takes no lock. */
static bool take_turn(Pass *pass, FolderLock **lock) {
    Problems *problems = pass->job.problems;
    g_autofree char *folder = g_build_filename(pass->outcome->dir, TRACKING_FOLDER, NULL);
    bool busy = false;
    if (!pass->options.dry_run && fs_make_folder(folder, problems))
        *lock = folder_lock_try(folder, &busy, problems);
    if (busy)
        pass_wait(pass, WAITS_FOR_OTHER_PROCESS, pass_hours_later(pass, 1));
    if (*lock || pass->options.dry_run)
        pass->state = track_state_read(pass->outcome->dir, pass->arena, problems);
    return pass->state != NULL;
}

static void make_pass(Pass *pass, const Client *client) {
    TrackOutcome *outcome = pass->outcome;
    g_autoptr(FolderLock) lock = NULL;
    if (!take_turn(pass, &lock))
        return;
    if (pass->options.only_due && !track_state_is_due(pass->state, client, pass->job.now)) {
        outcome->waits_for = pass->state->waits_for;
        outcome->next_due = pass->state->next_due;
        return;
    }
    take_steps(pass);
    remember_pass(pass, client->tracking);
    open_run_free(pass->open_run);
    history_free(pass->history);
}

TrackOutcome track_client(const char *dir, TrackOptions options, Arena *arena, const Job *job) {
    g_autoptr(Problems) found = problems_new();
    TrackOutcome outcome = {dir, .waits_for = WAITS_FOR_MENDING};
    Pass pass = {options, &outcome, arena, job_with_problems(job, found)};
    pass.job.now = time_now();
    const Client *client = client_read(dir, arena, found);
    if (client) {
        outcome.name = client->name;
        outcome.cadence = client_cadence(client);
    }
    if (client && outcome.cadence == CADENCE_NONE)
        outcome.waits_for = WAITS_FOR_CADENCE;
    else if (client)
        make_pass(&pass, client);
    hand_on(found, dir, job->problems);
    return outcome;
}
