/* Points in time, read and written as RFC 3339. Nothing here depends on the machine's zone. */
#pragma once

#include "base/arena.h"

#include <stdbool.h>
#include <stdint.h>

/* Microseconds since 1970-01-01T00:00:00Z. */
typedef int64_t Micros;

#define MICROS_A_SECOND INT64_C(1000000)
#define MICROS_A_MINUTE (60 * MICROS_A_SECOND)
#define MICROS_AN_HOUR (60 * MICROS_A_MINUTE)
#define MICROS_A_DAY (24 * MICROS_AN_HOUR)

/* A time as it was written. `text` is NULL when there is none. */
typedef struct {
    const char *text;
    Micros at;
} Moment;

/* The clock, to the millisecond. */
Micros time_now(void);

/* Whether `at` is later than `now` by more than two honest clocks may differ. */
static inline bool time_is_ahead(Micros at, Micros now) {
    return at > now + 5 * MICROS_A_MINUTE;
}

/* Accepts only RFC 3339's `date-time`. Digits past the microsecond are dropped. */
bool time_parse(const char *text, Micros *at);

/* Accepts only a day like 2026-09-10. */
bool time_parse_day(const char *text, int32_t *day);

/* Days since 1970-01-01, in UTC. */
int32_t time_day(Micros at);

/* The results of TIME_TEXT and DAY_TEXT live until the end of the statement. */
typedef struct {
    char text[48];
} TimeText;
/* "2026-09-10T10:00:00Z", with a fraction only where there is one. */
TimeText time_format(Micros at);
#define TIME_TEXT(at) (time_format(at).text)
/* "2026-09-10". */
TimeText time_format_day(int32_t day);
#define DAY_TEXT(day) (time_format_day(day).text)

Moment moment_from(Micros at, Arena *arena);
