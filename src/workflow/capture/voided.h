/* The answers that were voided, which amendments.jsonl keeps whole. */
#pragma once

#include "workflow/run/open_run.h"

typedef struct {
    const Amendment *amendment; /* who voided it, when and why */
    const Capture *capture;     /* for an imported observation, what that records of one */
    const Prompt *prompt;
} VoidedAnswer;

/* Whether the amendment retracted a capture, or an observation that had none. */
bool voided_is_answer(const Amendment *amendment, Arena *arena);
/* Those amendments, newest first, less the observations that were imported again. */
bool voided_list(const OpenRun *open_run, Amendments *voidings, Arena *arena);
/* False when the old record cannot be read. That is for `verify` to report. */
bool voided_read(const OpenRun *open_run, const Amendment *voiding, VoidedAnswer *answer,
                 Arena *arena);
/* False when no such answer was voided, or after a problem. */
bool voided_find(const OpenRun *open_run, const char *id, VoidedAnswer *answer, Arena *arena);

/* The capture that it was restored as, or NULL. */
const CaptureEntry *voided_restored_as(const OpenRun *open_run, const VoidedAnswer *answer);
/* The answer that its session has had since, or NULL. */
const CaptureEntry *voided_replaced_by(const OpenRun *open_run, const VoidedAnswer *answer);

/* Under the lock: files a voided capture again, with its own time, session and evidence. It gets a
 * new id, so that the amendment stays true, and no review comes back with it. */
const Capture *voided_restore(OpenRun *open_run, const char *id, const char *by, Arena *arena);
