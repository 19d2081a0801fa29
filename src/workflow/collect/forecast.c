#include "workflow/collect/forecast.h"

#include "base/text.h"
#include "workflow/collect/runner.h"
#include "workflow/run/given_up.h"

/* NULL where the sample is for no engine that is selected. */
static const Engine *engine_for(const OpenRun *open_run, const Planned *sample,
                                Selection selection) {
    const Engine *engine = engines_owner(open_run->settings->engines, sample->surface);
    return engine && (!selection.engine || text_equal(engine->name, selection.engine)) ? engine
                                                                                       : NULL;
}

static void add_requests(Forecast *forecast, const Engine *engine) {
    const Adapter *adapter = adapter_named(engine->adapter);
    int64_t pages = adapter && adapter->asks_each_page ? MAX(engine->pages, 1) : 1;
    forecast->usual += pages;
    forecast->most +=
        (pages + (adapter ? adapter->follow_ups_max : 0)) * (1 + RUNNER_DEFAULTS.retries);
}

static void add_fresh(Forecast *forecast, const OpenRun *open_run, PlannedList samples,
                      Selection selection) {
    FOR_EACH (sample, samples) {
        const Engine *engine = engine_for(open_run, sample, selection);
        forecast->fresh += engine != NULL;
        if (engine)
            add_requests(forecast, engine);
    }
}

static void add_failed(Forecast *forecast, const OpenRun *open_run, PlannedList samples,
                       Selection selection) {
    FOR_EACH (sample, samples) {
        const Engine *engine = engine_for(open_run, sample, selection);
        if (!engine)
            continue;
        if (!selection.everything_failed &&
            session_is_given_up(planned_attempts(open_run, sample))) {
            forecast->given_up++;
        } else {
            forecast->failed++;
            add_requests(forecast, engine);
        }
    }
}

Forecast forecast_of(const OpenRun *open_run, const Progress *progress, Selection selection) {
    Forecast forecast = {.next_day = INT32_MAX};
    add_fresh(&forecast, open_run, progress->due, selection);
    add_failed(&forecast, open_run, progress->retries, selection);
    if (selection.ahead) {
        add_fresh(&forecast, open_run, progress->later, selection);
        return forecast;
    }
    FOR_EACH (sample, progress->later)
        if (engine_for(open_run, sample, selection)) {
            forecast.later++;
            forecast.next_day = MIN(forecast.next_day, sample->day);
        }
    return forecast;
}
