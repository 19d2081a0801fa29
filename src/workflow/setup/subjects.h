/* Changing who a run tracks. */
#pragma once

#include "workflow/run/open_run.h"

/* What is left NULL or empty stays as it is, or gets its default. */
typedef struct {
    const char *id;
    const char *name;
    const char *domain; /* a host name, or the address of a home page */
    const char *kind;
    TextList aliases; /* these three are added */
    TextList other_domains;
    TextList not_phrases;
    TextList removed; /* from any of the three */
    bool make_client;
    bool reviews_again; /* retracts the reviews that the changed names contradict */
    const char *by;     /* needed for that, and to change a domain that observations carry */
} SubjectChange;

/* Each gives the subject as the open run then holds it. Adding one that the run already tracks,
 * under the same name and domain, only adds to its lists. */
const Tracked *subjects_add(OpenRun *open_run, const SubjectChange *change);
const Tracked *subjects_edit(OpenRun *open_run, const SubjectChange *change);
/* Its observations are retracted with it, and `by` is needed when it has any. */
bool subjects_remove(OpenRun *open_run, const char *id, const char *by);

/* The roster as editing or adding the subject `change->id` would leave it, for the caller to free.
 * NULL after a problem. */
Roster *subjects_foresee(const OpenRun *open_run, const SubjectChange *change, Check *check);

/* Adds to the roster of a run that is yet to be made. The draft lives in the check's arena. */
bool subjects_draft(Roster *draft, const Panel *panel, const SubjectChange *change, Check *check);

/* Warns of each name or alias that is an everyday word, and that `old`, which may be NULL, lacks.
 */
void subjects_note_everyday(const Panel *panel, const Tracked *tracked, const Tracked *old,
                            Check *check);

/* The kinds of company that the panel's questions are about. */
TextList subjects_kinds(const Panel *panel, Arena *arena);
