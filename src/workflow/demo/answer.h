/* One invented answer of the demo, and what a careful reader would say of it. */
#pragma once

#include "model/judgement.h"
#include "model/review.h"
#include "workflow/demo/story.h"

typedef struct {
    Capture capture;
    Review reviews[DEMO_BRANDS];   /* in the roster's order; they lack the capture's id */
    Opinion opinions[DEMO_BRANDS]; /* the invented judge's, in the same order */
    bool has_wrong_price;
} Invented;

/* `evidence` is the reference that a fact check cites. It borrows from the story. */
Invented demo_invent_answer(const Asking *asking, Micros at, const char *evidence, Arena *arena);
