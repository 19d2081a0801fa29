/* Which parts of a table are printed. */
#pragma once

#include "render/page/page_writer.h"

/* Marks the columns of figures that say nothing, and the rows past the table's limit. Gives what
 * a printed page must say of them, or NULL. */
const char *paper_mark(Table *table);
/* A copy without what was marked, and without ids. */
Table paper_copy(const Table *table);
