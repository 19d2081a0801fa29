/* The views of results. Each function appends to `out`. */
#pragma once

#include "base/language.h"
#include "measure/results.h"
#include "render/page/page.h"

/* The options that change how a page looks. Zero is the plain English page. */
typedef struct {
    Language language;
    const char *title;
    const char *logo;  /* a data: address */
    const char *notes; /* Markdown */
    bool is_public;    /* leaves out answers, reviewers, evidence and query strings */
    bool is_part;      /* of another HTML page, which has the title */
} Presentation;

/* The report, else the comparison, else the trend: as a document in HTML or Markdown, or as a
 * headline for a terminal. */
void render_page(const Results *results, Presentation presentation, Medium medium, GString *out);

/* A draft of the monthly decision memo, in Markdown, from a report's results. */
void render_memo(const Results *results, Presentation presentation, GString *out);

/* Only the client's main rates, as HTML, with each count a link into the workbench's pages of the
 * run at the address `run`. Nothing, where there are none. */
void render_client_rates(const Report *report, const char *run, GString *out);
