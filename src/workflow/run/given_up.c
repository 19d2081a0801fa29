#include "workflow/run/given_up.h"

#include "base/text.h"

SessionAttempts planned_attempts(const OpenRun *open_run, const Planned *sample) {
    return captures_session_attempts(open_run->captures, sample->prompt->id, sample->surface,
                                     sample->session_number);
}

PlannedList given_up_among(const OpenRun *open_run, PlannedList failed, const char *engine,
                           Arena *arena) {
    PlannedList given_up = {0};
    FOR_EACH (sample, failed) {
        const Engine *owner = engines_owner(open_run->settings->engines, sample->surface);
        if (owner && (!engine || text_equal(owner->name, engine)) &&
            session_is_given_up(planned_attempts(open_run, sample)))
            *LIST_ADD(arena, given_up) = *sample;
    }
    return given_up;
}

static void warn_of_engine(const OpenRun *open_run, const char *engine, PlannedList given_up,
                           Arena *arena) {
    const CaptureEntry *latest = planned_attempts(open_run, given_up.items).latest;
    const Capture *capture = open_run_read_capture(open_run, latest, arena);
    if (capture)
        problems_add(
            open_run->job->problems, RULE_UNANSWERED, NOWHERE,
            "The engine %s has given up %s, refused, cut off or empty at least %d times. The "
            "question %s last got: %s.\nWhat is given up enters no rate. To ask again, which may "
            "be "
            "billed, use " NAME_OPERATION("collect") " with " NAME_FIELD("retryFailed") ".",
            QUOTE(engine), COUNTED(given_up.count, "sample"), OWN_FAILURES_MAX,
            QUOTE(latest->prompt->id), QUOTE(capture->reason));
}

void given_up_warn(const OpenRun *open_run, PlannedList failed) {
    g_autoptr(Arena) arena = arena_new();
    FOR_EACH (engine, open_run->settings->engines) {
        PlannedList own = given_up_among(open_run, failed, engine->name, arena);
        if (own.count)
            warn_of_engine(open_run, engine->name, own, arena);
    }
}
