/* What all the mentions of one subject in one answer add up to. */
#pragma once

#include "suggest/stance.h"

/* Zeroed, it has no mentions. */
typedef struct {
    unsigned firm[STANCE_WARNED + 1]; /* how many of each kind */
    unsigned doubtful[STANCE_WARNED + 1];
    bool heads_offer; /* it is offered at the head of an entry */
    bool heads_warning;
    bool is_asked_about; /* the question names it */
    bool is_given;       /* and only refers to it: "agencies for Orbit", "alternatives to Orbit" */
} Verdict;

void verdict_add(Verdict *verdict, Stance stance);
/* For a mention in the question. */
void verdict_add_asked(Verdict *verdict, Stance stance);
bool verdict_recommends(const Verdict *verdict);
bool verdict_is_sure(const Verdict *verdict);
