/* What the comment lines of a Google Analytics export say about its tables. */
#pragma once

#include "sources/traffic/cells.h"

typedef struct {
    const char *property; /* each may be NULL */
    const char *segment;  /* NULL for all users too */
    DayRange period;
} Ga4Notes;

/* Takes in the next table's notes. What they do not state stays as for the table before. */
void ga4_notes_update(Ga4Notes *notes, TextList lines, Arena *arena);
