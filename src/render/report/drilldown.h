/* Links from a figure to its answers, inside one HTML page and with no script. A figure links to a
 * list, and the list to a card for each answer. Both are hidden until the address names them. In
 * the workbench there are neither, and no limits: a figure leads to its Answers page. */
#pragma once

#include "measure/results.h"
#include "render/report/links.h"

enum {
    DRILLDOWN_ANSWERS_MAX = 300,      /* in one list */
    DRILLDOWN_BYTES_MAX = 900 * 1000, /* of all lists */
    DRILLDOWN_CARDS_MAX = 1200,
    HTML_BYTES_MAX = 4800 * 1000, /* cards are cut to fit */
};

typedef struct Drilldowns Drilldowns;

Drilldowns *drilldowns_new(const Results *results);
void drilldowns_free(Drilldowns *drilldowns);

typedef struct {
    const char *title;
    const char *subtitle;        /* or NULL */
    ObservationEntries attempts; /* of one period */
    Subset subset;
    size_t total; /* where `attempts` are only the first of more; else 0 */
} Drilldown;

/* The list's address. NULL when it would be empty, or when there is no more room. */
const char *drilldowns_add(Drilldowns *drilldowns, Drilldown drilldown);
/* The same for a cycle whose answers are not at hand: it lists each question's count. Only the
 * titles of `heading` are used, and `main_metric` is a position in MAIN_METRICS. */
const char *drilldowns_add_counts(Drilldowns *drilldowns, Drilldown heading,
                                  const TrendCycle *cycle, const ReportRow *counted,
                                  size_t main_metric);
/* The address of one answer, or NULL when there is no more room. */
const char *drilldowns_add_answer(Drilldowns *drilldowns, const ObservationEntry *attempt);

/* The period that holds an attempt. */
const Records *drilldowns_records_of(const Drilldowns *drilldowns, const ObservationEntry *attempt);
/* Whether some figure or answer was left without its link. */
bool drilldowns_are_cut(const Drilldowns *drilldowns);

/* Appends the lists and the cards to a page that has `used` bytes so far. */
void drilldowns_write(const Drilldowns *drilldowns, size_t used, GString *out);
