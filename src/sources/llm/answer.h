/* A model's answer, while it is read from the replies of one exchange. */
#pragma once

#include "base/json/tree.h"
#include "sources/common/adapter.h"
#include "sources/common/capture_builder.h"
#include "sources/common/service.h"

typedef struct {
    Capture *capture; /* it starts as answered */
    Arena *arena;
    Builder builder;
    GString *text;
    ReplyVerdict verdict;
    double searches;         /* as the service counts them, or NaN */
    const char *stop;        /* the service's own word for how it ended, in `arena` */
    const char *loose_id;    /* a reply id that may not be unique, in `arena` */
    bool may_hide_citations; /* nothing in the reply's form has to say which pages were used */
} ModelAnswer;

/* Says why it is not an answer. `detail` is the service's, and may be NULL. */
void answer_end(ModelAnswer *answer, Outcome outcome, const char *reason, const char *detail);
/* Ends it by the error that a reply holds. `json` is the reply, or the part with the error. */
void answer_fail(ModelAnswer *answer, const Reply *reply, const json_t *json);

/* Each adds to what is there, and passes over a value that is NULL or of another type. */
void answer_add_tokens(ModelAnswer *answer, const json_t *input, const json_t *output);
void answer_add_cost(ModelAnswer *answer, const json_t *amount, double units_a_dollar);
void answer_add_searches(ModelAnswer *answer, const json_t *count);
void answer_add_query(ModelAnswer *answer, const char *query);
/* Pages that were retrieved: a list of links, or of objects with a "url". */
void answer_add_retrieved(ModelAnswer *answer, const json_t *pages);
FoundSource answer_page(const json_t *page);

/* For a service that lists every search: so far, this answer has made none. */
void answer_expect_searches(ModelAnswer *answer);
void answer_note_failed_search(ModelAnswer *answer);
/* For a part of a kind that the reader does not know. Text in it becomes a limitation. */
void answer_note_unknown_part(ModelAnswer *answer, const json_t *part);
/* Leaves a blank line after any text so far. */
void answer_break_paragraph(ModelAnswer *answer);
