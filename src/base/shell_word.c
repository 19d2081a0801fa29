#include "base/shell_word.h"

#include <string.h>

const char *shell_word_of(const char *word, Arena *arena) {
    const char *end = word;
    while (g_ascii_isalnum(*end) || (*end && strchr("_-./:@+,", *end)) ||
           (unsigned char)*end >= 0x80)
        end++;
    return *word && !*end ? word : arena_take(arena, g_shell_quote(word));
}
