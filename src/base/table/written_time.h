/* A time as spreadsheets and scripts write it. */
#pragma once

#include "base/moment.h"

typedef enum { ORDER_DAY_FIRST, ORDER_MONTH_FIRST, DATE_ORDERS } DateOrder;
extern const char *const DATE_ORDER_NAMES[];

#define NO_TIME INT64_MIN

typedef struct {
    Micros at[DATE_ORDERS]; /* by each reading of a date like 3/4/2026; NO_TIME where it has none */
    bool lacks_clock;       /* and so is its day's first instant */
    bool lacks_zone;        /* and so is taken for UTC */
} WrittenTime;

/* False when it is no time from the year 2000 on, by either reading. */
bool written_time_parse(const char *text, WrittenTime *time);
