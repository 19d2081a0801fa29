/* The next steps for a client, and the order in which they stand. */
#pragma once

#include "measure/scope.h"
#include "model/step_record.h"

/* Of steps that are otherwise equal, the earlier kind comes first. */
typedef enum {
    STEP_UNBLOCK_CRAWLER,
    STEP_UNBLOCK_PAGE,
    STEP_REDIRECT,
    STEP_CORRECT_CLAIM,
    STEP_GET_LISTED,
    STEP_ANSWER_TOPIC,
    STEP_WIN_BACK,
} StepKind;
extern const char *const STEP_KIND_NAMES[];

/* What is wrong with one of the client's pages. The first three hide it altogether. */
typedef enum {
    STEP_FAULT_NOINDEX,
    STEP_FAULT_CHALLENGE,
    STEP_FAULT_ERROR,
    STEP_FAULT_NOSNIPPET,
    STEP_FAULT_CANONICAL,
    STEP_FAULT_THIN,
    STEP_FAULTS,
} StepFault;
extern const char *const STEP_FAULT_NAMES[];

/* A page or a search, and how many of the step's answers have it. */
typedef struct {
    const char *text;
    int64_t answers;
} StepCount;
typedef LIST_OF(StepCount) StepCounts;

typedef struct {
    const char *id; /* made from its kind and its subject, so it holds from cycle to cycle */
    StepKind kind;
    const char *about; /* crawlers, a page's name, a claim's words or a topic */
    const char *url;   /* the page to change, or NULL where a person must choose one */
    /* An attempt for each answer that it touches. Those of a lost citation are of the cycle before.
     */
    const ObservationSet *attempts;
    ObservationEntries answers;
    TextList prompt_ids; /* on the latest panel */

    /* The evidence, as far as its kind has it. */
    StepFault fault;
    Moment read_at;       /* of the fetch that shows it; missing where nothing was read */
    const char *shown_by; /* the rule, tag, status or passage, as the site wrote it; or NULL */
    int64_t line;         /* of that rule in robots.txt */
    bool also_trains;     /* one of its crawlers serves training too */
    TextList names;       /* the crawlers that are kept out, or the rivals that the page names */
    const char *claim_id; /* of a wrong claim */
    const char *source;   /* the page that was read and carries that claim */
    StepCounts pages;     /* blocked, faulty alike, rivals', or cited beside the claim */
    StepCounts searches;
    const char *question; /* one of a topic's, where the topic has no name; else NULL */
    bool is_by_names;     /* a topic goes by the brands that are named, as none is cited */

    const StepRecord *dismissal; /* or NULL */
    const char *action_ref;      /* of its open action, or NULL */
} RankedStep;

typedef LIST_OF(RankedStep) RankedSteps;

/* Evidence that the client has yet to gather, the most useful first. */
typedef enum { LACK_RIVALS, LACK_SOURCES, LACK_SITE_CHECK, LACK_TRAFFIC } StepLack;
extern const char *const STEP_LACK_NAMES[];
typedef LIST_OF(StepLack) StepLacks;

/* Fewer answers than this are no pattern. */
enum { STEP_ANSWERS_MIN = 2 };

/* Adds a step with its id. `key` tells it from the others of its kind. */
RankedStep *steps_add(RankedSteps *steps, StepKind kind, const char *key, const char *about,
                      Arena *arena);
/* Gives a step these answers, and those of their questions that `panel` asks. */
void step_touch(RankedStep *step, const ObservationSet *attempts, ObservationEntries answers,
                const Panel *panel, Arena *arena);

/* 1 for what keeps engines out, 2 for another fault, and 3 for the rest. */
int step_tier(const RankedStep *step);
/* By tier, then the most answers, then by kind and name. */
void steps_rank(RankedSteps steps);
/* Those that are not dismissed, ranked. A scope that narrows counts only its own answers. */
RankedSteps steps_standing(RankedSteps steps, Scope scope, Arena *arena);
RankedSteps steps_dismissed(RankedSteps steps, Arena *arena);
