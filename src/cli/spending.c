#include "cli/spending.h"

#include "cli/args.h"

#include <math.h>

Keys *spending_keys(Call *call) {
    const char *file = args_text(call, "env-file");
    g_autofree char *dir = file && !fs_is_stdin(file) ? run_locate(file) : NULL;
    if (!dir)
        return keys_load(file, call->problems);
    problems_add(call->problems, RULE_KEY_MISSING, IN_FILE(file),
                 "This file of keys lies inside a run, and runs are copied and handed over.\n"
                 "Move it elsewhere, such as your home folder.");
    return NULL;
}

const char *spending_text(const Call *call, Usage usage) {
    const char *cost =
        usage.has_cost ? arena_printf(call->arena, "$%.4f", usage.dollars) : "cost not reported";
    if (!usage.has_tokens)
        return cost;
    return arena_printf(call->arena, "%s in and %s out, %s",
                        COUNTED((size_t)usage.input_tokens, "token"),
                        NUMBER((size_t)usage.output_tokens), cost);
}

void spending_put(JsonWriter *json, Usage usage) {
    json_put_number(json, "inputTokens", usage.has_tokens ? (double)usage.input_tokens : NAN);
    json_put_number(json, "outputTokens", usage.has_tokens ? (double)usage.output_tokens : NAN);
    json_put_number(json, "costUsd", usage.has_cost ? round(usage.dollars * 1e9) / 1e9 : NAN);
}
