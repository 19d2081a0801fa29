/* What `collect` and `engine test` share: keys, and the account of what was spent. */
#pragma once

#include "cli/command.h"
#include "workflow/keys.h"

#define ENV_FILE_OPTION \
    { "env-file", "FILE", "a file of NAME=key lines, kept outside the run", OPTION_PATH }

/* Refuses a file of keys that lies in the run, which is handed to others. */
Keys *spending_keys(Call *call);

/* "1,200 tokens in and 300 out, $0.04". What the service did not report is said to be unknown. */
const char *spending_text(const Call *call, Usage usage);
void spending_put(JsonWriter *json, Usage usage);
