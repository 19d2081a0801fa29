/* What must hold of whatever a reader accepts. Each function aborts when it does not. */
#pragma once

#include "model/capture.h"
#include "model/suggestion.h"
#include "trial.h"

/* Shows the first problem, if there is an error. */
void expect_no_error(const Problems *problems);
/* A reader gives no result exactly when it has said why, since there were `errors_before`. */
void expect_explained(const Trial *trial, bool accepted, size_t errors_before);

/* A record can be written, read back, copied, and written again unchanged. */
void expect_round_trip(const Shape *shape, const void *record, Arena *arena);

/* A capture can be filed, and with its suggested labels is a sound observation of each subject. */
void expect_reviewable(const Trial *trial, Capture capture);
/* Any text can be parsed and labelled, and every span and claim lies within it. */
Suggestions expect_labels(const Trial *trial, const char *text, TextList source_urls);
