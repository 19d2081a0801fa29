#include "workflow/action/evidence.h"

#include "base/text.h"
#include "store/amendments.h"
#include "workflow/client/history.h"
#include "workflow/run/observations.h"

typedef struct {
    TextList paths;
    TextList real_paths;
    Arena *arena;
} Journals;

static void add_journal(Journals *journals, const char *named, Problems *problems) {
    const char *path = run_journal_at(named, journals->arena, problems);
    const char *real = arena_take(journals->arena, fs_real_path(path));
    if (text_list_has(journals->real_paths, real))
        return;
    *LIST_ADD(journals->arena, journals->real_paths) = real;
    *LIST_ADD(journals->arena, journals->paths) = path;
}

/* A cycle that is missing is no fault in itself: a reference into it will say so. */
static bool add_cycles(Journals *journals, EvidenceSources sources, bool with_later,
                       const Job *job) {
    g_autoptr(Problems) ignored = problems_new();
    g_autoptr(History) history = history_of_run(sources.run, &(Job){ignored});
    for (size_t i = 0; i < (with_later ? history->cycles.count : history->position + 1); i++) {
        const Run *run = i == history->position
                             ? sources.run
                             : history_open(history, &history->cycles.items[i], ignored);
        if (run && panel_check_same(sources.panel, run->panel, run->dir, ignored))
            add_journal(journals, run->dir, ignored);
    }
    return problems_pass_failures(job->problems, ignored);
}

static bool note_retracted(ObservationSet *attempts, TextList journals, const Job *job) {
    g_autoptr(Arena) arena = arena_new();
    Amendments amendments = {0};
    FOR_EACH (path, journals) {
        g_autofree char *dir = fs_is_stdin(*path) ? NULL : run_locate(*path);
        if (dir && !amendments_load(dir, &amendments, arena, job))
            return false;
    }
    FOR_EACH (amendment, amendments)
        if (amendment->journal == AMENDED_OBSERVATIONS && !amendment->new_record)
            observation_set_retire(attempts, amendment->record_id);
    return true;
}

ObservationSet *action_evidence_load(EvidenceSources sources, bool with_later, const Job *job) {
    g_autoptr(Arena) arena = arena_new();
    Journals journals = {.arena = arena};
    if (sources.run && !add_cycles(&journals, sources, with_later, job))
        return NULL;
    size_t errors = problems_errors(job->problems);
    FOR_EACH (named, sources.journals)
        add_journal(&journals, *named, job->problems);
    if (problems_errors(job->problems) != errors)
        return NULL;
    g_autoptr(ObservationSet) attempts = observations_load(journals.paths, sources.panel, job);
    return attempts && note_retracted(attempts, journals.paths, job) ? g_steal_pointer(&attempts)
                                                                     : NULL;
}

bool action_evidence_has(const ObservationSet *attempts, TextList ids) {
    FOR_EACH (id, ids)
        if (!observation_set_find(attempts, *id) && !observation_set_is_retired(attempts, *id))
            return false;
    return true;
}

ObservationSet *action_evidence_load_for(EvidenceSources sources, TextList ids, const Job *job) {
    ObservationSet *attempts = action_evidence_load(sources, false, job);
    if (!attempts || !sources.run || action_evidence_has(attempts, ids))
        return attempts;
    observation_set_free(attempts);
    return action_evidence_load(sources, true, job);
}

TextList action_named_observations(const Action *action, Arena *arena) {
    return text_list_union(action->before_ids, action->retest_ids, arena);
}
