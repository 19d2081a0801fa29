/* How the client and the other brands fare on each question. The counts pool surfaces, so they are
 * a list of work and not a result. All of it lives in the arena that made it. */
#pragma once

#include "measure/results.h"
#include "measure/slices.h"

typedef struct {
    const SubjectConditions *subject;
    ObservationEntries attempts;
    Rate mentions;
} BrandMentions;

typedef struct {
    const Prompt *prompt;
    ObservationEntries attempts; /* of every brand */
    ObservationEntries own;      /* the client's, valid or not */
    Rate mentions;               /* in those */
    Slices surfaces;             /* of those */
    /* Those with a valid answer: the most mentioned first, and of equal ones the client. */
    LIST_OF(BrandMentions) brands;
} QuestionDetail;

typedef struct {
    const char *name;
    ObservationEntries own;
    Rate mentions;
    LIST_OF(QuestionDetail) questions; /* the weakest first, and the unanswered last */
} TopicDetail;

typedef struct {
    LIST_OF(TopicDetail) topics; /* in the same order */
    TextList surfaces;           /* that answered, sorted */
    TextList silent;             /* that were asked, and never did */
    uint32_t count;              /* of the questions in the scope */
    uint32_t answered;
    uint32_t never; /* where no answer mentions the client */
} QuestionList;

QuestionList question_list_of(const Results *results, Scope scope, Arena *arena);
/* The scope only narrows its surfaces. */
QuestionDetail question_detail_of(const Results *results, Scope scope, const Prompt *prompt,
                                  Arena *arena);
