/* Days as a reader says them, in this thread's language. The texts live in `arena`. */
#pragma once

#include "base/moment.h"

/* "8 Feb". */
const char *day_words(Micros at, Arena *arena);
/* "8 Feb 2026". */
const char *day_words_with_year(Micros at, Arena *arena);
/* With its year only where it is ten months or more before `later`. */
const char *day_words_before(Micros at, Micros later, Arena *arena);
/* "2 Feb to 8 Feb 2026", or one day. */
const char *day_words_span(Micros first, Micros last, Arena *arena);
