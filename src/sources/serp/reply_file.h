/* Finds the replies in a file that a script saved: one, a JSON list of them, or one after another
 * as in JSON Lines. Each keeps its own bytes. */
#pragma once

#include "base/list.h"

typedef struct {
    const char *text; /* not yet known to be JSON */
    size_t line;      /* where it begins; 0 when the file holds nothing else */
    size_t task;      /* from 1 in a DataForSEO reply of several tasks, and else 0 */
} SavedReply;

/* Calls `take` for each, until it returns false. A reply lives until then. One of several tasks
 * comes as its reply with the other tasks cut out, since those may be another client's. */
bool reply_file_each(const char *text, bool (*take)(const SavedReply *reply, void *context),
                     void *context);

/* Whether the opening of a file looks like a reply of SerpApi or DataForSEO. */
bool reply_file_recognise(const char *opening);
