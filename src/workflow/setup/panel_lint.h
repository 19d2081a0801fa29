/* Finds what makes a well-formed panel a poor one: a question asked twice, or one that gives the
 * brand away and yet counts as unprompted. */
#pragma once

#include "model/panel.h"

/* Whether each of `texts` names the brand, in `arena`. It is unknown where the name's words are
 * there, but the labeller takes them for everyday ones. */
const Maybe *panel_find_brand(const Subject *brand, TextList texts, Arena *arena);

/* The panel's questions that name `brand` beyond doubt, and yet count as unprompted. */
PromptList panel_find_branded(const Panel *panel, const Subject *brand, Arena *arena);

/* `brand` is the panel's own under its present name, or NULL. `lines` holds each question's line in
 * the check's file, or is NULL when that file is the panel. */
void panel_lint(const Panel *panel, const Subject *brand, const size_t *lines, Check *check);
