#include "sources/traffic/ga4_notes.h"

#include "base/text.h"

enum { STAMP_LENGTH = 8, NAME_CHARACTERS_MAX = 120 };

static const char *read_stamp(const char *text, Arena *arena) {
    if (strspn(text, "0123456789") != STAMP_LENGTH)
        return NULL;
    const char *day = arena_printf(arena, "%.4s-%.2s-%.2s", text, text + 4, text + 6);
    return time_parse_day(day, &(int32_t){0}) ? day : NULL;
}

static const char *after_colon(const char *line, Arena *arena) {
    const char *colon = strchr(line, ':');
    return colon ? cell_trim(colon + 1, strlen(colon + 1), arena) : line;
}

/* "Start date: 20260617" and then "End date: …", in any language, or "20260617-20260714". Gives
 * the line where the last of them begins, or -1. */
static ptrdiff_t read_period(TextList lines, DayRange *period, Arena *arena) {
    for (size_t i = lines.count; i--;) {
        const char *value = after_colon(lines.items[i], arena);
        const char *first = read_stamp(value, arena), *last = first;
        if (!first)
            continue;
        if (value[STAMP_LENGTH] == '-')
            last = read_stamp(value + STAMP_LENGTH + 1, arena);
        else
            first = i ? read_stamp(after_colon(lines.items[--i], arena), arena) : NULL;
        if (!first || !last || strcmp(first, last) > 0)
            return -1;
        *period = (DayRange){first, last};
        return (ptrdiff_t)i;
    }
    return -1;
}

static bool is_rule(const char *line) {
    return g_str_has_prefix(line, "-----");
}

/* Between the rules, a report has its title, account and property; an exploration has its
 * property, title and period. */
static const char *read_property(TextList lines, Arena *arena) {
    size_t open = 0;
    while (open < lines.count && !is_rule(lines.items[open]))
        open++;
    size_t close = open + 1;
    while (close < lines.count && !is_rule(lines.items[close]))
        close++;
    if (close >= lines.count || close == open + 1)
        return NULL;
    const char *last = lines.items[close - 1];
    const char *name = read_stamp(last, arena) ? lines.items[open + 1] : after_colon(last, arena);
    return *name ? text_shorten(name, NAME_CHARACTERS_MAX, arena) : NULL;
}

void ga4_notes_update(Ga4Notes *notes, TextList lines, Arena *arena) {
    const char *property = read_property(lines, arena);
    notes->property = property ? property : notes->property;
    ptrdiff_t start = read_period(lines, &notes->period, arena);
    if (start < 0)
        return;
    /* A snapshot has a card's question in the segment's place. */
    const char *above = start && strchr(lines.items[start], ':') ? lines.items[start - 1] : "";
    bool is_segment = *above && !is_rule(above) && !strchr(above, '?') &&
                      !read_stamp(after_colon(above, arena), arena) &&
                      !sheet_find_word("|all users|tous les utilisateurs|alle nutzer|", above);
    notes->segment = is_segment ? text_shorten(above, NAME_CHARACTERS_MAX, arena) : NULL;
}
