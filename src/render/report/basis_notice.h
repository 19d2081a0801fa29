/* What a page says of the labels that its figures rest on. */
#pragma once

#include "render/report/view.h"

typedef struct {
    const char *line;          /* NULL unless the results are on the audited basis */
    const SampleCheck *counts; /* for each subject and label */
    Rate agreed;               /* of all the labels that were checked */
} WhoChecked;

/* One line on who checked what in the latest period, in this thread's language. A public edition
 * names no reviewer. */
WhoChecked who_checked(const Results *results, bool is_public, Arena *arena);

/* Whether the page's own periods count any answer by today's suggestions, or were asked to. */
bool basis_notice_is_provisional(const View *view);
/* For the top of a page. On a report, it also speaks of the cycle before. */
void basis_notice_put(View *view);
/* For a trend: what each cycle rests on. */
void basis_notice_put_cycles(View *view);
