/* The parts that a report and a comparison both have. Each writes nothing where it does not
 * apply. */
#pragma once

#include "render/view.h"

/* The main metrics of those rows that are not identity controls. */
void topic_put_visibility(View *view, Rows rows);
void topic_put_controls(View *view);
void topic_put_overviews(View *view, Metrics metrics);
void topic_put_rankings(View *view);
/* One section for each subject. `put_more` adds to a subject's section, and may be NULL. */
void topic_put_segments(View *view, const char *introduction, void (*put_more)(View *, Rows));
/* The summary and the identity controls with few words. `pooling` says what a row pools. */
void topic_put_headline(View *view, const char *pooling);
