/* The form of an answer's labels, for a first review and for an amendment. */
#pragma once

#include "model/review.h"
#include "web/parts/answer_view.h"

/* The name under which a browser remembers its reviewer. */
#define REVIEWER "reviewer"

typedef struct {
    const Tracked *tracked;
    const Suggestion *suggestion;
    const Review *held; /* a person's earlier decision; with NULL, the suggestion is filled in */
} LabelRow;

typedef LIST_OF(LabelRow) LabelRows;

/* The values of the templates label_form and fact_form, with those of answer_describe. Where this
 * form was sent and refused, it holds what was typed. `others` are only marked in the text. */
json_t *label_form_describe(WebRequest *request, const ShownAnswer *answer, LabelRows rows,
                            MarkedSubjects others);
/* The values of the template fact_card. */
json_t *label_form_describe_fact(const WebRequest *request, const FactCheck *fact,
                                 const char *subject_id);

/* The signed-in name, or else the one that this browser gave last. Or NULL. */
const char *label_form_reviewer(const WebRequest *request);

/* The browser keeps what is not saved yet under this key, for the form that posts to ROUTE/ID. */
json_t *label_form_draft_key(const WebRequest *request, const char *route, const char *id);
/* After a POST that saved the form: the next page tells the browser to drop its draft. */
void label_form_note_saved(WebRequest *request);
/* Adds the value of the template label_draft_saved. */
void label_form_add_saved(WebRequest *request, json_t *values);

/* What the form that was sent says of one subject, but for the length of the list. It may report
 * problems. */
Review label_form_read(WebRequest *request, const char *subject_id);
/* A call with the form's reviewer, who is then remembered, and with the operation's fields for the
 * answer as a whole. It leaves each subject's labels to the page. */
OpCall *label_form_prepare(WebRequest *request, const Operation *operation);
