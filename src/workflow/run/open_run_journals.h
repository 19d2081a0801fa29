/* The inside of an open run, for the files of this folder that keep it up to date. */
#pragma once

#include "store/follower.h"
#include "workflow/run/open_run.h"

struct OpenRunJournals {
    Follower observations;
    Follower captures;
    Follower audit;
    Follower judgements;
    Follower tones;
    GArray *observation_ranges; /* of FileRange, one for each attempt */
    GArray *changes;            /* see open_run_changes */
    GString *roster_text;       /* as last read; NULL when there is no file */
    Fd folder;                  /* held open, so that its inode's number stays its own */
};

/* A second open run of the same run. It has its subjects and settings, and has looked at its
 * journals (store/follower.h), but has read none of them. NULL after a problem. */
OpenRun *open_run_unread_twin(const OpenRun *open_run, const Job *job);

void open_run_note_change(OpenRun *open_run, RecordChange change);
size_t open_run_observation_position(const OpenRun *open_run, const char *id);
FileRange *open_run_observation_range(const OpenRun *open_run, size_t position);
