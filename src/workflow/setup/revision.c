#include "workflow/setup/revision.h"

#include "base/os/probe.h"
#include "base/text.h"
#include "model/plan_size.h"
#include "workflow/action/all_actions.h"
#include "workflow/setup/revised_panel.h"
#include "workflow/setup/subjects.h"

/* A cycle under the locks that keep another from being started, and an action from moving. */
typedef struct {
    FolderLock *cycles_lock;
    AllActions *actions;
    FolderLock *run_lock;
    Panel *waiting; /* or NULL */
} Held;

static void held_clear(Held *held) {
    panel_free(held->waiting);
    folder_unlock(held->run_lock);
    if (held->actions)
        all_actions_free(held->actions);
    folder_unlock(held->cycles_lock);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Held, held_clear)

static bool hold(Held *held, OpenRun *open_run) {
    const Job *job = open_run->job;
    g_autoptr(History) history = history_of_run_whole(open_run->run, job);
    if (!history)
        return false;
    g_autofree char *real = fs_real_path(open_run->run->dir);
    g_autofree char *parent = g_path_get_dirname(real);
    held->cycles_lock =
        folder_lock_exclusive(history->client ? history->client_dir : parent, job->problems);
    held->actions = held->cycles_lock ? all_actions_lock(open_run->run, job) : NULL;
    held->run_lock = held->actions ? open_run_lock(open_run) : NULL;
    return held->run_lock && revision_read_waiting(open_run->run, &held->waiting, job->problems);
}

bool revision_read_waiting(const Run *run, Panel **waiting, Problems *problems) {
    const char *path = run_path(run, RUN_NEXT_PANEL);
    if (!fs_exists(path))
        return true;
    *waiting = panel_load(path, problems);
    return *waiting != NULL;
}

static bool has_lines(const Run *run, const char *journal) {
    return probe_has_bytes(run_path(run, journal));
}

static bool has_attempts(const OpenRun *open_run) {
    return captures_count(open_run->captures) || observation_set_count(open_run->attempts) ||
           has_lines(open_run->run, RUN_AMENDMENTS);
}

static bool is_only_a_copy(const ActionState *state, const ActionCopy *own, Arena *arena) {
    g_autoptr(GString) line = g_string_new("");
    shape_write_line(line, &ACTION_SHAPE, &own->corrected);
    const char *own_line = arena_strdup(arena, line->str);
    FOR_EACH (copy, state->copies) {
        shape_write_line(g_string_truncate(line, 0), &ACTION_SHAPE, &copy->corrected);
        if (copy != own &&
            (copy->corrected.status > own->corrected.status || text_equal(line->str, own_line)))
            return true;
    }
    return false;
}

static FrozenBy frozen_by(const OpenRun *open_run, const AllActions *all) {
    if (has_attempts(open_run))
        return FROZEN_BY_ATTEMPTS;
    FOR_EACH (state, all->states) {
        const ActionCopy *own = action_state_copy_in(state, all->position);
        if (own && !is_only_a_copy(state, own, all->arena))
            return FROZEN_BY_ACTIONS;
    }
    return FROZEN_BY_NOTHING;
}

bool revision_find_frozen(const OpenRun *open_run, FrozenBy *frozen) {
    *frozen = FROZEN_BY_ATTEMPTS;
    if (has_attempts(open_run))
        return true;
    g_autoptr(AllActions) all = all_actions_read(open_run->run, NULL, open_run->job);
    if (all)
        *frozen = frozen_by(open_run, all);
    return all != NULL;
}

static bool check_latest(const History *history, Problems *problems) {
    const Cycle *own = &history->cycles.items[history->position];
    const Cycle *latest = history_latest(history);
    return !latest || own == latest ||
           problems_add(
               problems, RULE_PANEL_CONFLICT, NOWHERE,
               "The cycle %s is not the latest in use.\nRevise the questions in the cycle %s.",
               QUOTE(own->name), QUOTE(latest->name));
}

static bool check_based_on(const char *based_on, const Panel *shown, Problems *problems) {
    return !based_on || text_equal(based_on, shown->sha256) ||
           problems_add(problems, RULE_REVIEW_CONFLICT, NOWHERE,
                        "The questions have changed since this page was shown.\n"
                        "Look at them as they are now. Saving again replaces them with yours.");
}

/* The panel of the cycle before, where the run's own is that one or its next version. */
static const Panel *earlier_panel(const AllActions *all, const Panel *own) {
    const Cycle *before = history_before(all->history);
    const Run *run = before ? all->runs.items[before - all->history->cycles.items] : NULL;
    return run && (text_equal(run->panel->version, own->version) || panel_is_child(own, run->panel))
               ? run->panel
               : NULL;
}

static Revised describe(const Panel *panel, bool changed, bool waits, Arena *arena) {
    return (Revised){arena_strdup(arena, panel->version), arena_strdup(arena, panel->sha256),
                     (int64_t)panel->prompts.count, changed, waits};
}

