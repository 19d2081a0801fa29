/* The stance that layout gives: an entry is an item, a heading, a row or a labelled line. */
#pragma once

#include "suggest/name_context.h"
#include "suggest/stance.h"

/* Whether the name is what an entry is about. */
bool entry_is_headed(const NameContext *at);
bool entry_is_flattened(const NameContext *at);
/* For a name that heads an entry. */
Stance entry_stance(const NameContext *at);
/* Weakens an offer that stands inside another provider's entry. */
Stance entry_temper(const NameContext *at, Stance stance);
/* For a language that has no cues. */
Stance entry_stance_by_layout(const NameContext *at);
