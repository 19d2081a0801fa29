/* The titles that analytics tools give their columns, in English, French and German. */
#pragma once

#include "base/table/sheet.h"

typedef enum {
    COLUMN_ANY_FIGURE, /* what every header has */
    COLUMN_SESSIONS,
    COLUMN_VISITS,
    COLUMN_VISITORS,
    COLUMN_KEY_EVENTS,
    COLUMN_IMPRESSIONS,
    COLUMN_CLICKS,
    COLUMN_POSITION,
    COLUMN_CITATIONS,
    COLUMN_BOUNCES,
    COLUMN_SOURCE,
    COLUMN_FIRST_SOURCE,
    COLUMN_LABEL, /* Matomo's and Plausible's title for whatever a table lists */
    COLUMN_LANDING_PAGE,
    COLUMN_HOST,
    COLUMN_DATE,
    COLUMN_PAGE,
    COLUMN_QUERY,
    COLUMN_FILTER,
    COLUMN_REPEATING, /* one visit may be in several of its rows */
    EXPORT_COLUMN_COUNT,
} ExportColumn;

extern const SheetColumns EXPORT_COLUMNS;
