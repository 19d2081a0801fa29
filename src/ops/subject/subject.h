/* What the operations on a run's subjects share. */
#pragma once

#include "ops/table.h"
#include "workflow/setup/subjects.h"

/* The fields of a SubjectChange that both adding and editing take. */
#define SUBJECT_DETAIL_FIELDS                                                                \
    MEMBER(SubjectChange, aliases, "aliases", &TEXTS_SHAPE,                                  \
           "another name of the company, or a product's", .optional = true,                  \
           .label = "Other names"),                                                          \
        MEMBER(SubjectChange, other_domains, "otherDomains", &TEXTS_SHAPE,                   \
               "a further site of its own", .optional = true, .label = "Further sites"),     \
        MEMBER(SubjectChange, not_phrases, "notPhrases", &TEXTS_SHAPE,                       \
               "a phrase that holds its name but is something else", .optional = true,       \
               .label = "Not the company"),                                                  \
        MEMBER(SubjectChange, kind, "kind", &TEXT_SHAPE,                                     \
               "its kind, where the panel's questions are about several", .optional = true), \
        MEMBER(SubjectChange, make_client, "client", &BOOL_SHAPE,                            \
               "make it the client, and so the first", .optional = true, .label = "The client")

#define SUBJECT_REVIEW_AGAIN_FIELD                                   \
    MEMBER(SubjectChange, reviews_again, "reviewAgain", &BOOL_SHAPE, \
           "withdraw the reviews that its changed names contradict", .optional = true)

typedef struct {
    Roster roster;        /* as the run now holds it */
    int64_t pending;      /* answers that await review */
    int64_t other_cycles; /* that an addition also reached */
} SubjectsResult;

extern const Shape SUBJECTS_RESULT_SHAPE;

/* Fills the result from the call's open run. Returns true. */
bool subjects_result_fill(const OpCall *call, SubjectsResult *result);
