#include "workflow/track/calendar.h"

enum { DAYS_A_WEEK = 7, DAYS_A_MONTH_MAX = 31, WEEKS_A_MONTH_MAX = 5 };
/* GDate counts from the year 1. */
enum { JULIAN_OF_1970 = 719163 };

CalendarSpan calendar_span_of(Cadence cadence, int32_t day) {
    GDate date;
    g_date_clear(&date, 1);
    g_date_set_julian(&date, (guint32)MAX(day + JULIAN_OF_1970, 1));
    CalendarSpan span = {day, day + 1, time_format_day(day)};
    if (cadence == CADENCE_WEEKLY) {
        span.first = day - (int32_t)(g_date_get_weekday(&date) - G_DATE_MONDAY);
        span.end = span.first + DAYS_A_WEEK;
        g_date_strftime(span.name.text, sizeof span.name.text, "%G-W%V", &date);
    } else if (cadence == CADENCE_MONTHLY) {
        span.first = day - (g_date_get_day(&date) - 1);
        span.end =
            span.first + g_date_get_days_in_month(g_date_get_month(&date), g_date_get_year(&date));
        span.name.text[strlen("2026-09")] = '\0';
    }
    return span;
}

bool calendar_fit_plan(CalendarSpan span, Plan *plan, Arena *arena) {
    int32_t end = MAX(span.end - 1, span.first + 1);
    int32_t start = 0;
    time_parse_day(plan->start, &start);
    if (start + plan->days <= end)
        return false;
    plan->days = MIN(plan->days, end - span.first);
    plan->start = arena_strdup(arena, DAY_TEXT(MIN(start, end - (int32_t)plan->days)));
    return true;
}

int64_t calendar_cycles_a_month(Cadence cadence) {
    static const int64_t CYCLES[] = {[CADENCE_DAILY] = DAYS_A_MONTH_MAX,
                                     [CADENCE_WEEKLY] = WEEKS_A_MONTH_MAX,
                                     [CADENCE_MONTHLY] = 1};
    return CYCLES[cadence];
}
