/* Files concluded attempts on a thread of its own, so that the network loop never waits for a disk.
 * Whatever has gathered during one append goes into the next. */
#pragma once

#include "workflow/collect/live_attempt.h"

typedef struct Filer Filer;

/* The study is the filer's alone until filer_finish. */
Filer *filer_start(Study *study);
/* Takes the attempt over. */
void filer_add(Filer *filer, Asking *asking);
/* The attempts that are not on disk yet, or -1 once filing has failed. */
ptrdiff_t filer_backlog(Filer *filer);
/* Files the rest, reports any failure to the study's job, and frees the filer. */
void filer_finish(Filer *filer);
