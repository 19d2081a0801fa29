/* Tone and reasons: the report's section, and the parts that the brief and the workbench share. */
#pragma once

#include "render/report/view.h"

void tone_put(View *view);

/* Of the view's report, within its scope. It is empty where no mention was read at all. */
ToneBoard tone_board_in(const View *view);

/* "The tone is known for 20 of 24 mentions: 12 positive, 8 mixed." It is known for some. */
Cell tone_say_counts(View *view, const BrandTone *brand);
/* "Tones reviewed: 8. Given by a machine: 12." */
Cell tone_say_whose(View *view, const BrandTone *brand);
/* The first `most` reasons of one side, which has some. */
Cell tone_say_reasons(View *view, const BrandTone *brand, ReasonSide side, size_t most);

void tone_put_table(View *view, ToneBoard board);
/* One side's reasons, with a column for each of the first few brands. */
void tone_put_reasons(View *view, ToneBoard board, ReasonSide side);
/* Each brand's tones and reasons, with up to `quotes` extracts of each. They are folded, but
 * for the client's with `opens_client`. */
void tone_put_extracts(View *view, ToneBoard board, size_t quotes, bool opens_client);
/* What the figures count, and whose they are. */
void tone_put_method(View *view);
