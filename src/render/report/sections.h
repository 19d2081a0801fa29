/* The parts of the pages of results, by the file that writes them. Each writes nothing where it
 * does not apply. */
#pragma once

#include "render/report/figures.h"

/* topics.c: what a report and a comparison both have. */
/* The main metrics of those rows that are not identity controls. */
void section_put_visibility(View *view, Rows rows);
/* The same for the client, with the rivals folded away. */
void section_put_summary(View *view, Rows rows);
void section_put_controls(View *view);
void section_put_overviews(View *view, Metrics metrics);
void section_put_rankings(View *view);
/* Warns that a table of `listed` rows leaves out some of `eligible`, for want of a review. */
void section_put_unreviewed(View *view, Rows listed, Rows eligible);
void section_put_segments(View *view);
/* The summary and the identity controls with few words. `pooling` says what a row pools. */
void section_put_headline(View *view, const char *pooling);

/* findings.c: the first screen. */
Cells headline_sentences(View *view);
void headline_put_chart(View *view);
void headline_put_notes(View *view);

/* estimates.c */
void estimates_put(View *view);

/* rivals.c and cited.c */
void rivals_put(View *view);
void cited_put(View *view);

/* facts.c */
void facts_put(View *view);

/* changes.c: a comparison's main parts, and the actions. */
void changes_put_chart(View *view);
void changes_put_why_none(View *view);
void changes_put_summary(View *view);
void changes_put_actions(View *view);
const char *changes_status_text(const Action *action, Arena *arena);

/* unmatched.c */
void unmatched_put_surfaces(View *view);
void unmatched_put_unpaired(View *view);
void unmatched_put_questions(View *view);

/* trend_page.c */
void trend_put(View *view);

/* The documents, and their headlines. */
void report_put_failures(View *view);
void report_put_page(View *view);
void report_put_headline(View *view);
void comparison_put_page(View *view);
void comparison_put_headline(View *view);
void trend_put_page(View *view);
void trend_put_headline(View *view);
