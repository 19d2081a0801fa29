/* The labels that come along when a conversation is selected by hand, like "You said:". */
#pragma once

#include "base/check.h"

typedef struct {
    const char *question; /* NULL when there is no label for one */
    const char *answer;
    const char *surface; /* when a label names the engine */
} PastedTurn;

/* Cuts `text` at its labels, into the check's arena. Refuses more than one turn. */
bool paste_cut_turn(const char *text, PastedTurn *turn, Check *check);
