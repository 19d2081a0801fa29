/* The demo's invented answers. The same cycle always gives the same records. */
#pragma once

#include "model/observation.h"
#include "store/source.h"

#define DEMO_EVIDENCE "evidence/sample.txt"

/* The questions that the demo's action is for. NULL-terminated. */
extern const char *const DEMO_ACTION_QUESTIONS[];

/* Cycle 0 is early March 2026, and cycle 1 four weeks later. */
Source *demo_invent_cycle(const Panel *panel, int cycle, Problems *problems);
