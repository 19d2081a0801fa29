/* A text as one word of a shell's command line. */
#pragma once

#include "base/arena.h"

/* `word` itself where it needs no quotes. */
const char *shell_word_of(const char *word, Arena *arena);
