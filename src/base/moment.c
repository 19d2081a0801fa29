#include "base/moment.h"

#include <time.h>

/* Reads exactly `count` digits that make a number from `least` to `most`. */
static bool scan_number(const char **at, int count, int least, int most, int *number) {
    for (*number = 0; count > 0; count--, (*at)++) {
        if (**at < '0' || **at > '9')
            return false;
        *number = *number * 10 + (**at - '0');
    }
    return *number >= least && *number <= most;
}

/* Reads `mark`, or its lower case. */
static bool scan_mark(const char **at, char mark) {
    bool found = **at == mark || (mark >= 'A' && **at == mark + ('a' - 'A'));
    *at += found;
    return found;
}

static int days_in_month(int year, int month) {
    static const int DAYS[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    bool leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    return DAYS[month - 1] + (month == 2 && leap);
}

/* Years are counted from March, which puts the leap day last, and from -400, which keeps every
 * division positive. */
static int64_t days_since_epoch(int year, int month, int day) {
    int64_t years = year + 400 - (month < 3);
    int months = (month + 9) % 12;
    return years * 365 + years / 4 - years / 100 + years / 400 + (153 * months + 2) / 5 + day -
           865566;
}

static bool scan_date(const char **at, int64_t *days) {
    int year, month, day;
    if (!scan_number(at, 4, 0, 9999, &year) || !scan_mark(at, '-') ||
        !scan_number(at, 2, 1, 12, &month) || !scan_mark(at, '-') ||
        !scan_number(at, 2, 1, days_in_month(year, month), &day))
        return false;
    *days = days_since_epoch(year, month, day);
    return true;
}

static bool scan_hours_and_minutes(const char **at, int *minutes) {
    int hours;
    if (!scan_number(at, 2, 0, 23, &hours) || !scan_mark(at, ':') ||
        !scan_number(at, 2, 0, 59, minutes))
        return false;
    *minutes += hours * 60;
    return true;
}

static bool scan_fraction(const char **at, Micros *fraction) {
    *fraction = 0;
    if (!scan_mark(at, '.'))
        return true;
    const char *first = *at;
    for (Micros worth = MICROS_A_SECOND / 10; **at >= '0' && **at <= '9'; worth /= 10)
        *fraction += worth * (*(*at)++ - '0');
    return *at > first;
}

static bool scan_zone(const char **at, int *minutes) {
    *minutes = 0;
    if (scan_mark(at, 'Z'))
        return true;
    bool west = scan_mark(at, '-');
    if ((!west && !scan_mark(at, '+')) || !scan_hours_and_minutes(at, minutes))
        return false;
    *minutes *= west ? -1 : 1;
    return true;
}

bool time_parse(const char *text, Micros *at) {
    int64_t days;
    int minutes, seconds, zone;
    Micros fraction;
    if (!scan_date(&text, &days) || !scan_mark(&text, 'T') ||
        !scan_hours_and_minutes(&text, &minutes) || !scan_mark(&text, ':') ||
        !scan_number(&text, 2, 0, 60, &seconds) || !scan_fraction(&text, &fraction) ||
        !scan_zone(&text, &zone) || *text)
        return false;
    Micros minute = days * MICROS_A_DAY + (minutes - zone) * MICROS_A_MINUTE;
    *at = minute + MIN(seconds * MICROS_A_SECOND + fraction, MICROS_A_MINUTE - 1);
    /* A leap second can only close a UTC day. */
    return seconds < 60 || (minute + MICROS_A_MINUTE) % MICROS_A_DAY == 0;
}

bool time_parse_day(const char *text, int32_t *day) {
    int64_t days = 0;
    if (!scan_date(&text, &days) || *text)
        return false;
    *day = (int32_t)days;
    return true;
}

Micros time_now(void) {
    return g_get_real_time() / 1000 * 1000;
}

int32_t time_day(Micros at) {
    return (int32_t)(at / MICROS_A_DAY - (at % MICROS_A_DAY < 0));
}

TimeText time_format_day(int32_t day) {
    time_t seconds = (time_t)day * (MICROS_A_DAY / MICROS_A_SECOND);
    struct tm date;
    gmtime_r(&seconds, &date);
    TimeText out;
    g_snprintf(out.text, sizeof out.text, "%04d-%02d-%02d", date.tm_year + 1900, date.tm_mon + 1,
               date.tm_mday);
    return out;
}

TimeText time_format(Micros at) {
    int32_t day = time_day(at);
    int seconds = (int)((at - day * MICROS_A_DAY) / MICROS_A_SECOND);
    int micros = (int)((at - day * MICROS_A_DAY) % MICROS_A_SECOND);
    char fraction[12] = "";
    if (micros % 1000)
        g_snprintf(fraction, sizeof fraction, ".%06d", micros);
    else if (micros)
        g_snprintf(fraction, sizeof fraction, ".%03d", micros / 1000);
    TimeText out;
    g_snprintf(out.text, sizeof out.text, "%sT%02d:%02d:%02d%sZ", DAY_TEXT(day), seconds / 3600,
               seconds / 60 % 60, seconds % 60, fraction);
    return out;
}

Moment moment_from(Micros at, Arena *arena) {
    return (Moment){arena_strdup(arena, TIME_TEXT(at)), at};
}
