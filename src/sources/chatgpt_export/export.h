/* ChatGPT's data export: a private archive, of which only answers to the panel's questions leave.
 */
#pragma once

#include "model/capture.h"

/* One answer to a question of the panel. It lives until the callback returns. */
typedef struct {
    Capture capture;             /* with prompt_id, and the answer's own id as its request id */
    const char *conversation_id; /* turns of one conversation share a session */
    const char *evidence;        /* JSON: that question and that answer, and nothing else */
} ExportedAnswer;

typedef struct {
    const Panel *panel;
    Micros since; /* earlier answers are passed over */
    bool (*take)(const ExportedAnswer *answer, void *context);
    void *context;
    size_t conversations; /* counted while reading */
    size_t too_early;     /* answers to the panel's questions from before `since` */
} ExportReading;

/* Yields the next bytes of a file: their number, 0 at its end, or -1 after a problem. */
typedef ssize_t (*ExportBytes)(void *file, char *buffer, size_t size, Problems *problems);

/* Reads one conversations.json or shard, a conversation at a time. `name` places problems. */
bool chatgpt_export_read(ExportReading *reading, ExportBytes next, void *file, const char *name,
                         Problems *problems);
