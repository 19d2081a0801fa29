#pragma once

/* The first of BASIS_NAMES: those that can be compared and listed. Only a report has the last. */
extern const char *const LABEL_BASES[];
