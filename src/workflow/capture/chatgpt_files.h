/* Finding the conversations of a ChatGPT data export. */
#pragma once

#include "sources/chatgpt_export/export.h"
#include "workflow/capture/submission.h"

/* Whether `path` is a ZIP (but no office document), a folder, or JSON that starts like an export.
 */
bool chatgpt_files_recognise(const char *path);

/* Reads a ZIP (with any ZIPs inside it), an unpacked folder, a shard or conversations.json. */
bool chatgpt_files_read(const char *path, ExportReading *reading, Problems *problems);
/* The same for a file that was uploaded. */
bool chatgpt_files_read_upload(Upload upload, ExportReading *reading, Problems *problems);

/* Whether an export keeps conversations in a file of this name. */
bool chatgpt_files_is_conversations(const char *name);
