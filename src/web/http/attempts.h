/* Counts the wrong secrets that come from each address. Any thread may call these. */
#pragma once

#include "base/moment.h"

enum { ATTEMPTS_FAILED_MAX = 10, ATTEMPTS_WINDOW_MINUTES = 10 };

typedef struct Attempts Attempts;

Attempts *attempts_new(void);
void attempts_free(Attempts *attempts);

/* Counts an attempt from an address. False, and not counted, past the limit. */
bool attempts_take(Attempts *attempts, const char *peer, Micros now);
/* For an attempt that succeeded. */
void attempts_return(Attempts *attempts, const char *peer);
