#include "cli/key_options.h"

#include "cli/args.h"

#include <math.h>

Keys *key_options_load(Call *call) {
    return keys_load_private(args_text(call, "env-file"), call->problems);
}

void key_options_put_usage(JsonWriter *json, Usage usage) {
    json_put_number(json, "inputTokens", usage.has_tokens ? (double)usage.input_tokens : NAN);
    json_put_number(json, "outputTokens", usage.has_tokens ? (double)usage.output_tokens : NAN);
    json_put_number(json, "costUsd", usage.has_cost ? round(usage.dollars * 1e9) / 1e9 : NAN);
}
