/* Writes blocks of text and tables in any medium. All text is plain: the medium escapes it.
 * A page appends to a string that the caller owns, and copies the text that it keeps.
 *
 *     g_autoptr(Page) page = page_new(medium, out);
 *     Table *table = table_new(page);
 *     table_add_column(table, "Subject", COLUMN_TEXT);
 *     table_add_column(table, "Answers", COLUMN_NUMBER);
 *     table_add_text(table, subject->name);
 *     table_add_text(table, NUMBER(answers));
 *     page_table(page, table);
 */
#pragma once

#include "render/page/chart.h"
#include "render/page/line_chart.h"

typedef enum { MEDIUM_HTML, MEDIUM_MARKDOWN, MEDIUM_TERMINAL, MEDIUM_COLOUR_TERMINAL } Medium;

typedef struct Page Page;

Page *page_new(Medium medium, GString *out);
void page_free(Page *page);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Page, page_free)

/* The style of every HTML page. The caller frees it. */
char *page_style_sheet(void);

/* Scratch space that lives as long as the page. */
Arena *page_arena(const Page *page);

typedef struct {
    const char *title;
    const char *subtitle;
    const char *logo;   /* a data: address, or NULL */
    const char *colour; /* in place of the accent, like "#1a2b3c"; or NULL */
    const char *script; /* an address on the same server, or NULL */
} DocumentHeader;

/* Without these two, the page is a fragment for another document to hold. */
void page_open_document(Page *page, DocumentHeader header);
void page_close_document(Page *page, const char *footer);

/* Past this many bytes, tables and terms lose their further rows, and say so. */
enum { PAGE_BYTES_MAX = 1800 * 1000 };
bool page_is_full(const Page *page);
void page_add_room(Page *page, size_t bytes);

void page_heading(Page *page, const char *text);
void page_subheading(Page *page, const char *text);
/* Where links to the headings that follow go, in a medium that has links. */
void page_contents(Page *page);
/* It writes nothing for a chart with no plot. */
void page_chart(Page *page, const Chart *chart);
/* With a table of its values: folded under the drawing, or else of its last few steps alone. */
void page_line_chart(Page *page, const LineChart *chart);
void page_paragraph(Page *page, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* A paragraph in small print. */
void page_aside(Page *page, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* What no reader may miss. */
void page_notice(Page *page, const char *title, const char *text);
void page_list(Page *page, TextList items);

typedef struct Cell Cell;

/* The same as page_aside, with a cell's text and its links. */
void page_linked_aside(Page *page, const Cell *aside);
/* The same as page_notice, with a cell's text, its note and its links. */
void page_linked_notice(Page *page, const Cell *notice);

typedef struct {
    const char *name;
    const char *text;
    const Cell *linked; /* whose links are those of the text; or NULL */
} Term;
typedef LIST_OF(Term) Terms;

void page_terms(Page *page, Terms terms);
/* A few short terms, set large where the medium can. */
void page_figures(Page *page, Terms figures);

/* A part that starts folded, where the medium can fold, and is then left off paper. Sections nest.
 */
void page_open_section(Page *page, const char *title);
void page_close_section(Page *page);

/* Blocks for only one way of reading. HTML holds both. Another medium is read on a screen, unless
 * page_keep_to_paper has it hold just what the HTML would print. */
typedef enum { ON_BOTH, ON_SCREEN, ON_PAPER } Output;
void page_open_only(Page *page, Output output);
void page_close_only(Page *page);
void page_keep_to_paper(Page *page);
/* One short line for the foot of every printed page. */
void page_mark_every_sheet(Page *page, const char *text);

typedef enum {
    COLUMN_TEXT,
    COLUMN_PROSE, /* text that needs room, like a question */
    COLUMN_KEY,   /* text to be copied, which a terminal never wraps */
    COLUMN_NUMBER,
    COLUMN_GROUP, /* only the first: its cell is shown once for the adjacent rows that share it */
} ColumnKind;

enum { CELL_BARS_MAX = 2, CELL_LINKS_MAX = 6 };

/* Makes a link of the next place where `words` stand, in a cell's text and then in its note. */
typedef struct {
    const char *words;
    const char *address; /* the program's own, or a web link that url_parse_web accepts */
} CellLink;

struct Cell {
    const char *text;     /* NULL leaves the cell empty */
    const char *note;     /* or NULL */
    const char *detail;   /* a further note, for which a terminal has no room; or NULL */
    bool quiet;           /* stands for the lack of a value */
    bool is_head_to_head; /* the first of its two bars is the one that matters */
    bool is_strong;       /* it stands out from its column */
    bool is_muted;        /* its bar is a rival's */
    bool note_is_id;      /* and so is left off paper */
    bool shades;          /* its one bar is drawn as the depth of its background */
    unsigned bar_count;
    double bars[CELL_BARS_MAX];     /* from 0 to 1, the latest last; they only repeat the text */
    Range range;                    /* of the latest, where it is wider than nothing */
    CellLink links[CELL_LINKS_MAX]; /* only HTML has them; they must outlive the page */
};

typedef LIST_OF(Cell) Cells;

/* The sentences that lead a document: a list whose items have links. */
void page_findings(Page *page, Cells sentences);

/* Blocks that the style sheet sets out together, under the names `classes`. Only HTML has them. */
void page_open_box(Page *page, const char *classes);
void page_close_box(Page *page);
/* A heading that is a whole sentence, and the largest text of its page. */
void page_headline(Page *page, const char *text);

typedef struct {
    const char *name;
    Cell figure;
} Tile;
typedef LIST_OF(Tile) Tiles;

void page_tiles(Page *page, Tiles tiles);
/* Its note says whose words they are, and its detail what is wrong with them. */
void page_quote(Page *page, Cell quote);
/* A numbered list. Each text says what to do, and its note why. */
void page_steps(Page *page, Cells steps);

/* A table belongs to its page. Add the columns, then the cells, row by row. */
typedef struct Table Table;

Table *table_new(Page *page);
void table_add_column(Table *table, const char *title, ColumnKind kind);
/* Titles end with NULL. */
void table_add_columns(Table *table, const char *const *titles, ColumnKind kind);
#define TITLES(...) ((const char *const[]){__VA_ARGS__, NULL})
void table_add_cell(Table *table, Cell cell);
void table_add_text(Table *table, const char *text);
/* Prints only so many rows of each group, and says so. */
void table_limit_on_paper(Table *table, size_t rows);
/* Writes nothing for a table with no row. A column of only zeros or blanks is left off paper. */
void page_table(Page *page, const Table *table);
