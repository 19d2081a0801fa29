/* The files of vendors' replies that some paths stand for. */
#pragma once

#include "base/os/fs.h"

/* `path` itself or, for a folder, the files under it that may hold replies: those that end in
 * .json, .jsonl or .ndjson, and are not hidden. `others` is raised by the rest. */
bool reply_files_list(const char *path, TextList *files, size_t *others, Arena *arena,
                      Problems *problems);

/* Whether `path` is a file of replies, or a folder with one and with no ChatGPT conversations. */
bool reply_files_recognise(const char *path);
