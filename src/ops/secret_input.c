#include "ops/secret_input.h"

#include "base/encoding.h"

enum { SECRET_BYTES_MAX = 8000 };

/* The secret itself may have been typed for the file's name, so no problem quotes that name. */
char *op_read_secret(OpCall *call, const InputFile *given, const char *what) {
    g_autoptr(Problems) unshown = problems_new();
    OpCall quiet = *call;
    quiet.problems = unshown;
    const InputFile *file = op_read_file(&quiet, given, SECRET_BYTES_MAX);
    g_autoptr(GString) text = file ? encoding_decode_text(file->bytes, file->length) : NULL;
    if (text)
        return arena_strdup(call->arena, text->str);
    problems_add(call->problems, problems_has_rule(unshown, RULE_IO) ? RULE_IO : RULE_INPUT_MISSING,
                 AT_FIELD("secret"),
                 NAME_FIELD("secret") " cannot be read as a short text.\n"
                                      "Give a file that holds only %s.",
                 what);
    return NULL;
}
