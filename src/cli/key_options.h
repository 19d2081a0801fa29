/* What `collect` and `engine test` share: keys, and the account of what was spent. */
#pragma once

#include "cli/command.h"
#include "workflow/collect/collection.h"

#define ENV_FILE_OPTION \
    { "env-file", "FILE", "a file of NAME=key lines, kept outside the run", OPTION_PATH }

/* From the environment and --env-file. */
Keys *key_options_load(Call *call);

void key_options_put_usage(JsonWriter *json, Usage usage);
