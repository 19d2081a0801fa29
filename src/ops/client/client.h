/* What the operations on clients and their cycles share: finding the client, and their results. */
#pragma once

#include "ops/context.h"
#include "workflow/client/history.h"
#include "workflow/setup/question_list.h"

typedef struct {
    const char *name;
    const char *dir; /* from the client's folder */
    const char *id;
    bool missing;
    bool archived;
} CycleResult;

typedef struct {
    const char *id;
    const char *name;
    const char *dir;
    LIST_OF(CycleResult) runs;
    bool archived;
    Maybe is_sample; /* only in a list */

    Cycles cycles;
    size_t changed; /* the number of runs that joined or left */
} ClientResult;

extern const Shape CLIENT_RESULT_SHAPE, LISTED_CLIENT_SHAPE;

typedef struct {
    LIST_OF(ClientResult) clients;
} ClientsResult;

/* The folder of the client that the call's folder is, lies in, or is a run of. For a local caller
 * that folder is by default the current one. NULL after a problem. */
const char *op_client_dir(OpCall *call);
/* The position of the client's cycle with that name or id, given as the field "cycle". -1 after a
 * problem. */
ptrdiff_t op_find_cycle(OpCall *call, const History *history, const char *named);
/* Refuses, as the field "name", what no cycle may be called. */
bool op_check_cycle_name(OpCall *call, const char *name);
/* Describes the client in `dir` as it is now, and warns of each cycle that is missing. */
bool client_result_fill(OpCall *call, const char *dir, ClientResult *result);

typedef struct {
    const char *dir;
    int64_t carried_actions;
    const char *client_dir; /* or NULL */
    bool existed;

    const char *follows; /* the folder of the cycle that it was started from, or NULL */
    QuestionList table;  /* the questions that were given as one, with what was assumed filled in */
} StartedRun;

extern const Shape STARTED_RUN_SHAPE;
