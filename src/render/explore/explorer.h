/* One of the workbench's pages about a question, a brand or a source while it is written: its
 * frame, its addresses and the cells that they all use. Like the workbench, they are in English. */
#pragma once

#include "measure/rate_history.h"
#include "measure/slices.h"
#include "render/report/figures.h"
#include "site/examined_page.h"

/* A table shows its first rows, folds the further ones, and leaves out those past the most. */
enum { EXPLORE_ROWS_OPEN = 15, EXPLORE_ROWS_MAX = 500 };

typedef struct {
    const Results *results;
    const ObservationSet *attempts; /* the report's */
    Scope scope;
    TrendCycles cycles; /* of the scope's span */
    const char *query;
    const char *client; /* its name, or NULL */
    View *view;
    Page *page;
    Arena *arena;
    ExaminedPages examined; /* set by the pages that tell what cited pages say */
} Explorer;

/* `results` are a run's report, with the workbench's addresses. `query` is "" or "?…", and is kept
 * on links. It borrows all of them, and appends HTML to `out`. */
Explorer *explorer_new(const Results *results, Scope scope, const char *query, GString *out);
void explorer_free(Explorer *explorer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Explorer, explorer_free)

/* The page's answer in a few sentences, then its dates and what its labels rest on. */
void explorer_lead(Explorer *explorer, Cells sentences);
/* Adds a sentence, whose figures can then be linked. */
Cell *explorer_say(Explorer *explorer, Cells *sentences, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
/* "Quillfern is mentioned in 3 of 15 answers." */
void explorer_say_mentions(Explorer *explorer, Cells *sentences, const char *subject_id,
                           ObservationEntries attempts);
/* Leads with the news that nothing was answered. */
void explorer_lead_with_nothing(Explorer *explorer);

/* "question/ID", "page?url=NAME" and so on, from the path up to the name. */
const char *explorer_path(const Explorer *explorer, const char *start, const char *name);
/* Of a path in this cycle, with the filter. */
const char *explorer_address(const Explorer *explorer, const char *path);

/* NULL for a subject that is neither tracked nor measured. */
const char *explorer_brand_name(const Explorer *explorer, const char *subject_id);
const char *explorer_engine_name(const Explorer *explorer, const char *surface);
/* "Claude (API) and 2 more". */
const char *explorer_engine_names(const Explorer *explorer, TextList surfaces);
/* Each leads to its page. */
Cell explorer_brand_cell(const Explorer *explorer, const char *subject_id);
Cell explorer_question_cell(const Explorer *explorer, const Prompt *prompt);
/* Makes the brand's name, where it next stands in a cell, lead there too. */
void explorer_link_brand(const Explorer *explorer, Cell *cell, const char *subject_id);
/* These lead to the page at `path`, narrowed to the engine or the topic. */
Cell explorer_engine_cell(const Explorer *explorer, const char *surface, const char *path);
Cell explorer_topic_cell(const Explorer *explorer, const char *topic, const char *path);

/* Makes the next `words` in the cell open a part of a metric, in the attempts of one brand. */
void explorer_link(Explorer *explorer, Cell *cell, const char *words, ObservationEntries attempts,
                   Subset subset);
/* The same for the next "3 of 15" of a metric: each number opens its own answers. */
void explorer_link_rate(Explorer *explorer, Cell *cell, ObservationEntries attempts, Metric metric);
/* The same for any answers, whose list is then called `what`. */
void explorer_link_answers(Explorer *explorer, Cell *cell, const char *words, const char *what,
                           ObservationEntries answers);
/* The same for the next "3 of 15": those that cite `name`, of those whose sources are known. */
void explorer_link_citing(Explorer *explorer, Cell *cell, const char *name,
                          ObservationEntries citing, ObservationEntries known);
/* "3 of 15", with a bar. */
Cell explorer_rate_cell(Explorer *explorer, ObservationEntries attempts, Metric metric);
Cell explorer_citing_cell(Explorer *explorer, const char *name, ObservationEntries citing,
                          ObservationEntries known);
/* Those of the main metrics that some attempt measures. */
Metrics explorer_metrics(const Explorer *explorer, ObservationEntries attempts);
void explorer_add_metric_columns(Table *table, Metrics metrics);

/* The rows of a table that may be long. */
typedef struct {
    size_t count;
    const void *items;
    void (*add_columns)(Explorer *explorer, Table *table, const void *items);
    void (*add_row)(Explorer *explorer, Table *table, const void *items, size_t row);
} Listing;

void explorer_put_listing(Explorer *explorer, Listing listing);
/* Says how many rows are left out, if any are. */
void explorer_put_rest(Explorer *explorer, size_t count);

/* Of a path in one of the span's cycles, on the basis of this page. */
const char *explorer_cycle_address(const Explorer *explorer, size_t cycle, const char *path);
/* Its points have no addresses yet. */
ChartLine explorer_line(const Explorer *explorer, const char *name, RateHistory history);
/* It adds the span's cycles as steps, and writes nothing unless a line has a point in an earlier
 * cycle than the last. */
void explorer_put_history(Explorer *explorer, LineChart chart);
