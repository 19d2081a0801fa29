/* The command line: finding the command, and reading its options. Arguments are taken as bytes, so
 * that accents work in any locale. */
#pragma once

#include "cli/command.h"

/* Finds the command that `words` begin with, and removes its name from them. */
const Command *args_find_command(TextList *words, Call *call);
/* Whether `word` begins the names of several commands, as "action" does. */
bool args_is_family(const char *word);
/* Reads the rest of the words into the call. */
bool args_parse(TextList words, Call *call);

/* Reports wrong usage. Returns false. */
bool args_refuse(Call *call, const char *format, ...) G_GNUC_PRINTF(2, 3);

bool args_has(const Call *call, const char *name);
/* NULL when the option was not given. */
const char *args_text(const Call *call, const char *name);
const char *args_text_or(const Call *call, const char *name, const char *fallback);
TextList args_list(const Call *call, const char *name);

/* Leaves `number` alone when the option was not given, and returns false on a bad value. */
bool args_number(Call *call, const char *name, int64_t least, int64_t most, int64_t *number);
