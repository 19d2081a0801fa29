#include "web/parts/previous_cycle.h"

#include "workflow/client/history.h"

PreviousCycle previous_cycle_of(const WebRequest *request) {
    g_autoptr(Problems) ignored = problems_new();
    Job job = job_with_problems(request->job, ignored);
    const Run *run = request->open_run->run;
    g_autoptr(History) history = history_of_run(run, &job);
    Cycle *cycle = history_before(history);
    const Run *previous = cycle ? history_open(history, cycle, ignored) : NULL;
    return (PreviousCycle){cycle != NULL, previous && panel_is_child(run->panel, previous->panel)};
}
