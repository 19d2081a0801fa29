/* Files many saved replies of SerpApi and DataForSEO, each under the question that it names. */
#pragma once

#include "workflow/capture/submission.h"

enum { REPLY_IMPORT_BYTES_MAX = 512 * 1024 * 1024 };

typedef enum { REPLY_NEW, REPLY_HELD, REPLY_TOO_EARLY, REPLY_LEFT_OUT, REPLY_FATES } ReplyFate;

/* What became of one reply. */
typedef struct {
    const char *file;
    int64_t line; /* 0 for a file's only reply */
    int64_t task; /* 0 for a reply's only task */
    ReplyFate fate;
    const char *prompt_id; /* NULL for one that is left out */
    const char *reason;    /* only for that one */
} ImportedReply;

typedef LIST_OF(ImportedReply) ImportedReplies;

typedef struct {
    TextList paths; /* files and folders */
    LIST_OF(Upload) uploads;
    Micros since; /* earlier replies are passed over */
    bool is_dry_run;

    ImportedReplies replies; /* in the order of reading */
    size_t counts[REPLY_FATES];
    size_t other_files; /* in the folders, and not read */
    Filings filed;      /* oldest first. In a dry run they have no id */
} ReplyImport;

/* Files all the new ones or none. A reply is held when any cycle of the history has it or has
 * voided it, or when it came earlier in the same import. Each that is left out is a warning, and
 * the import is refused when all are. The results live in `arena`. */
bool reply_import_file(OpenRun *open_run, ReplyImport *import, Arena *arena);
