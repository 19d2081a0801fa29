#include "workflow/collect/errand.h"

#include "base/text.h"
#include "model/made_id.h"

/* Someone may have answered the session by hand meanwhile. This answer is paid for, so it is kept
 * as a further one, beyond the plan, where it cannot take the session of a sample that is still to
 * be collected. */
static SessionAttempts find_session(const OpenRun *open_run, Capture *capture) {
    const Plan *plan = open_run->settings->plan;
    for (;; capture->session_number += plan ? plan->sessions : 1) {
        SessionAttempts tries = captures_session_attempts(open_run->captures, capture->prompt_id,
                                                          capture->conditions.surface,
                                                          (uint32_t)capture->session_number);
        if (!tries.valid || outcome_status(capture->outcome) != STATUS_VALID)
            return tries;
    }
}

/* A retry keeps its session even when it is filed together with the failure before it. */
static void name_session(Capture *capture, GHashTable *opened, Arena *arena) {
    char *key = arena_printf(arena, "%d %s %s", (int)capture->session_number,
                             capture->conditions.surface, capture->prompt_id);
    if (!g_hash_table_contains(opened, key))
        g_hash_table_insert(opened, key, (char *)made_id_new('s', arena));
    capture->session_id = g_hash_table_lookup(opened, key);
}

static bool file_captures(OpenRun *open_run, const GPtrArray *attempts) {
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GHashTable) opened = g_hash_table_new(g_str_hash, g_str_equal);
    Filings filings = {0};
    for (guint i = 0; i < attempts->len; i++) {
        Filing *filing = LIST_ADD(arena, filings);
        *filing = ((const LiveAttempt *)attempts->pdata[i])->filing;
        if (!find_session(open_run, &filing->capture).latest)
            name_session(&filing->capture, opened, arena);
    }
    return filing_commit(open_run, filings, arena);
}

static void report_stop(const Workload *workload, const char *why, Problems *problems) {
    problems_add(problems, RULE_SERVICE, NOWHERE,
                 "The engine %s has stopped%s: %s.\n"
                 "Mend that, or wait, and collect again: what is filed is never asked twice.",
                 QUOTE(workload->service.engine->name), why, QUOTE(workload->tally.reason));
}

static void report_unanswered(const Workload *workload, Problems *problems) {
    problems_add(problems, RULE_UNANSWERED, NOWHERE,
                 "The engine %s got no answer for %s. The last failure: %s.\n"
                 "Each failure is filed with its reason, and enters no rate. Collect again "
                 "to retry what is not given up.",
                 QUOTE(workload->service.engine->name),
                 COUNTED(workload->tally.unanswered, "sample"), QUOTE(workload->tally.reason));
}

static void report_interruption(size_t in_flight, Problems *problems) {
    problems_add(problems, RULE_INTERRUPTED, NOWHERE,
                 "Collection was interrupted, with %s in flight.\nAll the rest is "
                 "filed. Collect again to go on.",
                 COUNTED(in_flight, "request"));
}

static void report_unfiled(size_t attempts, Problems *problems) {
    problems_add(problems, RULE_IO, NOWHERE,
                 "Collection stopped, since %s could not be filed.\n"
                 "Mend the fault above, and collect again: what is not filed is still due.",
                 COUNTED(attempts, "attempt"));
}

const Errand ERRAND_COLLECT = {COLLECTING_TASK,   file_captures,       report_stop,
                               report_unanswered, report_interruption, report_unfiled};
