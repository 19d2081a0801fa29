#include "base/table/written_time.h"

#include "base/fold.h"
#include "base/text.h"

const char *const DATE_ORDER_NAMES[] = {"dmy", "mdy", NULL};

enum { TEXT_BYTES_MAX = 80, FIRST_YEAR = 2000, LAST_YEAR = 2999 };
enum { FIRST = 1, SECOND, THIRD, HOUR, MINUTE, SECONDS, HALF, ZONE, SIGN, ZONE_HOUR, ZONE_MINUTE };

#define PATTERN                                                                        \
    "^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"                                   \
    "(\\d{1,4}|\\pL{3,9})[-/. ]+(\\d\\d?|\\pL{3,9})(?:st|nd|rd|th)?[-/., ]+(\\d{1,4})" \
    "(?:(?:T|,? +(?:at )?)(\\d\\d?)[:h](\\d\\d)(?::(\\d\\d(?:[.,]\\d+)?))?"            \
    "[ \\x{A0}\\x{202F}]*(?:([ap])\\.?m\\.?)? *"                                       \
    "((?:Z|UTC|GMT)? ?(?:([-+])(\\d\\d?):?(\\d\\d)?)?))?$"

static void *compile(void *unused G_GNUC_UNUSED) {
    return g_regex_new(PATTERN, G_REGEX_CASELESS, 0, NULL);
}

/* From 1, by the start of its English or French name; else 0. */
static int month_named(const char *name) {
    static const char *const MONTHS[] = {
        " january janvier", " february fevrier",  " march mars",
        " april avril",     " may mai",           " june juin",
        " july juillet",    " august aout",       " september septembre",
        " october octobre", " november novembre", " december decembre"};
    g_autofree char *folded = fold_text(name);
    g_autofree char *sought = g_strconcat(" ", folded, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(MONTHS); i++)
        if (strstr(MONTHS[i], sought))
            return (int)i + 1;
    return 0;
}

static int number_of(const char *digits) {
    return (int)g_ascii_strtoll(digits, NULL, 10);
}

static Micros day_start(int year, int month, int day) {
    char text[40];
    int32_t number = 0;
    g_snprintf(text, sizeof text, "%04d-%02d-%02d", year, month, day);
    return year >= FIRST_YEAR && year <= LAST_YEAR && time_parse_day(text, &number)
               ? number * MICROS_A_DAY
               : NO_TIME;
}

static Micros read_day(const char *const *parts, DateOrder order) {
    int first = number_of(parts[FIRST]), second = number_of(parts[SECOND]);
    int third = number_of(parts[THIRD]);
    int year = strlen(parts[THIRD]) == 2 ? FIRST_YEAR + third : third;
    if (!g_ascii_isdigit(*parts[FIRST]))
        return day_start(year, month_named(parts[FIRST]), second);
    bool is_named = !g_ascii_isdigit(*parts[SECOND]);
    second = is_named ? month_named(parts[SECOND]) : second;
    if (strlen(parts[FIRST]) == 4)
        return day_start(first, second, third);
    return is_named || order == ORDER_DAY_FIRST ? day_start(year, second, first)
                                                : day_start(year, first, second);
}

/* Since the start of the day in UTC. */
static Micros read_clock(const char *const *parts) {
    int hour = number_of(parts[HOUR]), minute = number_of(parts[MINUTE]);
    double seconds = g_ascii_strtod(parts[SECONDS], NULL);
    int zone = number_of(parts[ZONE_HOUR]) * 60 + number_of(parts[ZONE_MINUTE]);
    if (hour > (*parts[HALF] ? 12 : 23) || minute > 59 || seconds >= 60 || zone > 14 * 60)
        return NO_TIME;
    if (*parts[HALF])
        hour = hour % 12 + (g_ascii_tolower(*parts[HALF]) == 'p' ? 12 : 0);
    return (hour * 60 + minute + (*parts[SIGN] == '-' ? zone : -zone)) * MICROS_A_MINUTE +
           (Micros)(seconds * 1e6 + 0.01);
}

/* Seconds or milliseconds since 1970. */
static bool read_count(const char *text, WrittenTime *time) {
    size_t digits = strspn(text, "0123456789");
    char *end = NULL;
    double count = g_ascii_strtod(text, &end);
    if ((digits != 10 && digits != 13) || *end || strpbrk(text, "eE") || count < 1e9)
        return false;
    Micros at = (Micros)(digits == 10 ? count * 1e3 : count) * 1000;
    *time = (WrittenTime){{at, at}};
    return true;
}

bool written_time_parse(const char *text, WrittenTime *time) {
    static GOnce pattern = G_ONCE_INIT;
    g_autoptr(GMatchInfo) match = NULL;
    if (strlen(text) > TEXT_BYTES_MAX || !g_utf8_validate(text, -1, NULL) ||
        !g_regex_match(g_once(&pattern, compile, NULL), text, 0, &match))
        return read_count(text, time);
    g_auto(GStrv) found = g_match_info_fetch_all(match);
    const char *parts[ZONE_MINUTE + 1];
    for (guint i = 0, count = g_strv_length(found); i <= ZONE_MINUTE; i++)
        parts[i] = i < count ? g_strdelimit(found[i], ",", '.') : "";
    Micros clock = read_clock(parts);
    *time = (WrittenTime){.lacks_clock = !*parts[HOUR], .lacks_zone = !*parts[ZONE]};
    for (DateOrder order = 0; order < DATE_ORDERS; order++) {
        Micros day = read_day(parts, order);
        time->at[order] = day == NO_TIME || clock == NO_TIME ? NO_TIME : day + clock;
    }
    return time->at[ORDER_DAY_FIRST] != NO_TIME || time->at[ORDER_MONTH_FIRST] != NO_TIME;
}
