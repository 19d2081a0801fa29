/* The figures over several surfaces: rates, the client's place, and changes, for the whole panel
 * and for each topic and tag. */
#pragma once

#include "render/report/view.h"

/* Of a brand's averages over public pages and over APIs, a report prints the one with more answers.
 * With no client, it prints none of the brands' many. */
Output overall_output(const View *view, const SubjectConditions *subject);
void overall_put_rates(View *view);
void overall_put_changes(View *view);

/* "ChatGPT Search, Perplexity". */
const char *overall_surfaces_text(const View *view, TextList surfaces);
/* "2 of 5", or "joint 2 of 5". NULL with no rival. */
const char *overall_place_text(const Leaderboard *leaderboard, Arena *arena);
/* Why an overall figure is not an engine's own rate. */
const char *overall_weighting_text(void);
