/* Joins a period's mentions to their reviewed tones, and to what a judge made of them. */
#pragma once

#include "workflow/report/period.h"

/* A bare journal has none. False after a problem. */
bool read_tones(const LoadedPeriod *period, TonedMentions *toned, Arena *arena);
