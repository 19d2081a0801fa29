#include "workflow/track/state.h"

#include "base/phrase.h"
#include "base/text.h"
#include "store/state_file.h"

const char *const WAITS_FOR_NAMES[] = {"cadence",       "first-cycle", "next-pass", "later-day",
                                       "hand",          "next-cycle",  "engine",    "cap",
                                       "other-process", "mending",     NULL};

const char *waits_for_text(WaitsFor waits_for) {
    static const char *const TEXTS[] = {
        [WAITS_FOR_CADENCE] = "a cadence",
        [WAITS_FOR_FIRST_CYCLE] = "you to start its first cycle",
        [WAITS_FOR_NEXT_PASS] = "the next pass to ask what is due",
        [WAITS_FOR_LATER_DAY] = "a later day of its plan",
        [WAITS_FOR_HAND] = "answers that are captured by hand",
        [WAITS_FOR_NEXT_CYCLE] = "its next cycle",
        [WAITS_FOR_ENGINE] = "an engine that is failing",
        [WAITS_FOR_CAP] = "the next month, or a higher cap",
        [WAITS_FOR_OTHER_PROCESS] = "another geoloop that is working on it",
        [WAITS_FOR_MENDING] = "you to mend a fault",
    };
    return TEXTS[waits_for];
}

TimeText track_time_text(Micros at) {
    TimeText whole = time_format(at), text;
    g_snprintf(text.text, sizeof text.text, PHRASE("%.10s at %.5s UTC"), whole.text,
               whole.text + strlen("2026-09-10T"));
    return text;
}

static const Member CYCLE_MEMBERS[] = {
    MEMBER(TrackedCycle, id, "id", &FILLED_TEXT_SHAPE, "the run's id"),
    MEMBER(TrackedCycle, began, "began", &TIME_SHAPE, "a time in its day, week or month"),
    MEMBER(TrackedCycle, finished, "finished", &BOOL_SHAPE, "whether it is done with"),
    MEMBER(TrackedCycle, unjudged, "unjudged", &MAYBE_SHAPE, "whether answers wait for its judge",
           .optional = true),
};
static const Shape CYCLE = {OBJECT_OF(TrackedCycle, CYCLE_MEMBERS), .open = true};

static const Member ENGINE_MEMBERS[] = {
    MEMBER(TrackedEngine, surface, "surface", &FILLED_TEXT_SHAPE, "what it collects"),
    MEMBER(TrackedEngine, model, "model", &TEXT_OR_NULL_SHAPE, "its latest model"),
    MEMBER(TrackedEngine, failing_since, "failingSince", &TIME_OR_NULL_SHAPE,
           "when it first failed"),
};
static const Shape ENGINE = {OBJECT_OF(TrackedEngine, ENGINE_MEMBERS), .open = true};

#define OPTIONAL(...) MEMBER(TrackState, __VA_ARGS__, .optional = true)
static const Member MEMBERS[] = {
    OPTIONAL(cycles, "cycles", LIST_SHAPE_OF(&CYCLE), "the cycles that are followed"),
    OPTIONAL(engines, "engines", LIST_SHAPE_OF(&ENGINE), "how each engine was last seen"),
    OPTIONAL(last_ran, "lastRan", &TIME_OR_NULL_SHAPE, "the end of the last pass"),
    OPTIONAL(next_due, "nextDue", &TIME_OR_NULL_SHAPE, "when there is work again"),
    OPTIONAL(waits_for, "waitsFor", CHOICE_OF(WAITS_FOR_NAMES), "what the client waits for"),
    OPTIONAL(fault, "fault", &TEXT_OR_NULL_SHAPE, "the first error of that pass"),
    OPTIONAL(cadence, "cadence", CHOICE_OF(CADENCE_NAMES), "the cadence at that time"),
    OPTIONAL(monthly_cap, "monthlyCap", &COUNT_OR_NULL_SHAPE, "the cap at that time"),
};
static const Shape STATE = {OBJECT_OF(TrackState, MEMBERS), KEEPING_UNKNOWN(TrackState)};

static char *path_in(const char *client_dir) {
    return g_build_filename(client_dir, TRACKING_FOLDER, "progress.json", NULL);
}

TrackState *track_state_read(const char *client_dir, Arena *arena, Problems *problems) {
    g_autofree char *path = path_in(client_dir);
    return state_file_read(path, &STATE, arena, problems);
}

bool track_state_write(const TrackState *state, const char *client_dir, Problems *problems) {
    g_autofree char *path = path_in(client_dir);
    return state_file_write(path, &STATE, state, problems);
}

bool track_state_is_current(const TrackState *state, const Client *client) {
    return state->last_ran.text && client->tracking &&
           state->cadence == client->tracking->cadence &&
           state->monthly_cap == client->tracking->monthly_cap;
}

bool track_state_is_due(const TrackState *state, const Client *client, Micros now) {
    if (!track_state_is_current(state, client) || now < state->last_ran.at ||
        (state->next_due.text && now >= state->next_due.at))
        return true;
    return state->waits_for != WAITS_FOR_ENGINE &&
           now / MICROS_AN_HOUR != state->last_ran.at / MICROS_AN_HOUR;
}

TrackedCycle *track_state_find_cycle(const TrackState *state, const char *id) {
    FOR_EACH (cycle, state->cycles)
        if (text_equal(cycle->id, id))
            return cycle;
    return NULL;
}

TrackedEngine *track_state_engine(TrackState *state, const char *surface, Arena *arena) {
    FOR_EACH (engine, state->engines)
        if (text_equal(engine->surface, surface))
            return engine;
    TrackState longer = {0};
    FOR_EACH (engine, state->engines)
        *LIST_ADD(arena, longer.engines) = *engine;
    TrackedEngine *added = LIST_ADD(arena, longer.engines);
    added->surface = arena_strdup(arena, surface);
    state->engines = longer.engines;
    return added;
}
