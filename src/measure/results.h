/* All that a page can show. A part that was not gathered is NULL or empty. It owns nothing. */
#pragma once

#include "measure/action_movement.h"
#include "measure/citations.h"
#include "measure/comparison.h"
#include "measure/corrected.h"
#include "measure/mention_order.h"
#include "measure/overall_trend.h"
#include "measure/rivalry.h"
#include "measure/sample_check.h"
#include "measure/searching.h"
#include "measure/steps.h"
#include "measure/tones.h"
#include "measure/trend.h"
#include "model/saying.h"

/* Reads the whole records behind one period's attempts. Each reader gives NULL after a problem. */
typedef struct {
    const ObservationSet *attempts;
    const char *dir;     /* of the run, or NULL */
    const char *address; /* of the run in the workbench, or NULL */
    /* Where there is no capture, one is made from the observation. */
    const Capture *(*read_capture)(const void *context, const ObservationEntry *attempt,
                                   Arena *arena);
    /* Only for an attempt that was reviewed. */
    const Observation *(*read_observation)(const void *context, const ObservationEntry *attempt,
                                           Arena *arena);
    const void *context;
    /* Gives a short name for the code of a long list of its attempts. It may be NULL. */
    const char *(*shorten_code)(const char *dir, const char *code, Arena *arena);
} Records;

typedef struct {
    const ObservationEntry *attempt;
    const FactCheck *fact;
} WrongClaim;

/* The names that answers keep listing, and that nobody tracks. */
typedef struct {
    CountedList found; /* `text` is the name */
    size_t answers;    /* that were read for them */
} ListedNames;

/* A Google search whose ordinary results say whether the client's site is among them. */
typedef struct {
    const ObservationEntry *attempt;
    int64_t position; /* its best, or 0 */
} OrganicPlace;

/* A page of the gap list that was read, and the tracked brands that it names. */
typedef struct {
    const char *page;
    Micros read_at;
    TextList names;
} ReadGap;

/* Why a report has no comparison. */
typedef enum {
    UNCOMPARED_FIRST,
    UNCOMPARED_UNREAD,
    UNCOMPARED_EMPTY,
    UNCOMPARED_PANEL,
    UNCOMPARED_OVERLAP
} Uncompared;

typedef struct {
    const char *client_id;
    const Report *report;
    Overalls overall;   /* the report's rates. The comparison has the changes */
    PromptList branded; /* the questions that name the client, and yet count */
    const Corrected *corrected;
    const SampleCheck *sample_check; /* of the latest period, on the audited basis */

    size_t answer_count;
    Rivalry rivalry;
    MentionOrder mention_order;
    TonedMentions toned;
    Citations *citations;
    Citations *earlier_citations; /* of the cycle before, where the two are compared */
    Searching *searching;
    ListedNames names;
    LIST_OF(WrongClaim) claims; /* only the first few, the client's before the others */
    size_t claim_count;
    Sayings checked_wrong; /* the client's claims that were checked once, wherever they recur */
    Sayings sayings;       /* about the client */
    LIST_OF(OrganicPlace) organic_places;
    RankedSteps steps; /* the dismissed ones too */
    StepLacks lacks;
    Moment site_checked_at;
    LIST_OF(ReadGap) read_gaps;

    const Comparison *comparison;
    Uncompared uncompared;
    LIST_OF(ActionMovement) action_movements; /* one for each action that is shown */
    TrendCycles cycles; /* the earliest first. A report on a run has at least its own */
    const Trend *trend;
    OverallLines overall_lines; /* over the trend's cycles */

    LIST_OF(Records) records; /* of the periods that are loaded, the latest first */
} Results;
