#include "model/made_id.h"

#include <string.h>

/* No vowels, so that an id never spells a word; and none that look like a digit. */
static const char LETTERS[] = "0123456789bcdfghjkmnpqrstvwxyz";
enum { ID_LETTERS = 12 };

bool made_id_fits(char kind, const char *text) {
    return text[0] == kind && text[1] == '-' && strspn(text + 2, LETTERS) == ID_LETTERS &&
           !text[2 + ID_LETTERS];
}

const char *made_id_new(char kind, Arena *arena) {
    char *id = arena_printf(arena, "%c-%*s", kind, ID_LETTERS, "");
    for (char *at = id + 2; *at; at++)
        *at = LETTERS[g_random_int_range(0, sizeof LETTERS - 1)];
    return id;
}
