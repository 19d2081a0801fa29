/* What a medium supplies to page.h. Its writer is the only code that escapes text for it. */
#pragma once

#include "render/page/page.h"

typedef struct {
    const char *title;
    ColumnKind kind;
} Column;

struct Table {
    Arena *arena;
    LIST_OF(Column) columns;
    LIST_OF(Cell) cells;
};

size_t table_row_count(const Table *table);
const Cell *table_cell(const Table *table, size_t row, size_t column);
/* The position of the first column that is not the group's: 0 or 1. */
size_t table_first_column(const Table *table);
bool table_opens_group(const Table *table, size_t row);

typedef struct {
    void (*open_document)(Page *page, DocumentHeader header);
    void (*close_document)(Page *page, const char *footer);
    void (*heading)(Page *page, const char *text);
    void (*subheading)(Page *page, const char *text);
    void (*chart)(const Chart *chart, GString *out); /* may be NULL */
    void (*findings)(Page *page, Cells sentences);   /* may be NULL, for a plain list */
    void (*paragraph)(Page *page, const char *text);
    void (*aside)(Page *page, const char *text);
    void (*notice)(Page *page, const char *title, const char *text);
    void (*list)(Page *page, TextList items);
    void (*terms)(Page *page, Terms terms);
    void (*figures)(Page *page, Terms figures);
    void (*open_section)(Page *page, const char *title);
    void (*close_section)(Page *page); /* may be NULL */
    void (*table)(Page *page, const Table *table);
    void (*finish)(Page *page); /* may be NULL */
} PageWriter;

extern const PageWriter HTML_WRITER, MARKDOWN_WRITER, TERMINAL_WRITER;

struct Page {
    const PageWriter *writer;
    Medium medium;
    GString *out;
    Arena *arena;
    bool started;
    unsigned depth;      /* of open sections */
    const char *heading; /* the latest, or NULL */
    size_t start;        /* of the page in `out` */
    size_t added_room;   /* beyond PAGE_BYTES_MAX */
    size_t contents_at;  /* in `out`, or 0 */
    TextList chapters;   /* the headings since then */
};
