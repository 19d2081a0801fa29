/* What a medium supplies to page.h. Its writer is the only code that escapes text for it. */
#pragma once

#include "render/page/page.h"

typedef struct {
    const char *title;
    ColumnKind kind;
    bool is_off_paper;
} Column;

struct Table {
    Arena *arena;
    LIST_OF(Column) columns;
    LIST_OF(Cell) cells;
    size_t paper_rows; /* 0 for all */
    bool *off_paper;   /* for each row */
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
    void (*notice)(Page *page, const Cell *notice); /* its text is the title */
    void (*list)(Page *page, TextList items);
    void (*terms)(Page *page, Terms terms);
    void (*figures)(Page *page, Terms figures);
    void (*open_section)(Page *page, const char *title);
    void (*close_section)(Page *page); /* may be NULL */
    void (*table)(Page *page, const Table *table);
    /* Only HTML has these. Elsewhere their content is written as plainer blocks. */
    void (*line_chart)(const LineChart *chart, GString *out);
    void (*box)(Page *page, const char *classes); /* NULL closes one */
    void (*linked_aside)(Page *page, const Cell *aside);
    void (*headline)(Page *page, const char *text);
    void (*tiles)(Page *page, Tiles tiles);
    void (*quote)(Page *page, const Cell *quote);
    void (*steps)(Page *page, Cells steps);
    void (*finish)(Page *page); /* may be NULL */
} PageWriter;

extern const PageWriter HTML_WRITER, MARKDOWN_WRITER, TERMINAL_WRITER;

/* Parts the next block from the last, and gives the writer for it. */
const PageWriter *page_next_block(Page *page);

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
    bool is_paper;
    unsigned only_depth;    /* of open page_open_only */
    unsigned dropped_depth; /* of the one whose blocks this medium does not hold, or 0 */
    size_t dropped_from;    /* in `out` */
};
