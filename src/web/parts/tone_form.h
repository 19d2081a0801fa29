/* Tone on the pages of Review and of an answer. */
#pragma once

#include "model/review.h"
#include "web/parts/answer_view.h"

/* Puts in `review` the tone that the form gives its subject. */
void tone_form_read(const WebRequest *request, Review *review);
/* The same for an amendment. It gives the call nothing where the tone is as the form showed it,
 * since someone may have amended it since. */
void tone_form_amend(const WebRequest *request, const Review *review, OpCall *call);

/* The values of the templates tone_cell and tone_extract, for a row whose form shows `shown`.
 * `held` is a person's earlier decision, or NULL. */
json_t *tone_form_describe(const WebRequest *request, const Review *shown, const Review *held,
                           const Suggestion *suggestion);

/* The values of the template tone_card: each mention's tone, whose it is, and the reasons.
 * `suggestions` are for the run's roster. Null where the answer has none. */
json_t *tone_card_describe(const WebRequest *request, const ShownAnswer *answer,
                           Suggestions suggestions);
