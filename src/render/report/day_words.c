#include "render/report/day_words.h"

#include "base/text.h"

enum { PLAINLY_RECENT_DAYS = 300 };

const char *day_words(Micros at, Arena *arena) {
    static const char *const DAYS[] = {/* Translators: a day of the month. */
                                       TR_LATER("%d Jan"), TR_LATER("%d Feb"), TR_LATER("%d Mar"),
                                       TR_LATER("%d Apr"), TR_LATER("%d May"), TR_LATER("%d Jun"),
                                       TR_LATER("%d Jul"), TR_LATER("%d Aug"), TR_LATER("%d Sep"),
                                       TR_LATER("%d Oct"), TR_LATER("%d Nov"), TR_LATER("%d Dec")};
    TimeText day = time_format_day(time_day(at));
    GString *words =
        g_string_new(TR(DAYS[g_ascii_strtoll(day.text + strlen("2026-"), NULL, 10) - 1]));
    const char *number = day.text + strlen("2026-02-");
    g_string_replace(words, "%d", number + (*number == '0'), 1);
    return arena_take(arena, g_string_free(words, FALSE));
}

const char *day_words_with_year(Micros at, Arena *arena) {
    return arena_printf(arena, "%s %.4s", day_words(at, arena), DAY_TEXT(time_day(at)));
}

const char *day_words_before(Micros at, Micros later, Arena *arena) {
    return (time_day(later) - time_day(at) < PLAINLY_RECENT_DAYS ? day_words
                                                                 : day_words_with_year)(at, arena);
}

const char *day_words_span(Micros first, Micros last, Arena *arena) {
    const char *end = day_words_with_year(last, arena);
    if (time_day(first) == time_day(last))
        return end;
    bool is_one_year =
        !strncmp(DAY_TEXT(time_day(first)), DAY_TEXT(time_day(last)), strlen("2026"));
    const char *start =
        is_one_year ? day_words_before(first, last, arena) : day_words_with_year(first, arena);
    return arena_printf(arena, TR("%s to %s"), start, end);
}
