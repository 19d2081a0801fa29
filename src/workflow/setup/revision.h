/* Revising a cycle's questions. Until the cycle holds a record, its own panel is replaced. From
 * then on the revision waits in the cycle as the panel's next version, and the next cycle takes it.
 * Nothing then removes it, so starting that cycle stays one write. */
#pragma once

#include "model/panel_diff.h"
#include "workflow/run/open_run.h"
#include "workflow/setup/question_list.h"

/* What keeps a cycle's own panel as it is. */
typedef enum {
    FROZEN_BY_NOTHING,
    FROZEN_BY_ATTEMPTS, /* also failed and voided ones */
    FROZEN_BY_ACTIONS,  /* a step of an action that no other cycle holds */
} FrozenBy;

/* False after a problem. */
bool revision_find_frozen(const OpenRun *open_run, FrozenBy *frozen);
/* Sets `waiting`, for the caller to free, where a version waits. False after a problem. */
bool revision_read_waiting(const Run *run, Panel **waiting, Problems *problems);

typedef struct {
    QuestionList *list;   /* all the questions. An id says which question a row was */
    const char *file;     /* names them in problems */
    const char *domain;   /* the brand's main site, or NULL to keep it */
    const char *based_on; /* the digest of the panel that was edited, or NULL for any */
    bool only_own;        /* refuses a cycle that has been frozen meanwhile */
} Revision;

typedef struct {
    const char *version;
    const char *sha256;
    int64_t questions;
    bool changed;
    bool waits; /* for the next cycle */
} Revised;

/* After it has replaced the run's own panel, `open_run` is out of date. The result lives in
 * `arena`. */
bool revision_save(OpenRun *open_run, const Revision *revision, Revised *revised, Arena *arena);
/* `based_on` is the digest of the version to withdraw, or NULL for any. */
bool revision_withdraw(OpenRun *open_run, const char *based_on, Revised *revised, Arena *arena);
