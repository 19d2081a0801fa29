#include "web/parts/tracking_status.h"

#include "base/phrase.h"
#include "base/text.h"
#include "ops/client/tracking.h"
#include "web/http/call.h"
#include "web/http/page_words.h"
#include "web/jobs/tracker.h"
#include "workflow/track/autotrack.h"

static const char *time_words(Micros at, Arena *arena) {
    return phrase_translate(arena_strdup(arena, track_time_text(at).text), arena);
}

static const char *when_due(Micros at, Arena *arena) {
    return at <= time_now() ? TR("now") : arena_printf(arena, TR("on %s"), time_words(at, arena));
}

static const char *first_problem(const Problems *problems, Arena *arena) {
    if (!problems_count(problems))
        return NULL;
    const Problem *problem = problems_get(problems, 0);
    return arena_printf(arena, TR("%s: %s"), page_file_name(problem->place.file, arena),
                        page_message(problem->what, arena));
}

json_t *tracking_status_of_folder(const WebRequest *request, TextList client_dirs) {
    if (!client_dirs.count)
        return json_null();
    Arena *arena = request->arena;
    Micros last_ran = 0, next_due = INT64_MAX;
    size_t tracked = 0;
    g_autoptr(Problems) ignored = problems_new(); /* each client's card says what is wrong */
    FOR_EACH (dir, client_dirs) {
        const Client *client = client_read(*dir, arena, ignored);
        const TrackState *state = client && client_cadence(client) != CADENCE_NONE
                                      ? track_state_read(*dir, arena, ignored)
                                      : NULL;
        if (!state)
            continue;
        tracked++;
        last_ran = MAX(last_ran, state->last_ran.at);
        if (!track_state_is_current(state, client))
            next_due = 0;
        else if (state->next_due.text)
            next_due = MIN(next_due, state->next_due.at);
    }
    g_autoptr(Problems) problems = problems_new();
    bool is_on = autotrack_is_on(workspace_folder(request->workspace), problems);
    return json_pack("{s:b, s:b, s:b, s:s?, s:s?, s:o}", "on", is_on, "atWork",
                     tracker_is_at_work(request->jobs), "hasCadence", tracked > 0, "lastRan",
                     last_ran ? time_words(last_ran, arena) : NULL, "nextDue",
                     next_due == INT64_MAX ? NULL : when_due(next_due, arena), "fault",
                     template_text(first_problem(problems, arena)));
}

json_t *tracking_status_of_client(const Client *client, const char *dir, Arena *arena) {
    if (client_cadence(client) == CADENCE_NONE)
        return json_null();
    g_autoptr(Problems) problems = problems_new();
    const MonthlyUse *use = monthly_use_of_client(client, dir, arena, problems);
    const TrackState *state = track_state_read(dir, arena, problems);
    bool is_known = state && track_state_is_current(state, client);
    const char *fault = first_problem(problems, arena);
    return json_pack(
        "{s:s, s:s?, s:s?, s:s?, s:o}", "cadence", TR(CADENCE_NAMES[client_cadence(client)]), "use",
        use ? phrase_translate(monthly_use_text(use, arena), arena) : NULL, "waitsFor",
        is_known ? TR(waits_for_text(state->waits_for)) : NULL, "nextDue",
        is_known && state->next_due.text ? when_due(state->next_due.at, arena) : NULL, "fault",
        template_text(is_known && !fault ? page_message(state->fault, arena) : fault));
}

void tracking_status_switch(WebRequest *request) {
    const char *folder = workspace_folder(request->workspace);
    OpCall *call = request_prepare(request, &OPERATION_AUTOTRACK, NULL);
    /* The folder is the server's own, and never one that the page names. */
    call->dir = folder;
    call->is_remote = folder == NULL;
    if (!op_run(call))
        return;
    bool is_on = ((const AutotrackResult *)call->result)->on;
    if (is_on)
        tracker_start(request->jobs, folder, request->keys_file);
    else
        tracker_stop(request->jobs);
    request_redirect(request, "/", is_on ? TR("Tracking is on.") : TR("Tracking is off."));
}
