#include "workflow/measured.h"

#include "base/text.h"
#include "workflow/observations.h"
#include "workflow/review.h"

/* The run whose own journal this is, if it is on this very panel. */
static Run *open_owner(const char *journal, const Panel *panel) {
    g_autofree char *dir = fs_is_stdin(journal) ? NULL : run_locate(journal);
    if (!dir || !text_equal(run_journal_named(dir, journal), RUN_OBSERVATIONS))
        return NULL;
    g_autoptr(Problems) unheard = problems_new();
    g_autoptr(Run) run = run_open(dir, unheard);
    return run && panel_check_same(panel, run->panel, dir, unheard) ? g_steal_pointer(&run) : NULL;
}

Measured *measured_load(const char *journal, const Panel *panel, Basis basis, const Job *job) {
    g_autoptr(Measured) measured = g_new0(Measured, 1);
    measured->run = open_owner(journal, panel);
    if (measured->run) {
        measured->study = study_open_on(measured->run, panel, job);
        measured->attempts = measured->study ? review_attempts(measured->study, basis) : NULL;
    } else if (basis == BASIS_REVIEWED) {
        measured->attempts = measured->loaded =
            observations_load((TextList){&journal, 1}, panel, job);
    } else {
        problems_add(job->problems, RULE_USAGE, IN_FILE(fs_display_name(journal)),
                     "The basis \"%s\" needs a run's captures, and this is a bare journal.\n"
                     "Name a run, or leave out --basis.",
                     BASIS_NAMES[basis]);
    }
    return measured->attempts ? g_steal_pointer(&measured) : NULL;
}

void measured_free(Measured *measured) {
    if (!measured)
        return;
    attempts_free(measured->loaded);
    study_free(measured->study);
    run_free(measured->run);
    g_free(measured);
}
