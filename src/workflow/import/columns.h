/* Which column of another tool's export holds which field. A JSON member counts as a column. */
#pragma once

#include "base/table/sheet.h"

typedef enum {
    COLUMN_QUESTION, /* first, since a header is known by it */
    COLUMN_ANSWER,
    COLUMN_TIME,
    COLUMN_ENGINE,
    COLUMN_SOURCES,
    COLUMN_MODEL,
    COLUMN_TOPIC,
    COLUMN_TAGS,
    COLUMN_COUNTRY,
    COLUMN_LANGUAGE,
    COLUMN_SESSION,
    COLUMNS
} Column;

typedef struct {
    SheetColumn columns[COLUMNS];
    const char *mapped[COLUMNS]; /* the title that the user named, "" for none, or NULL */
    const char *fixed[COLUMNS];  /* the value for a table that has no such column, or NULL */
    TextList *titles;            /* gains those of each layout that is checked */
} ColumnRules;

/* The usual titles, but for each "FIELD=COLUMN" of `map`. False after a problem. */
bool column_rules_make(ColumnRules *rules, TextList map, Check *check);

typedef struct {
    TextList titles;
    ptrdiff_t positions[COLUMNS]; /* or -1 */
    const char *fixed[COLUMNS];
    LIST_OF(size_t) numbered_sources; /* the columns citation_1, citation_2… */
    bool is_of_public_pages;          /* it is the format of a tool that asks no API */
} Layout;

/* The layout of a table with these titles, which it borrows. */
Layout *layout_find(const ColumnRules *rules, TextList titles, Arena *arena);
/* Refuses a layout that lacks a field, and says how to name its column. */
bool layout_check(const Layout *layout, const ColumnRules *rules, Check *check);
bool layout_reads(const Layout *layout, size_t position);
