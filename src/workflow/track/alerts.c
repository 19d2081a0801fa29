#include "workflow/track/alerts.h"

#include "base/text.h"
#include "workflow/notify/notify.h"

static bool queue(const Pass *pass, const char *key, Alert alert) {
    alert.cycle = pass->outcome->cycle;
    return pass->options.dry_run || notify_queue_alert(pass->outcome->dir, key, &alert, &pass->job);
}

/* The key has only the day, so that a pass that is killed before it remembers the failure, or an
 * engine that comes and goes, brings no second alert. */
void alerts_note_failing(Pass *pass, const Engine *engine, const char *reason) {
    TrackedEngine *tracked = track_state_engine(pass->state, engine->surface, pass->arena);
    if (!tracked->failing_since.text)
        tracked->failing_since = moment_from(pass->job.now, pass->arena);
    const char *key = arena_printf(pass->arena, "%s %s", engine->surface,
                                   DAY_TEXT(time_day(tracked->failing_since.at)));
    queue(pass, key, (Alert){ALERT_ENGINE_FAILING, .engine = engine->surface, .reason = reason});
}

void alerts_note_working(Pass *pass, const Engine *engine) {
    track_state_engine(pass->state, engine->surface, pass->arena)->failing_since = (Moment){0};
}

static const char *latest_model(const Captures *captures, const char *surface) {
    for (size_t i = captures_count(captures); i-- > 0;) {
        const CaptureEntry *entry = captures_get(captures, i);
        if (entry->outcome == OUTCOME_ANSWERED && text_equal(entry->surface, surface))
            return entry->model;
    }
    return NULL;
}

void alerts_note_models(Pass *pass) {
    FOR_EACH (engine, pass->open_run->settings->engines) {
        TrackedEngine *tracked = track_state_engine(pass->state, engine->surface, pass->arena);
        const char *model = latest_model(pass->open_run->captures, engine->surface);
        if (!model || text_equal(model, tracked->model))
            continue;
        const char *key =
            arena_printf(pass->arena, "%s %s %s", pass->open_run->run->id, engine->surface, model);
        Alert alert = {ALERT_MODEL_CHANGED, .engine = engine->surface,
                       .model_before = tracked->model, .model_after = model};
        if (!tracked->model || queue(pass, key, alert))
            tracked->model = arena_strdup(pass->arena, model);
    }
}

void alerts_note_cap(Pass *pass, int64_t unanswered) {
    const MonthlyUse *use = pass->outcome->monthly_use;
    const char *key = arena_printf(pass->arena, "%s %lld", use->month, (long long)use->cap);
    queue(pass, key, (Alert){ALERT_CAP_REACHED, .cap = use->cap, .unanswered = unanswered});
}
