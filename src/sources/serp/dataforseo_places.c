/* Countries as DataForSEO numbers and names them. */
#include "base/embedded.h"
#include "base/json/tree.h"
#include "base/text.h"
#include "sources/common/prose.h"
#include "sources/serp/dataforseo.h"

#include <inttypes.h>

enum { CODE_COLUMN = 3, NAME_COLUMN = 8 };

/* The row, like "FR 2250 France", that has `value` in a column. NULL when there is none. */
static const char *find_row(size_t column, const char *value) {
    size_t length = strlen(value);
    char end = column == NAME_COLUMN ? '\n' : ' ';
    const char *row = embedded_text("services/dataforseo-countries.txt");
    for (; *row; row = prose_next_line(row))
        if (*row != '#' && g_ascii_strncasecmp(row + column, value, length) == 0 &&
            row[column + length] == end)
            return row;
    return NULL;
}

int64_t dataforseo_country_code(const char *country) {
    const char *row = country ? find_row(0, country) : NULL;
    return row ? g_ascii_strtoll(row + CODE_COLUMN, NULL, 10) : 0;
}

const char *dataforseo_country_of(const json_t *members, Arena *arena) {
    const char *name = json_text_at(members, "location_name");
    const char *last = name && strrchr(name, ',') ? strrchr(name, ',') + 1 : name;
    const char *code = arena_printf(arena, "%" PRId64, vendor_count_at(members, "location_code"));
    const char *row =
        last ? find_row(NAME_COLUMN, last + strspn(last, " ")) : find_row(CODE_COLUMN, code);
    return row ? arena_strndup(arena, row, 2) : NULL;
}
