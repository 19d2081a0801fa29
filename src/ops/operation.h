/* An operation is one thing that a user can do. Its file defines an Operation, and ops/table.h has
 * a row for it. That alone makes it a command and a form of the workbench. A command or a page of
 * its own only translates: it fills the input of an OpCall, runs it, and shows the result.
 *
 * All rules about the input belong in the operation, so that every front end refuses alike. It
 * never prints, and its messages name fields and operations as base/message.h describes. */
#pragma once

#include "base/job.h"
#include "base/json/shape.h"
#include "model/role.h"
#include "workflow/run/open_run.h"

/* What op_run makes ready before it calls the operation's function. */
typedef enum {
    NEEDS_NOTHING,  /* the function opens what it wants, with ops/context.h */
    NEEDS_RUN,      /* `run` and `panel` */
    NEEDS_JOURNALS, /* also `open_run` */
    NEEDS_LOCK,     /* the same, under the run's lock until the function returns */
} Needs;

typedef struct OpCall OpCall;

typedef struct {
    const char *name;     /* "subject.add", whose command is by default "subject add" */
    const char *title;    /* "Track a company" */
    const char *details;  /* a sentence or two that suit any front end; may be NULL */
    const Shape *input;   /* an object whose members are its fields; NULL when it has none */
    const void *defaults; /* what the input starts as; NULL for zeroes */
    const Shape *result;  /* an object: what --json prints, besides the members of every result */
    Role role;            /* the least that may call it */
    Needs needs;
    bool writes;       /* it changes or makes something, or spends money */
    bool is_long;      /* it may take more than a moment, and honours the job's progress and stop */
    bool is_local;     /* it makes sense only for a caller at this machine's terminal */
    bool is_for_pages; /* a step of one page, which gets neither a command nor a general form */
    /* It concerns the whole server, as keys, base URLs, mail and people do, so it takes an owner of
     * all clients. So does any owner's operation that is called with no run or client. */
    bool is_for_server_owner;
    bool spans_clients; /* it is called on the folder of clients, and shows each caller their own */
    /* Fills the zeroed result, which may have fields besides its members, for front ends to show.
     * False when there is no result. One that has a result may still have reported errors. */
    bool (*run)(OpCall *call, const void *input, void *result);
} Operation;

/* One call of an operation. The input, the result and all that they point to live as long as it. */
struct OpCall {
    const Operation *operation;
    const Job *job;
    Problems *problems; /* the job's */
    Arena *arena;

    /* Set by the front end. A remote caller is a page, a token or a tool: it gives no path. */
    Role role;
    bool is_remote;
    const Person *caller;    /* who signed in, whose roles limit `role`; else NULL */
    const char *dir;         /* the run or the client that was named, or NULL */
    const char *named_panel; /* a panel file, v1 or v2 that was named, or NULL */
    const char *keys_file;   /* the caller's own file of keys, or its server's, or NULL */
    const char *out_folder;  /* an empty one, for what would else be saved in the run; or NULL */
    void *input;             /* see ops/input.h */
    uint64_t given;          /* a bit for each field */
    GData **kept; /* what a page keeps of the run between calls; only for `is_for_pages` */

    /* Set by ops/context.h, or lent by the front end with op_lend_run. */
    const Run *run;
    OpenRun *open_run;
    const Panel *panel; /* also says whether the result is sample data */

    const void *result; /* NULL until there is one */
    GArray *owned;
};

/* It borrows the job. */
OpCall *op_call_new(const Operation *operation, Role role, const Job *job);
void op_call_free(OpCall *call);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OpCall, op_call_free)

/* Checks the caller's role and the input, prepares what the operation needs, and calls it. It does
 * nothing where an error has been reported already. True when there is a result and no error. */
bool op_run(OpCall *call);

/* The first of those checks alone. False after a problem. */
bool op_admits_caller(OpCall *call);

/* Frees `thing` with the call, the latest first, and gives it back. NULL gives NULL. */
void *op_own(OpCall *call, void *thing, GDestroyNotify destroy);
#define OP_OWN(call, thing, destroy) op_own(call, thing, (GDestroyNotify)(destroy))

/* Reports wrong usage, and names the faulty field unless that is NULL. Returns false. */
bool op_refuse(OpCall *call, const char *field, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* The field of the operation that a problem is about, or NULL: the one in its place, else the one
 * whose `record_member` its pointer ends in, else the first that its message names. */
const Member *op_faulty_field(const Operation *operation, const Problem *problem);
