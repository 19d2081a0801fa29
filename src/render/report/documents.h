/* The views of results. Each function appends to `out`. */
#pragma once

#include "base/language.h"
#include "measure/results.h"
#include "model/agency.h"
#include "render/page/page.h"

/* The options that change how a page looks. Zero is the plain English page. */
typedef struct {
    Language language;
    const char *title;
    const char *logo;   /* a data: address */
    const char *notes;  /* Markdown */
    bool is_public;     /* leaves out answers, reviewers, evidence and query strings */
    bool hides_notes;   /* leaves out only why an action was closed, as for a client who signs in */
    bool is_part;       /* of another HTML page, which has the title */
    bool is_brief;      /* a report ends after its brief */
    Scope scope;        /* of a brief, and of the pages that lead from it */
    const char *agency; /* its name */
    const char *colour; /* in place of the accent, like "#1a2b3c" */
    const char *script; /* the address of one on the server that shows the page; NULL for a file */
} Presentation;

/* It borrows from the agency. A logo that is already there stays. */
void presentation_add_agency(Presentation *presentation, const Agency *agency);

/* The report, else the comparison, else the trend: as a document in HTML or Markdown, or as a
 * headline for a terminal. */
void render_page(const Results *results, Presentation presentation, Medium medium, GString *out);

/* A report as far as the end of its brief. */
void render_brief(const Results *results, Presentation presentation, Medium medium, GString *out);

/* Only the figures of one of the results' actions, as HTML for another page to hold. */
void render_action_figures(const Results *results, const ActionMovement *movement, GString *out);

/* Only the client's main rates, as HTML, with each count a link into the workbench's pages of the
 * run at the address `run`. Nothing, where there are none. */
void render_client_rates(const Report *report, const char *run, GString *out);
