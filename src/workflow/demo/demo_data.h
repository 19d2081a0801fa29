/* The demo's invented answers, and what a careful reader would say of each. The same every time. */
#pragma once

#include "model/review.h"

enum { DEMO_BRANDS = 4, DEMO_SESSIONS = 3, DEMO_CYCLES = 4, DEMO_ACTION_CYCLE = 2 };

/* NULL-terminated. The client does better on the action's questions from DEMO_ACTION_CYCLE on. */
extern const char *const DEMO_ACTION_QUESTIONS[], *const DEMO_SURFACES[];

typedef struct {
    Capture capture;
    Review reviews[DEMO_BRANDS]; /* in the roster's order; they lack the capture's id */
} Invented;

typedef LIST_OF(Invented) Inventions;

Roster demo_roster(Arena *arena);
/* `evidence` is the reference that every fact check cites. */
Inventions demo_invent_cycle(const Panel *panel, int cycle, Micros start, const char *evidence,
                             Arena *arena);