static bool drop_waiting(const Run *run, Problems *problems) {
    const char *path = run_path(run, RUN_NEXT_PANEL);
    return (!fs_exists(path) || fs_remove(path, problems)) && fs_sync_parent(path, problems);
}

/* An action is bound to its panel's version. These are copies, so dropping them loses nothing. */
static bool leave_actions_behind(const Run *run, Problems *problems) {
    if (!has_lines(run, RUN_ACTIONS))
        return true;
    problems_add(problems, RULE_ACTION_LEFT, NOWHERE,
                 "The open actions stay with the cycle before, as only answers to its questions "
                 "can retest them.\nThey can be closed from any cycle.");
    return fs_publish_bytes(run_path(run, RUN_ACTIONS), FS_REPLACE, "", 0, problems);
}

/* Gives the tracked brand the site that the panel has for it. */
static bool follow_brand(const char *dir, const Job *job) {
    g_autoptr(Run) run = run_open(dir, job->problems);
    g_autoptr(OpenRun) open_run = run ? open_run_new(run, job) : NULL;
    const Subject *brand = open_run ? run->panel->identity_subject : NULL;
    const Tracked *tracked = brand ? roster_find(open_run->roster, brand->id) : NULL;
    if (!tracked || text_equal(tracked->domain, run->panel->identity_domain))
        return open_run != NULL;
    return subjects_edit(open_run, &(SubjectChange){brand->id, .domain = brand->domain}) != NULL;
}

static bool replace_own(const OpenRun *open_run, const Panel *panel) {
    Problems *problems = open_run->job->problems;
    return plan_check_size(open_run->settings->plan, panel, RULE_LIMIT, problems) &&
           leave_actions_behind(open_run->run, problems) &&
           run_replace_panel(open_run->run, panel, problems) &&
           follow_brand(open_run->run->dir, open_run->job);
}

static bool keep_waiting(const OpenRun *open_run, const Panel *panel) {
    Problems *problems = open_run->job->problems;
    return plan_check_size(open_run->settings->plan, panel, RULE_LIMIT, problems) &&
           fs_publish_bytes(run_path(open_run->run, RUN_NEXT_PANEL), FS_REPLACE, panel->bytes,
                            panel->length, problems);
}

bool revision_save(OpenRun *open_run, const Revision *revision, Revised *revised, Arena *arena) {
    Problems *problems = open_run->job->problems;
    g_auto(Held) held = {0};
    if (!hold(&held, open_run))
        return false;
    const Panel *own = open_run->panel, *shown = held.waiting ? held.waiting : own;
    bool is_frozen = held.waiting || frozen_by(open_run, held.actions) != FROZEN_BY_NOTHING;
    const Panel *asked = is_frozen ? own : earlier_panel(held.actions, own);
    PanelRequest request = {.file = revision->file,
                            .domain = revision->domain,
                            .list = revision->list,
                            .roster = open_run->roster};
    g_autoptr(Panel) panel = revised_panel_make(shown, asked, request, open_run->job);
    if (!panel)
        return false;
    if (!panel_diff(shown, panel, arena).changes.count) {
        /* Whoever saved the same may have died before the end. */
        *revised = describe(shown, false, held.waiting != NULL, arena);
        return fs_sync_parent(run_path(open_run->run, RUN_PANEL), problems) &&
               (is_frozen || follow_brand(open_run->run->dir, open_run->job));
    }
    if (!check_latest(held.actions->history, problems) ||
        !check_based_on(revision->based_on, shown, problems))
        return false;
    if (is_frozen && revision->only_own)
        return problems_add(problems, RULE_REVIEW_CONFLICT, NOWHERE,
                            "This cycle has begun since the page was shown, and so keeps its "
                            "questions.\nSave yours for the next cycle.");
    bool is_undone = is_frozen && text_equal(panel->sha256, own->sha256);
    *revised = describe(panel, true, is_frozen && !is_undone, arena);
    return is_undone   ? drop_waiting(open_run->run, problems)
           : is_frozen ? keep_waiting(open_run, panel)
                       : replace_own(open_run, panel);
}

bool revision_withdraw(OpenRun *open_run, const char *based_on, Revised *revised, Arena *arena) {
    Problems *problems = open_run->job->problems;
    g_auto(Held) held = {0};
    if (!hold(&held, open_run) || !check_latest(held.actions->history, problems))
        return false;
    if (held.waiting && based_on && !text_equal(based_on, held.waiting->sha256))
        return problems_add(problems, RULE_REVIEW_CONFLICT, NOWHERE,
                            "The waiting questions have changed since this page was shown.\n"
                            "Look at them again before you withdraw them.");
    *revised = describe(open_run->panel, held.waiting != NULL, false, arena);
    return drop_waiting(open_run->run, problems);
}
