/* A run is one cycle of measurement, in one folder of plain files. */
#pragma once

#include "base/os/new_folder.h"
#include "model/amendment.h"
#include "model/panel.h"
#include "model/roster.h"

#define RUN_MANIFEST "run.json"
#define RUN_PANEL "panel.json"
/* The next version of the panel, which the next cycle takes. */
#define RUN_NEXT_PANEL "next-panel.json"
#define RUN_OBSERVATIONS "observations.jsonl"
#define RUN_ACTIONS "actions.jsonl"
#define RUN_CAPTURES "captures.jsonl"
#define RUN_AMENDMENTS "amendments.jsonl"
#define RUN_AUDIT "audit.jsonl"
#define RUN_JUDGEMENTS "judgements.jsonl"
#define RUN_TONES "tones.jsonl"
#define RUN_SUBJECTS "subjects.json"
#define RUN_SETTINGS "settings.json"
#define RUN_EVIDENCE "evidence"

/* One of a run's own files. Each goes in a snapshot, and so in a bundle. */
typedef struct {
    const char *name;
    bool journal;              /* it grows by lines, and a cut-off last line can be repaired */
    bool at_start;             /* a new run has it; any other journal is made by its first line */
    bool required;             /* a run that has lost this journal does not verify */
    bool amendable;            /* a correction rewrites it, by its records' ids */
    AmendedJournal amended_as; /* what an amendment calls it, if it is amendable */
} RunFile;

typedef LIST_OF(const RunFile) RunFiles;

/* A correction rewrites files in this order. */
extern const RunFiles RUN_FILES;

/* The name of the file that such an amendment corrects. */
const char *run_amended_file(AmendedJournal journal);

/* It owns all that it lends. */
typedef struct {
    const char *dir;
    const char *id;                /* lasts through renaming; a copy has the same */
    bool stands_alone;             /* as in a bundle: no other cycle is sought for it */
    bool may_have_amended_actions; /* by its format, when it was opened */
    Panel *panel;
    Moment created_at; /* may be missing */
    GHashTable *paths;
    Arena *arena;
} Run;

/* What run.json alone says of a run's place among others. */
typedef struct {
    const char *dir;
    const char *id;
    Moment created_at;       /* may be missing */
    const char *previous;    /* where the cycle before was when this one began, or NULL */
    const char *previous_id; /* or NULL */
} RunHead;

/* NULL where there is no run, or its run.json cannot be read. It reports only a failure of the
 * machine. */
const RunHead *run_read_head(const char *dir, Arena *arena, Problems *problems);
/* The same, for its id alone. */
const char *run_read_id(const char *dir, Arena *arena, Problems *problems);

/* Also true where the disk fails to say, so that opening the run reports that. */
bool run_is_at(const char *dir);
/* Whether `path` is a run or a client. Wherever a run is opened, a client stands for its latest. */
bool run_is_named_by(const char *path);
/* The folder of the run that `path` is, or lies in, at any depth; else, for a folder, that of its
 * client. NULL when there is none. It is relative where `path` allows. The caller frees it. */
char *run_locate(const char *path);

/* For a file that is taken by itself: refuses one of a run of a newer format, and no other. */
bool run_check_format_beside(const char *path, Problems *problems);

/* Refuses a folder that is not a run, is of a newer format, or whose panel was altered. */
Run *run_open(const char *dir, Problems *problems);
/* Reports an altered panel and goes on with it, so that all else can still be checked. */
Run *run_open_to_verify(const char *dir, Problems *problems);
/* The same run, for one more owner. Each owner frees it, and it lasts until the last has. */
Run *run_share(const Run *run);
void run_free(Run *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Run, run_free)

/* The path of a file in the run, which lives as long as the run. */
const char *run_path(const Run *run, const char *name);

/* A free path for new output, like "RUN/reports/2026-09-10", with `ending` after it. */
const char *run_dated_path(const Run *run, const char *folder, Micros now, const char *ending,
                           Arena *arena);

/* Which of the run's journals `path` is, in the run at `dir`. NULL when it is none of them. */
const char *run_journal_named(const char *dir, const char *path);
/* `path` itself, or the journal in it when it is a folder. It reports only a failure of the
 * machine. */
const char *run_journal_at(const char *path, Arena *arena, Problems *problems);

/* The text of a run.json, in the format that may hold amendments of actions, and captures whose
 * sources are unknown. The caller frees it. */
GString *run_raise_format(const GString *manifest, const char *path, Problems *problems);
/* Under the run's lock: saves that run.json, unless the run has that format already. */
bool run_save_raised_format(const Run *run, Problems *problems);

/* Gives a run that has no record another panel, under its lock. `run` is then out of date.
 *
 * 1. The new panel is durable as panel.unapplied first, where it means nothing yet.
 * 2. run.json is replaced, and pins it. That commits the change.
 * 3. It is renamed to panel.json. Until then a reader takes whichever of the two is pinned. */
bool run_replace_panel(const Run *run, const Panel *panel, Problems *problems);
/* Under the run's lock: completes or drops an interrupted replacement, and refuses a run whose
 * panel was replaced since it was opened. */
bool run_settle_panel(const Run *run, Problems *problems);

/* The subjects as they are saved, without a look at any journal. The caller owns them. */
Roster *run_read_roster(const Run *run, Problems *problems);

/* Writes the files that make `folder` the run `head`. */
bool run_lay_out(NewFolder *folder, const Panel *panel, const RunHead *head, Problems *problems);

/* Reads "v1", "v2" or a file. A run's panel is held against the run's digest. */
Panel *panel_load(const char *name, Problems *problems);
