#include "ops/results/positions.h"

#include "ops/results/results.h"
#include "workflow/report/run_captures.h"

#include <math.h>

typedef struct {
    Capture capture;
    Placing placing;
    double unknown; /* NaN where no result was read */
    const char *reason;
    bool retried;
} PlacedSearch;

typedef struct {
    const char *run;
    LIST_OF(PlacedSearch) searches;
} RunSearches;

struct PositionRow {
    const char *prompt_id;
    const char *prompt_text;
    const char *subject_id;
    const char *subject_domain;
    Locale requested;
    LIST_OF(RunSearches) runs;
};

static const Member FIELDS[] = {
    RUNS_FIELD,
    RESULTS_FIELD(subject, "subject", &TEXT_SHAPE, "show only this subject"),
};
static const Shape INPUT = {OBJECT_OF(ResultsInput, FIELDS)};

#define OF_SEARCH(...) MEMBER(PlacedSearch, __VA_ARGS__)
static const Member SEARCH_MEMBERS[] = {
    OF_SEARCH(capture.id, "captureId", &TEXT_SHAPE, "the capture"),
    OF_SEARCH(capture.session_id, "sessionId", &TEXT_SHAPE, "its session"),
    OF_SEARCH(capture.session_number, "sessionNumber", &COUNT_OR_NULL_SHAPE, "which of the plan's"),
    OF_SEARCH(capture.observed_at, "observedAt", &TIME_SHAPE, "when it was made"),
    OF_SEARCH(placing.outcome, "outcome", CHOICE_OF(PLACING_NAMES), "what was found"),
    OF_SEARCH(placing.position, "position", &COUNT_OR_NULL_SHAPE, "the subject's best"),
    OF_SEARCH(placing.url, "url", &TEXT_OR_NULL_SHAPE, "the page at that position"),
    OF_SEARCH(placing.host, "host", &TEXT_OR_NULL_SHAPE, "its site"),
    OF_SEARCH(placing.further_domain, "furtherDomain", &MAYBE_SHAPE, "whether it is a further one"),
    OF_SEARCH(placing.depth, "depth", &COUNT_OR_NULL_SHAPE, "the last position that was read"),
    OF_SEARCH(unknown, "unknownResults", &NUMBER_OR_NULL_SHAPE, "those of unknown destination"),
    OF_SEARCH(reason, "reason", &TEXT_OR_NULL_SHAPE, "why the search failed"),
    OF_SEARCH(retried, "retried", &BOOL_SHAPE, "whether the session went on to read the page"),
    OF_SEARCH(capture.coverage, "coverage", &DEPTH_SHAPE, "how deep the results were read"),
    OF_SEARCH(capture.context.confirmed, "confirmed", &LOCALE_SHAPE, "what was seen to apply"),
    OF_SEARCH(capture.limitations, "limitations", &TEXTS_SHAPE, "what is not known"),
};
static const Shape SEARCH = {OBJECT_OF(PlacedSearch, SEARCH_MEMBERS)};

static const Member RUN_MEMBERS[] = {
    MEMBER(RunSearches, run, "run", &TEXT_SHAPE, "the run"),
    MEMBER(RunSearches, searches, "searches", LIST_SHAPE_OF(&SEARCH), "its searches"),
};
static const Shape RUN = {OBJECT_OF(RunSearches, RUN_MEMBERS)};

static const Member ROW_MEMBERS[] = {
    MEMBER(PositionRow, prompt_id, "promptId", &TEXT_SHAPE, "the question"),
    MEMBER(PositionRow, prompt_text, "promptText", &TEXT_SHAPE, "its wording"),
    MEMBER(PositionRow, subject_id, "subjectId", &TEXT_SHAPE, "the subject"),
    MEMBER(PositionRow, subject_domain, "subjectDomain", &TEXT_SHAPE, "its main site"),
    MEMBER(PositionRow, requested, "requested", &LOCALE_SHAPE, "what was asked for"),
    MEMBER(PositionRow, runs, "runs", LIST_SHAPE_OF(&RUN), "each run's searches"),
};
static const Shape ROW = {OBJECT_OF(PositionRow, ROW_MEMBERS)};

static const Member MEMBERS[] = {
    MEMBER(PositionsResult, panel_version, "panelVersion", &TEXT_SHAPE, "the runs' panel"),
    MEMBER(PositionsResult, positions.runs, "runs", &TEXTS_SHAPE, "the runs, the earliest first"),
    MEMBER(PositionsResult, rows, "rows", LIST_SHAPE_OF(&ROW), "one for each search and subject"),
    MEMBER(PositionsResult, positions.not_collected, "notCollected", &TEXTS_SHAPE,
           "the questions that no run searched for"),
};
static const Shape RESULT = {OBJECT_OF(PositionsResult, MEMBERS)};

static PlacedSearch place(const Search *search, const Tracked *tracked) {
    Placing placing = placing_of(search->capture, tracked);
    return (PlacedSearch){*search->capture, placing, placing.depth ? (double)placing.unknown : NAN,
                          search_failure(search->capture), search->retried};
}

static PositionRow make_row(const Keyword *keyword, const Tracked *tracked, TextList runs,
                            Arena *arena) {
    PositionRow row = {keyword->prompt->id, keyword->prompt->text, tracked->subject.id,
                       tracked->domain, keyword->locale};
    for (size_t run = 0; run < runs.count; run++) {
        Searches searches = keyword_searches_in(keyword, run);
        RunSearches *placed = LIST_ADD(arena, row.runs);
        *placed = (RunSearches){runs.items[run], {ARENA_NEW(arena, PlacedSearch, searches.count)}};
        FOR_EACH (search, searches)
            placed->searches.items[placed->searches.count++] = place(search, tracked);
    }
    return row;
}

static bool run(OpCall *call, const void *value, void *out) {
    const ResultsInput *input = value;
    const Periods *runs = results_load_runs(call, input);
    const Positions *positions =
        runs ? OP_OWN(call, run_captures_positions(runs, input->subject), positions_free) : NULL;
    if (!positions)
        return false;
    PositionsResult *result = out;
    *result = (PositionsResult){positions->panel->version, .positions = *positions};
    FOR_EACH (keyword, positions->keywords)
        FOR_EACH (tracked, positions->subjects)
            if (tracked_is_admitted(*tracked, keyword->prompt, positions->panel))
                *LIST_ADD(call->arena, result->rows) =
                    make_row(keyword, *tracked, positions->runs, call->arena);
    return true;
}

const Operation OPERATION_POSITIONS = {
    "positions",
    "Show each subject's position in Google's organic results",
    "Runs stand side by side in time order, for each requested country, language and device. Every "
    "session is shown, and nothing is averaged.",
    .input = &INPUT,
    .result = &RESULT,
    .role = ROLE_VIEWER,
    .is_long = true,
    .run = run,
};
