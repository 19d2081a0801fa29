/* The tables of metrics that a report and a comparison both have. Each writes nothing where it does
 * not apply. */
#pragma once

#include "render/report/figures.h"

/* The main metrics of those rows that are not identity controls. */
void section_put_visibility(View *view, Rows rows);
/* The same for the client, with the rivals folded away. */
void section_put_summary(View *view, Rows rows);
/* Any columns for the client, with the rivals folded away. */
void section_put_folded(View *view, Rows rows, Columns columns);
/* It is left off paper where no section under it has a figure. */
void section_put_detail_heading(View *view);
/* Stands, on a screen only, for a section that needs a review that no answer has had. */
void section_put_unmeasured(View *view, const char *heading);
void section_put_controls(View *view);
void section_put_overviews(View *view, Metrics metrics);
void section_put_rankings(View *view);
/* Warns that a table of `listed` rows leaves out some of `eligible`, for want of a review. */
void section_put_unreviewed(View *view, Rows listed, Rows eligible);
void section_put_segments(View *view);
/* The summary and the identity controls with few words. `pooling` says what a row pools. */
void section_put_headline(View *view, const char *pooling);
