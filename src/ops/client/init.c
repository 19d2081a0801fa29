#include "base/os/folder_lock.h"
#include "base/text.h"
#include "ops/client/client.h"
#include "ops/input.h"
#include "workflow/client/brand.h"
#include "workflow/setup/start.h"
#include "workflow/setup/subjects.h"

typedef struct {
    const char *dir;
    const char *from;
} Input;

static const Member FIELDS[] = {
    MEMBER(Input, dir, "dir", &OUT_FOLDER_SHAPE, "the folder to make"),
    MEMBER(Input, from, "from", &PATH_SHAPE,
           "the cycle before, for its subjects, settings and open actions (default: in a client, "
           "its latest)",
           .optional = true),
};
static const Shape INPUT = {OBJECT_OF(Input, FIELDS)};

/* The client whose folder the new run lies in, else that of the call's run, else NULL. */
static const char *find_client(OpCall *call, const char *dir) {
    char *above = client_locate(dir);
    if (above || !call->run)
        return arena_take(call->arena, above);
    g_autoptr(History) history = history_of_run(call->run, call->job);
    return arena_strdup(call->arena, history->client_dir);
}

/* A run that follows one of the client's is the client's, whatever its panel calls the brand. */
static bool belongs(OpCall *call, const History *history, const Panel *named_panel) {
    const Run *from = call->run;
    if (from ? cycles_find_dir(history->cycles, from->dir) >= 0 : !named_panel)
        return true;
    Brand ours = brand_of_history(history, call->problems);
    Brand theirs = from ? brand_of_run(from, call->arena, call->problems)
                        : brand_of_panel(named_panel, call->arena);
    if (brands_differ(ours, theirs) || (ours.name && ours.sample != theirs.sample))
        return problems_add(
            call->problems, RULE_LIKELY_SLIP, IN_FILE(history->client_dir),
            "The new run measures %s%s, and so does not join this client, whose "
            "runs measure %s%s.\nGive it a folder of its own.",
            brand_describe(theirs, call->arena), theirs.sample ? " with sample data" : "",
            brand_describe(ours, call->arena), ours.sample ? " with sample data" : "");
    if (from)
        problems_add(call->problems, RULE_CYCLE_LEFT_OUT, IN_FILE(from->dir),
                     "The new run joins the client, and this one before it is not the client's.\n"
                     "Take it in with " NAME_OPERATION("client.adopt") ".");
    return true;
}

/* Sets the client that the run joins, if any, and opens the cycle that it follows there. */
static bool choose_client(OpCall *call, RunPlace *place, const Panel *named_panel) {
    const char *dir = find_client(call, place->dir);
    if (!dir)
        return !problems_errors(call->problems);
    if (fs_is_same(dir, place->dir))
        return problems_add(call->problems, RULE_OUTPUT_EXISTS, IN_FILE(place->dir),
                            "This folder is a client.\nName a new folder in it, like %s.",
                            QUOTE(arena_take(call->arena, start_name_cycle(dir, call->job->now))));
    if (!OP_OWN(call, folder_lock_exclusive(dir, call->problems), folder_unlock))
        return false;
    g_autoptr(History) history = history_of_client(dir, call->job);
    bool joins = history && belongs(call, history, named_panel);
    if (!joins || problems_errors(call->problems))
        return !problems_errors(call->problems);
    place->client_dir = dir;
    return call->run || !history->cycles.count || op_open_run_at(call, dir);
}

static bool run(OpCall *call, const void *value, void *started) {
    const Input *input = value;
    StartedRun *result = started;
    RunPlace place = {input->dir};
    if (input->from && !op_open_run_at(call, input->from))
        return false;
    const Panel *panel =
        call->named_panel ? OP_OWN(call, panel_load(call->named_panel, call->problems), panel_free)
                          : NULL;
    if ((call->named_panel && !panel) || !choose_client(call, &place, panel) ||
        (call->run && !op_load_run(call)))
        return false;
    if (!panel)
        panel = call->run ? call->run->panel
                          : OP_OWN(call, panel_load("v2", call->problems), panel_free);
    call->panel = panel;
    size_t carried = 0;
    g_autoptr(Roster) roster = roster_of_panel(panel);
    bool is_made = call->run ? start_next_run(place, call->open_run, panel, &carried)
                             : start_run(place, panel, roster, NULL, call->job);
    if (is_made && !call->run && roster_client(roster))
        subjects_note_everyday(panel, roster_client(roster), NULL,
                               &(Check){call->problems, .arena = call->arena});
    *result = (StartedRun){place.dir, (int64_t)carried, place.client_dir,
                           .follows = call->run ? call->run->dir : NULL};
    return is_made;
}

const Operation OPERATION_RUN_INIT = {
    "run.init",
    "Start a run: one folder for one cycle of measurement",
    "The folder gets a frozen copy of the panel, empty journals, and a blank decision memo and "
    "attribution ledger. The panel's brand becomes the first subject. A run that is started in a "
    "client's folder, or from one of its runs, joins that client.",
    .input = &INPUT,
    .result = &STARTED_RUN_SHAPE,
    .role = ROLE_OWNER,
    .writes = true,
    .is_local = true,
    .run = run,
};
